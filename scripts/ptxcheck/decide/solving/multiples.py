"""The commonest step: both sides changed alike, so their difference is only scaled."""

from __future__ import annotations

from fractions import Fraction

from ptxcheck.decide.equality.equal import decide_equal
from ptxcheck.decide.errors import Undefined
from ptxcheck.decide.numeric.evaluate import Environment, number
from ptxcheck.decide.numeric.numbers import Number, as_fraction, quotient, real
from ptxcheck.decide.outcomes import TESTED
from ptxcheck.decide.solving.real_line import is_same
from ptxcheck.model.goal import Equal, Outcome
from ptxcheck.model.term import Term, mul, num, sub

_SEEDS = (1, 2, 3)
_REVERSED = {"=": "=", "≠": "≠", "<": ">", "≤": "≥", ">": "<", "≥": "≤"}
_SIMPLE_DENOMINATOR = 10**6


def as_multiple(premise: Term, conclusion: Term) -> Outcome | None:
    """An outcome that holds, or None if the step is not of this kind."""
    if not all(each.op == "rel" and each.name in _REVERSED for each in (premise, conclusion)):
        return None
    old, new = sub(*premise.args), sub(*conclusion.args)
    ratio = _constant_ratio(new, old)
    if not ratio or conclusion.name != (premise.name if ratio > 0 else _REVERSED[premise.name]):
        return None
    simple: Fraction = as_fraction(ratio).limit_denominator(_SIMPLE_DENOMINATOR)
    if not is_same(simple, ratio):
        return TESTED
    outcome = decide_equal(Equal(mul(num(simple), old), new, identity=True))
    return outcome if outcome.holds else None


def _constant_ratio(top: Term, bottom: Term) -> Number | None:
    ratios: list[Number] = []
    for seed in _SEEDS:
        env = Environment(seed=seed)
        try:
            ratios.append(real(quotient(number(top, env), number(bottom, env))))
        except Undefined:
            return None
        if not is_same(ratios[0], ratios[-1]):
            return None
    return ratios[0]
