"""Reading a table as the joint distribution of two variables."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from ptxcheck.meaning.chance.listing import Entry, Listing, is_gap
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Cell, Table
from ptxcheck.meaning.statistics.series import heading_of
from ptxcheck.model.chance import is_capital
from ptxcheck.model.term import Term, sym
from ptxcheck.model.trees import exact_value, letters
from ptxcheck.prose.cue import has_cue


def joint_listing(table: Table, around: str) -> Listing | None:
    rows = table.rows
    if len(rows) < 3 or len({len(row) for row in rows}) > 1 or len(rows[0]) < 3:
        return None
    # The corner may name the variables, as `x \\ y` does.
    corner = re.findall(r"(?<![\\\w])[A-Za-z]\b", heading_of(rows[0][0]))
    names = [sym(each) for each in corner] if len(corner) == 2 else [None, None]
    across, columns = _axis(rows[0][1:], names[1])
    down, lines = _axis([row[0] for row in rows[1:]], names[0])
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
    return Listing((down, across), entries, is_whole)


def _axis(cells: Sequence[Cell], name: Term | None) -> tuple[Term | None, list[Term]]:
    """The variable of headings such as `X = 0`, and its values up to any margin."""
    values = []
    for cell in cells:
        match cell.term:
            case Term("rel", (letter, value), "=") if is_letter(letter) and not letters(value):
                name = letter
                values.append(value)
            case Term("num" | "neg") as value if name:
                values.append(value)
            case _:
                break
    if name is None or len(cells) - len(values) > 1:
        return None, []
    return sym(name.name.upper()) if name.op == "sym" else name, values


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
    in_capitals = label is not None and label.op == "rel" and is_capital(label.args[0])
    is_plain = sum(totals.values()) == 1 or not has_cue("conditional-table", around)
    return has_cue("joint", around) or (in_capitals and is_plain)
