"""The quantities of a regression, from its points or from the sums that a text states."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from statistics import mean

from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.scatter import Points, lines_in, points_in
from ptxcheck.meaning.statistics.series import all_series
from ptxcheck.model.forms.inference import by_hand
from ptxcheck.model.term import ONE, TWO, Term, div, fn, mul, num, power, sub
from ptxcheck.rules.inference.sheet import Sheet, exactly, results


def intercept_for(points: Points, slope: Term) -> Term:
    return sub(by_hand(num(mean(points.ys))), mul(slope, by_hand(num(mean(points.xs)))))


def regression_values(quantity: Quantity, sheet: Sheet) -> Iterator[Term]:
    derived = [
        each
        for points in points_in(sheet.story)
        for each in FROM_THE_POINTS[quantity](points, sheet)
    ]
    yield from derived
    if sheet.trusting or not derived:
        yield from from_the_sums(quantity, sheet)


def _totals(sheet: Sheet, quantity: Quantity) -> list[Term]:
    """As stated, or from the last row of the table."""
    cue = "heads-residual" if quantity is Quantity.RESIDUAL_SQUARES else "heads-deviation"
    columns = all_series(sheet.story.tables)
    totals = (each.total for each in columns if each.says(cue) and each.says("heads-square"))
    return [exactly(each.value) for each in totals if each and each.value]


def from_the_sums(quantity: Quantity, sheet: Sheet) -> Iterable[Term]:
    match quantity:
        case Quantity.RESIDUAL_SQUARES | Quantity.TOTAL_SQUARES:
            return _totals(sheet, quantity)
        case Quantity.DETERMINATION:
            return _determinations(sheet)
        case Quantity.SLOPE:
            return _slopes(sheet)
        case Quantity.INTERCEPT:
            slopes = sheet.taken(Quantity.SLOPE, map(by_hand, _slopes(sheet)))
            centres = _of_both_axes(sheet, Quantity.MEAN)
            return (sub(y, mul(slope, x)) for slope, (x, y) in product(slopes, centres))
    return ()


def _determinations(sheet: Sheet) -> Iterator[Term]:
    residuals, totals = (
        sheet.taken(each, _totals(sheet, each))
        for each in (Quantity.RESIDUAL_SQUARES, Quantity.TOTAL_SQUARES)
    )
    yield from (sub(ONE, div(*each)) for each in product(residuals, totals))
    yield from (power(each.quote.result, TWO) for each in sheet.mentions_of(Quantity.CORRELATION))


def _slopes(sheet: Sheet) -> Iterator[Term]:
    sums = product(sheet.stated(Quantity.PRODUCTS), sheet.stated(Quantity.X_SQUARES))
    yield from (div(*each) for each in sums)
    spreads = _of_both_axes(sheet, Quantity.DEVIATION)
    for correlation, (across, up) in product(sheet.stated(Quantity.CORRELATION), spreads):
        yield mul(correlation, div(up, across))


def _of_both_axes(sheet: Sheet, quantity: Quantity) -> list[tuple[Term, Term]]:
    """The stated means or spreads of x and of y."""
    stated = sheet.mentions_of(quantity)
    across, up = (results(each for each in stated if each.letter == letter) for letter in "xy")
    return list(product(across, up))


def _misfits(points: Points, sheet: Sheet) -> list[Term]:
    """About the best line, and about each that the text gives."""
    lines = [(points.slope, points.intercept), *(each.values for each in lines_in(sheet.story))]
    return [num(points.misfit(*each)) for each in lines]


def _correlation(points: Points) -> Term:
    return div(num(points.xy), by_hand(fn("sqrt", num(points.xx * points.yy))))


FROM_THE_POINTS: dict[Quantity, Callable[[Points, Sheet], Sequence[Term]]] = {
    Quantity.SLOPE: lambda points, _: [num(points.slope)],
    Quantity.INTERCEPT: lambda points, sheet: [
        intercept_for(points, each)
        for each in (by_hand(num(points.slope)), *sheet.stated(Quantity.SLOPE))
    ],
    Quantity.X_SQUARES: lambda points, _: [num(points.xx)],
    Quantity.PRODUCTS: lambda points, _: [num(points.xy)],
    Quantity.TOTAL_SQUARES: lambda points, _: [num(points.yy)],
    Quantity.RESIDUAL_SQUARES: _misfits,
    Quantity.CORRELATION: lambda points, _: [_correlation(points)],
    Quantity.DETERMINATION: lambda points, sheet: [
        power(by_hand(_correlation(points)), TWO),
        *(sub(ONE, div(each, num(points.yy))) for each in _misfits(points, sheet)),
    ],
}
