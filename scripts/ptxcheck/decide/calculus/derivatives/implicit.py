"""Derivatives and differentials of letters that depend on one another.

Authors do not say which letters vary. One that is differentiated somewhere in the goal
does. Any other is held constant, but then a failure is not trusted if it too may vary.
"""

from __future__ import annotations

from dataclasses import replace

from ptxcheck.decide.calculus.derivatives.operators import OFTEN_VARYING, carried_out, named_rates
from ptxcheck.decide.calculus.derivatives.table import derivative
from ptxcheck.decide.calculus.outcomes import fails
from ptxcheck.decide.comparisons import Proceed
from ptxcheck.decide.definitions.expansion import expand
from ptxcheck.decide.folding import plus, times
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.outcomes import undecided
from ptxcheck.decide.readings import map_terms
from ptxcheck.decide.terms import is_closed, is_variable, variables
from ptxcheck.model.customary_letters import USUAL_VARIABLES, X
from ptxcheck.model.goal import Context, Definition, Equal, Outcome
from ptxcheck.model.term import Term, sym
from ptxcheck.model.text import show
from ptxcheck.model.trees import letters, map_args, ops_in, rewrite, substitute, subterms


def differentiate_implicitly(goal: Equal, proceed: Proceed) -> Outcome | None:
    written = [part for side in (goal.left, goal.right) for part in _derivatives(side)]
    if not written:
        return None
    formulas = _formulas(goal.context)
    bodies = (each.args[0] for each in written if expand(each.args[0], formulas) == each.args[0])
    labelled = {e: sym(show(e)) for e in bodies if e.op == "index" and not is_variable(e)}
    if labelled and (renamed := map_terms(goal, lambda term: substitute(term, labelled))) != goal:
        # In y_c' the subscript is a label, and y_c is no constant.
        return differentiate_implicitly(renamed, proceed)
    variable = _variable(written, goal, formulas)
    if variable is None:
        return None
    defined = {each.head if not each.parameters else each.head.args[0] for each in formulas}

    def leibniz(term: Term) -> Term:
        return _in_leibniz(term, variable, defined)

    left, right = (expand(leibniz(side), formulas) for side in (goal.left, goal.right))
    dependents, doubtful = _dependents(left, right, [leibniz(each) for each in written], formulas)
    if not dependents and not doubtful:
        return proceed(replace(goal, left=leibniz(goal.left), right=leibniz(goal.right)))
    outcome = proceed(
        replace(
            goal,
            left=carried_out(left, dependents),
            right=carried_out(right, dependents),
            context=_with_named_rates(goal.context, variable, defined),
        )
    )
    return undecided("dependent-variable") if doubtful and fails(outcome) else outcome


def _derivatives(term: Term) -> list[Term]:
    """The derivatives of expressions and of letters, without those such as f'(x)."""
    if term.op not in ("diff", "prime") and ops_in(term).isdisjoint(("diff", "prime")):
        return []
    inner = term.args[1:] if term.op == "call" else term.args
    found = [each for part in inner for each in _derivatives(part)]
    return [term, *found] if term.op in ("diff", "prime") else found


def _formulas(context: Context) -> tuple[Definition, ...]:
    """The definitions that hold everywhere, without the values that hold at one instant."""
    return tuple(
        each
        for each in context.definitions
        if each.parameters
        or not (each.head.op in ("diff", "prime") or is_closed(each.body))
        or each.head.op == "call"
    )


def _variable(written: list[Term], goal: Equal, formulas: tuple[Definition, ...]) -> Term | None:
    """What a prime differentiates by, or None if the primes are not derivatives."""
    stated = [each.args[1] for each in written if each.op == "diff"]
    if stated:
        return stated[0]
    if any(ops_in(each) & {"union", "intersection", "set", "matrix"} for each in written):
        return None
    primed = {each.args[0] for each in written}
    found = set(variables([expand(each, formulas) for each in primed])) - primed
    found = found or {*letters(goal.left), *letters(goal.right)} - primed
    usual = [each for each in USUAL_VARIABLES[:3] if each in found]
    if usual:
        return usual[0]
    return found.pop() if len(found) == 1 else X


def _in_leibniz(term: Term, variable: Term, defined: set[Term]) -> Term:
    """y' as dy/dx. A defined letter keeps its prime, since its formula tells the variable."""
    if term.op == "call":
        arguments = (_in_leibniz(each, variable, defined) for each in term.args[1:])
        return term._replace(args=(term.args[0], *arguments))
    term = map_args(term, lambda part: _in_leibniz(part, variable, defined))
    if term.op == "prime" and term.args[0] not in defined and term.args[0] != variable:
        return Term("diff", (term.args[0], variable, term.args[1]))
    return term


def _dependents(
    left: Term, right: Term, written: list[Term], formulas: tuple[Definition, ...]
) -> tuple[frozenset[Term], frozenset[Term]]:
    """The letters that depend on the variable, and those that are held constant but may not be."""
    dependents = {
        part.args[0]
        for side in (left, right)
        for part in subterms(side)
        if part.op == "diff" and is_variable(part.args[0]) and part.args[0] != part.args[1]
    }
    doubtful: set[Term] = set()
    for each in written:
        if each.op == "diff" and each.name != "partial":
            body, variable = each.args[:2]
            inside = set(variables([expand(body, formulas)]))
            is_parametric = expand(variable, formulas) != variable
            others = set() if is_parametric else (inside - {variable}) & OFTEN_VARYING
            (doubtful if variable in inside else dependents).update(others)
    return frozenset(dependents), frozenset(doubtful - dependents)


def _with_named_rates(context: Context, variable: Term, defined: set[Term]) -> Context:
    """The context, in the same names for rates as the sides now have."""

    def renamed(term: Term) -> Term:
        def step(part: Term) -> Term:
            is_rate = part.op == "diff" and is_variable(part.args[0])
            return named_rates(part) if is_rate and part.args[0] not in defined else part

        return rewrite(_in_leibniz(term, variable, defined), step)

    definitions = tuple(
        each if each.parameters else Definition(renamed(each.head), renamed(each.body))
        for each in context.definitions
    )
    return replace(
        context, definitions=definitions, assumptions=tuple(map(renamed, context.assumptions))
    )


def total_differentials(goal: Equal, proceed: Proceed) -> Outcome | None:
    """With u = x^2, du is 2x dx. A letter whose differential is not written is constant."""
    sides = (goal.left, goal.right)
    if not any("differential" in ops_in(side) for side in sides):
        return None
    moving = sorted({p.args[0] for side in sides for p in subterms(side) if p.op == "differential"})
    formulas = replace(goal.context, definitions=_formulas(goal.context))
    stated = {each.head for each in goal.context.definitions if is_closed(each.body)}

    def spread(part: Term) -> Term:
        if part.op != "differential" or part in stated:
            return part
        formula = lower(part.args[0], formulas)
        free = [each for each in moving if each in letters(formula)]
        if formula in moving or not free:
            return part
        slopes = [(derivative(formula, each), Term("differential", (each,))) for each in free]
        return plus(*(times(*pair) for pair in slopes))

    left, right = (rewrite(side, spread) for side in sides)
    outcome = proceed(replace(goal, left=left, right=right))
    unrelated = _differentials(left) != _differentials(right)
    if unrelated and not outcome.holds and not stated:
        return undecided("different-letters")
    return outcome


def _differentials(term: Term) -> set[Term]:
    return {part for part in subterms(term) if part.op == "differential"}
