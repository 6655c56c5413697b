"""Reading a unit from top to bottom, and carrying the scope through its blocks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import compress, groupby

from ptxcheck.latex.balance import bracket_faults
from ptxcheck.latex.macros import macros_from
from ptxcheck.meaning import hints, learners
from ptxcheck.meaning.context import is_value
from ptxcheck.meaning.names import CHANCE, subject_of
from ptxcheck.meaning.passage import PROBLEMS, REPLIES, Frame, Statement
from ptxcheck.meaning.scope import FRESH, Fact, Scope
from ptxcheck.meaning.sentences import SentenceCutter
from ptxcheck.meaning.statements import understand
from ptxcheck.meaning.tables import table_of
from ptxcheck.meaning.units import Unit
from ptxcheck.meaning.voices import assign_voices
from ptxcheck.model.document import Block, Hint, Math, Node, Words
from ptxcheck.model.term import pred

LISTS = frozenset(["ol", "ul", "dl"])
_DIVISIONS = frozenset("subsection subsubsection paragraphs exercises subexercises".split())
# What these say is no part of the argument around them.
_SIDE_NOTES = frozenset("title caption fn description shortdescription choices tabular".split())
# Pieces of a formula, for the reader to put together.
_FRAGMENTS = frozenset(["block", "premise", "response"])
# How many paragraphs of running text a definition stays in force.
_PARAGRAPHS_IN_FORCE = 3


def read_unit(unit: Unit) -> Frame:
    learners.load_learners()
    root = _Walker(unit).read(unit.block, None, Scope(unit.conventions))
    assign_voices(root)
    return root


def _is_inline(node: Node) -> bool:
    return isinstance(node, Words | Math) or (isinstance(node, Block) and node.tag == "xref")


class _Walker:
    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.macros = macros_from(unit.macros)
        self.previous: Statement | None = None

    def read(self, block: Block, parent: Frame | None, scope: Scope) -> Frame:
        frame = Frame(block, parent, self.unit, scope, scope)
        if block.tag in PROBLEMS | REPLIES or block.tag in ("li", "row", "task"):
            self.previous = None
        if block.tag == "li":
            frame.counterpart = _counterpart(frame)
        if frame.counterpart is not None:
            scope = frame.scope = scope.learn(_as_asked_in(frame.counterpart))
        frame.closing = self._read_children(frame, scope)
        if block.tag == "tabular":
            frame.table = table_of(frame)
        if any(isinstance(node, Math) for node in block.children) and not frame.within(_FRAGMENTS):
            frame.faults.extend(bracket_faults(block.children, self.macros))
        return frame

    def _read_children(self, frame: Frame, scope: Scope) -> Scope:
        running = frame.within(PROBLEMS | LISTS | {"p", "tabular"}) is None
        paragraph_clocks: list[int] = []
        shared: Scope | None = None
        for inline, group in groupby(frame.block.children, _is_inline):
            nodes = list(group)
            if inline:
                scope = self._read_prose(frame, nodes, scope)
                continue
            for node in nodes:
                if isinstance(node, Hint):
                    frame.hints.append((node, hints.governed_by(node, frame.block)))
                    scope = scope.learn(hints.assumed(node, self.macros, scope))
                elif isinstance(node, Block):
                    if running and node.tag == "p":
                        paragraph_clocks.append(scope.clock)
                        scope = scope.leaving_behind(paragraph_clocks[-_PARAGRAPHS_IN_FORCE:][0])
                    # Each reply starts from the statement, not from the reply before it.
                    shared = (shared or scope) if node.tag in REPLIES else None
                    scope = self._read_block(frame, node, shared or scope)
        return _after_list(frame) if frame.tag in LISTS else scope

    def _read_block(self, parent: Frame, block: Block, scope: Scope) -> Scope:
        """Read one child, and give the scope in which its next sibling begins."""
        apart = block.tag in PROBLEMS and parent.within(PROBLEMS) is None
        opening = scope.leaving_behind() if apart or block.tag in _DIVISIONS else scope
        child = self.read(block, parent, opening)
        parent.items.append(child)
        if child.table is not None:
            said = [fact for learn in learners.TABLE_LEARNERS for fact in learn(child.table)]
            return scope.learn([*_guesses(child), *said])
        if block.tag == "exercise" and parent.tag in ("exercisegroup", "exercises"):
            return scope
        if block.tag in PROBLEMS or block.tag in _SIDE_NOTES:
            after = scope.learn(_guesses(child))
            return after.leaving_behind() if apart else after
        if block.tag in ("li", "task"):
            return scope.learn(_for_later_parts(child, scope))
        return child.closing

    def _read_prose(self, frame: Frame, nodes: Sequence[Node], scope: Scope) -> Scope:
        for math in (node for node in nodes if isinstance(node, Math)):
            for hint in math.hints:
                frame.hints.append((hint, hints.row_governed_by(hint, math)))
                scope = scope.learn(hints.assumed(hint, self.macros, scope))
        cutter = SentenceCutter(self.macros)
        for draft in cutter.cut(node for node in nodes if not isinstance(node, Hint)):
            sentence, scope = understand(draft, frame, scope, self.previous)
            frame.items.append(sentence)
            if sentence.statements:
                self.previous = sentence.statements[-1]
        frame.faults.extend(cutter.faults)
        return scope


def _taught_by(frame: Frame) -> list[Fact]:
    return frame.closing.since(frame.scope)


def _as_asked_in(item: Frame) -> list[Fact]:
    """The facts of a statement's item, without the functions that only later items define."""
    siblings = item.parent.children("li") if item.parent else [item]
    later = (f for other in siblings[siblings.index(item) + 1 :] for f in _taught_by(other))
    names = (fact.definition.head for fact in later if fact.definition and fact.stated)
    unknown = [name for name in names if not item.closing.firm_definitions(subject_of(name))]
    fresh = [Fact(pred(FRESH, name), item.block.span) for name in unknown]
    return [*fresh, *_taught_by(item)]


