"""Plain letters that stand for vectors, complex numbers or sets, tried on ordinary ones."""

from __future__ import annotations

from dataclasses import replace

from ptxcheck.decide.comparisons import Proceed
from ptxcheck.decide.outcomes import PROVED, refuted
from ptxcheck.decide.terms import IMAGINARY, is_variable, is_vector_name, variables
from ptxcheck.model.goal import ANY_COMPLEX, ANY_VECTOR, Equal, Outcome, Witness
from ptxcheck.model.term import Term, add, mul, sub, sym
from ptxcheck.model.text import show
from ptxcheck.model.trees import has_op, rewrite, substitute, subterms

_SET_OPS = ("union", "intersection", "setminus", "complement")
_MOST_SETS = 6
_NOT_ANALYTIC = ("abs", "Re", "Im", "conj")


def for_any_vectors(goal: Equal, proceed: Proceed) -> Outcome | None:
    """After "vectors u and v", `u × v = v × u` does not pass as it would for numbers."""
    declared = goal.context.letters_of_kind(ANY_VECTOR).intersection(
        variables((goal.left, goal.right))
    )
    arrows = {e: sym(f"vec({e.name})") for e in declared if e.name and not is_vector_name(e)}
    if not arrows:
        return None
    left, right = substitute(goal.left, arrows), substitute(goal.right, arrows)
    as_numbers, as_vectors = proceed(goal), proceed(replace(goal, left=left, right=right))
    if as_numbers.holds and as_vectors.witness:
        return _misapplied(as_vectors)
    return as_vectors if as_vectors.holds or as_numbers.reason == "non-scalar" else as_numbers


def for_complex_numbers(goal: Equal, proceed: Proceed) -> Outcome | None:
    """`|z|² = z²` holds only on the real line, so z is given a real and an imaginary part."""
    declared = goal.context.letters_of_kind(ANY_COMPLEX) & {*variables((goal.left, goal.right))}
    parts = (*subterms(goal.left), *subterms(goal.right))
    if not declared or not any(part.name in _NOT_ANALYTIC for part in parts):
        return None
    split = {}
    for letter in declared:
        real, imaginary = (sym(f"{part} {show(letter)}") for part in ("Re", "Im"))
        split[letter] = add(real, mul(IMAGINARY, imaginary))
        split[sym(f"bar({letter.name})")] = sub(real, mul(IMAGINARY, imaginary))
    left, right = substitute(goal.left, split), substitute(goal.right, split)
    as_reals, outcome = proceed(goal), proceed(replace(goal, left=left, right=right))
    if as_reals.holds and outcome.witness:
        return _misapplied(outcome)
    return outcome if outcome.holds or as_reals.holds else as_reals


def _misapplied(failure: Outcome) -> Outcome:
    """It is a law of real numbers, claimed for something else."""
    return replace(failure, reason=failure.reason or "misapplied")


def for_any_sets(goal: Equal, _: Proceed) -> Outcome | None:
    """A law of sets holds if it does in each region of their Venn diagram."""
    sides = left, right = [rewrite(side, _as_complement) for side in (goal.left, goal.right)]
    are_sets = all(p.op in _SET_OPS or is_variable(p) for side in sides for p in subterms(side))
    names = variables(sides)
    if not are_sets or len(names) > _MOST_SETS or any(variables([e]) != names for e in sides):
        return None
    if left.op not in _SET_OPS or not has_op(left, "union", "intersection", "setminus"):
        return None
    for region in range(1 << len(names)):
        inside = {name for place, name in enumerate(names) if region >> place & 1}
        if _contains(left, inside) != _contains(right, inside):
            where = ", ".join(f"{'in' if e in inside else 'not in'} {show(e)}" for e in names)
            return refuted(Witness(sentence=f"the sides differ on a point that is {where}"))
    return PROVED


def _as_complement(term: Term) -> Term:
    return (
        Term("complement", term.args[:1]) if term.op == "pow" and term.args[1] == sym("c") else term
    )


def _contains(term: Term, inside: set[Term]) -> bool:
    if term.op not in _SET_OPS:
        return term in inside
    first, *others = (_contains(part, inside) for part in term.args)
    if term.op == "union":
        return first or any(others)
    if term.op == "intersection":
        return first and all(others)
    return first and not any(others) if term.op == "setminus" else not first
