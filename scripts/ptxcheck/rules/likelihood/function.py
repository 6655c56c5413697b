"""The likelihood as written, against the model and the data."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.meaning.likelihood.names import Head, head_of, may_be_a_likelihood, unknowns_in
from ptxcheck.meaning.likelihood.setups import Setup, derived_at, formula_sides, written_in
from ptxcheck.meaning.passage import EQUALITIES, Sentence, Statement
from ptxcheck.meaning.statistics.story import story_of
from ptxcheck.model.claim import Claim, Verdict
from ptxcheck.model.forms.likelihood import IsLikelihood, LikelihoodAt
from ptxcheck.model.formula import Side
from ptxcheck.model.term import EULER, ZERO, sym
from ptxcheck.model.trees import exact_value, has_op, letters
from ptxcheck.rules.likelihood.routes import premises_of, routes_for
from ptxcheck.rules.registry import sentence_rule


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
        head = head_of(statement.first)
        if not (head and statement.links and may_be_a_likelihood(sentence, statement)):
            continue
        if sides := formula_sides(statement):
            # The step rule follows the chain, unless it has the data as letters.
            general = [each for each in sides[1:] if each.term and has_op(each.term, "index")]
            setups = _sources(sentence, statement, head)
            yield from (
                _claim(sentence, statement, head, each, setups)
                for each in (sides[0], *general)
                if setups
            )
        elif not written_in(story_of(sentence)):
            yield from _value_claims(sentence, statement, head)


def _value_claims(sentence: Sentence, statement: Statement, head: Head) -> Iterator[Claim]:
    """`L(0.5)` or `ℓ'(θ)`, straight from the model."""
    relation, side = statement.links[0][1:]
    shown, primes = side.term, exact_value(head.primes or ZERO)
    is_point = len(head.arguments) == 1 and exact_value(head.arguments[0]) is not None
    # `ℓ'(θ) = 0` is an equation to solve.
    is_formula = shown is not None and head.primes and letters(shown).intersection(head.parameters)
    if shown is None or primes not in (0, 1, 2) or relation.symbol not in EQUALITIES:
        return
    if not (is_point or (is_formula and len(head.arguments) == 1)) or has_op(shown, "sign", "prob"):
        return
    unknowns = head.parameters or unknowns_in(story_of(sentence)) or [sym("p")]
    setups = [
        each
        for each in derived_at(sentence, unknowns)
        if len(each.likelihood.parameters) == 1 and not each.is_scaled
    ]

    def goal(setup: Setup) -> LikelihoodAt:
        return LikelihoodAt(
            setup.likelihood,
            head.arguments,
            shown,
            head.logarithmic,
            int(primes or 0),
            relation.symbol == "≈",
        )

    if setups and not story_of(sentence).says("up-to-a-constant"):
        message = "the model and the data give something else"
        routes = routes_for(setups, goal)
        yield Claim(
            "likelihood",
            side.span,
            message,
            routes,
            if_undecided=Verdict.GIVEN,
            slip=f"{statement.span}",
        )


def _sources(sentence: Sentence, statement: Statement, head: Head) -> list[Setup]:
    """The model, and the likelihood that a log-likelihood was taken from."""
    story = story_of(sentence)
    written = written_in(story, head.parameters, statement)[:1] if head.logarithmic else []
    plain = [each for each in written if each.likelihood.factor.args[:1] != (EULER,)]
    setups = [*derived_at(sentence, head.parameters), *plain]
    is_negated = head.logarithmic and story.says("negative-log-likelihood")
    return [
        replace(
            each,
            likelihood=replace(each.likelihood, parameters=named),
            convicts=each.convicts and not is_negated,
        )
        for each in setups
        if (named := tuple(p for p in each.likelihood.parameters if p.letter in head.parameters))
        if len(named) == len(head.parameters)
    ]


def _claim(
    sentence: Sentence, statement: Statement, head: Head, side: Side, setups: list[Setup]
) -> Claim:
    is_scaled = sentence.says("up-to-a-constant") or any(
        relation.symbol == "∝" for relation in statement.chain.relations
    )

    def goal(setup: Setup) -> IsLikelihood:
        return IsLikelihood(
            setup.likelihood, side.term or ZERO, head.logarithmic, is_scaled or setup.is_scaled
        )

    return Claim(
        "likelihood",
        side.span,
        f"this is not the {'log-' * head.logarithmic}likelihood of the data",
        routes_for(setups, goal),
        if_undecided=Verdict.GIVEN,
        latex=statement.latex,
        premises=premises_of(setups),
        slip=f"{statement.span}",
    )
