"""Sides that are equal up to a constant of integration are compared by their derivatives."""

from __future__ import annotations

from dataclasses import replace

from ptxcheck.decide.calculus.derivatives.operators import likeliest_variable, named_rates
from ptxcheck.decide.calculus.derivatives.table import derivative
from ptxcheck.decide.calculus.outcomes import fails, reworded
from ptxcheck.decide.comparisons import Proceed
from ptxcheck.decide.definitions.expansion import expand
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.folding import over, replaced
from ptxcheck.decide.outcomes import undecided
from ptxcheck.decide.terms import is_closed, variables
from ptxcheck.model.goal import Equal, Outcome
from ptxcheck.model.term import EULER, ONE, ZERO, Term, fn, mul, num, rel, sym
from ptxcheck.model.trees import letters, ops_in, rewrite, substitute, subterms

_CONSTANT_NAMES = frozenset(["C", "c", "K", "vec(C)", "vec(c)", "const", "constant"])
# Beside an integral sign these are constants too.
_FURTHER_NAMES = frozenset(map(sym, "DkAB"))
_MARK = sym("□")
# A trigonometric substitution is meant in the first quadrant, and x = sec θ for large x.
_RANGES = (("0.1", "1"), ("12", "20"))
_BRANCHED = frozenset("sqrt root abs arcsin arccos arcsec arccsc arccot".split())


def indefinite_integrals(term: Term) -> list[Term]:
    if "int" not in ops_in(term):
        return []
    return [part for part in subterms(term) if part.op == "int" and len(part.args) == 2]


def change_of_variable(goal: Equal, proceed: Proceed) -> Outcome | None:
    """With u = g(x), an integral in u becomes one in x."""
    integrals = indefinite_integrals(goal.left) + indefinite_integrals(goal.right)
    if not integrals:
        return None
    integrated = {each.args[1] for each in integrals}
    definitions = tuple(
        each
        for each in goal.context.definitions
        if not (_is_constant(each.head) or (each.head in integrated and is_closed(each.body)))
    )

    def in_the_root_variable(part: Term) -> Term:
        if part.op != "int" or len(part.args) != 2:
            return part
        body, variable = part.args
        formula = expand(variable, definitions)
        if formula == variable or is_closed(formula):
            return part
        root = likeliest_variable([formula])
        return Term("int", (mul(body, Term("diff", (variable, root, ONE))), root))

    left, right = (rewrite(side, in_the_root_variable) for side in (goal.left, goal.right))
    context = replace(goal.context, definitions=definitions)
    return proceed(replace(goal, left=left, right=right, context=context))


def up_to_a_constant(goal: Equal, proceed: Proceed) -> Outcome | None:
    integrals = indefinite_integrals(goal.left) + indefinite_integrals(goal.right)
    if integrals:
        return _with_integrals(goal, integrals, proceed)
    added = [each for side in (goal.left, goal.right) for each in _added_constants(side)]
    with_small_c = (side for side in (goal.left, goal.right) if sym("c") in letters(side))
    if not added or (sym("c") in added and any(sym("c") not in side.args for side in with_small_c)):
        return None
    return _with_constants(goal, added, proceed)


def _is_constant(term: Term) -> bool:
    return (term.args[0] if term.op == "index" else term).name in _CONSTANT_NAMES


def _added_constants(side: Term) -> list[Term]:
    """The letters such as C that stand alone as a term of a sum, and nowhere else."""
    parts = subterms(side)
    alone = [each for part in parts if part.op == "add" for each in _ends(part)]
    return [each for each in alone if _is_constant(each) and parts.count(each) == alone.count(each)]


def _ends(total: Term) -> tuple[Term, ...]:
    """A small c is only taken for a constant of integration at the end of a sum."""
    return (*(each for each in total.args[:-1] if each != sym("c")), total.args[-1])


def _with_integrals(goal: Equal, integrals: list[Term], proceed: Proceed) -> Outcome:
    variable = integrals[0].args[1]
    if any(each.args[1] != variable for each in integrals):
        return undecided("different-letters")
    left, right = (_unknowns(side, variable) for side in (goal.left, goal.right))
    if any(
        _is_exponential(side) and indefinite_integrals(side) for side in (goal.left, goal.right)
    ):
        goal = replace(goal, left=_logarithm(goal.left), right=_logarithm(goal.right))
    cofactor = _cofactor(goal, integrals[0], variable)
    outcome = _by_derivatives(goal, variable, cofactor, proceed)
    # A letter on one side only may stand for an integral, or for a substitution made in words.
    return undecided("different-letters") if left != right and fails(outcome) else outcome


