"""The least-squares line and its sums of squares, derived again from the points."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from statistics import mean

from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Sentence, Statement, Voice
from ptxcheck.meaning.statistics.mentions import Quantity
from ptxcheck.meaning.statistics.quotes import Quote, bare_reply, quote_of
from ptxcheck.meaning.statistics.series import Series, layouts
from ptxcheck.meaning.statistics.story import Story, is_about, story_of
from ptxcheck.model.claim import Claim
from ptxcheck.model.forms.inference import Precision, by_hand
from ptxcheck.model.notation import likeliest, undress
from ptxcheck.model.term import ONE, TWO, ZERO, Term, add, div, fn, mul, neg, num, power, sub
from ptxcheck.model.trees import exact_value, subterms
from ptxcheck.rules.inference.sheet import Sheet, derived_claim, exactly, mentioned
from ptxcheck.rules.registry import sentence_rule

_RULE = "least-squares"
# A whole coefficient smaller than this is meant exactly.
_SMALL = 10


@dataclass(frozen=True)
class Points:
    xs: Sequence[Fraction]
    ys: Sequence[Fraction]

    @cached_property
    def sums(self) -> tuple[Fraction, Fraction, Fraction]:
        """Of the squares and products of the deviations: xx, xy and yy."""
        across, up = (
            [each - centre for each in axis]
            for axis in (self.xs, self.ys)
            for centre in [mean(axis)]
        )
        pairs = ((across, across), (across, up), (up, up))
        xx, xy, yy = (sum(map(Fraction.__mul__, *pair), Fraction(0)) for pair in pairs)
        return xx, xy, yy

    @property
    def slope(self) -> Fraction:
        return self.sums[1] / self.sums[0]

    @property
    def intercept(self) -> Fraction:
        return mean(self.ys) - self.slope * mean(self.xs)

    def misfit(self, slope: Fraction, intercept: Fraction) -> Fraction:
        errors = (y - slope * x - intercept for x, y in zip(self.xs, self.ys, strict=True))
        return sum((each * each for each in errors), Fraction(0))


@dataclass(frozen=True, slots=True)
class Line:
    slope: Term
    intercept: Term
    # The letter on the left, in lower case.
    response: str
    is_hatted: bool
    statement: Statement


def axes_in(layout: Sequence[Series]) -> tuple[Series, Series] | None:
    """The columns x and y, or else the only two that hold plain data."""
    plain = [
        each
        for each in layout
        if (each.letter or not each.name) and not each.says("derived-series")
    ]
    named = {each.letter.name.lower(): each for each in plain[::-1] if each.letter}
    if "x" in named and "y" in named:
        return named["x"], named["y"]
    plain = plain[1:] if len(plain) == 3 and plain[0].is_numbering else plain
    return (plain[0], plain[1]) if len(plain) == 2 else None


def points_in(story: Story, response: str = "y") -> Iterator[Points]:
    """The likeliest first. Unless the headings say which is which, either may be the response."""
    found = []
    for table in reversed(story.tables):
        for across, up in filter(None, map(axes_in, layouts(table))):
            names = [each.letter.name.lower() if each.letter else "" for each in (across, up)]
            if across.is_whole and up.is_whole and len(across.cells) == len(up.cells):
                found += [] if names[0] == response else [Points(across.values, up.values)]
                found += [] if names[1] == response else [Points(up.values, across.values)]
    for sentence in reversed(story.sentences):
        tuples = [
            each.term.args for each in sentence.statements if each.term and each.term.op == "tuple"
        ]
        pairs = [[exact_value(part) for part in each] for each in tuples]
        if len(pairs) > 2 and all(len(each) == 2 and None not in each for each in pairs):
            found.append(
                Points(*([pair[axis] or Fraction(0) for pair in pairs] for axis in (0, 1)))
            )
    return (each for each in found if len(each.xs) > 2 and each.sums[0] and each.sums[2])


def line_in(statement: Statement) -> Line | None:
    """`y = 1.5x - 2`, in either order."""
    name, body = statement.first and likeliest(statement.first), statement.last
    if name is None or body is None or body.op != "add" or len(body.args) != 2:
        return None
    name = name.args[0] if name.op in ("call", "index") else name
    constants = [each for each in body.args if exact_value(each) is not None]
    slopes = [found for each in body.args if (found := _coefficient(each))]
    if statement.chain.relations and is_letter(name) and len(constants) == len(slopes) == 1:
        accent, letter = undress(name.name)
        return Line(slopes[0], constants[0], letter.lower(), accent == "hat", statement)
    return None


def _coefficient(term: Term) -> Term | None:
    match term:
        case Term("neg", (operand,)) if inner := _coefficient(operand):
            return neg(inner)
        case Term("mul", (number, letter)) if is_letter(letter) and exact_value(number) is not None:
            return number
    return ONE if is_letter(term) else None


def lines_in(story: Story) -> list[Line]:
    return [line for each in story.statements if (line := line_in(each))]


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
    mentions = mentioned(sentence, _FORMULAS)
    story = story_of(sentence) if mentions else None
    for mention in mentions if story and story.says("about-regression") else ():
        pair = (mention.quote, partial(_derive, mention.quantity))
        can_fail = not (story and story.says("other-line")) and not sentence.says("supposed-value")
        yield from derived_claim(_RULE, sentence, mention.quantity, pair, can_fail=can_fail)


def _is_said_to_fit(sentence: Sentence, line: Line) -> bool:
    story = story_of(sentence)
    is_fitted = line.is_hatted or bare_reply(sentence) is not None
    is_named = sentence.says("least-squares") or (is_fitted and story.says("least-squares"))
    return is_named and not story.says("other-line") and not sentence.text.endswith("?")


def _line_claims(sentence: Sentence, line: Line) -> Iterator[Claim]:
    def slopes(sheet: Sheet) -> Iterator[Term]:
        for points in points_in(sheet.story, line.response):
            yield from sheet.taken(Quantity.SLOPE, [num(points.slope)])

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
        for claim in derived_claim(_RULE, sentence, what, (quote, derive)):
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

        yield from derived_claim(_RULE, sentence, "prediction", (named["y"], derive))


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
    columns = (each for table in sheet.story.tables for layout in layouts(table) for each in layout)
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
            power(each.quote.result, TWO)
            for each in sheet.mentions
            if each.quantity is Quantity.CORRELATION
        )
    if quantity is Quantity.SLOPE:
        products, squares = sheet.stated(Quantity.PRODUCTS), sheet.stated(Quantity.X_SQUARES)
        yield from (div(top, bottom) for top in products for bottom in squares)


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
