"""An equality with probabilities or moments in it, under each reading of its set-up."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product

from ptxcheck.decide.comparisons import Proceed
from ptxcheck.decide.definitions.expansion import expand
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.numerals import as_numeral, decimals_in, places
from ptxcheck.decide.numeric.agreement import NO_VARIABLES, Meter
from ptxcheck.decide.outcomes import PROVED, attempt, refuted, some, undecided
from ptxcheck.decide.probability.equality.by_hand import agrees_by_hand, is_printed_result, scores
from ptxcheck.decide.probability.equality.readings import likely_readings, unlikely_readings
from ptxcheck.decide.probability.reading import Reading
from ptxcheck.decide.probability.setup import SetUp, has_chance, plain_context, setup_of
from ptxcheck.decide.probability.working.work_out import work_out
from ptxcheck.decide.terms import is_closed
from ptxcheck.decide.witness import witness_of
from ptxcheck.model.chance import LAW_KINDS, kind_of
from ptxcheck.model.goal import Context, Definition, Equal, Outcome, Status
from ptxcheck.model.term import CHANCE_OPS, ONE, TWO, Term, num, sym
from ptxcheck.model.trees import (
    bound_variable,
    exact_value,
    has_op,
    letters,
    substitute,
    subterms,
    whole_number,
)

_CLASH = "clashing-givens"
# A convention under which the givens clash, or that comes to e^-20000, is not the author's.
_NOT_MEANT = (_CLASH, "too-large")


def by_the_first_reading(term: Term, context: Context) -> Term:
    """For goals other than equalities."""
    if not any(each.name == "~" for each in context.assumptions):
        return term
    return work_out([term], context).terms[0]


def with_chance(goal: Equal, proceed: Proceed) -> Outcome | None:
    sides = (goal.left, goal.right)
    bodies = [each.body for each in goal.context.definitions if each.head.op not in CHANCE_OPS]
    if not any(map(has_chance, (*sides, *bodies))) and not any(map(scores, sides)):
        return None
    dummies = {bound_variable(part) for side in sides for part in subterms(side)}
    kept = tuple(each for each in goal.context.definitions if each.head not in dummies)
    context = replace(goal.context, definitions=kept)
    # Different readings often come to the same sides.
    return _under_each_reading(replace(goal, context=context), cache(proceed))


def _under_each_reading(goal: Equal, proceed: Proceed) -> Outcome:
    failures = []
    for reading in likely_readings(goal):
        if (outcome := _judged(goal, reading, proceed)).holds:
            return outcome
        failures.append(outcome)
    if excuse := next((each for each in _excuses(goal, proceed) if each.holds), None):
        return excuse
    outcome = some([each for each in failures if each.reason not in _NOT_MEANT] or failures)
    if outcome.status is not Status.REFUTED:
        return outcome
    if _swaps_the_law(goal) or _corrects_an_average(goal):
        return undecided("approximation")
    return undecided("restated") if _restates(goal) else outcome


def _swaps_the_law(goal: Equal) -> bool:
    """P(X ≤ 7) ≈ P(Y ≤ 7.5) says that Y stands in for X, and not how well."""
    stand_ins = letters(goal.right) - letters(goal.left) - {sym("Z")}
    return goal.approximate and goal.left.op == goal.right.op == "prob" and bool(stand_ins)


def _corrects_an_average(goal: Equal) -> bool:
    """A limit of 3.2 becomes 3.1875, as for a mean of 40 counts, and no law gives the gap."""
    laws = (about for about, said in setup_of(goal.context).facts if kind_of(said) in LAW_KINDS)
    if not goal.approximate or any(each != sym("Z") for each in laws):
        return False
    pairs = product(decimals_in(goal.left), decimals_in(goal.right))
    moves = (
        Fraction(new.name) - Fraction(old.name) for old, new in pairs if places(new) > places(old)
    )
    return goal.left.op == "prob" and any(abs(2 * each).numerator == 1 for each in moves)


def _excuses(goal: Equal, proceed: Proceed) -> Iterator[Outcome]:
    if has_chance(goal.left) or has_chance(goal.right):
        yield from (_judged(goal, reading, proceed) for reading in unlikely_readings(goal))
    if (carried := _with_stated_values(goal)) != goal:
        yield _judged(carried, Reading(standard_z=True), proceed)


def _judged(goal: Equal, reading: Reading, proceed: Proceed) -> Outcome:
    return attempt(lambda each: _worked_out(each, reading, proceed), goal)


def _worked_out(goal: Equal, reading: Reading, proceed: Proceed) -> Outcome:
    setup = setup_of(goal.context, reading)
    (left, right), clashes = work_out((goal.left, goal.right), goal.context, reading)
    if has_chance(goal.left) and not is_printed_result(right) and not scores(right):
        right = substitute(right, _copied_decimals(right, goal.context))
    worked = replace(goal, left=left, right=right, context=plain_context(setup))
    is_in_parameters = has_chance(goal.left) and _drops_a_parameter(worked, setup)
    worked = replace(worked, identity=goal.identity or is_in_parameters or _is_a_law(goal, worked))
    outcome = _by_hand(worked, goal) or proceed(worked)
    if outcome.status is Status.REFUTED and not worked.identity and _is_half_known(goal, worked):
        return undecided("unknown-distribution")
    return undecided(_CLASH) if clashes and not outcome.holds else outcome


def _is_half_known(written: Equal, worked: Equal) -> bool:
    """A probability is standardized with a mean and a spread that were not read."""
    sides = (worked.left, worked.right)
    has_moments = any(has_op(side, "expect", "variance") for side in sides)
    return has_moments and has_op(written.left, "prob") and not all(map(letters, sides))


def _copied_decimals(term: Term, context: Context) -> dict[Term, Term]:
    """The decimals that the set-up gave, as fractions, lest they pass for rounded ones."""
    values = {decimal: Fraction(decimal.name) for decimal in decimals_in(term)}
    if not values:
        return {}
    sources = [description for _, description in setup_of(context).facts]
    if not any(kind_of(each) in LAW_KINDS for each in sources):
        sources += [each.body for each in context.definitions if each.head.op in CHANCE_OPS]
    given = frozenset[Fraction]().union(*map(_numbers_in, sources))
    return {each: num(value) for each, value in values.items() if {value, 1 - value} & given}


@lru_cache(maxsize=1 << 10)
def _numbers_in(term: Term) -> frozenset[Fraction]:
    return frozenset(value for value in map(exact_value, subterms(term)) if value is not None)


def _by_hand(worked: Equal, written: Equal) -> Outcome | None:
    """None leaves the sides to the decimal rule."""
    left, right = (expand(side, worked.context.definitions) for side in (worked.left, worked.right))
    is_rounded = scores(left) or scores(right) or (worked.approximate and is_printed_result(right))
    if not (is_rounded and is_closed(left) and is_closed(right)):
        return None
    left, right = (lower(side, worked.context) for side in (left, right))
    if agrees_by_hand(left, right) or (not scores(left) and agrees_by_hand(right, left)):
        return PROVED
    is_in_scores = scores(right) and (scores(left) or has_chance(written.left))
    if as_numeral(right) or not (is_in_scores or is_printed_result(right)):
        return None
    measured = Meter(left, right).measure(NO_VARIABLES)
    return PROVED if measured.agrees else refuted(witness_of(measured, decimals=True))


def _with_stated_values(goal: Equal) -> Equal:
    """A step may carry forward a value as it was printed, rounded or mistaken."""
    stated = tuple(
        Definition(each.head, each.body, _free_letters(each))
        for each in goal.context.definitions
        if each.head.op in CHANCE_OPS and not has_chance(each.body)
    )
    return replace(goal, left=expand(goal.left, stated), right=expand(goal.right, stated))


def _free_letters(definition: Definition) -> tuple[Term, ...]:
    """The k of P(X = k) = (1 - p)^k p."""
    shared = letters(definition.head) & letters(definition.body)
    return tuple(sorted(each for each in shared if each.op == "sym" and each.name.islower()))


def _restates(goal: Equal) -> bool:
    """It gives a new value to something that only an earlier statement had fixed."""
    if not any(each.head == goal.left for each in goal.context.definitions):
        return False
    laws = (each.args[1] for each in goal.context.assumptions if each.name == "~")
    if exact_value(goal.right) is not None and not any(
        each.op != "pred" or kind_of(each) in LAW_KINDS for each in laws
    ):
        # Whatever else seems to fix it was worked out from its earlier value.
        return True
    others = tuple(each for each in goal.context.definitions if each.head != goal.left)
    worked = work_out(
        [goal.left], replace(goal.context, definitions=others), Reading(standard_z=True)
    )
    return has_chance(worked.terms[0]) and not has_chance(goal.right)


def _is_a_law(written: Equal, worked: Equal) -> bool:
    """Whether sides in different unknowns are at fault all the same.

    Usually they are not: P(A ∪ B) = P(A) + P(B) may rest on something that was said in words.
    But no independence or disjointness turns Bayes' rule upside down.
    """
    left, right = (
        {part for part in subterms(side) if part.op in CHANCE_OPS}
        for side in (worked.left, worked.right)
    )
    used = letters(worked.left) | letters(worked.right)
    if not (left | right and letters(written.left) == letters(written.right) >= used):
        return False
    joint = {each for each in left | right if each.args[0].op == "intersection"}
    shares_joint = bool(joint) and joint <= left & right and written.right.op != "prob"
    gains_degree = len(left) > 1 and _degree(right) > _degree(left) > 1
    is_tautology = not has_chance(work_out([written.left], Context()).terms[0])
    return left == right or shares_joint or gains_degree or is_tautology


def _degree(moments: set[Term]) -> int:
    powers = (each.args[0] for each in moments if each.args[0].op == "pow")
    return max((whole_number(each.args[1]) or 0 for each in powers), default=1)


def _drops_a_parameter(worked: Equal, setup: SetUp) -> bool:
    """A number may have been put for it, or a time taken as 1. Formulas bring their own 1 and 2."""
    if has_chance(worked.left) or has_chance(worked.right):
        return False
    left, right = letters(worked.left), letters(worked.right)
    has_numbers = {part for part in subterms(worked.right) if part.op == "num"} - {ONE, TWO}
    return bool(right) and not has_numbers and right <= left <= setup.parameters - {sym("t")}
