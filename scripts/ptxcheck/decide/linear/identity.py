"""The letters I and O, beside matrices, as the identity and zero matrices of the right size."""

from __future__ import annotations

from dataclasses import replace

from ptxcheck.decide.comparisons import Proceed
from ptxcheck.decide.numeric.arrays import MAX_SIDE
from ptxcheck.decide.outcomes import some
from ptxcheck.decide.terms import variables
from ptxcheck.model.goal import Equal, Outcome
from ptxcheck.model.term import Term, num, sym
from ptxcheck.model.trees import ops_in, substitute, subterms, whole_number

_DIAGONALS = {sym("I"): 1, sym("O"): 0}


def with_identity_matrices(goal: Equal, proceed: Proceed) -> Outcome | None:
    sides = (goal.left, goal.right)
    if not any("matrix" in ops_in(side) for side in sides):
        return None
    names = [each for each in variables(sides) if _letter(each) in _DIAGONALS]
    if not names:
        return None
    matrices = (part for side in sides for part in subterms(side) if part.op == "matrix")
    lengths = sorted({len(part) for each in matrices for part in (each.args, each.args[0].args)})

    def with_side(side: int) -> Outcome:
        values = {name: _diagonal(name, side) for name in names}
        return proceed(
            replace(goal, left=substitute(goal.left, values), right=substitute(goal.right, values))
        )

    outcomes = [with_side(length) for length in lengths if 1 < length <= MAX_SIDE]
    return some([each for each in outcomes if each.reason != "mixed-kinds"] or outcomes)


def _letter(name: Term) -> Term:
    return name.args[0] if name.op == "index" else name


def _diagonal(name: Term, side: int) -> Term:
    stated = whole_number(name.args[1]) if name.op == "index" else None
    places = range(stated if stated and stated <= MAX_SIDE else side)
    entry = _DIAGONALS[_letter(name)]
    rows = (Term("vector", tuple(num(entry * (i == j)) for j in places)) for i in places)
    return Term("matrix", tuple(rows))
