"""Trying a formula in `x_1, ..., x_n` on particular data."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.numeric.numbers import order
from ptxcheck.decide.terms import is_closed
from ptxcheck.model.forms.likelihood import Column, Likelihood
from ptxcheck.model.term import DOTS, ONE, Term, add, div, mul, neg, num, sym
from ptxcheck.model.trees import letters, map_args, substitute, subterms, whole_number

SIZE = sym("n")
# Samples to try. The later ones suit a support that ends at 1.
_COUNTS = ("2 7 3 1", "5 1 4 1 2", "1 0 1 1", "0 1 0 0 1")
_MEASUREMENTS = (
    "2.3 7.1 3.2 1.6",
    "5.9 1.3 4.7 1.9 2.8",
    "0.3 0.8 0.6 0.1",
    "0.7 0.2 0.9 0.4 0.55",
)
_SAMPLES = 2
_SUMS = {"sum": add, "prod": mul}


def instances(likelihood: Likelihood) -> Iterator[Likelihood]:
    """The likelihood itself, or a general one on a few samples that lie in its support."""
    if likelihood.size is None:
        yield likelihood
        return
    (column,) = likelihood.columns
    pools = _COUNTS if likelihood.discrete else _MEASUREMENTS
    samples = [[Fraction(value) for value in pool.split()] for pool in pools]
    usable = [sample for sample in samples if _is_possible(sample, likelihood)]
    if not usable:
        raise Undecided("unsupported")
    for sample in usable[:_SAMPLES]:
        yield replace(likelihood, columns=(Column(column.letter, tuple(map(num, sample))),))


def _is_possible(sample: Sequence[Fraction], likelihood: Likelihood) -> bool:
    low, high = (constant(end) if is_closed(end) else None for end in likelihood.support)
    above = low is None or order(low, min(sample)) <= 0
    return above and (high is None or order(max(sample), high) <= 0)


def on_the_data(term: Term, likelihood: Likelihood) -> Term:
    """The term with n, x̄, `x_2`, `Σ x_i` and `x_1 + ... + x_n` written out."""
    return _Speller(likelihood).spelt(term) if likelihood.columns else term


class _Speller:
    def __init__(self, likelihood: Likelihood) -> None:
        self.observed = likelihood.columns[0]
        self.columns = {each.letter.name.lower(): each.values for each in likelihood.columns}
        name = self.observed.letter.name
        self.means = (sym(f"bar({name.lower()})"), sym(f"bar({name.upper()})"))
        self.count = len(self.observed.values)
        size = likelihood.size or SIZE
        self.whole_ranges = ((), (ONE, size), (ONE, num(self.count)))
        # The n of one binomial count is its number of trials, and may be a column or a parameter.
        is_taken = size in (*(each.letter for each in likelihood.columns), *likelihood.letters)
        is_size = (likelihood.size or self.count > 1) and not is_taken
        self.known = {size: num(self.count)} if is_size else {}

    def spelt(self, term: Term) -> Term:
        if term in self.means or (term.op == "index" and term.args[0] in self.means):
            return div(add(*self.observed.values), num(self.count))
        if term.op in _SUMS and term.args[2:] in self.whole_ranges:
            return _SUMS[term.op](*self._for_each_row(*term.args[:2]))
        if term.name in ("max", "min") and len(term.args) == 1:
            return term._replace(args=tuple(self._for_each_row(term.args[0])))
        gaps = [place for place, each in enumerate(term.args) if each in (DOTS, neg(DOTS))]
        if len(gaps) == 1 and gaps[0] and any(map(self._is_member, subterms(term.args[0]))):
            return self._without_dots(term, gaps[0])
        if self._is_member(term):
            place = whole_number(substitute(term.args[1], self.known)) or 0
            return self._column(term)[place - 1] if 0 < place <= self.count else term
        return self.known.get(term) or map_args(term, self.spelt)

    def _is_member(self, term: Term) -> bool:
        """It is `x_i` or `x_2`, for the letter of some column."""
        is_indexed = term.op == "index" and len(term.args) == 2
        return is_indexed and term.args[0].name.lower() in self.columns

    def _column(self, member: Term) -> tuple[Term, ...]:
        return self.columns[member.args[0].name.lower()]

    def _for_each_row(self, pattern: Term, subscript: Term | None = None) -> list[Term]:
        indexed = filter(self._is_member, subterms(pattern))
        members = [each for each in indexed if subscript in (None, each.args[1])]
        return [
            self.spelt(substitute(pattern, {each: self._column(each)[row] for each in members}))
            for row in range(self.count)
        ]

    def _without_dots(self, term: Term, gap: int) -> Term:
        before, dots, after = term.args[:gap], term.args[gap], term.args[gap + 1 :]
        # A sign before the dots needs a term to stand on.
        if len(before) + len(after) + (dots != DOTS) > self.count:
            raise Undecided("ellipsis")
        every_row = self._for_each_row(substitute(dots, {DOTS: before[0]}))
        hidden = every_row[len(before) : self.count - len(after)]
        return term._replace(args=(*map(self.spelt, before), *hidden, *map(self.spelt, after)))


def require_the_data(shown: Term, likelihood: Likelihood) -> None:
    """Where the data are letters, a formula without any is about particular data, unread."""
    is_general = likelihood.size or any(letters(each.values[0]) for each in likelihood.columns)
    if is_general and letters(shown) <= set(likelihood.letters):
        raise Undecided("no-model")
