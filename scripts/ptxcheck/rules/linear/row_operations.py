"""What the row operations written on an arrow do to a matrix."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from ptxcheck.model.term import Term
from ptxcheck.model.trees import substitute, subterms, whole_number

_ROW_LETTERS = frozenset(["R", "r", "ρ", "vec(r)", "L"])
_MOST_READINGS = 16

Rows = tuple[Term, ...]


class Operation(NamedTuple):
    """Pairs of a row, counted from 0, and the combination of rows that takes its place."""

    changes: tuple[tuple[int, Term], ...]


def results_of(label: Sequence[Term], matrix: Term) -> list[tuple[Rows, frozenset[int]]]:
    """For each way of reading the label, the rows that it gives and which of them it changed."""
    options = [list(_readings(each, len(matrix.args))) for each in label]
    results = []
    for operations in islice(product(*options), _MOST_READINGS) if label else ():
        changed = frozenset(row for each in operations for row, _ in each.changes)
        in_turn = matrix.args
        for operation in operations:
            in_turn = _apply(operation, in_turn)
        at_once = Operation(tuple(change for each in operations for change in each.changes))
        results += [(in_turn, changed), (_apply(at_once, matrix.args), changed)]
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
        yield from (Operation(((row, statement),)) for row in rows.values())
        return
    left, right = statement.args
    first, second = _row(left), _row(right)
    if first is not None and second is not None:
        yield Operation(((first, right), (second, left)))
    elif first is not None and statement.name != "↔":
        yield Operation(((first, right),))
    elif second is not None and statement.name != "↔":
        yield Operation(((second, left),))


def _apply(operation: Operation, rows: Rows) -> Rows:
    result = list(rows)
    for target, combination in operation.changes:
        used = _rows_in(combination)
        entries = (
            substitute(combination, {name: rows[row].args[column] for name, row in used.items()})
            for column in range(len(rows[target].args))
        )
        result[target] = Term("vector", tuple(entries))
    return tuple(result)
