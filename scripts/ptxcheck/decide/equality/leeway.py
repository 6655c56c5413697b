"""How far a side could move if its decimals are themselves rounded values."""

from __future__ import annotations

from fractions import Fraction

from ptxcheck.decide.errors import Undefined
from ptxcheck.decide.numerals import places
from ptxcheck.decide.numeric.agreement import Measurement, Meter
from ptxcheck.decide.numeric.arithmetic import numeral
from ptxcheck.decide.numeric.evaluate import evaluate
from ptxcheck.decide.numeric.numbers import (
    Number,
    difference,
    inexact,
    is_infinite,
    is_number,
    total,
)
from ptxcheck.decide.numeric.sets import paired
from ptxcheck.decide.points.survey import Survey
from ptxcheck.model.term import Term, num
from ptxcheck.model.trees import substitute

_POINTS = 4


def could_explain(decimals: list[Term], survey: Survey) -> bool:
    return all(is_within_leeway(each, decimals, survey.meter) for each in survey.first(_POINTS))


def is_within_leeway(
    measured: Measurement, decimals: list[Term], meter: Meter, slack: list[Number] | None = None
) -> bool:
    """Whether moving each decimal by half a unit of its last place could close every gap."""
    if not measured.pairs or not all(
        is_number(a) and not is_infinite(a) and not is_infinite(b) for a, b in measured.pairs
    ):
        return False
    gaps = [difference(*pair) for pair in measured.pairs]
    reach = slack or [Fraction(0)] * len(gaps)
    for decimal in decimals:
        moved = num(numeral(decimal.name) + Fraction(1, 2 * 10 ** places(decimal)))
        env = meter.env(measured.sample)
        try:
            pairs = paired(
                *(evaluate(substitute(side, {decimal: moved}), env) for side in meter.sides)
            )
        except Undefined:
            continue
        changes = (
            abs(difference(difference(*pair), gap))
            for pair, gap in zip(pairs or (), gaps, strict=False)
        )
        reach = [total(each) for each in zip(reach, changes, strict=False)]
    # The margin allows for the change being larger downwards than upwards.
    return all(
        inexact(abs(gap)) <= 1.01 * inexact(far) for gap, far in zip(gaps, reach, strict=False)
    )
