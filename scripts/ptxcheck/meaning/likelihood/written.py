"""The likelihood as the author wrote it out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ptxcheck.meaning.context import context_for
from ptxcheck.meaning.likelihood.names import CHANCES, Head, head_of, unsquared
from ptxcheck.meaning.likelihood.ranges import ceilings, parameter
from ptxcheck.meaning.likelihood.setups import Setup
from ptxcheck.meaning.passage import Statement
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.model.claim import Basis, Origin, Premise
from ptxcheck.model.forms.likelihood import Likelihood, Parameter
from ptxcheck.model.formula import Side
from ptxcheck.model.notation import likeliest
from ptxcheck.model.term import EULER, ONE, ZERO, Term, power, rel, sym
from ptxcheck.model.trees import has_op, letters, subterms


def formula_sides(statement: Statement) -> list[Side]:
    """The sides that spell out the likelihood which the statement names."""
    head = head_of(statement)
    if head is None or head.order or not head.parameters:
        return []
    # After ≈ stands a parabola, or some other approximation.
    exact = takewhile(lambda link: link.relation.symbol in "=∝", statement.links)
    return [side for *_, side in exact if side.term and _is_formula(side.term, head.parameters)]


def _is_formula(term: Term, parameters: Sequence[Term]) -> bool:
    calls = (part for part in subterms(term) if part.op == "call")
    # These may as well be factors, as in p(1 - p).
    factors = (*parameters, sym("n"), sym("k"))
    is_spelt_out = all(part.args[0] in factors for part in calls)
    return (
        is_spelt_out
        and not has_op(term, "prob")
        and not letters(likeliest(term)).isdisjoint(parameters)
    )


def written_in(
    story: Story, unknowns: Sequence[Term] = (), before: Statement | None = None
) -> list[Setup]:
    """The newest formula for the likelihood, over each range that may be meant."""
    statements = story.statements
    for statement in reversed(statements[: statements.index(before)] if before else statements):
        head, sides = head_of(statement), formula_sides(statement)
        if head and sides and set(unknowns) <= set(head.parameters):
            ends = dict.fromkeys([sides[-1], sides[0]])
            return [setup for side in ends for setup in _setups(head, side, story)]
    return []


def has_known_sign(head: Head, story: Story) -> bool:
    """Some authors write ℓ for the negative of the log-likelihood."""
    return head.negated or not (head.logarithmic and story.says("negative-log-likelihood"))


def _setups(head: Head, side: Side, story: Story) -> Iterator[Setup]:
    if side.term is None:
        return
    factor = power(EULER, head.signed(side.term)) if head.logarithmic else side.term
    for ranges in _ranges(head.parameters, factor, story):
        premises = (Premise(side.term, side.span),)
        origin = Origin.stated_if(has_known_sign(head, story))
        yield Setup(Likelihood(factor, ranges), origin, premises, Basis.PREVIOUS, is_scaled=True)


def _ranges(names: Sequence[Term], factor: Term, story: Story) -> list[tuple[Parameter, ...]]:
    """A lone parameter whose range is not given may be a probability, a rate or a location."""
    stated = tuple(parameter(each, story) for each in names)
    if len(names) > 1 or stated[0] != Parameter(names[0]):
        return [stated]
    (letter,) = names
    chance, rate = (Parameter(letter, ZERO, ONE),), (Parameter(letter, ZERO),)
    # The `1 - θ` of a normal likelihood is a distance from an observation.
    is_bell = EULER in subterms(factor) and any(
        unsquared(each) != each for each in subterms(factor)
    )
    if letter in CHANCES and not is_bell and (tops := ceilings(letter, factor)):
        return [(parameter(letter, story, [rel(ZERO, "≤", letter), *tops]),)]
    return [chance, rate, stated] if letter in CHANCES else [rate, stated]


def defines_a_function(statement: Statement) -> bool:
    """The scope has a formula for the function that the statement begins with."""
    known = context_for(statement.scope, statement.first).definitions if statement.first else ()
    return any(each.parameters and each.head.op == "call" for each in known)
