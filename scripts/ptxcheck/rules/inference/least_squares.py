"""Claims about a least-squares line, its predictions and its sums of squares."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ptxcheck.meaning.passage import Sentence, Voice
from ptxcheck.meaning.stance.assertion import is_asserted
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.quotes import Quote, bare_reply, quote_of, size_of
from ptxcheck.meaning.statistics.scatter import Line, line_in, lines_in, points_in
from ptxcheck.meaning.statistics.story import story_of
from ptxcheck.meaning.statistics.topics import is_about
from ptxcheck.model.claim import Claim
from ptxcheck.model.forms.inference import Precision, by_hand
from ptxcheck.model.notation import undress
from ptxcheck.model.term import ZERO, Term, add, mul, num
from ptxcheck.model.trees import has_decimals
from ptxcheck.rules.inference.claims import derived_claims, mentioned
from ptxcheck.rules.inference.regression import (
    FROM_THE_POINTS,
    from_the_sums,
    intercept_for,
    regression_values,
)
from ptxcheck.rules.inference.sheet import Sheet, exactly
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
    for each in mentioned(sentence, FROM_THE_POINTS):
        story, derive = story_of(sentence), partial(regression_values, each.quantity)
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
    for what, shown, derive in (
        ("slope", line.slope, _slopes),
        ("intercept", line.intercept, _intercepts),
    ):
        quote, message = (
            _quoted(shown, line),
            f"this is not the least-squares line: its {what} is wrong",
        )
        for claim in derived_claims(_RULE, sentence, what, quote, partial(derive, line)):
            yield replace(claim, message=message)


def _quoted(coefficient: Term, line: Line) -> Quote:
    chain = line.statement.chain
    is_small = size_of(coefficient) < _SMALL and not has_decimals(coefficient)
    # As a sum it is no longer a printed number that may have been rounded.
    term = add(coefficient, ZERO) if is_small and chain.relations[-1].symbol == "=" else coefficient
    return Quote(term, term, chain.sides[-1].span, Precision.ROUNDED, f"{line.statement.span}")


def _slopes(line: Line, sheet: Sheet) -> list[Term]:
    derived = [num(each.slope) for each in points_in(sheet.story, line.response)]
    return sheet.taken(Quantity.SLOPE, derived or from_the_sums(Quantity.SLOPE, sheet))


def _intercepts(line: Line, sheet: Sheet) -> Iterator[Term]:
    """The true one, and those that go with the slope as it was printed or rounded."""
    for points in points_in(sheet.story, line.response):
        slopes = exactly(line.slope), by_hand(num(points.slope))
        derived = [num(points.intercept), *(intercept_for(points, each) for each in slopes)]
        yield from sheet.taken(Quantity.INTERCEPT, derived)


def _predictions(sentence: Sentence) -> Iterator[Claim]:
    """As in "at x = 6 the line predicts y = 19", with the two values in one sentence."""
    if not (sentence.says("predicting") and is_asserted(sentence)):
        return
    named = [
        (undress(each.first.name)[1].lower(), quote)
        for each in sentence.statements
        if each.first and each.links and (quote := quote_of(each))
    ]
    if sorted(letter for letter, _ in named) == ["x", "y"]:
        values = dict(named)
        derive = partial(_predicted, exactly(values["x"].result))
        yield from derived_claims(_RULE, sentence, "prediction", values["y"], derive)


def _predicted(x: Term, sheet: Sheet) -> list[Term]:
    lines = [each.values for each in lines_in(sheet.story)]
    lines += [(each.slope, each.intercept) for each in points_in(sheet.story)]
    return [add(mul(num(slope), x), num(intercept)) for slope, intercept in lines]
