"""What comes of putting e^{rt}, or a power series, into a linear differential equation."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import Sentence, Statement
from ptxcheck.model.claim import Claim, Route, guess
from ptxcheck.model.forms.calculus import Satisfies
from ptxcheck.model.term import EULER, ZERO, Term, mul, power, sub, sym
from ptxcheck.model.trees import has_op, letters, rewrite, subterms
from ptxcheck.rules.calculus.differential_equation.problems import (
    RULE,
    Problem,
    filled,
    solution_in,
    variable_in,
)
from ptxcheck.rules.calculus.terms import at


def characteristic_equation(sentence: Sentence, problem: Problem) -> Iterator[Claim]:
    """Where the coefficients are constant numbers."""
    for phrase in sentence.cued("characteristic") if len(problem.equations) == 1 else ():
        (statement,) = phrase.statements("equation")
        sides = [side for side in statement.chain.sides if side.term and not is_name(side.term)]
        polynomial, gap = sides[0].term if sides else None, sub(*problem.equations[0][:2])
        variable = variable_in(problem.equations, ()) or sym("t")
        if polynomial is None or len(letters(polynomial)) != 1 or polynomial.op != "add":
            continue
        (root,) = letters(polynomial)
        if has_op(polynomial, "prime", "diff"):
            # "The auxiliary equation of ¤" names the differential equation itself.
            continue
        forced, free = (
            filled(gap, dict.fromkeys(problem.unknowns, each), variable)
            for each in (power(EULER, mul(root, variable)), ZERO)
        )
        terms = [each for side in problem.equations[0][:2] for each in _terms(side)]
        linear = (each for each in terms if letters(each) & problem.unknowns)
        if all(letters(_without_arguments(each)) == problem.unknowns for each in linear):
            goal = _proportional(polynomial, at(sub(forced, free), variable, ZERO), root)
            message = "this is not the characteristic polynomial of the equation"
            yield Claim(RULE, sides[0].span, message, (Route(goal),), slip=problem.label)


def _terms(side: Term) -> Sequence[Term]:
    return side.args if side.op == "add" else (side,)


def _without_arguments(term: Term) -> Term:
    return rewrite(term, lambda part: part.args[0] if part.op in ("call", "diff") else part)


def series_put_in(statements: Sequence[Statement], problem: Problem) -> Iterator[Claim]:
    """An equation in the coefficients is a multiple of the one that the series was put into."""
    found = (solution_in(each, problem.unknowns) for each in statements)
    series = next((each for each in found if each and each.formula.op == "sum"), None)
    if series is None or len(problem.equations) > 1:
        return
    families = {part.args[0] for part in subterms(series.formula) if part.op == "index"}
    variables = letters(series.formula) - families
    if len(families) != 1 or len(variables) != 1:
        return
    (family,), (variable,) = families, variables
    residual = filled(sub(*problem.equations[0][:2]), {series.unknown: series.formula}, variable)
    for statement in statements:
        said = statement.term
        if said is None or said.name != "=" or not has_op(said, "sum") or has_op(said, "dots"):
            continue
        if {each.args[0] if each.args else each for each in letters(said)} == {family, variable}:
            routes = (
                Route(_proportional(sub(*said.args), residual, family)),
                # It may be an identity, as when an index is shifted.
                guess(Satisfies(said.args[0], said.args[1])),
            )
            message = "this is not the equation with the series put into it"
            yield Claim(
                RULE, statement.span, message, routes, latex=statement.latex, slip=problem.label
            )


def _proportional(first: Term, second: Term, letter: Term) -> Satisfies:
    """The ratio of the two does not depend on the letter."""
    other = sym(f"{letter.name}′")
    first_again, second_again = (
        rewrite(each, lambda part: other if part == letter else part) for each in (first, second)
    )
    return Satisfies(mul(first, second_again), mul(first_again, second))
