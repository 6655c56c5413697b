"""Critical values of z, t and χ², from the level and the tails."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from ptxcheck.meaning.statistics.levels import central, levels_at
from ptxcheck.meaning.statistics.mentions import Mention, Quantity, spelling
from ptxcheck.meaning.statistics.quotes import size_of
from ptxcheck.model.forms.inference import by_hand, quantile
from ptxcheck.model.term import ONE, Term, div, fn, neg, num, sub
from ptxcheck.rules.inference.estimators import asks_for_t
from ptxcheck.rules.inference.sheet import Sheet
from ptxcheck.rules.inference.testing.hypotheses import alphas, tails
from ptxcheck.rules.inference.testing.scores import degrees_of_freedom
from ptxcheck.rules.inference.testing.tallies import is_chi_squared

_USUAL_ALPHAS = [num(Fraction(each, 100)) for each in (5, 1, 10)]

# A critical value of z or t outside this range is probably on the scale of the data.
_STANDARD_SCALE = 1, 4


def critical_values(mention: Mention, sheet: Sheet) -> Iterator[Term]:
    story, name = sheet.story, spelling(mention.symbol) if mention.symbol else ""
    if sheet.says("other-test") or sheet.says("other-target"):
        return
    freedoms: list[Term | None] = [*sheet.taken(Quantity.FREEDOM, degrees_of_freedom(sheet))]
    if is_chi_squared(story):
        for alpha, freedom in product(alphas(sheet) or _USUAL_ALPHAS, filter(None, freedoms)):
            yield quantile("chi", sub(ONE, alpha), freedom)
        return
    size = size_of(mention.quote.result) or 2
    if not (name or _STANDARD_SCALE[0] <= size <= _STANDARD_SCALE[1]):
        return
    if "t" in name.replace("star", "").partition("_")[0]:
        laws = freedoms
    else:
        laws = [None] if name[:1] in ("z", "c") or "(z)" in name else [None, *freedoms]
        laws = [] if not name and not freedoms and asks_for_t(sheet) else laws
    chances = [
        sub(ONE, div(alpha, num(count))) for alpha in alphas(sheet) for count in tails(sheet)
    ]
    if sheet.says("confidence") and not sheet.says("other-interval"):
        chances = [*map(central, levels_at(story)), *chances]
    for chance, law in product(chances, laws):
        yield from (_critical(chance, law), neg(_critical(chance, law)))


def _critical(chance: Term, freedom: Term | None) -> Term:
    return by_hand(fn("inverse_Phi", chance) if freedom is None else quantile("t", chance, freedom))
