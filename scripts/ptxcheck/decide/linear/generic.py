"""Equalities in letters that stand for matrices, tried on matrices with no special property.

Where the text has not said that they are arbitrary, it may have given them a property in words.
Then a failure counts only if one sign or coefficient would make the equality hold for all matrices.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

from ptxcheck.decide.comparisons import Proceed
from ptxcheck.decide.equality.unknowns import may_not_be_numbers
from ptxcheck.decide.outcomes import TESTED, doubtful, undecided
from ptxcheck.decide.terms import is_variable, is_vector_name, variables
from ptxcheck.model.customary_letters import TRANSPOSE_MARKS
from ptxcheck.model.goal import ANY_MATRIX, SQUARE_MATRIX, Equal, Outcome, Status, Witness
from ptxcheck.model.term import Term, fn, neg, num, sym
from ptxcheck.model.text import show
from ptxcheck.model.trees import has_op, letters, map_args, size, subterms

# What holds at one size only, as det(2A) = 8 det(A) does, is undecided unless that is stated.
_SIDES = (2, 3)
_MAX_SIZE = 40
_NUDGES = (1, -1, 2, -2)
# The reasons for which letters could not be taken for numbers.
_NOT_NUMBERS = ("non-scalar", "mixed-kinds")
_HOLDING = {Status.PROVED, Status.TESTED}
_IDENTITY = sym("I")


def for_any_matrices(goal: Equal, proceed: Proceed) -> Outcome:
    as_numbers = proceed(goal)
    declared = goal.context.letters_of_kind(ANY_MATRIX)
    is_in_doubt = as_numbers.holds and may_not_be_numbers(goal.left, goal.right)
    if not (declared or is_in_doubt or as_numbers.reason in _NOT_NUMBERS):
        return as_numbers
    if not (matrices := _matrices_in(goal, declared)):
        return as_numbers

    sizes = (each.args for each in goal.context.assumptions if each.name == SQUARE_MATRIX)
    stated = [
        int(side.name) for letter, side in sizes if {letter} == matrices and side.name in "234"
    ]

    def statuses(right: Term, sides: Sequence[int] = stated or _SIDES) -> set[Status]:
        pairs = ([_with_entries(e, matrices, side) for e in (goal.left, right)] for side in sides)
        return {proceed(Equal(old, new, repair=False)).status for old, new in pairs}

    if (found := statuses(goal.right)) <= _HOLDING:
        return as_numbers if as_numbers.holds else TESTED
    if found != {Status.REFUTED}:
        is_unearned = as_numbers.holds and len(matrices & declared) > 1
        return undecided("non-scalar") if is_unearned else as_numbers
    # Whatever else is said of A, det(cA) is the same multiple of det(A).
    is_scaled = stated and goal.left.name == "det" and not has_op(goal.left, "pow", "add")
    is_scaled = is_scaled and letters(goal.right) == matrices
    if any(each.name == "=" for each in goal.context.assumptions) and not is_scaled:
        return doubtful("stated-property")
    are_arbitrary = matrices <= {*declared, _IDENTITY} or bool(is_scaled)
    changes = chain(_nudged(goal.right), _reordered(goal.right) if are_arbitrary else ())
    meant = next((e for e in changes if e != goal.left and statuses(e) <= _HOLDING), None)
    if meant is None and not are_arbitrary:
        return undecided("non-scalar")
    truth = f"it equals {show(meant)}" if meant else "the two sides need not be equal"
    reason = "misapplied" if are_arbitrary and statuses(goal.right, [1]) <= _HOLDING else ""
    return Outcome(Status.REFUTED, reason, Witness(sentence=f"for any matrices, {truth}"))


def _reordered(term: Term) -> Iterator[Term]:
    if term.op == "mul":
        yield term._replace(args=term.args[::-1])


def _matrices_in(goal: Equal, declared: set[Term]) -> set[Term]:
    """The declared letters and the capitals, if any is multiplied, as no set would be."""
    parts = [*subterms(goal.left), *subterms(goal.right)]
    if size(goal.right) > _MAX_SIZE or any(part.op in ("matrix", "vector") for part in parts):
        return set()
    if any(part.name in ("rank", "nullity") for part in parts):
        # These turn on the size of the matrices, which the text may have given.
        return set()
    marks = {part.args[1] for part in parts if part.op == "pow"}.intersection(TRANSPOSE_MARKS)
    present = set(variables((goal.left, goal.right))) - marks
    matrices = {each for each in present if each in declared or _is_capital(each)}
    operated = variables(part for part in parts if part.op in ("mul", "pow", "fn"))
    return matrices if matrices.intersection(operated) else set()


def _is_capital(letter: Term) -> bool:
    name = (letter.args[0] if letter.op == "index" else letter).name
    return len(name) == 1 and "A" <= name <= "Z"


def _with_entries(term: Term, matrices: set[Term], side: int) -> Term:
    if term.op == "pow" and term.args[1] in TRANSPOSE_MARKS:
        return fn("transpose", _with_entries(term.args[0], matrices, side))
    if term in matrices:
        return _matrix(term, side, side)
    if is_variable(term) and is_vector_name(term):
        return _matrix(term, side, 1)
    if is_variable(term):
        # A letter in an exponent would leave SymPy with a general power of a matrix.
        return num(Random(f"{show(term)} {side}").randint(2, 7))
    return map_args(term, lambda part: _with_entries(part, matrices, side))


def _matrix(letter: Term, height: int, width: int) -> Term:
    source = Random(show(letter))

    def entry(row: int, column: int) -> Term:
        return num(int(row == column) if letter == _IDENTITY else source.randint(-99, 99))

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
