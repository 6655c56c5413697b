"""The value of a lowered term at a point.

To give an op a value, register a function in any module of `decide`:

    @evaluates("not")
    def _negation(term: Term, env: Environment) -> Value:
        return not truth(term.args[0], env)

Return an `mpq` only for an exact value, since equal fractions are taken as proof. Otherwise
compute at the present `precision`, or declare a lower accuracy with `env.work.blur`. Raise
`Undefined` where there is no value at this point, and `Undecided` where no point would help.
Charge loops to `env.work.spend`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache

from ptxcheck.decide.errors import TooLarge, Undecided, Undefined
from ptxcheck.decide.numeric.numbers import (
    NUMBER_TYPES,
    Number,
    bit_length,
    is_exact,
    whole,
)
from ptxcheck.decide.numeric.precision import bits
from ptxcheck.decide.numeric.values import Value
from ptxcheck.decide.terms import COSTLY, is_closed
from ptxcheck.model.term import Op, Term

MAX_STEPS = 400_000
# How much worse than its own estimate an inexact method is allowed to be.
ERROR_MARGIN = 100
# Expanding definitions and derivatives makes many copies of these.
_REPEATED = frozenset(["fn", "call", "pow"])


@dataclass(slots=True)
class Work:
    """Counts the steps of evaluation, and notes how far the results can be trusted."""

    steps_left: int = MAX_STEPS
    # The widest gap, in bits, between the sizes of inexact numbers that were added.
    spread: int = 0
    # The relative error of a method, such as quadrature, that more precision would not reduce.
    error: float = 0.0

    def spend(self, steps: int = 1) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise TooLarge

    def blur(self, error: float) -> None:
        self.error = max(self.error, error)


@dataclass(slots=True)
class Environment:
    point: Mapping[Term, Value] = field(default_factory=dict)
    work: Work = field(default_factory=Work)
    # Chooses the generic functions and sequences, and any variable that `point` lacks.
    seed: int = 0
    # Otherwise the square root or logarithm of a negative number is undefined.
    allow_complex: bool = False
    # By a term and a precision: its value here, and the steps that it took.
    known: dict[tuple[Term, int], tuple[Value, int]] = field(default_factory=dict, init=False)

    def bind(self, variable: Term, value: Value) -> Environment:
        point = {**self.point, variable: value}
        return Environment(point, self.work, self.seed, self.allow_complex)

    def rounding(self, value: Number) -> Number:
        """Note that a number is about to be rounded, which loses the end of a long one."""
        if is_exact(value) and not self.point:
            self.work.spread = max(self.work.spread, 2 * bit_length(value))
        return value


Evaluator = Callable[[Term, Environment], Value]

_EVALUATORS: dict[Op | tuple[Op, str], Evaluator] = {}


def evaluates(op: Op, *names: str) -> Callable[[Evaluator], Evaluator]:
    """Register the evaluator of an op, or of those of its nodes that have one of `names`."""

    def register(function: Evaluator) -> Evaluator:
        keys: list[Op | tuple[Op, str]] = [(op, name) for name in names]
        _EVALUATORS.update(dict.fromkeys(keys or [op], function))
        return function

    return register


def evaluate(term: Term, env: Environment) -> Value:
    work, op = env.work, term.op
    # This is `spend`, without the cost of a call.
    work.steps_left -= 1
    if work.steps_left < 0:
        raise TooLarge
    evaluator = _EVALUATORS.get(op) or _EVALUATORS.get((op, term.name))
    if evaluator is None:
        raise Undecided("unsupported")
    if op in _REPEATED and not work.error:
        return _once(evaluator, term, env)
    if op not in COSTLY or not is_closed(term):
        return evaluator(term, env)
    result, used = _worked_out(evaluator, term, bits(), env.allow_complex)
    env.work.spread = max(env.work.spread, used.spread)
    env.work.blur(used.error)
    if isinstance(result, Undecided):
        raise copy(result)
    return result


def _once(evaluator: Evaluator, term: Term, env: Environment) -> Value:
    """A repeat is charged in full, so that no allowance of work depends on this."""
    work, key = env.work, (term, bits())
    if known := env.known.get(key):
        work.spend(known[1])
        return known[0]
    steps = work.steps_left
    value = evaluator(term, env)
    env.known[key] = value, steps - work.steps_left
    return value


@lru_cache(maxsize=1 << 10)
def _worked_out(
    evaluator: Evaluator, term: Term, precision: int, allow_complex: bool
) -> tuple[Value, Work]:
    """An integral or the like with no unknowns is worked out once, on an allowance of its own."""
    env = Environment(allow_complex=allow_complex)
    try:
        return evaluator(term, env), env.work
    except Undecided as stop:
        return copy(stop), env.work


def number(term: Term, env: Environment) -> Number:
    """The value of a term that has to be a single number."""
    value = evaluate(term, env)
    if type(value) not in NUMBER_TYPES:
        raise Undecided("mixed-kinds")
    return value


def integer(term: Term, env: Environment) -> int:
    """The value of a term that is defined only at whole numbers."""
    value = whole(number(term, env))
    if value is None:
        raise Undefined
    return value


def constant(term: Term) -> Number | None:
    """The value of a term with no unknowns in it, or None if it has none."""
    try:
        return number(term, Environment())
    except Undecided:
        return None
