"""Keeping down the cost of values that take hundreds of evaluations each."""

from __future__ import annotations

from functools import lru_cache, wraps

from mpmath import mp

from ptxcheck.decide.errors import Undecided, Undefined
from ptxcheck.decide.numeric.evaluate import Evaluator, Scope, Work
from ptxcheck.decide.numeric.values import Value
from ptxcheck.decide.terms import is_closed
from ptxcheck.model.term import Term

MOST_STEPS = 100_000


class Unsettled(Undefined):
    """A method ran to its end without a value that can be trusted."""


def remembered(evaluator: Evaluator) -> Evaluator:
    """A term with no unknowns is evaluated once, but charged for every time.

    So a goal has the same outcome whichever goals were decided before it.
    """

    @lru_cache(maxsize=1 << 8)
    def afresh(term: Term, bits: int, allow_complex: bool) -> tuple[Value | Undecided, Work]:
        scope = Scope(work=Work(MOST_STEPS), allow_complex=allow_complex)
        try:
            return evaluator(term, scope), scope.work
        except Undecided as stop:
            return stop.with_traceback(None), scope.work

    @wraps(evaluator)
    def recalled(term: Term, scope: Scope) -> Value:
        if not is_closed(term):
            try:
                return evaluator(term, scope)
            except Unsettled:
                # Another point may do, but not many are worth trying.
                scope.work.spend(MOST_STEPS)
                raise
        result, work = afresh(term, mp.prec, scope.allow_complex)
        scope.work.spend(MOST_STEPS - work.steps_left)
        scope.work.blur(work.error)
        scope.work.spread = max(scope.work.spread, work.spread)
        if isinstance(result, Undecided):
            raise result
        return result

    return recalled