def _guesses(frame: Frame) -> list[Fact]:
    return [fact.guessed() for fact in _taught_by(frame)]


def _for_later_parts(part: Frame, outer: Scope) -> list[Fact]:
    """A part's new functions stay in force, but not its values, models or changes of set-up."""

    def lasts(fact: Fact) -> bool:
        if fact.definition is None:
            return fact.term.op == "pred"
        subject = subject_of(fact.definition.head)
        passing = is_value(fact.definition) or subject == CHANCE
        return not passing and not outer.firm_definitions(subject)

    # What a solution sets up is for its own use.
    posed = next(iter(part.children("statement")), part)
    until = 0 if part.within(REPLIES) else posed.closing.clock
    return [f if f.serial < until and lasts(f) else f.guessed() for f in _taught_by(part)]


def _after_list(listing: Frame) -> Scope:
    """A name that several items define is no longer any one of them."""
    facts = [fact for item in listing.children("li") for fact in _taught_by(item)]
    topics = [_topic(fact) for fact in facts]
    stated = (fact.stated and not _is_for_one_item(fact) for fact in facts)
    counts = Counter(compress(topics, stated))
    return listing.scope.learn(
        fact if counts[topic] == 1 and not _changes(fact, listing.scope) else fact.guessed()
        for topic, fact in zip(topics, facts, strict=True)
    )


def _is_for_one_item(fact: Fact) -> bool:
    """The items of a list are often cases: here the events are disjoint, and there independent."""
    subject = subject_of(fact.definition.head) if fact.definition else None
    return fact.kind in (FRESH, "~") or subject == CHANCE


def _topic(fact: Fact) -> object:
    if fact.definition is None:
        return fact.topic or fact.term
    head = fact.definition.head
    return subject_of(head) if fact.definition.parameters else head


def _changes(fact: Fact, outer: Scope) -> bool:
    if fact.definition is None:
        return False
    earlier = outer.firm_definitions(subject_of(fact.definition.head))
    return any(_topic(old) == _topic(fact) for old in earlier)


def _counterpart(item: Frame) -> Frame | None:
    """The item in the same place of the statement's list, if the two lists are equally long."""
    listing = item.parent
    owner = listing.within(REPLIES | {"li"}) if listing else None
    if listing is None or owner is None:
        return None
    if owner.tag == "li":
        asked = [owner.counterpart] if owner.counterpart else []
    else:
        asked = owner.parent.children("statement", "p") if owner.parent else []
    length = sum(1 for _ in listing.block.blocks("li"))
    matching = [
        found for part in asked for found in outer_lists(part) if len(found.items) == length
    ]
    ordered = [found for found in matching if found.tag == listing.tag] or matching
    return ordered[0].children()[len(listing.items)] if len(ordered) == 1 else None


def outer_lists(frame: Frame) -> list[Frame]:
    """The lists inside a frame that are not inside another list."""
    found = []
    for child in frame.children():
        found.extend([child] if child.tag in LISTS else outer_lists(child))
    return found
