"""What integrals, limits and series share: each value takes hundreds of evaluations."""

from __future__ import annotations

from functools import wraps

from ptxcheck.decide.errors import Undefined
from ptxcheck.decide.numeric.evaluate import Environment, Evaluator
from ptxcheck.decide.numeric.values import Value
from ptxcheck.decide.terms import is_closed, is_variable
from ptxcheck.model.term import ONE, Term, add, div, fn, mul, sub
from ptxcheck.model.trees import ops_in, rewrite, subterms

# Enough to survive cancellation in a quotient of seventh powers at a distance of 2^-60.
FINE_BITS = 576
# The steps of evaluation that one approach to a point, at that precision, may take.
FINE_STEPS = 20_000
# The steps that one value may take in all.
_MOST_STEPS = 100_000


class Unsettled(Undefined):
    """A method ran to its end without a value that can be trusted."""


class NoLimit(Undefined):
    """The two sides of a point lead to different values, or an integral meets a pole."""

    def __init__(self, reason: str = "no-limit") -> None:
        super().__init__(reason)


def rationed(evaluator: Evaluator) -> Evaluator:
    """Bound the work of one value, and the number of points at which one that fails is tried."""

    @wraps(evaluator)
    def within_bounds(term: Term, env: Environment) -> Value:
        if is_closed(term):
            # It is evaluated once, on an allowance of its own.
            env.work.steps_left = min(env.work.steps_left, _MOST_STEPS)
            return evaluator(term, env)
        try:
            return evaluator(term, env)
        except Unsettled:
            env.work.spend(_MOST_STEPS)
            raise

    return within_bounds


def applies_unknown_function(term: Term) -> bool:
    """A stand-in for such a function is too slow to integrate or to add up without end."""
    return "call" in ops_in(term.args[0])


def has_unknown_members(term: Term) -> bool:
    """Whether the body has the a_n of a sequence that is not defined."""
    members = (part for part in subterms(term.args[0]) if part.op == "index")
    return any(not is_variable(each) for each in members)


def without_factorials(term: Term) -> Term:
    """n! as Γ(n + 1), which is not worked out to its last digit."""

    def gamma(count: Term) -> Term:
        return fn("Gamma", add(count, ONE))

    def changed(part: Term) -> Term:
        match part:
            case Term("fn", (count,), "factorial"):
                return gamma(count)
            case Term("fn", (size, count), "binom"):
                return div(gamma(size), mul(gamma(count), gamma(sub(size, count))))
        return part

    return rewrite(term, changed)
