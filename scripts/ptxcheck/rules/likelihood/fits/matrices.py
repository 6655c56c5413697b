"""A Hessian, an information matrix or a covariance matrix, entry by entry."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations

from ptxcheck.meaning.likelihood.setups import Setup
from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.statistics.quotes import Quote, quote_of
from ptxcheck.model.claim import Claim
from ptxcheck.model.forms.likelihood import Fitted, Likelihood, covariance, curvature
from ptxcheck.model.goal import Every, Goal, Some
from ptxcheck.model.notation import likeliest
from ptxcheck.model.term import Term, neg, sym
from ptxcheck.model.trees import has_op
from ptxcheck.rules.likelihood.fits.claims import goal_claim
from ptxcheck.rules.likelihood.routes import setups_at

Entry = Callable[[Term, Term], Term]

_MOST_REORDERED = 3


def matrix_claims(sentence: Sentence) -> Iterator[Claim]:
    for statement in sentence.statements:
        quote = quote_of(statement) if statement.last and has_op(statement.last, "matrix") else None
        if statement.first and quote and quote.term.op == "matrix":
            entries = _entries(sentence, likeliest(statement.first))
            if entries:
                yield _matrix_claim(sentence, quote, entries)


def _matrix_claim(sentence: Sentence, quote: Quote, entries: Sequence[Entry]) -> Claim:
    """The parameters may be in any order."""
    rows = [row.args for row in quote.term.args]

    def arranged(model: Likelihood, order: Sequence[Term], entry: Entry) -> Goal:
        cells = (
            (entry(first, second), shown)
            for first, row in zip(order, rows, strict=True)
            for second, shown in zip(order, row, strict=True)
        )
        return Every(tuple(Fitted(model, (value,), shown) for value, shown in cells))

    def goal(setup: Setup) -> Goal:
        orders = permutations(setup.likelihood.letters)
        return Some(
            tuple(arranged(setup.likelihood, each, entry) for each in orders for entry in entries)
        )

    # A normal's matrix may be in σ or in σ², which nothing shows.
    setups = [
        each
        for each in setups_at(sentence)
        if {len(rows), *map(len, rows)} == {len(each.likelihood.parameters)}
        if len(rows) <= _MOST_REORDERED and sym("σ") not in each.likelihood.letters
    ]
    return goal_claim(setups, "matrix", quote, goal)


def _information(first: Term, second: Term) -> Term:
    return neg(curvature(first, second))


def _entries(sentence: Sentence, name: Term) -> list[Entry]:
    """What an entry may be. Where the words leave the sign or the inversion open, each is tried."""
    is_inverse = sentence.says("covariance-matrix") or has_op(name, "inverse", "pow")
    is_information = sentence.says("information")
    if not (is_inverse or is_information or sentence.says("hessian")):
        return []
    if is_inverse or name.op not in ("sym", "matrix", "call"):
        return [covariance, lambda *pair: neg(covariance(*pair)), curvature, _information]
    if is_information and sentence.says("hessian"):
        return [curvature, _information]
    if is_information or sentence.says("negative-log-likelihood"):
        return [_information]
    return [curvature] if sentence.says("likelihood") else [curvature, _information]
