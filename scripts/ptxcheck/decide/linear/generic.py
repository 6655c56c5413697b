"""Equalities in letters that stand for any matrices, tried on matrices with no special property.

The text may have given them one in words, so a failure counts only if one sign or coefficient
would make the equality hold for all matrices.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from ptxcheck.decide.comparisons import Proceed
from ptxcheck.decide.outcomes import TESTED, refuted
from ptxcheck.decide.terms import is_variable, is_vector_name, variables
from ptxcheck.model.customary_letters import TRANSPOSE_MARKS
from ptxcheck.model.goal import Equal, Outcome, Witness
from ptxcheck.model.term import Term, fn, neg, num, sym
from ptxcheck.model.text import show
from ptxcheck.model.trees import map_args, size, subterms

# What holds at one size only, as det(2A) = 8 det(A) does, is left undecided.
_SIDES = (2, 3)
_MAX_SIZE = 40
_NUDGES = (1, -1, 2, -2)
# The reasons for which letters could not be taken for numbers.
_NOT_NUMBERS = ("non-scalar", "mixed-kinds")


def for_any_matrices(goal: Equal, proceed: Proceed) -> Outcome:
    outcome = proceed(goal)
    if outcome.reason not in _NOT_NUMBERS or not _is_about_matrices(goal):
        return outcome

    def holds(right: Term) -> bool:
        pairs = ((_with_entries(goal.left, side), _with_entries(right, side)) for side in _SIDES)
        return all(proceed(replace(goal, left=old, right=new)).holds for old, new in pairs)

    if holds(goal.right):
        return TESTED
    mended = (each for each in _nudged(goal.right) if each != goal.left and holds(each))
    if meant := next(mended, None):
        return refuted(Witness(sentence=f"for any matrices, it equals {show(meant)}"))
    return outcome


def _is_about_matrices(goal: Equal) -> bool:
    """Its capitals are multiplied or transposed, which those of sets are not."""
    parts = [*subterms(goal.left), *subterms(goal.right)]
    if size(goal.right) > _MAX_SIZE or any(part.op in ("matrix", "vector") for part in parts):
        return False
    operated = (part for part in parts if part.op in ("mul", "pow", "fn"))
    return any(_is_matrix(letter) for letter in variables(operated))


def _is_matrix(letter: Term) -> bool:
    name = (letter.args[0] if letter.op == "index" else letter).name
    return len(name) == 1 and "A" <= name <= "Z"


def _with_entries(term: Term, side: int) -> Term:
    if term.op == "pow" and term.args[1] in TRANSPOSE_MARKS:
        return fn("transpose", _with_entries(term.args[0], side))
    if is_variable(term) and _is_matrix(term):
        return _matrix(term, side, side)
    if is_variable(term) and is_vector_name(term):
        return _matrix(term, side, 1)
    return map_args(term, lambda part: _with_entries(part, side))


def _matrix(letter: Term, height: int, width: int) -> Term:
    source = Random(show(letter))

    def entry(row: int, column: int) -> Term:
        return num(int(row == column) if letter == sym("I") else source.randint(-99, 99))

    rows = (tuple(entry(row, column) for column in range(width)) for row in range(height))
    return Term("matrix", tuple(Term("vector", row) for row in rows))


def _nudged(term: Term) -> Iterator[Term]:
    """With one term's sign or one coefficient changed. A power may rest on A^2 = A, and is kept."""
    if term.op == "num" and term.name.isdigit():
        yield from (num(value) for step in _NUDGES if (value := int(term.name) + step) > 0)
    for place, part in enumerate(term.args[:1] if term.op == "pow" else term.args):
        flipped = [part.args[0] if part.op == "neg" else neg(part)] if term.op == "add" else []
        for new in (*flipped, *_nudged(part)):
            yield term._replace(args=(*term.args[:place], new, *term.args[place + 1 :]))
