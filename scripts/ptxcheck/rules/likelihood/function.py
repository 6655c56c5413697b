"""The likelihood as written, against the model and the data."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from ptxcheck.meaning.likelihood.names import Head, likelihood_head, unknowns_in
from ptxcheck.meaning.likelihood.setups import Setup, derived_at, excusing
from ptxcheck.meaning.likelihood.written import (
    defines_a_function,
    formula_sides,
    has_known_sign,
    written_in,
)
from ptxcheck.meaning.passage import EQUALITIES, Sentence, Statement
from ptxcheck.meaning.statistics.story import story_of
from ptxcheck.model.claim import Claim
from ptxcheck.model.doubt import Cause, doubt
from ptxcheck.model.forms.likelihood import IsLikelihood, LikelihoodAt
from ptxcheck.model.formula import Side
from ptxcheck.model.term import EULER, Term, sym
from ptxcheck.model.trees import exact_value, has_op, letters
from ptxcheck.rules.likelihood.routes import minding_the_wording, premises_of, routes_for
from ptxcheck.rules.registry import sentence_rule

_HIGHEST_ORDER = 2


@sentence_rule("likelihood")
def likelihood(sentence: Sentence) -> Iterator[Claim]:
    r"""A likelihood or log-likelihood is the one that the model gives for the data.

    The model is named, described or given by a formula. The data are counts, a list or a table.
    Constant factors may be left out, but one that is written must be right.

    Wrong:
        <p>Waits from <m>\Exp(\lambda)</m> are observed to be 2, 3 and 7.
        The likelihood is <m>\L(\lambda) = \lambda^2 e^{-12\lambda}</m>.</p>

    Right:
        <p>Waits from <m>\Exp(\lambda)</m> are observed to be 2, 3 and 7.
        The likelihood is <m>\L(\lambda) = \lambda^3 e^{-12\lambda}</m>.</p>
    """
    for statement in sentence.statements:
        head = likelihood_head(sentence, statement) if statement.chain.relations else None
        if head is None:
            continue
        if sides := formula_sides(statement):
            yield from minding_the_wording(
                sentence, _formula_claims(sentence, statement, head, sides)
            )
        elif not defines_a_function(statement) or _has_general_data(statement):
            yield from minding_the_wording(sentence, _value_claims(sentence, statement, head))


def _has_general_data(statement: Statement) -> bool:
    """The step rule cannot work with a sum over `x_i` that has no limits."""
    return any(has_op(side.term, "index") for side in statement.chain.sides[1:2] if side.term)


def _formula_claims(
    sentence: Sentence, statement: Statement, head: Head, sides: Sequence[Side]
) -> Iterator[Claim]:
    """The step rule follows the chain from its first side, unless it has the data as letters."""
    setups = _sources(sentence, statement, head)
    is_scaled = sentence.says("up-to-a-constant") or any(
        relation.symbol == "∝" for relation in statement.chain.relations
    )

    def goal(shown: Term, setup: Setup) -> IsLikelihood:
        return IsLikelihood(setup.likelihood, shown, head.logarithmic, is_scaled or setup.is_scaled)

    for side in sides if setups else ():
        if side.term and (side is sides[0] or has_op(side.term, "index")):
            yield Claim(
                "likelihood",
                side.span,
                f"this is not the {'log-' if head.logarithmic else ''}likelihood of the data",
                routes_for(setups, partial(goal, head.signed(side.term))),
                doubts=doubt(Cause.PREMISE),
                latex=statement.latex,
                premises=premises_of(setups),
                slip=f"{statement.span}",
            )


def _sources(sentence: Sentence, statement: Statement, head: Head) -> list[Setup]:
    """The model, and the likelihood that a log-likelihood was taken from."""
    story = story_of(sentence)
    written = written_in(story, head.parameters, statement)[:1] if head.logarithmic else []
    plain = [each for each in written if each.likelihood.factor.args[:1] != (EULER,)]
    setups = [
        replace(each, likelihood=each.likelihood.as_function_of(head.parameters))
        for each in (*derived_at(sentence, head.parameters), *plain)
        if set(head.parameters) <= set(each.likelihood.letters)
    ]
    return setups if has_known_sign(head, story) else excusing(setups)


def _value_claims(sentence: Sentence, statement: Statement, head: Head) -> Iterator[Claim]:
    """`L(0.5)` or `ℓ'(θ)`, where the step rule has no formula for that function."""
    _, relation, side = statement.links[0]
    if side.term is None or relation.symbol not in EQUALITIES or has_op(side.term, "sign", "prob"):
        return
    is_point = len(head.arguments) == 1 and exact_value(head.arguments[0]) is not None
    # `ℓ'(θ) = 0` is an equation to solve.
    is_formula = head.order and letters(side.term).intersection(head.parameters)
    if not (is_point or is_formula) or head.order > _HIGHEST_ORDER:
        return
    shown = head.signed(side.term)

    def goal(setup: Setup) -> LikelihoodAt:
        names = setup.likelihood.letters
        point = head.arguments if is_point else names
        along = (head.along or names[0],) * head.order
        is_rounded = relation.symbol == "≈"
        return LikelihoodAt(setup.likelihood, point, shown, head.logarithmic, along, is_rounded)

    if setups := _evaluable(sentence, head):
        yield Claim(
            "likelihood",
            side.span,
            "the model and the data give something else",
            routes_for(setups, goal),
            doubts=doubt(Cause.PREMISE),
            slip=f"{statement.span}",
        )


def _evaluable(sentence: Sentence, head: Head) -> list[Setup]:
    """Only the slope of a logarithm is known where the constant factor is not."""
    story = story_of(sentence)
    unknowns = head.parameters or unknowns_in(story) or [sym("p")]
    setups, written = derived_at(sentence, unknowns), written_in(story, head.parameters)
    if head.logarithmic and head.order:
        setups = [*setups, *written]
    elif written or story.says("up-to-a-constant"):
        return []
    else:
        setups = [each for each in setups if not each.is_scaled]
    usable = [
        each
        for each in setups
        if head.along in each.likelihood.letters
        or (head.along is None and len(each.likelihood.letters) == 1)
    ]
    return usable if has_known_sign(head, story) else excusing(usable)
