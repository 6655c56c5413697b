"""Critical values of z, t and χ², from the level and the tails."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product

from ptxcheck.meaning.statistics.levels import central, critical_value, levels_at
from ptxcheck.meaning.statistics.mentions import Mention
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.quotes import size_of
from ptxcheck.model.forms.inference import quantile
from ptxcheck.model.term import ONE, Term, div, neg, num, sub
from ptxcheck.rules.inference.estimators import asks_for_t
from ptxcheck.rules.inference.sheet import Sheet
from ptxcheck.rules.inference.testing.hypotheses import alphas, tails
from ptxcheck.rules.inference.testing.scores import degrees_of_freedom
from ptxcheck.rules.inference.testing.tallies import is_chi_squared

_USUAL_ALPHAS = [num(Fraction(each, 100)) for each in (5, 1, 10)]

# A critical value of z or t outside this range is probably on the scale of the data.
_STANDARD_SCALE = 1, 4


def critical_values(mention: Mention, sheet: Sheet) -> Iterator[Term]:
    if sheet.says("other-test") or sheet.says("other-target"):
        return
    freedoms = sheet.taken(Quantity.FREEDOM, degrees_of_freedom(sheet))
    if is_chi_squared(sheet.story):
        for alpha, freedom in product(alphas(sheet) or _USUAL_ALPHAS, freedoms):
            yield quantile("chi", sub(ONE, alpha), freedom)
        return
    for chance, law in product(_chances(sheet), _laws(mention, freedoms, sheet)):
        yield from (critical_value(chance, law), neg(critical_value(chance, law)))


def _chances(sheet: Sheet) -> list[Term]:
    """The probability below the critical value, of an interval or of a test."""
    is_interval = sheet.says("confidence") and not sheet.says("other-interval")
    levels = levels_at(sheet.story) if is_interval else []
    tail_areas = (div(alpha, num(count)) for alpha, count in product(alphas(sheet), tails(sheet)))
    return [*map(central, levels), *(sub(ONE, each) for each in tail_areas)]


def _laws(mention: Mention, freedoms: Sequence[Term], sheet: Sheet) -> Sequence[Term | None]:
    """The degrees of freedom of t, or None for z: whichever its symbol leaves possible."""
    if mention.name:
        letter = mention.name.removeprefix("star(")[0]
        return freedoms if letter == "t" else [None] if letter in "zc" else [None, *freedoms]
    low, high = _STANDARD_SCALE
    size = size_of(mention.quote.result)
    if (size and not low <= size <= high) or (not freedoms and asks_for_t(sheet)):
        return []
    return [None, *freedoms]
