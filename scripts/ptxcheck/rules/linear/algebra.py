"""Equations in letters that stand for given vectors and matrices."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.meaning.arrays import free_letters, has_array, value_of
from ptxcheck.meaning.commitment import is_supposed
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Link, Sentence, Statement, Voice, links_latex
from ptxcheck.meaning.roles import EQUALITIES
from ptxcheck.model.claim import Claim
from ptxcheck.model.goal import Equal
from ptxcheck.model.term import Term
from ptxcheck.model.trees import letters
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.collect import unasserted
from ptxcheck.rules.linear.claims import Said, claim_about
from ptxcheck.rules.registry import sentence_rule


@sentence_rule("matrix-algebra")
def matrix_algebra(sentence: Sentence) -> Iterator[Claim]:
    r"""A computation with named vectors or matrices agrees with their entries.

    It covers sums, products, powers, inverses, determinants, norms and projections.

    Wrong:
        <p>Let <m>\vec u = \langle 2, -1 \rangle</m> and <m>\vec v = \langle 3, 4 \rangle</m>.
        Then <m>\vec u \cdot \vec v = 10</m>.</p>

    Right:
        <p>Let <m>\vec u = \langle 2, -1 \rangle</m> and <m>\vec v = \langle 3, 4 \rangle</m>.
        Then <m>\vec u \cdot \vec v = 2</m>.</p>
    """
    for statement in sentence.statements:
        for place, link in enumerate(statement.links):
            left, right = link.left.term, link.right.term
            if left is None or right is None or link.relation.symbol not in EQUALITIES:
                continue
            if link.relation.mark in ("query", "denial") or (place == 0 and is_letter(left)):
                continue
            if _is_computation(statement, left, right):
                claim = _claim(statement, link, left, right)
                yield claim if _is_meant(sentence, statement, left) else unasserted(claim)


def _is_computation(statement: Statement, left: Term, right: Term) -> bool:
    """It uses a named array, and its right side brings in nothing unknown."""
    scope = statement.scope
    named = (each for each in letters(left) | letters(right) if value_of(each, scope))
    if not any(has_array(each, scope) for each in named) or statement.first in letters(right):
        return False
    # `Ax = b` with x unknown is an equation; `det(A - λI) = λ^2 - 1` is not.
    unknown = free_letters(left, scope)
    is_polynomial = len(unknown) == 1 and not any(each.name.startswith("vec(") for each in unknown)
    return unknown == free_letters(right, scope) and (not unknown or is_polynomial)


def _is_meant(sentence: Sentence, statement: Statement, left: Term) -> bool:
    if free_letters(left, statement.scope) and left.name not in ("det", "abs"):
        # Any other equation in an unknown number may be there to be solved.
        return False
    if len(statement.chain.relations) > 1:
        return True
    wanted = has_cue("requiring", statement.before)
    return sentence.voice == Voice.AUTHOR and not wanted and not is_supposed(sentence, statement)


def _claim(statement: Statement, link: Link, left: Term, right: Term) -> Claim:
    claim = claim_about(
        "matrix-algebra",
        "this does not follow from the entries given",
        Said(right, link.right.span, statement),
        statement.scope,
        (left, right),
        lambda context: Equal(left, right, context, link.relation.symbol == "≈"),
    )
    # The step rule would take the letters for numbers, and prove AB = BA.
    return replace(claim, latex=links_latex([link]), against=link.left.span, exclusive=True)
