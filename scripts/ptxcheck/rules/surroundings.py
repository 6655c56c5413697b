"""Doubts that come from where a claim stands and where its facts stand, whatever its rule."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from ptxcheck.meaning.names import subject_of
from ptxcheck.meaning.passage import REPLIES, Frame, Sentence, Voice
from ptxcheck.meaning.scope import Fact, Scope
from ptxcheck.meaning.stance.shapes import has_opaque_part, mixes_kinds
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.doubt import Cause, Doubt, doubt
from ptxcheck.model.goal import Definition, Equal, Goal, context_of
from ptxcheck.model.source import Span
from ptxcheck.model.term import ZERO, Term, sub, sym
from ptxcheck.model.text import show
from ptxcheck.model.trees import has_op, letters, subterms
from ptxcheck.prose.cue import has_cue

# The power of a unit, and the cue of what is measured in it.
_MEASURES = {"2": "squared-measure", "3": "cubed-measure", "4": "second-moment"}
# The others may be constants, counters or unit vectors, which need no introduction.
_VARIABLES = frozenset(map(sym, "abfghmpqrstuvwxyz"))
_UNNAMED = frozenset(map(sym, "xtrmf"))


def with_surroundings(claim: Claim, sentence: Sentence) -> Claim:
    begun = (each for each in reversed(sentence.statements) if each.span.start <= claim.span.start)
    scope = next((each.scope for each in begun), sentence.scope)
    is_redefined = claim.has(Cause.OTHER_ARITHMETIC) and scope.firm_facts("other-operations")
    if is_redefined or _has_a_stray_letter(claim, sentence.frame.setting, scope):
        claim = replace(claim, routes=tuple(route.in_part() for route in claim.routes))
    if claim.has(Cause.NOT_ASSERTED):
        return claim
    routes = tuple(
        replace(route, doubts=tuple(_of_route(route, sentence, scope)))
        if route.is_stated
        else route
        for route in claim.routes
    )
    if _has_a_stray_power(claim, sentence):
        routes = tuple(each if _has_units(each.goal) else each.in_part() for each in routes)
    # What an answer replies to is no stray option.
    is_tied = claim.has(Cause.UNNAMED_TASK) or (claim.against and claim.against > claim.span)
    listed = () if is_tied else _in_a_list(sentence.frame)
    return replace(claim, routes=routes, doubts=claim.doubts + listed)


def _has_a_stray_letter(claim: Claim, setting: Frame, scope: Scope) -> bool:
    """A letter that no other side has can only pass by dropping out, as in `1 = w^0`."""
    strays = {each for each, span in _lone_letters(setting) if claim.span.contains(span)}
    # A density, or the solution of `y' = 2y`, is the first to name its letter.
    strays.difference_update(() if claim.rule == "step" else _UNNAMED)
    return bool(strays and strays.difference(*(subterms(each.term) for each in scope.in_force())))


@lru_cache(maxsize=4)
def _lone_letters(setting: Frame) -> list[tuple[Term, Span]]:
    sides = [(s.term, s.span) for each in setting.statements for s in each.chain.sides if s.term]
    counts = Counter(each for term, _ in sides for each in _VARIABLES.intersection(subterms(term)))
    return [(each, span) for term, span in sides for each in letters(term) if counts[each] == 1]


def _has_units(goal: Goal) -> bool:
    return isinstance(goal, Equal) and has_op(goal.left, "unit")


def _has_a_stray_power(claim: Claim, sentence: Sentence) -> bool:
    """No goal tests the power of a unit that only the result has, so the words must bear it out."""
    said = claim.parts[0][0] if claim.parts else ZERO
    raised = (part for part in subterms(said) if part.op == "pow" and part.args[0].op == "unit")
    powers = {show(each.args[1]) for each in raised} - {"-1"}
    if not powers:
        return False
    names = (each.chain.sides[0].latex for each in sentence.statements if each.links)
    texts = " ".join([sentence.text, *names]), sentence.frame.setting.text
    named = ({power for power, cue in _MEASURES.items() if has_cue(cue, each)} for each in texts)
    return not {each.lstrip("-") for each in powers} <= next(filter(None, named), {"2", "3"})


def _in_a_list(frame: Frame) -> tuple[Doubt, ...]:
    """Options and wrong answers show in the markup of any language: items with no words."""
    item = frame.within({"li"})
    if not item or not item.parent or any(map(str.isalpha, item.text)) or frame.within(REPLIES):
        return ()
    cause = Cause.LISTED if frame.voice is Voice.AUTHOR else Cause.OPTION
    return doubt(cause, item.parent.block.span)


def _of_route(route: Route, sentence: Sentence, scope: Scope) -> Iterator[Doubt]:
    yield from route.doubts
    goal = route.goal
    if isinstance(goal, Equal) and mixes_kinds(goal.left, goal.right):
        yield Doubt(Cause.NOT_A_NUMBER)
    if isinstance(goal, Equal) and not goal.identity:
        yield from _of_free_letters(goal)
    for definition in context_of(goal).definitions:
        facts = scope.definitions(subject_of(definition.head))
        fact = next((each for each in facts if definition in (each.definition, each.result)), None)
        if fact is None or fact.hinted:
            continue
        if mixes_kinds(definition.head, definition.body) or _is_an_operator(
            definition, facts, fact.span.line
        ):
            yield Doubt(Cause.NOT_A_NUMBER, fact.span)
        # A cited fact is as fresh as its cross-reference, but never at hand.
        if fact.cited_at or not any(near.contains(fact.span) for near in _at_hand(sentence)):
            yield Doubt(Cause.STALE_FACT, fact.cited_at or fact.span)
            if any(_rivals(each, fact, scope) for each in facts):
                yield Doubt(Cause.RIVAL_FACT, fact.span)


def _is_an_operator(definition: Definition, facts: Sequence[Fact], line: int) -> bool:
    """It applies its argument, as `E(f) = f(a)` does, or takes 1 to a formula: `T(1) = 1 + x`."""
    parameters = set(definition.parameters)
    applied = (part.args[0] for part in subterms(definition.body) if part.op == "call")
    values = (each.definition for each in facts if each.definition and each.span.line == line)
    at_numbers = (e.body for e in values if e.head.op == "call" and not letters(e.head.args[-1]))
    is_only_applied = definition.body.op in ("call", "choice") and parameters.intersection(applied)
    return bool(is_only_applied) or any(parameters & letters(each) for each in at_numbers)


def _of_free_letters(goal: Equal) -> Iterator[Doubt]:
    """A witness gives each unknown a value of its own, which is sound only in plain algebra."""
    heads = {subject_of(each.head) for each in goal.context.definitions}
    written = {e for e in letters(goal.left) | letters(goal.right) if subject_of(e) not in heads}
    bodies = (letters(each.body) - set(each.parameters) for each in goal.context.definitions)
    brought = {e for e in set[Term]().union(*bodies) if subject_of(e) not in heads} - written
    is_opaque = len(written) > 1 and has_opaque_part(sub(goal.left, goal.right))
    # `m(28) = m(0)/2` is how the k of `m(t) = e^{kt}` is found.
    yield from doubt(Cause.RELATED_LETTERS, when=is_opaque or (brought and not written))


def _at_hand(sentence: Sentence) -> Iterator[Span]:
    """The sentence, and the wording of the one item or task that it replies to."""
    yield sentence.span
    for frame in sentence.frame.lineage():
        if frame.counterpart:
            yield frame.counterpart.block.span
        elif frame.tag == "task":
            yield from (each.block.span for each in frame.children("statement"))


def _rivals(other: Fact, fact: Fact, scope: Scope) -> bool:
    """The same problem gives the same name another meaning."""
    mine, theirs = fact.definition, other.definition
    if mine is None or theirs is None or other.derived or other.serial < scope.horizon:
        return False
    return _name(mine) == _name(theirs) and mine.body != theirs.body


def _name(definition: Definition) -> Term:
    head = definition.head
    return head.args[0] if head.op == "call" and definition.parameters else head
