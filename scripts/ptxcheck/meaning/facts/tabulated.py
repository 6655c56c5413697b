"""A table of a function that has no formula gives its values."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.known import is_known
from ptxcheck.meaning.learners import learns_from_table
from ptxcheck.meaning.passage import Cell, Table
from ptxcheck.meaning.scope import Fact, Scope
from ptxcheck.model.goal import Definition
from ptxcheck.model.source import Span
from ptxcheck.model.term import Term, call, rel
from ptxcheck.model.trees import exact_value


@learns_from_table
def function_values(table: Table) -> Iterator[Fact]:
    for first, *others in (series for series in (table.columns, table.rows) if series):
        variable = first[0].statements[0].term if first and first[0].statements else None
        for heading, *cells in (series for series in others if series):
            if function := _unknown_function(heading, variable, table.scope):
                for given, cell in zip(first[1:], cells, strict=False):
                    yield from _value(function, given.term, cell.term, cell.span)


def _unknown_function(heading: Cell, variable: Term | None, scope: Scope) -> Term | None:
    match heading.statements[0].term if heading.statements else None:
        case Term("call", (Term("sym" | "prime") as function, argument)) as name:
            return function if argument == variable and not is_known(name, scope) else None
    return None


def _value(function: Term, point: Term | None, value: Term | None, span: Span) -> Iterator[Fact]:
    if point and value and exact_value(point) is not None and exact_value(value) is not None:
        head = call(function, point)
        yield Fact(rel(head, "=", value), span, definition=Definition(head, value))
