"""Trying a formula in `x_1, ..., x_n` on particular data."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from ptxcheck.decide.comparisons import Proceed
from ptxcheck.decide.definitions.expansion import expand
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.numeric.numbers import order
from ptxcheck.decide.outcomes import TESTED, every
from ptxcheck.decide.terms import is_closed
from ptxcheck.model.forms.likelihood import Column, Likelihood
from ptxcheck.model.goal import Equal, Outcome
from ptxcheck.model.notation import undress
from ptxcheck.model.term import CHANCE_OPS, DOTS, ONE, Term, add, div, fn, mul, neg, num, sym
from ptxcheck.model.trees import has_op, letters, map_args, substitute, subterms, whole_number

SIZE = sym("n")
# Samples to try. The later ones suit a support that ends at 1.
_COUNTS = ("2 7 3 1", "5 1 4 1 2", "1 0 1 1", "0 1 0 0 1")
_MEASUREMENTS = (
    "2.3 7.1 3.2 1.6",
    "5.9 1.3 4.7 1.9 2.8",
    "0.3 0.8 0.6 0.75",
    "0.7 0.2 0.9 0.4 0.55",
)
_SAMPLES = 2
_SUMS = {"sum": add, "prod": mul}
_EXTREMES = {"(1)": "min", "(n)": "max"}
_OBSERVED = frozenset(map(sym, "xyXY"))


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
    """The term with n, x̄, `x_2`, `x_(n)`, `Σ x_i` and `x_1 + ... + x_n` written out."""
    return _Speller(likelihood).spelt(term) if likelihood.columns else term


def members(letter: Term, count: int) -> Column:
    """A sample whose observations are the letters `x_1`, `x_2` and so on."""
    return Column(letter, tuple(Term("index", (letter, num(at + 1))) for at in range(count)))


def summed_over(written: Likelihood) -> Likelihood | None:
    """Three observations, as letters, of each family that a formula adds up or multiplies."""
    sums = (each for each in subterms(written.factor) if each.op in _SUMS and not written.columns)
    parts = (part for each in sums for part in subterms(each) if part.op == "index")
    used = sorted({part.args[0] for part in parts if letters(part.args[1])})
    return Likelihood(ONE, (), tuple(members(e, 3) for e in used), size=SIZE) if used else None


def over_small_samples(goal: Equal, proceed: Proceed) -> Outcome | None:
    """An identity in sums over a sample, such as `Σ(x_i - x̄)² = Σx_i² - nx̄²`, for n = 3 and 4."""
    if not any(has_op(side, "sum", "prod") for side in (goal.left, goal.right)):
        return None
    sides = [expand(side, goal.context.definitions) for side in (goal.left, goal.right)]
    parts = [part for side in sides for part in subterms(side)]
    used = sorted({part.args[0] for part in parts if part.op == "index" and letters(part.args[1])})
    is_open = any(undress(p.name)[0] == "bar" or (p.op in _SUMS and not p.args[2:]) for p in parts)
    # `x_{i-1}` is no observation of the same row.
    is_open = is_open and not any(part.op == "index" and part.args[1].args for part in parts)
    if not (is_open and used and set(used) <= _OBSERVED) or has_op(
        add(*sides), *CHANCE_OPS, "diff"
    ):
        return None

    def on_sample(count: int) -> Outcome:
        sample = Likelihood(ONE, (), tuple(members(each, count) for each in used), size=SIZE)
        left, right = (on_the_data(side, sample) for side in sides)
        return proceed(replace(goal, left=left, right=right))

    outcome = every(map(on_sample, (3, 4)))
    return TESTED if outcome.holds else outcome


class _Speller:
    def __init__(self, likelihood: Likelihood) -> None:
        self.columns = {each.letter.name.lower(): each.values for each in likelihood.columns}
        self.count = len(likelihood.columns[0].values)
        size = likelihood.size or SIZE
        self.whole_ranges = ((), (ONE, size), (ONE, num(self.count)))
        # The n of one binomial count is its number of trials, and may be a column or a parameter.
        is_taken = size in (*(each.letter for each in likelihood.columns), *likelihood.letters)
        is_size = (likelihood.size or self.count > 1) and not is_taken
        self.known = {size: num(self.count)} if is_size else {}

    def spelt(self, term: Term) -> Term:
        accent, letter = undress((term.args[0] if term.op == "index" else term).name)
        if accent == "bar" and letter.lower() in self.columns and term.args[1:] in ((), (SIZE,)):
            return div(add(*self.columns[letter.lower()]), num(self.count))
        if self._is_member(term) and term.args[1].name in _EXTREMES:
            return fn(_EXTREMES[term.args[1].name], *self._column(term))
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
        def in_row(term: Term, row: int) -> Term:
            if self._is_member(term) and subscript in (None, term.args[1]):
                return self._column(term)[row]
            # The mean in `Σ(x_i - (x_1 + ... + x_n)/n)` runs through the rows on its own.
            is_whole = not subscript and (term.op in _SUMS or DOTS in term.args)
            return term if is_whole else map_args(term, lambda part: in_row(part, row))

        return [self.spelt(in_row(pattern, row)) for row in range(self.count)]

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
