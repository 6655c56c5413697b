"""Reading a section from top to bottom, and carrying the scope through its blocks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from ptxcheck.latex.balance import bracket_faults
from ptxcheck.latex.macros import macros_from
from ptxcheck.meaning import learners
from ptxcheck.meaning.keys import stands_aside
from ptxcheck.meaning.passage import LISTS, PROBLEMS, REPLIES, Frame, Statement
from ptxcheck.meaning.reading import hints
from ptxcheck.meaning.reading.citations import Citations, Targets
from ptxcheck.meaning.reading.parts import (
    after_citing,
    after_list,
    as_asked_in,
    counterpart_of,
    for_later_parts,
    guesses_from,
)
from ptxcheck.meaning.reading.sentences import SentenceCutter
from ptxcheck.meaning.reading.statements import understand
from ptxcheck.meaning.reading.tables import table_of
from ptxcheck.meaning.reading.typed_structure import TYPED, with_markup
from ptxcheck.meaning.scope import Scope
from ptxcheck.meaning.sections import Section
from ptxcheck.meaning.stance.voices import assign_voices
from ptxcheck.model.document import Block, Hint, Math, Node, Words

_DIVISIONS = frozenset("subsection subsubsection paragraphs exercises subexercises".split())
# What these say is no part of the argument around them.
_SIDE_NOTES = frozenset("title caption fn description shortdescription tabular".split())
# What describes one of these repeats the problem's formulas, and would muddle its wording.
_PICTURES = frozenset(["image", "interactive", "video", "audio"])
# These may hold pieces of a formula, for the reader to put together.
_PIECES = frozenset(["block", "premise", "response"])
# How many paragraphs of running text a definition stays in force.
_PARAGRAPHS_IN_FORCE = 3


def read_section(section: Section) -> Frame:
    learners.load_learners()
    empty = Scope(section.conventions)
    # All targets share it, so what is asked of their section is worked out once.
    opening = Frame(section.block, None, section, empty, empty)
    targets = Targets(section, partial(_read_apart, opening))
    root = _Walker(section, targets).read(section.block, None, empty)
    assign_voices(root)
    return root


def _read_apart(opening: Frame, target: Block, targets: Targets) -> Frame:
    """A target is read with nothing in scope, as if it opened the section that cites it."""
    return _Walker(opening.source, targets).read(target, opening, opening.scope)


def _is_inline(node: Node) -> bool:
    return isinstance(node, Words | Math) or (isinstance(node, Block) and node.tag == "xref")


class _Walker:
    def __init__(self, section: Section, targets: Targets) -> None:
        self.section = section
        self.macros = macros_from(section.macros)
        self.previous: Statement | None = None
        self.citations = Citations(targets)

    def read(self, block: Block, parent: Frame | None, scope: Scope) -> Frame:
        """A text that cites is read twice: first alone, to find what it defines for itself."""
        previous, waiting = self.previous, len(self.citations.waiting)
        frame = self._read(block, parent, scope)
        is_whole = block.tag in PROBLEMS or (block.tag == "p" and frame.setting is frame)
        if is_whole and self.citations.follow(frame, waiting):
            self.previous = previous
            frame = self._read(block, parent, scope)
            if block.tag == "p":
                frame.closing = after_citing(frame)
        return frame

    def _read(self, block: Block, parent: Frame | None, scope: Scope) -> Frame:
        block = with_markup(block)
        frame = Frame(block, parent, self.section, scope, scope)
        if block.tag in PROBLEMS | REPLIES or block.tag in ("li", "row", "task", "choice", "key"):
            self.previous = None
        if block.tag == "li":
            frame.counterpart = counterpart_of(frame)
        if frame.counterpart is not None:
            scope = frame.scope = scope.learn(as_asked_in(frame.counterpart))
        frame.closing = self._read_children(frame, scope)
        if block.tag == "tabular":
            frame.table = table_of(frame)
            frame.faults.extend(bracket_faults(list(block.leaves()), self.macros))
        elif any(isinstance(e, Math) for e in block.children) and not frame.within({"tabular"}):
            pieces = frame.within(_PIECES) is not None
            frame.faults.extend(bracket_faults(block.children, self.macros, pieces=pieces))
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
                    scope = scope.learn(hints.taught_by(node, frame, self.macros, scope))
                elif isinstance(node, Block):
                    if running and node.tag == "p":
                        paragraph_clocks.append(scope.clock)
                        scope = scope.leaving_behind(paragraph_clocks[-_PARAGRAPHS_IN_FORCE:][0])
                    # Each reply starts from the statement, not from the reply before it.
                    shared = (shared or scope) if node.tag in REPLIES else None
                    scope = self._read_block(frame, node, shared or scope)
        return (
            after_list(frame) if frame.tag in LISTS and frame.block.attributes != TYPED else scope
        )

    def _read_block(self, parent: Frame, block: Block, scope: Scope) -> Scope:
        """Read one child, and give the scope in which its next sibling begins."""
        apart = block.tag in PROBLEMS and parent.within(PROBLEMS) is None
        opening = scope.leaving_behind() if apart or block.tag in _DIVISIONS else scope
        previous = self.previous
        if block.tag in _PICTURES and block.children:
            self.previous = None
            parent.pictures.append(self.read(block, None, scope))
            self.previous, block = previous, replace(block, children=())
        child = self.read(block, parent, opening)
        parent.items.append(child)
        if child.table is not None:
            said = [fact for learn in learners.TABLE_LEARNERS for fact in learn(child.table)]
            return scope.learn([*guesses_from(child), *said])
        if block.tag == "exercise" and parent.tag in ("exercisegroup", "exercises"):
            return scope
        if stands_aside(child):
            self.previous = previous
            return scope
        if block.tag in PROBLEMS or block.tag in _SIDE_NOTES:
            after = scope.learn(guesses_from(child))
            return after.leaving_behind() if apart else after
        if block.tag in ("li", "task") and block.attributes != TYPED:
            return scope.learn(for_later_parts(child, scope))
        return child.closing

    def _read_prose(self, frame: Frame, nodes: Sequence[Node], scope: Scope) -> Scope:
        for math in (node for node in nodes if isinstance(node, Math)):
            for hint in math.hints:
                frame.hints.append((hint, hints.row_governed_by(hint, math)))
                scope = scope.learn(hints.taught_by(hint, frame, self.macros, scope))
        cutter = SentenceCutter(self.macros)
        for draft in cutter.cut(node for node in nodes if not isinstance(node, Hint)):
            opening = self.citations.brought_into(draft, scope)
            sentence, scope = understand(draft, frame, opening, self.previous)
            if scope.horizon > opening.horizon:
                # "For the plants of §" leaves a set-up behind, but not the one that it turns to.
                scope = self.citations.brought_into(draft, scope)
            self.citations.note(draft, sentence)
            frame.items.append(sentence)
            if sentence.statements:
                self.previous = sentence.statements[-1]
        frame.faults.extend(cutter.faults)
        return scope
