"""Differential equations and initial values, and putting a formula for the unknown into them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Statement
from ptxcheck.model.term import Op, Term, mul
from ptxcheck.model.trees import has_op, letters, map_args, subterms, whole_number
from ptxcheck.rules.calculus.formulas import first_sides, variable_of
from ptxcheck.rules.calculus.terms import at, derivative_in

RULE = "differential-equation"
_ARBITRARY = frozenset("CcKABD")
_NOT_IN_AN_EQUATION: tuple[Op, ...] = ("int", "sum", "lim", "at", "matrix")


class Equation(NamedTuple):
    left: Term
    right: Term
    statement: Statement
    # The letters that are differentiated in it, or whose value at a point it gives.
    unknowns: frozenset[Term]

    @property
    def whole(self) -> Term:
        return Term("rel", (self.left, self.right), "=")


class Solution(NamedTuple):
    unknown: Term
    # As written in y(t) = ..., if it is.
    variable: Term | None
    formula: Term
    statement: Statement
    # It has a subscript, as y_1 or y_h has.
    is_labelled: bool = False


def _as_call(term: Term) -> Term:
    return term.args[0] if term.op == "choice" and term.args[0].op == "call" else term


def initial_value(statement: Statement) -> Equation | None:
    """y(0) = 2, or y'(1) = 0."""
    if (sides := first_sides(statement)) is None:
        return None
    name = _as_call(sides[0])
    if name.op != "call" or len(name.args) != 2 or letters(name.args[1]) or letters(sides[1]):
        return None
    function = name.args[0].args[0] if name.args[0].op == "prime" else name.args[0]
    return Equation(name, sides[1], statement, frozenset([function]))


def differential_equation(statement: Statement) -> Equation | None:
    sides = first_sides(statement)
    if sides is None or len(statement.links) > 1 or initial_value(statement):
        return None
    whole = Term("rel", sides)
    rates = [part for part in subterms(whole) if part.op in ("prime", "diff")]
    if any(part.name == "partial" for part in rates) or has_op(whole, *_NOT_IN_AN_EQUATION):
        return None
    unknowns = frozenset(_function_of(part.args[0]) for part in rates)
    if not unknowns or not all(map(is_letter, unknowns)):
        return None
    return Equation(*sides, statement, unknowns)


@dataclass(frozen=True, slots=True)
class Problem:
    equations: tuple[Equation, ...]
    initial_values: tuple[Equation, ...]

    @property
    def unknowns(self) -> frozenset[Term]:
        return frozenset[Term]().union(*(each.unknowns for each in self.equations))

    @property
    def label(self) -> str:
        """What its claims share, so that one slip in the working is reported once."""
        return f"solving {self.equations[0].statement.span}"

    def beside(self, statements: Sequence[Statement]) -> Problem:
        """Without its initial values, if the words give it another start.

        A display is working, where another value is a slip in copying.
        """
        posed = {each.left: each.right for each in self.initial_values}
        stated = filter(None, (initial_value(each) for each in statements if not each.math.display))
        is_same = all(posed.get(each.left, each.right) == each.right for each in stated)
        return self if is_same else replace(self, initial_values=())


def problem_in(statements: Sequence[Statement]) -> Problem | None:
    """One equation for each unknown, with the initial values that stand beside them."""
    equations = {each.whole: each for each in map(differential_equation, statements) if each}
    problem = Problem(tuple(equations.values()), ())
    if not equations or len(equations) != len(problem.unknowns):
        return None
    values = [e for e in map(initial_value, statements) if e and e.unknowns <= problem.unknowns]
    is_single = len({each.left for each in values}) == len(values)
    return replace(problem, initial_values=tuple(values) if is_single else ())


def is_arbitrary(letter: Term) -> bool:
    return (letter.args[0] if letter.op == "index" else letter).name in _ARBITRARY


def _function_of(term: Term) -> Term:
    term = _as_call(term)
    return term.args[0] if term.op == "call" else term


def solution_in(statement: Statement, unknowns: frozenset[Term]) -> Solution | None:
    """y = ..., y(t) = ... or y_1(t) = ..., with no unknown on the right."""
    if (sides := first_sides(statement)) is None:
        return None
    name, formula = _as_call(sides[0]), sides[1]
    if formula.op == "call" and is_letter(formula.args[0]) and len(statement.links) > 1:
        formula = statement.chain.sides[2].term or formula
    function = _function_of(name)
    arguments = name.args[1:] if name.op == "call" else ()
    is_labelled = function.op == "index" and function not in unknowns
    unknown = function.args[0] if is_labelled else function
    if unknown not in unknowns or unknowns & letters(formula) or len(arguments) > 1:
        return None
    if any(each.op != "sym" or not letters(each) for each in arguments):
        return None
    if has_op(formula, "call", "prime", "diff", "pm", "dots") and not has_op(formula, "choice"):
        return None
    return Solution(unknown, next(iter(arguments), None), formula, statement, is_labelled)


def variable_in(equations: Iterable[Equation], solutions: Iterable[Solution]) -> Term | None:
    """The independent variable: the one that is written, or else the likeliest."""
    equations, solutions = list(equations), list(solutions)
    parts = [part for each in equations for part in subterms(each.whole)]
    written = [part.args[1] for part in parts if part.op == "diff"]
    written += [each.variable for each in solutions if each.variable]
    if written:
        return written[0] if len(set(written)) == 1 else None
    unknowns = frozenset[Term]().union(*(each.unknowns for each in equations))
    found = frozenset[Term]().union(*(letters(each.formula) for each in solutions))
    found |= frozenset[Term]().union(*(letters(each.whole) for each in equations))
    usual = [each for each in sorted(found - unknowns) if each.name in ("x", "t")]
    if len(usual) > 1:
        return None
    return usual[0] if usual else variable_of(mul(*sorted(found - unknowns)))


def filled(term: Term, formulas: Mapping[Term, Term], variable: Term) -> Term:
    """The term with each unknown, and each of its derivatives and values, spelt out."""

    def again(part: Term) -> Term:
        return filled(part, formulas, variable)

    if term in formulas:
        return formulas[term]
    if term.op in ("prime", "diff") and (order := whole_number(term.args[-1])):
        return derivative_in(again(term.args[0]), variable, order)
    if term.op == "call" and len(term.args) == 2 and letters(term.args[0]) & formulas.keys():
        function, argument = map(again, term.args)
        if argument == variable:
            return function
        return mul(function, argument) if letters(argument) else at(function, variable, argument)
    if term.op == "choice" and term.name.startswith("call:"):
        calls = (part for part in subterms(term.args[0]) if part.op == "call")
        if any(letters(each.args[0]) & formulas.keys() for each in calls):
            return again(term.args[0])
    return term if term.op == "index" else map_args(term, again)
