"""Deciding `Equal`: readings, then definitions, then numbers, then a proof."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import lru_cache

from ptxcheck.decide.comparisons import through_hooks
from ptxcheck.decide.dispatch import decider
from ptxcheck.decide.equality.repair import find_repair, repair_of_a_law
from ptxcheck.decide.equality.rounding import as_rounding
from ptxcheck.decide.equality.unknowns import is_hopeless, may_not_be_numbers, same_unknowns
from ptxcheck.decide.hooks import ON_LOWERED_SIDES, ON_WRITTEN_SIDES
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.numerals import decimals_in
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.outcomes import PROVED, TESTED, refuted, undecided
from ptxcheck.decide.points.domain import domain_of
from ptxcheck.decide.points.survey import Survey
from ptxcheck.decide.readings import LOG_BASES, is_bare_log, likeliest, under_readings
from ptxcheck.decide.symbolic.prove import proves_equal
from ptxcheck.decide.witness import witness_of
from ptxcheck.model.forms.steps import EqualInEveryPart
from ptxcheck.model.goal import Context, Equal, Outcome, Status
from ptxcheck.model.settings import LogBase
from ptxcheck.model.term import ZERO, sub
from ptxcheck.model.trees import factors_in_letters, subterms


@decider(Equal)
def _decide_with_repair(goal: Equal) -> Outcome:
    outcome = decide_equal(goal)
    if outcome.holds and _has_open_base(goal):
        bases = [base for base in LOG_BASES if decide_equal(_in_base(goal, base)).holds]
        return replace(outcome, reading=f"log to base {bases[0]}") if len(bases) == 1 else outcome
    if outcome.status is not Status.REFUTED or not goal.repair or outcome.repair:
        return outcome
    if (nearest := _in_nearest_base(goal)) is not goal:
        goal, outcome = nearest, decide_equal(nearest)
    repair = find_repair(goal, decide_equal) or repair_of_a_law(goal, decide_equal)
    return replace(outcome, repair=repair)


@decider(EqualInEveryPart)
def _decide_every_part(goal: EqualInEveryPart) -> Outcome:
    outcome = _decide_with_repair(goal)
    zeros = (Equal(each, ZERO, goal.context) for each in factors_in_letters(goal.right))
    is_hollow = outcome.holds and any(decide_equal(each).holds for each in zeros)
    return undecided("only-in-part") if is_hollow else outcome


def _in_nearest_base(goal: Equal) -> Equal:
    """`log 500 = 2.71` is false in any base, but its witness must be in the one that is meant."""
    if not _has_open_base(goal):
        return goal

    def gap(reading: Equal) -> float:
        plain = likeliest(reading)
        value = constant(sub(plain.left, plain.right))
        return math.inf if value is None else float(abs(value))

    return min((_in_base(goal, base) for base in LOG_BASES), key=gap)


def _has_open_base(goal: Equal) -> bool:
    has_log = any(is_bare_log(part) for side in (goal.left, goal.right) for part in subterms(side))
    return has_log and not goal.context.conventions.log_base


def _in_base(goal: Equal, base: LogBase) -> Equal:
    conventions = replace(goal.context.conventions, log_base=base)
    return replace(goal, context=replace(goal.context, conventions=conventions))


def decide_equal(goal: Equal) -> Outcome:
    """The outcome, without looking for a repair."""
    return under_readings(goal, lambda each: through_hooks(ON_WRITTEN_SIDES, _expanded, each))


def _expanded(goal: Equal) -> Outcome:
    left, right = (lower(side, goal.context) for side in (goal.left, goal.right))
    return through_hooks(ON_LOWERED_SIDES, _compare, replace(goal, left=left, right=right))


def _compare(goal: Equal) -> Outcome:
    """The routes of a claim often come to the same sides once their definitions are put in."""
    context = goal.context if goal.context.assumptions else Context()
    return _compare_values(replace(goal, context=context, repair=False))


@lru_cache(maxsize=1 << 10)
def _compare_values(goal: Equal) -> Outcome:
    left, right = goal.left, goal.right
    if not goal.identity and is_hopeless(left, right):
        return undecided("different-letters")
    survey = Survey(left, right, domain_of((left, right), goal.context))
    disagreement = survey.disagreement()
    if disagreement is None:
        by_arithmetic = survey.is_closed and survey.first(1)[0].is_exact
        return PROVED if by_arithmetic or proves_equal(left, right, survey.domain) else TESTED
    if outcome := as_rounding(goal, survey):
        return outcome
    if not goal.identity and not same_unknowns(survey):
        return undecided("different-letters")
    if survey.domain.is_doubtful:
        return undecided("unused-assumption")
    if may_not_be_numbers(left, right):
        return undecided("non-scalar")
    if survey.agrees_on_a_region():
        return undecided("partial-domain")
    decimals = bool(decimals_in(left) or decimals_in(right))
    return refuted(witness_of(survey.plainest(disagreement), decimals=decimals))
