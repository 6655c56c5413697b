"""An equality that is a law elsewhere, but fails or lacks a value on the stated range."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice

from ptxcheck.decide.comparisons import Proceed
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.numeric.agreement import Sample
from ptxcheck.decide.numeric.evaluate import Environment, evaluate
from ptxcheck.decide.numeric.numbers import is_infinite, is_number
from ptxcheck.decide.points.domain import Domain, domain_of
from ptxcheck.decide.points.sampling import Sampler
from ptxcheck.decide.witness import show_value
from ptxcheck.model.goal import Equal, Outcome, Status, Witness
from ptxcheck.model.term import Term
from ptxcheck.model.text import show
from ptxcheck.model.trees import has_op

_POINTS = 6
_IN_OTHER_TERMS = ("different-letters", "non-scalar", "unused-assumption")


def on_its_range(goal: Equal, proceed: Proceed) -> Outcome:
    """`ln(xy) = ln x + ln y` fails for x, y < 0, and `ln(x²) = 2 ln x` fails for all real x."""
    outcome = proceed(goal)
    if not goal.context.assumptions or outcome.reason in _IN_OTHER_TERMS:
        return outcome
    sides = goal.left, goal.right
    domain = domain_of(sides, goal.context)
    is_whole_line = any(each.is_whole_line for each in domain.ranges.values())
    is_endless = has_op(goal.left, "infinity") and has_op(goal.left, "sum", "int")
    # A sum or an integral must converge all over its range, as anything must on the whole line.
    # A sign alone leaves a series' radius unsaid.
    ends = [end for each in domain.ranges.values() for end in (each.low, each.high)]
    is_bounded = len(ends) == 2 and not (None in ends and has_op(goal.left, "sum"))
    is_everywhere = is_whole_line or (is_endless and is_bounded)
    if not domain.is_stated or domain.constraints or (outcome.holds and not is_everywhere):
        return outcome
    sampler = Sampler(sides, domain)
    samples = list(islice(sampler.generic(), _POINTS))
    if is_endless and is_bounded and samples:
        samples += _near_the_ends(samples[0], domain)
    lacking = [(sample, [_lacks_a_value(side, sample) for side in sides]) for sample in samples]
    lost = [(sample, lacks) for sample, lacks in lacking if lacks[0] != lacks[1]]
    is_false = lost and (is_everywhere or len(lost) == len(samples))
    anywhere = replace(goal, context=replace(goal.context, assumptions=()))
    if outcome.status is Status.REFUTED and proceed(anywhere).reason == "partial-domain":
        return replace(outcome, reason="misapplied")
    diverges = outcome.reason == "undefined" and is_endless
    if not is_false or not (diverges or proceed(anywhere).holds):
        return outcome
    sample, lacks = lost[0]
    alike = (each for each in sampler.simple() if [_lacks_a_value(s, each) for s in sides] == lacks)
    sample = next(alike, sample)
    point = ", ".join(f"{show(name)} = {show_value(value)}" for name, value in sample.point.items())
    sentence = f"at {point}, the {'left' if lacks[0] else 'right'} side has no value"
    return Outcome(Status.REFUTED, "misapplied", Witness(sentence=sentence))


def _near_the_ends(sample: Sample, domain: Domain) -> list[Sample]:
    """The points of a series crowd round its centre, where it always converges."""
    ((variable, allowed),) = domain.ranges.items()
    if allowed.low is None or allowed.high is None or allowed.is_integer:
        return []
    margin = (allowed.high - allowed.low) / 8
    return [
        Sample({variable: x}, sample.seed) for x in (allowed.low + margin, allowed.high - margin)
    ]


def _lacks_a_value(side: Term, sample: Sample) -> bool:
    try:
        value = evaluate(side, Environment(sample.point, seed=sample.seed))
    except Undecided as stop:
        return stop.reason == "undefined"
    return is_number(value) and is_infinite(value)
