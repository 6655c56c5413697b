"""The least-squares line and its sums of squares, derived again from the points."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import product
from statistics import mean

from ptxcheck.meaning.passage import Sentence, Voice
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.quotes import Quote, bare_reply, quote_of
from ptxcheck.meaning.statistics.scatter import Line, Points, line_in, lines_in, points_in
from ptxcheck.meaning.statistics.series import all_series
from ptxcheck.meaning.statistics.story import story_of
from ptxcheck.meaning.statistics.topics import is_about
from ptxcheck.model.claim import Claim
from ptxcheck.model.forms.inference import Precision, by_hand
from ptxcheck.model.notation import undress
from ptxcheck.model.term import ONE, TWO, ZERO, Term, add, div, fn, mul, num, power, sub
from ptxcheck.model.trees import exact_value, subterms
from ptxcheck.rules.inference.claims import derived_claims, mentioned
from ptxcheck.rules.inference.sheet import Sheet, exactly, results
from ptxcheck.rules.registry import sentence_rule

_RULE = "least-squares"
# A whole coefficient smaller than this is meant exactly.
_SMALL = 10


@sentence_rule(_RULE)
def least_squares(sentence: Sentence) -> Iterator[Claim]:
    r"""A least-squares line, its r and r², and its sums of squares are those of the points.

    Work that follows correctly from a wrong line is not reported again.

    Wrong:
        <p>For the points <m>(0, 1)</m>, <m>(1, 1)</m> and <m>(2, 4)</m>, the least-squares line is
        <m>y = 1.5x + 1</m>.</p>

    Right:
        <p>For the points <m>(0, 1)</m>, <m>(1, 1)</m> and <m>(2, 4)</m>, the least-squares line is
        <m>y = 1.5x + 0.5</m>.</p>
    """
    if sentence.voice == Voice.SHOWN or not is_about(sentence.frame, "about-regression"):
        return
    lines = [line for each in sentence.statements if (line := line_in(each))]
    if len(lines) == 1 and _is_said_to_fit(sentence, lines[0]):
        yield from _line_claims(sentence, lines[0])
    yield from _predictions(sentence)
    for each in mentioned(sentence, _FORMULAS):
        story, derive = story_of(sentence), partial(_derive, each.quantity)
        if story.says("about-regression"):
            can_fail = not (story.says("other-line") or sentence.says("supposed-value"))
            yield from derived_claims(
                _RULE, sentence, each.quantity, each.quote, derive, can_fail=can_fail
            )


def _is_said_to_fit(sentence: Sentence, line: Line) -> bool:
    story = story_of(sentence)
    is_fitted = line.is_hatted or bare_reply(sentence) is not None
    is_named = sentence.says("least-squares") or (is_fitted and story.says("least-squares"))
    return is_named and not story.says("other-line") and not sentence.text.endswith("?")


def _line_claims(sentence: Sentence, line: Line) -> Iterator[Claim]:
    def slopes(sheet: Sheet) -> Iterator[Term]:
        derived = [num(each.slope) for each in points_in(sheet.story, line.response)]
        yield from sheet.taken(Quantity.SLOPE, derived or _from_the_sums(Quantity.SLOPE, sheet))

    def intercepts(sheet: Sheet) -> Iterator[Term]:
        for points in points_in(sheet.story, line.response):
            derived = [num(points.intercept), _intercept(points, exactly(line.slope))]
            yield from sheet.taken(
                Quantity.INTERCEPT, [*derived, _intercept(points, by_hand(num(points.slope)))]
            )

    statement = line.statement
    for what, shown, derive in (
        ("slope", line.slope, slopes),
        ("intercept", line.intercept, intercepts),
    ):
        value = exact_value(shown) or Fraction(0)
        is_exact = (
            not any("." in each.name for each in subterms(shown))
            and abs(value) < _SMALL
            and statement.chain.relations[-1].symbol == "="
        )
        # As a sum it is no longer a printed number that may have been rounded.
        term = add(shown, ZERO) if is_exact else shown
        quote = Quote(
            term, term, statement.chain.sides[-1].span, Precision.ROUNDED, f"{statement.span}"
        )
        for claim in derived_claims(_RULE, sentence, what, quote, derive):
            yield replace(claim, message=f"this is not the least-squares line: its {what} is wrong")


def _predictions(sentence: Sentence) -> Iterator[Claim]:
    """As in "at x = 6 the line predicts y = 19", with the two values in one sentence."""
    valued = [
        (each, quote) for each in sentence.statements if each.links and (quote := quote_of(each))
    ]
    if len(valued) != 2 or not sentence.says("predicting") or sentence.voice != Voice.AUTHOR:
        return
    named = {undress(each.first.name)[1].lower(): quote for each, quote in valued if each.first}
    if set(named) == {"x", "y"}:

        def derive(sheet: Sheet) -> Iterator[Term]:
            lines = [
                (exactly(each.slope), exactly(each.intercept)) for each in lines_in(sheet.story)
            ]
            lines += [(num(each.slope), num(each.intercept)) for each in points_in(sheet.story)]
            return (add(mul(b, exactly(named["x"].result)), a) for b, a in lines)

        yield from derived_claims(_RULE, sentence, "prediction", named["y"], derive)


def _intercept(points: Points, slope: Term) -> Term:
    return sub(by_hand(num(mean(points.ys))), mul(slope, by_hand(num(mean(points.xs)))))


def _derive(quantity: Quantity, sheet: Sheet) -> Iterator[Term]:
    derived = [
        each for points in points_in(sheet.story) for each in _FORMULAS[quantity](points, sheet)
    ]
    yield from derived
    if sheet.trusting or not derived:
        yield from _from_the_sums(quantity, sheet)


def _totals(sheet: Sheet, quantity: Quantity) -> list[Term]:
    """As stated, or from the last row of the table."""
    cue = "heads-residual" if quantity is Quantity.RESIDUAL_SQUARES else "heads-deviation"
    columns = all_series(sheet.story.tables)
    totals = (each.total for each in columns if each.says(cue) and each.says("heads-square"))
    return [exactly(each.value) for each in totals if each and each.value]


def _from_the_sums(quantity: Quantity, sheet: Sheet) -> Iterator[Term]:
    if quantity in (Quantity.RESIDUAL_SQUARES, Quantity.TOTAL_SQUARES):
        yield from _totals(sheet, quantity)
    if quantity is Quantity.DETERMINATION:
        residuals, totals = (
            sheet.taken(each, _totals(sheet, each))
            for each in (Quantity.RESIDUAL_SQUARES, Quantity.TOTAL_SQUARES)
        )
        yield from (sub(ONE, div(top, bottom)) for top in residuals for bottom in totals)
        yield from (
            power(each.quote.result, TWO) for each in sheet.mentions_of(Quantity.CORRELATION)
        )
    if quantity is Quantity.SLOPE:
        products, squares = sheet.stated(Quantity.PRODUCTS), sheet.stated(Quantity.X_SQUARES)
        yield from (div(top, bottom) for top in products for bottom in squares)
        spreads = _of_both_axes(sheet, Quantity.DEVIATION)
        for r, (across, up) in product(sheet.stated(Quantity.CORRELATION), spreads):
            yield mul(r, div(up, across))
    if quantity is Quantity.INTERCEPT:
        slopes = sheet.taken(Quantity.SLOPE, map(by_hand, _from_the_sums(Quantity.SLOPE, sheet)))
        for slope, (across, up) in product(slopes, _of_both_axes(sheet, Quantity.MEAN)):
            yield sub(up, mul(slope, across))


def _of_both_axes(sheet: Sheet, quantity: Quantity) -> list[tuple[Term, Term]]:
    """The stated means or spreads of x and of y."""
    stated = sheet.mentions_of(quantity)
    across, up = (results(each for each in stated if each.letter == letter) for letter in "xy")
    return list(product(across, up))


def _misfits(points: Points, sheet: Sheet) -> list[Term]:
    """About the best line, and about one that the text gives."""
    stated = [
        (exact_value(each.slope) or 0, exact_value(each.intercept) or 0)
        for each in lines_in(sheet.story)
    ]
    return [
        num(points.misfit(Fraction(b), Fraction(a)))
        for b, a in [(points.slope, points.intercept), *stated]
    ]


def _correlation(points: Points) -> Term:
    xx, xy, yy = map(num, points.sums)
    return div(xy, by_hand(fn("sqrt", mul(xx, yy))))


_FORMULAS: dict[Quantity, Callable[[Points, Sheet], Sequence[Term]]] = {
    Quantity.SLOPE: lambda points, _: [num(points.slope)],
    Quantity.INTERCEPT: lambda points, sheet: [
        _intercept(points, each)
        for each in (by_hand(num(points.slope)), *sheet.stated(Quantity.SLOPE))
    ],
    Quantity.X_SQUARES: lambda points, _: [num(points.sums[0])],
    Quantity.PRODUCTS: lambda points, _: [num(points.sums[1])],
    Quantity.TOTAL_SQUARES: lambda points, _: [num(points.sums[2])],
    Quantity.RESIDUAL_SQUARES: _misfits,
    Quantity.CORRELATION: lambda points, _: [_correlation(points)],
    Quantity.DETERMINATION: lambda points, sheet: [
        power(by_hand(_correlation(points)), TWO),
        *(sub(ONE, div(each, num(points.sums[2]))) for each in _misfits(points, sheet)),
    ],
}
