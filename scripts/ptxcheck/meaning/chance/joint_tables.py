"""Reading a table as the joint distribution of two variables or events."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from ptxcheck.meaning.chance.listing import Entry, Line, Listing, Margin, is_gap
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Cell, Table
from ptxcheck.model.chance import is_capital
from ptxcheck.model.term import DOTS, ONE, ZERO, Term, sym
from ptxcheck.model.trees import exact_value, letters
from ptxcheck.prose.cue import has_cue


def joint_listing(table: Table, around: str) -> Listing | None:
    rows, across, down = _without_titles([list(row) for row in table.rows])
    if len(rows) < 3 or len({len(row) for row in rows}) > 1 or len(rows[0]) < 3:
        return None
    corner = rows[0][0].term
    if corner is not None and corner.op in ("setminus", "div"):
        down, across = corner.args[0], corner.args[-1]
    elif corner is not None and is_letter(corner):
        down, across = (down, across or corner) if down else (corner, across)
    across, columns = _axis(rows[0][1:], across)
    down, lines = _axis([row[0] for row in rows[1:]], down)
    if across is None or down is None or across == down or min(len(columns), len(lines)) < 2:
        return None
    grid = [row[1:] for row in rows[1:]]
    entries = tuple(
        Entry((y, x), rows[0][column + 1], cell, cell.value)
        for y, row in zip(lines, grid, strict=False)
        for column, (x, cell) in enumerate(zip(columns, row, strict=False))
        if cell.value is not None and not is_gap(cell)
    )
    if not _holds_chances(entries, around):
        return None
    outer = [*rows[0][len(columns) + 1 :], *(row[0] for row in rows[len(lines) + 1 :])]
    is_whole = len(entries) == len(lines) * len(columns) and not any(map(is_gap, outer))
    margins = tuple(_margins(grid, len(lines), len(columns))) if is_whole else ()
    return Listing((down, across), entries, is_whole, margins=margins)


def _without_titles(rows: list[list[Cell]]) -> tuple[list[list[Cell]], Term | None, Term | None]:
    """Take off a first row and a first column that hold only a variable's name."""

    def sole_name(cells: Sequence[Cell]) -> Term | None:
        filled = [cell.term for cell in cells if cell.text]
        return filled[0] if len(filled) == 1 and filled[0] and is_letter(filled[0]) else None

    across = sole_name(rows[0])
    rows = rows[1:] if across else rows
    down = sole_name([row[0] for row in rows if row])
    return [row[1:] for row in rows] if down else rows, across, down


def _axis(cells: Sequence[Cell], name: Term | None) -> tuple[Term | None, list[Term]]:
    """The variable along one side, and its values up to any margin. An event is 1 or 0."""
    event, opposite = (cell.term for cell in cells[:2])
    if (
        event
        and opposite
        and is_capital(event)
        and len(cells) <= 3
        and _is_complement(opposite, event)
    ):
        return event, [ONE, ZERO]
    values = []
    for cell in cells:
        term = cell.term
        if term is not None and term.op == "rel" and term.name == "=" and is_letter(term.args[0]):
            name, term = term.args
        if term is None or letters(term) or term == DOTS:
            break
        values.append(term)
    if name is None or len(cells) - len(values) > 1 or not is_letter(name):
        return None, []
    return sym(name.name.upper()) if name.op == "sym" else name, values


def _is_complement(term: Term, event: Term) -> bool:
    written = term.args[0] if term.op == "choice" else term
    is_marked = written.op in ("complement", "prime") and written.args[0] == event
    return is_marked or written.name == f"bar({event.name})"


def _holds_chances(entries: Sequence[Entry], around: str) -> bool:
    """It is no table of counts, of a function's values, or of conditional probabilities."""
    numbers = [exact_value(entry.chance) for entry in entries]
    proper = sum(1 for number in numbers if number is not None and 0 < number < 1)
    if not proper or 2 * sum(1 for number in numbers if number and number > 1) >= len(numbers):
        return False
    for side in (0, 1):
        totals: defaultdict[Term, Fraction] = defaultdict(Fraction)
        for entry, number in zip(entries, numbers, strict=True):
            totals[entry.values[side]] += number or 0
        if set(totals.values()) == {1}:
            return False
    label = entries[0].heading.term
    in_capitals = label is not None and is_capital(label.args[0] if label.op == "rel" else label)
    is_plain = sum(totals.values()) == 1 or not has_cue("conditional-table", around)
    return has_cue("joint", around) or (in_capitals and is_plain)


def _margins(grid: Sequence[Line], height: int, width: int) -> Iterator[Margin]:
    lines = [(row, width) for row in grid[:height]]
    lines += [(column, height) for column in list(zip(*grid, strict=True))[:width]]
    for line, length in lines:
        if len(line) > length and (total := line[length].value) is not None:
            yield Margin(line[length], total, tuple(c.value for c in line[:length] if c.value))
