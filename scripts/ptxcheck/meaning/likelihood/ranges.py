"""The range that a problem gives one of its letters."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction

from ptxcheck.meaning.statistics.givens import Condition
from ptxcheck.meaning.statistics.problem import Problem
from ptxcheck.model.forms.likelihood import Parameter
from ptxcheck.model.term import INFINITY, Term, mul, neg, num, rel
from ptxcheck.model.trees import exact_value, has_op, letters, subterms

_FLIPPED = {">": "<", "≥": "≤"}


def bounds_on(letter: Term, propositions: Iterable[Term]) -> tuple[Term, Term]:
    """The tightest ends that the propositions give the letter."""
    lows, highs = [neg(INFINITY)], [INFINITY]
    for part in conjuncts(propositions):
        left, right = part.args[::-1] if part.name in _FLIPPED else part.args
        if part.name == "∈" and left == letter and right.op == "tuple" and len(right.args) == 2:
            lows.append(right.args[0])
            highs.append(right.args[1])
        elif _FLIPPED.get(part.name, part.name) in ("<", "≤"):
            lows.extend([left] if right == letter else [])
            highs.extend([right] if left == letter else [])
    return max(lows, key=lambda end: _rank(end, 1)), min(highs, key=lambda end: _rank(end, -1))


def conjuncts(propositions: Iterable[Term]) -> Iterator[Term]:
    parts = (part for each in propositions for part in (each.args if each.op == "and" else (each,)))
    return (each for each in parts if each.op == "rel")


def _rank(end: Term, inwards: int) -> Fraction | float:
    """An end that is no plain number counts as the tightest."""
    value = exact_value(end)
    if value is not None:
        return value
    return inwards * (-1 if has_op(end, "infinity") else 1) * float("inf")


def parameter(letter: Term, problem: Problem, implied: Iterable[Term] = ()) -> Parameter:
    """The letter with the range that the problem states, inside the one that the model implies."""
    stated = (each.term for each in problem.all(Condition) if not each.label)
    bounds = (each for each in conjuncts([*implied, *stated]) if letters(each) == {letter})
    return Parameter(letter, *bounds_on(letter, bounds))


def ceilings(letter: Term, likelihood: Term) -> Iterator[Term]:
    """A factor such as `1 - 3θ` is a probability, so the letter stops where it reaches zero."""
    for part in subterms(likelihood):
        match part:
            case Term("add", (Term("num", _, "1"), Term("neg", (share,)))):
                *factors, last = share.args if share.op == "mul" else (share,)
                if last == letter and (slope := exact_value(mul(*factors))):
                    yield rel(letter, "≤", num(1 / slope))