def _is_exponential(side: Term) -> bool:
    """As an integrating factor is, which is fixed only up to a constant multiple."""
    return (side.op, side.name) == ("fn", "exp") or (side.op == "pow" and side.args[0] == EULER)


def _logarithm(side: Term) -> Term:
    return side.args[-1] if _is_exponential(side) else fn("ln", fn("abs", side))


def _unknowns(side: Term, variable: Term) -> set[Term]:
    """The letters of a side, but for the variable and the constants of integration."""
    arbitrary = {part.args[-1] for part in subterms(side) if part.op == "add"} & _FURTHER_NAMES
    return {each for each in letters(side) - arbitrary - {variable} if not _is_constant(each)}


def _with_constants(goal: Equal, added: list[Term], proceed: Proceed) -> Outcome | None:
    """With no integral in sight C may be an ordinary letter, so plain equality is tried first."""
    plain = proceed(goal)
    left, right = (
        [each for each in variables([side]) if not _is_constant(each)]
        for side in (goal.left, goal.right)
    )
    if plain.holds or not left or not right:
        return plain
    try:
        variable = likeliest_variable([goal.left, goal.right])
        constants = [each for each in variables([goal.right, goal.left]) if _is_constant(each)]
        cofactors = [_cofactor(goal, each, variable) for each in (*added, *constants)]
    except Undecided:
        return plain
    linear = [each for each in cofactors if not any(map(_is_constant, letters(each)))]
    # A constant in the exponent is a factor of the power.
    linear += [
        substitute(side, dict.fromkeys(constants, ZERO))
        for side in (goal.left, goal.right)
        if _is_exponential(side) and _added_constants(side)
    ]
    if not linear:
        return undecided("integration-constant") if fails(plain) else plain
    if left != right or (len(left) > 1 and sym("c") in added):
        return plain
    outcome = _by_derivatives(goal, variable, linear[0], proceed)
    if outcome.holds and (left[1:] or not any(map(_is_constant, letters(goal.right)))):
        # One derivative tests neither a value for the constant nor a term in another variable.
        return undecided("only-in-part")
    return plain if fails(outcome) and fails(plain) else outcome


def _cofactor(goal: Equal, arbitrary: Term, variable: Term) -> Term:
    """What an integral or a constant is multiplied by, or 1 if that does not vary."""
    for side in (goal.right, goal.left):
        slope = derivative(replaced(side, arbitrary, _MARK), _MARK)
        if slope != ZERO and _MARK not in letters(slope):
            return slope if variable in letters(slope) else ONE
    return arbitrary


def _by_derivatives(goal: Equal, variable: Term, cofactor: Term, proceed: Proceed) -> Outcome:
    left, right = (_slope(side, variable, cofactor, proceed) for side in (goal.left, goal.right))
    slopes = replace(goal, left=left, right=right, identity=True)
    outcome = proceed(slopes)
    if outcome.holds:
        return outcome
    if any(part.name in _BRANCHED for side in (left, right) for part in subterms(side)):
        for low, high in _RANGES:
            bounds = (rel(num(low), "<", variable), rel(variable, "<", num(high)))
            context = replace(goal.context, assumptions=(*goal.context.assumptions, *bounds))
            if (narrowed := proceed(replace(slopes, context=context))).holds:
                return narrowed
    if fails(outcome) and _has_unknown_rate(goal):
        return undecided("dependent-variable")
    return reworded(
        outcome, lambda at: f"the derivatives of the two sides are {at.left} and {at.right}"
    )


def _slope(side: Term, variable: Term, cofactor: Term, proceed: Proceed) -> Term:
    """The derivative of the side over the cofactor, out of which the integrals must cancel."""
    slope = named_rates(derivative(over(side, cofactor), variable))
    for integral in indefinite_integrals(slope):
        marked, slope = (replaced(slope, integral, each) for each in (_MARK, ZERO))
        if not proceed(Equal(marked, slope)).holds:
            raise Undecided("indefinite-integral")
    return slope


def _has_unknown_rate(goal: Equal) -> bool:
    found = letters(goal.left) | letters(goal.right)
    return any("/" in each.name or "'" in each.name or "′" in each.name for each in found) or any(
        part.op in ("call", "prime") for side in (goal.left, goal.right) for part in subterms(side)
    )
