"""What the assumptions, and the notation itself, say about the variables of some terms."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from ptxcheck.decide.errors import Undecided, Undefined
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.numeric.evaluate import Environment, constant
from ptxcheck.decide.numeric.logic import truth
from ptxcheck.decide.numeric.numbers import Number, as_fraction, is_infinite
from ptxcheck.decide.terms import NUMBER_SETS, is_closed, is_variable, unknowns, variables
from ptxcheck.model.goal import ANY_COMPLEX, ANY_MATRIX, ANY_VECTOR, SQUARE_MATRIX, Context
from ptxcheck.model.term import Term, neg, rel
from ptxcheck.model.trees import letters, subterms

_KINDS = (ANY_MATRIX, ANY_VECTOR, SQUARE_MATRIX, ANY_COMPLEX)
_COUNTING_FUNCTIONS = frozenset(["factorial", "binom", "perm", "gcd", "lcm", "mod"])


@dataclass(slots=True)
class Range:
    """Bounds on one variable. Whether they are strict is left to the conditions."""

    low: Fraction | None = None
    high: Fraction | None = None
    is_integer: bool = False
    # The text says that it is any real number.
    is_whole_line: bool = False

    def holds(self, value: Fraction) -> bool:
        return (self.low is None or self.low < value) and (self.high is None or value < self.high)


@dataclass(slots=True)
class Domain:
    ranges: dict[Term, Range]
    # Propositions that a sample point must make true.
    conditions: list[Term] = field(default_factory=list)
    # Equations among the variables, which a sample point is solved from.
    constraints: list[Term] = field(default_factory=list)
    # An assumption about these variables could not be used, so a point may lie outside it.
    is_doubtful: bool = False

    @property
    def is_stated(self) -> bool:
        """Whether the text gives every variable a range."""
        return all(
            each.is_whole_line or (each.low, each.high) != (None, None)
            for each in self.ranges.values()
        )

    @property
    def integers(self) -> list[Term]:
        return [variable for variable, each in self.ranges.items() if each.is_integer]

    @property
    def positive(self) -> list[Term]:
        bounded = ((variable, each.low) for variable, each in self.ranges.items())
        return [variable for variable, low in bounded if low is not None and low >= 0]


def domain_of(terms: Sequence[Term], context: Context) -> Domain:
    """The domain of some lowered terms."""
    if all(map(is_closed, terms)):
        return Domain({})
    relevant = _bearing_on(terms, _assumptions(context))
    usable = [each for each in relevant if _is_usable(each)]
    domain = Domain({variable: Range() for variable in variables([*terms, *usable])})
    domain.is_doubtful = len(usable) < len(relevant)
    for assumption in usable:
        is_equation = (assumption.op, assumption.name) == ("rel", "=")
        (domain.constraints if is_equation else domain.conditions).append(assumption)
        _narrow(domain.ranges, assumption)
    for variable in (each for term in terms for each in _counted(term)):
        if variable in domain.ranges:
            domain.ranges[variable].is_integer = True
    return domain


@lru_cache(maxsize=1 << 6)
def _assumptions(context: Context) -> list[Term]:
    stated = (each for each in context.assumptions if each.name not in _KINDS)
    parts = (part for assumption in stated for part in _conjuncts(assumption))
    return [each for part in parts for each in _conjuncts(_lowered(part, context))]


def _lowered(assumption: Term, context: Context) -> Term:
    """One that cannot be lowered becomes a `pred`, which no point is known to meet."""
    if assumption.op == "pred" or assumption.name == "~":
        return assumption
    try:
        return lower(assumption, context)
    except Undecided:
        return Term("pred", (assumption,))


def _conjuncts(proposition: Term) -> Iterator[Term]:
    match proposition:
        case Term("and", parts):
            for part in parts:
                yield from _conjuncts(part)
        case Term("rel", (member, Term("tuple", (low, high), brackets)), "∈") if brackets:
            yield rel(low, "≤" if brackets[0] == "[" else "<", member)
            yield rel(member, "≤" if brackets[-1] == "]" else "<", high)
        case _:
            yield proposition


def _subjects(assumption: Term) -> frozenset[Term]:
    """The letters that an assumption restricts. X ~ Bin(n, p) says nothing of n and p."""
    subject = assumption.args[0] if (assumption.op, assumption.name) == ("rel", "~") else assumption
    return letters(subject).difference(NUMBER_SETS)


def _bearing_on(terms: Iterable[Term], assumptions: list[Term]) -> list[Term]:
    reached = set[Term]().union(*map(letters, terms))
    found: list[Term] = []
    while more := [a for a in assumptions if a not in found and reached & _subjects(a)]:
        found += more
        reached.update(*map(_subjects, more))
    return found


def _is_usable(assumption: Term) -> bool:
    if assumption.name == "=" and not all(map(is_variable, unknowns(assumption))):
        return False
    try:
        truth(assumption, Environment())
    except Undecided as stop:
        return isinstance(stop, Undefined)
    return True


def _narrow(ranges: dict[Term, Range], assumption: Term) -> None:
    if assumption.op != "rel":
        return
    left, right = assumption.args
    if assumption.name == "∈" and left in ranges and NUMBER_SETS.get(right) in ("N", "Z"):
        ranges[left].is_integer = True
    if assumption.name == "∈" and left in ranges and NUMBER_SETS.get(right) == "R":
        ranges[left].is_whole_line = True
    if assumption.name in ("<", "≤", ">", "≥"):
        small, large = (left, right) if assumption.name in "<≤" else (right, left)
        if small.name == "abs" and small.args[0] in ranges:
            _narrow(ranges, rel(small.args[0], "<", large))
            _narrow(ranges, rel(neg(large), "<", small.args[0]))
        if small in ranges and (bound := _bound(large)) is not None:
            high = ranges[small].high
            ranges[small].high = bound if high is None else min(high, bound)
        if large in ranges and (bound := _bound(small)) is not None:
            low = ranges[large].low
            ranges[large].low = bound if low is None else max(low, bound)


def _bound(term: Term) -> Fraction | None:
    value: Number = constant(term) if is_closed(term) else None
    return None if value is None or is_infinite(value) else as_fraction(value.real)


@lru_cache(maxsize=1 << 10)
def _counted(term: Term) -> list[Term]:
    return variables(_counts(term))


def _counts(term: Term) -> Iterator[Term]:
    """The parts of a term that only make sense as whole numbers."""
    for part in (each for each in subterms(term) if each.args):
        match part:
            case Term("fn", arguments, name) if name in _COUNTING_FUNCTIONS:
                yield from arguments
            case Term("sum" | "prod", (_, _, *bounds)) | Term("index", (_, *bounds)):
                yield from bounds
            case Term("prime", (_, order)) | Term("diff", (_, _, order)):
                yield order
            case Term("pow", (Term("neg" | "matrix"), exponent)):
                yield exponent
            case Term("rel", sides, "∣"):
                yield from sides
