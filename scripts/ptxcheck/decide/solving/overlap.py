"""Where two conditions on one unknown agree, and where they part."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

from ptxcheck.decide.numerals import as_numeral, decimals_in, significant_digits
from ptxcheck.decide.numeric.evaluate import Environment
from ptxcheck.decide.numeric.numbers import Number, inexact, is_exact, total
from ptxcheck.decide.solving.conditions import boundaries, truth_at
from ptxcheck.decide.solving.real_line import distance, distinct, inside, is_same
from ptxcheck.decide.solving.zeros.finder import Finder
from ptxcheck.decide.tolerance import Fit, carried_tolerance, fit, tolerances_of
from ptxcheck.model.term import Term
from ptxcheck.model.trees import subterms

# A decimal that is given this finely is probably a rounded result, and not a datum.
_FINE = 0.001
_MOST_DECIMALS = 8


class Cell(NamedTuple):
    """A boundary, or a point that stands for the stretch between two."""

    point: Number
    is_stretch: bool
    # None where the condition has no meaning.
    premise: bool | None
    conclusion: bool | None


@dataclass(frozen=True)
class Overlap:
    """Any cell is a true witness, even if a search has missed some boundaries."""

    premise: Term
    conclusion: Term
    finder: Finder

    @property
    def env(self) -> Environment:
        return self.finder.env

    @cached_property
    def _theirs(self) -> list[Number]:
        self.finder.expected = tuple(self._ours) if self.tolerances else ()
        return self._boundaries(self.premise)

    @cached_property
    def _ours(self) -> list[Number]:
        return self._boundaries(self.conclusion)

    @property
    def is_exact(self) -> bool:
        """Every boundary is known, and those of the conclusion are rational."""
        return all(map(is_exact, self._ours)) and self.finder.is_complete

    @cached_property
    def tolerances(self) -> dict[Term, Fraction]:
        return rounded_numerals(self.conclusion, self.premise)

    def cells(self, *fits: Fit, operands: bool = False) -> list[Cell]:
        """A printed boundary stands for a true one that it `fits`.

        With `operands`, it may come from longer values than the premise prints.
        """
        rounded = self._roundings(fits, operands) if fits else {}
        ours = (rounded.get(point, point) for point in self._ours)
        points = distinct([*self._theirs, *ours])
        printed = [next((p for p in rounded if is_same(rounded[p], each)), each) for each in points]
        cells = [self._cell(*pair, False) for pair in zip(points, printed, strict=True)]
        spans = [distinct(pair) for pair in zip(points, printed, strict=True)]
        lows, highs = [None, *(span[-1] for span in spans)], [*(span[0] for span in spans), None]
        stretches = (inside(*gap) for gap in zip(lows, highs, strict=True))
        return cells + [self._cell(point, point, True) for point in stretches]

    def _cell(self, point: Number, printed: Number, is_stretch: bool) -> Cell:
        truths = self._truth(self.premise, point), self._truth(self.conclusion, printed)
        return Cell(point, is_stretch, *truths)

    @cached_property
    def _truth(self) -> Callable[[Term, Number], bool | None]:
        """It is asked about the same points for each way of rounding."""
        variable, env = self.finder.variable, self.env
        return lru_cache(None, typed=True)(lambda term, point: truth_at(term, variable, point, env))

    @cached_property
    def _nearest(self) -> Callable[[Number, Term], Number]:
        """The boundary of a condition that is nearest to a point."""
        found = cache(self._boundaries)

        @lru_cache(None, typed=True)
        def nearest(point: Number, condition: Term) -> Number:
            return min(found(condition), key=partial(distance, inexact(point)), default=point)

        return nearest

    def _boundaries(self, condition: Term) -> list[Number]:
        return distinct(boundaries(condition, self.finder))

    def _roundings(self, fits: tuple[Fit, ...], operands: bool) -> dict[Number, Number]:
        """Boundaries of the conclusion, each with the one of the premise that it rounds."""
        nearest, loose, rounded = self._nearest, self._loose_operands(operands), {}
        moves = (carried_tolerance(self.premise, loose, partial(nearest, p)) for p in self._theirs)
        extra = max(moves, key=inexact, default=Fraction(0))
        for point in self._ours if self._theirs else ():
            own = carried_tolerance(self.conclusion, self.tolerances, partial(nearest, point))
            true = nearest(point, self.premise)
            if is_same(true, point) or fit(true, point, total([own, extra])) in fits:
                rounded[point] = true
        return rounded

    def _loose_operands(self, operands: bool) -> dict[Term, Fraction]:
        loose = rounded_numerals(self.premise, self.conclusion)
        if self.premise.name == "≈":
            return loose
        is_carried = operands and not all(map(is_exact, self._theirs))
        return {each: size for each, size in loose.items() if is_carried and size < _FINE}


def rounded_numerals(shown: Term, exact: Term) -> dict[Term, Fraction]:
    """The numerals of `shown` that may be rounded, each with its tolerance.

    Those are the decimals that `exact` lacks, unless short and inside a formula, as in 1/0.3.
    """
    relations = [part for part in subterms(shown) if part.op == "rel"]
    sides = [(side, each.name) for each in relations for side in each.args] or [(shown, "=")]
    numerals = [(printed, name) for side, name in sides if (printed := as_numeral(side))]
    alone = {printed.digits for printed, _ in numerals}
    is_approximate = any(part.name == "≈" for each in (shown, exact) for part in subterms(each))
    known = [] if is_approximate else decimals_in(exact)
    new = [each for each in decimals_in(shown) if each not in known][:_MOST_DECIMALS]
    decimals = tolerances_of(d for d in new if d in alone or significant_digits(d) > 1)
    return decimals | {each.digits: each.last_place / 2 for each, name in numerals if name == "≈"}
