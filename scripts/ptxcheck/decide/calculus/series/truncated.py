"""Series of which only the leading terms are written."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

import gmpy2
from gmpy2 import mpfr

from ptxcheck.decide.calculus.series.centre import centre_of
from ptxcheck.decide.calculus.series.dots import is_dots
from ptxcheck.decide.calculus.series.patterns import endless_series
from ptxcheck.decide.calculus.slips import miscopied
from ptxcheck.decide.comparisons import Proceed
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.folding import minus
from ptxcheck.decide.numeric.evaluate import Environment, constant, integer, number
from ptxcheck.decide.numeric.numbers import Number, difference, inexact
from ptxcheck.decide.numeric.precision import with_bits
from ptxcheck.decide.offsets import exact
from ptxcheck.decide.outcomes import TESTED, doubtful, refuted, undecided
from ptxcheck.decide.points.domain import domain_of
from ptxcheck.decide.terms import is_closed, variables
from ptxcheck.decide.witness import show_value
from ptxcheck.model.customary_letters import USUAL_VARIABLES
from ptxcheck.model.goal import Context, Equal, Outcome, Status, Witness
from ptxcheck.model.term import DOTS, INFINITY, ZERO, Term, add, mul, num, power, sub, sym
from ptxcheck.model.text import show
from ptxcheck.model.trees import has_decimals, letters, ops_in, rewrite, substitute, subterms

# The order at which something vanishes is measured between these two distances from the centre.
_RUNGS = (32, 40)
_BITS = 1400
_MOST_ORDER = 30
# Two measured orders that are nearer than this are the same. Roots make half orders.
_SAME_ORDER = 0.25
# A value with a greater relative error was got by a method too rough to show an order.
_WORST_ERROR = 2.0**-300
# What the dots stand for is this many times the term before them, at most.
_TAIL = sym("…")


def leading_terms(goal: Equal, proceed: Proceed) -> Outcome | None:
    sides = (goal.left, goal.right)
    dotted = [part for side in sides for part in _dotted_sums(side)]
    if not dotted:
        return None
    if any(is_dots(each.args[0]) for each in dotted):
        return undecided("ellipsis")
    left, right = (rewrite(side, _without_dots_in_limit) for side in sides)
    if "dots" not in ops_in(left) | ops_in(right):
        return proceed(replace(goal, left=left, right=right))
    if not all(is_dots(each.args[-1]) for each in dotted):
        return _before_the_gap(goal)
    outcome = _near_the_centre(goal, dotted) or _term_by_term(goal) or _by_pattern(goal, proceed)
    if outcome.holds and any(is_dots(part) for each in dotted for part in each.args[:-1]):
        sentence = "the general term does not give the terms that are written before it"
        return doubtful("general-term", Witness(sentence=sentence))
    return outcome


def written_terms(goal: Equal, proceed: Proceed) -> Outcome | None:
    """A slip in one term hides the pattern, but shows against the terms of the other side."""
    if not (_dotted_sums(goal.left) and _dotted_sums(goal.right)):
        return None
    outcome = proceed(goal)
    is_repeated = any(len(set(each.args)) == 2 for each in _dotted_sums(goal.left))
    if outcome.status is not Status.UNDECIDED or is_repeated:
        # The number of terms in `s + s + ⋯ + s` is given apart, if at all.
        return outcome

    def all_written(part: Term) -> Term:
        return add(*(each for each in part.args if not is_dots(each))) if part.op == "add" else part

    def leading(part: Term) -> Term:
        return add(*_written(part)) if part.op == "add" and any(map(is_dots, part.args)) else part

    sentence = "the terms that are written out do not match those of the other side"
    pairs = ((rewrite(goal.left, cut), rewrite(goal.right, cut)) for cut in (all_written, leading))
    alike = (pair for pair in dict.fromkeys(pairs) if letters(pair[0]) == letters(pair[1]))
    return next(filter(None, (miscopied(*pair, sentence) for pair in alike)), outcome)


def _before_the_gap(goal: Equal) -> Outcome:
    """Where dots between terms show no pattern, the terms before them can still be wrong."""

    def opened(part: Term) -> Term:
        has_gap = part.op == "add" and any(map(is_dots, part.args[1:]))
        return add(*_written(part), DOTS) if has_gap else part

    shorter = replace(goal, left=rewrite(goal.left, opened), right=rewrite(goal.right, opened))
    if len(letters(shorter.left) | letters(shorter.right)) > 1:
        # With several letters it is not plain which one the terms are powers of.
        return undecided("ellipsis")
    outcome = _near_the_centre(shorter, _dotted_sums(shorter.left) + _dotted_sums(shorter.right))
    return outcome if outcome and outcome.status is Status.REFUTED else undecided("ellipsis")


def _dotted_sums(term: Term) -> list[Term]:
    if "dots" not in ops_in(term):
        return []
    return [part for part in subterms(term) if part.op == "add" and any(map(is_dots, part.args))]


def _written(total: Term) -> list[Term]:
    """The terms before the first dots."""
    count = next(place for place, part in enumerate(total.args) if is_dots(part))
    return list(total.args[:count])


def _with_tails(term: Term, tail: Callable[[list[Term]], Term]) -> Term:
    """Each sum that ends in dots, as `tail` makes it from the terms before them."""

    def step(part: Term) -> Term:
        ends_in_dots = part.op == "add" and is_dots(part.args[-1])
        return tail(_written(part)) if ends_in_dots else part

    return rewrite(term, step)


def _without_dots_in_limit(term: Term) -> Term:
    """Terms of higher order than those written do not matter to a limit at a point."""
    if term.op != "lim" or "dots" not in ops_in(term) or "infinity" in ops_in(term.args[2]):
        return term
    return _with_tails(term, lambda terms: add(*terms))


def _near_the_centre(goal: Equal, dotted: list[Term]) -> Outcome | None:
    """Power series agree if they differ by less than the last term that is written."""
    bounded = [
        _with_tails(side, lambda terms: add(*terms, mul(_TAIL, _last(terms))))
        for side in (goal.left, goal.right)
    ]
    candidates = variables(_last(_written(each)) for each in dotted)
    for variable in sorted(candidates, key=lambda each: each not in USUAL_VARIABLES):
        centre = centre_of(dotted, variable)
        if not _is_in_range(centre, variable, goal.context):
            continue
        # Under an integral, the series is in a dummy variable and the sides are in its end.
        free = [each for each in variables(bounded) if each != _TAIL]
        outer = free[0] if variable not in free and len(free) == 1 else variable
        try:
            with with_bits(_BITS):
                if not _ascend(dotted, variable, centre):
                    continue
                outcome = _orders_compared(bounded, outer, centre)
        except Undecided:
            continue
        if outcome is not None:
            return (
                outcome
                if not outcome.witness or _may_refute(goal)
                else undecided("different-letters")
            )
    return None


def _is_in_range(centre: Term, variable: Term, context: Context) -> bool:
    """Agreement near the centre says nothing of a stated range that lies away from it."""
    allowed, place = domain_of([variable], context).ranges[variable], exact(centre)
    return place is None or allowed.holds(place) or place in (allowed.low, allowed.high)


def _last(terms: list[Term]) -> Term:
    return next((each for each in reversed(terms) if constant(each) != 0), ZERO)


def _ascend(dotted: list[Term], variable: Term, centre: Term) -> bool:
    """Whether the terms of each sum vanish faster and faster, unlike those of a Fourier series."""
    for terms in (_written(each) for each in dotted if variable in letters(each)):
        first, last = (
            _leading_part(each, variable, centre)[0] for each in (terms[0], _last(terms))
        )
        if last < _SAME_ORDER + (first if len(terms) > 2 else min(0, first)):
            return False
    return True


def _orders_compared(bounded: list[Term], variable: Term, centre: Term) -> Outcome | None:
    def order(term: Term) -> float:
        return _leading_part(term, variable, centre)[0]

    cut = [substitute(side, {_TAIL: ZERO}) for side in bounded]
    ends = [order(sub(side, short)) for side, short in zip(bounded, cut, strict=True)]
    known = min(ends)
    if not 0 <= known < _MOST_ORDER:
        return None
    gap, coefficient = _leading_part(sub(cut[1], cut[0]), variable, centre)
    if gap > known + _SAME_ORDER:
        # The right side may write out terms that lie beyond those of the left.
        return undecided("only-in-part") if gap - _SAME_ORDER < ends[1] < _MOST_ORDER else TESTED
    base = variable if centre == ZERO else add(variable, minus(centre))
    term = f"term in {show(power(base, num(round(gap))))}" if gap > 0.5 else ""
    size = show_value(abs(coefficient))
    return refuted(Witness(sentence=f"the sides differ by {size} in the {term or 'first term'}"))


def _leading_part(term: Term, variable: Term, centre: Term) -> tuple[float, Number]:
    """The power p and the coefficient a of a (x - c)^p, which the term is near the centre."""
    env = Environment()
    start = inexact(number(centre, env))
    near, nearer = (
        inexact(number(term, env.bind(variable, start + mpfr(2) ** -rung))) for rung in _RUNGS
    )
    if env.work.error > _WORST_ERROR or gmpy2.is_infinite(near) or gmpy2.is_infinite(nearer):
        raise Undecided("ellipsis")
    if not near or not nearer:
        return float("inf"), 0
    order = float(gmpy2.log2(abs(near / nearer))) / (_RUNGS[1] - _RUNGS[0])
    return order, nearer * mpfr(2) ** (_RUNGS[1] * round(order))


def _may_refute(goal: Equal) -> bool:
    """Not with letters on one side only, which may have values, nor with rounded coefficients."""
    sides = (goal.left, goal.right)
    left, right = (letters(_with_tails(side, lambda terms: add(*terms))) for side in sides)
    return left == right and not any(map(has_decimals, sides))


def _term_by_term(goal: Equal) -> Outcome | None:
    """Two series, written out or under Σ, whose terms stand in the same order."""
    pairs = list(zip(_terms(goal.left), _terms(goal.right), strict=False))
    if len(pairs) < 2:
        return None
    try:
        differing = [
            pair for pair in pairs if difference(*(number(each, Environment()) for each in pair))
        ]
    except Undecided:
        return None
    if not differing:
        return TESTED
    if len(differing) == 1 and len(pairs) > 2 and _may_refute(goal):
        first, second = map(show, differing[0])
        return refuted(Witness(sentence=f"one series has {first} where the other has {second}"))
    return None


def _terms(side: Term) -> Iterator[Term]:
    if side.op == "add" and is_dots(side.args[-1]):
        yield from (each for each in _written(side) if not is_closed(each) or constant(each) != 0)
    elif side.op == "sum" and side.args[3:] == (INFINITY,) and is_closed(side.args[2]):
        body, index, lower, _ = side.args
        first = integer(lower, Environment())
        for count in range(first, first + _MOST_ORDER):
            term = substitute(body, {index: num(count)})
            if not is_closed(term) or constant(term) != 0:
                yield term


def _by_pattern(goal: Equal, proceed: Proceed) -> Outcome:
    def completed(terms: list[Term]) -> Term:
        if series := endless_series(terms):
            return series
        raise Undecided("ellipsis")

    left, right = (_with_tails(side, completed) for side in (goal.left, goal.right))
    return proceed(replace(goal, left=left, right=right))
