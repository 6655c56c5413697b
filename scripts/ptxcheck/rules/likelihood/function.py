"""The likelihood as written, against the model and the data."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.meaning.passage import Sentence, Statement
from ptxcheck.meaning.statistics.story import story_of
from ptxcheck.model.claim import Claim, Verdict
from ptxcheck.model.forms.likelihood import IsLikelihood
from ptxcheck.model.term import EULER, Term
from ptxcheck.rules.likelihood.names import Head, head_of, may_be_a_likelihood
from ptxcheck.rules.likelihood.setups import (
    Setup,
    derived_at,
    formula_sides,
    premises_of,
    routes_for,
    written_in,
)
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
        head, sides = head_of(statement.first), formula_sides(statement)
        if not (head and sides and sides[0].term and may_be_a_likelihood(sentence, statement)):
            continue
        if setups := _sources(sentence, statement, head):
            yield _claim(sentence, statement, head, sides[0].term, setups)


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
    sentence: Sentence, statement: Statement, head: Head, shown: Term, setups: list[Setup]
) -> Claim:
    is_scaled = sentence.says("up-to-a-constant") or any(
        relation.symbol == "∝" for relation in statement.chain.relations
    )

    def goal(setup: Setup) -> IsLikelihood:
        return IsLikelihood(setup.likelihood, shown, head.logarithmic, is_scaled or setup.is_scaled)

    return Claim(
        "likelihood",
        formula_sides(statement)[0].span,
        f"this is not the {'log-' * head.logarithmic}likelihood of the data",
        routes_for(setups, goal),
        if_undecided=Verdict.GIVEN,
        latex=statement.latex,
        premises=premises_of(setups),
        slip=f"{statement.span}",
    )
