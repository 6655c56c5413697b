"""What the row operations written on an arrow do to a matrix."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice, product
from operator import ne

from ptxcheck.model.term import Term
from ptxcheck.model.trees import substitute, subterms, whole_number

_ROW_LETTERS = frozenset(["R", "r", "ρ", "vec(r)", "L"])
_MOST_READINGS = 16

Rows = tuple[Term, ...]
# Each row that changes, counted from 0, with the combination of rows that takes its place.
Operation = dict[int, Term]


def results_of(label: Sequence[Term], matrix: Term, printed: Term) -> list[Term]:
    """The matrix that each reading of the label gives, with its operations in turn or at once.

    A row that the label leaves alone, but that is plainly another in `printed`, stays so.
    """
    options = [list(_readings(each, len(matrix.args))) for each in label]
    results = []
    for operations in islice(product(*options), _MOST_READINGS) if label else ():
        at_once = {row: value for each in operations for row, value in each.items()}
        for rows in (reduce(_apply, operations, matrix.args), _apply(matrix.args, at_once)):
            kept = (
                theirs if row not in at_once and sum(map(ne, ours.args, theirs.args)) > 1 else ours
                for row, (ours, theirs) in enumerate(zip(rows, printed.args, strict=True))
            )
            results.append(Term("matrix", tuple(kept)))
    return list(dict.fromkeys(results))


def _row(term: Term) -> int | None:
    if term.op != "index" or len(term.args) != 2 or term.args[0].name not in _ROW_LETTERS:
        return None
    number = whole_number(term.args[1])
    return number - 1 if number else None


def _rows_in(term: Term) -> dict[Term, int]:
    return {part: row for part in subterms(term) if (row := _row(part)) is not None}


def _readings(statement: Term, height: int) -> Iterator[Operation]:
    rows = _rows_in(statement)
    if not rows or max(rows.values()) >= height:
        return
    if statement.op != "rel":
        # Books differ on whether R_2 + 3R_1 or 3R_1 + R_2 names the row that changes.
        yield from ({row: statement} for row in rows.values())
        return
    left, right = statement.args
    first, second = _row(left), _row(right)
    if first is not None and second is not None:
        yield {first: right, second: left}
    elif first is not None and statement.name != "↔":
        yield {first: right}
    elif second is not None and statement.name != "↔":
        yield {second: left}


def _apply(rows: Rows, operation: Operation) -> Rows:
    result = list(rows)
    for target, combination in operation.items():
        used = _rows_in(combination)
        entries = (
            substitute(combination, {name: rows[row].args[column] for name, row in used.items()})
            for column in range(len(rows[target].args))
        )
        result[target] = Term("vector", tuple(entries))
    return tuple(result)
