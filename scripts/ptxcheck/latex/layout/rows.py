"""Cuts a display into rows, and each row into the statements that stand side by side in it.

Alignment marks come in pairs: the first of a pair lines up a relation, and the second begins a
new column. But authors also use them to line up terms, so what a cell holds has the last word.
"""

from __future__ import annotations

from dataclasses import dataclass

from ptxcheck.latex.atoms import ENDS_OPERAND, STARTS_OPERAND, Atom, Atoms, at, has, ink, split
from ptxcheck.latex.scanning.environments import is_system

# Atoms of a statement that are searched for its relation, so that a long row stays cheap.
_LOOK_BACK = 50


@dataclass(slots=True)
class Segment:
    """One column's share of one row."""

    column: int
    atoms: list[Atom]
    # How many of the atoms stand before the alignment mark, if there is one.
    aligned_at: int | None = None
    # Its marks line up the terms of one equation, whose relation is in a later column.
    is_spread: bool = False

    @property
    def is_indented(self) -> bool:
        """Whether nothing stands before its alignment mark."""
        return self.aligned_at is not None and not ink(self.atoms[: self.aligned_at])


# A row's segments, or the wall or intertext that comes between two rows.
Row = list[Segment] | Atom


def unfold(atoms: Atoms) -> list[Atom]:
    """Put the rows of each environment that holds statements in the environment's place."""
    if not has(atoms, "grid"):
        return list(atoms)
    unfolded: list[Atom] = []
    # Two stacks of expressions, with a relation between them, are a sum set out in columns.
    stacks = [
        atom for atom in atoms if atom.is_a("grid", "aligned") and not has(atom.args[0], "rel")
    ]
    for index, atom in enumerate(atoms):
        if atom.kind != "grid" or not is_system(atom) or (len(stacks) > 1 and atom in stacks):
            unfolded.append(atom)
            continue
        content = unfold(atom.args[0])
        if atom.text == "array" or (atom.text == "cases" and _is_array(content)):
            content = _paired_cells(content)
        if atom.text == "cases":
            content = _rows_apart(content)
        before = at(ink(unfolded[-3:])[-1:], 0)
        carried_on = atom.text == "aligned" and (before.kind in ("rel", "op") or _opens(content))
        unfolded += [] if carried_on else [Atom("wall", "", atom.start, atom.start)]
        unfolded += content
        if at(atoms, index + 1).kind not in ("rel", "op", "punct", "newline"):
            unfolded.append(Atom("wall", "", atom.end, atom.end))
    return unfolded


def _opens(content: Atoms) -> bool:
    return at(ink(content), 0).kind == "rel"


def _rows_apart(content: Atoms) -> list[Atom]:
    """A brace gathers alternatives or the equations of a system, and these are no steps."""
    first, *rows = split(content, "newline")
    breaks = (atom for atom in content if atom.kind == "newline")
    apart = list(first)
    for newline, row in zip(breaks, rows, strict=True):
        has_left_side = has(row, "rel") and not _opens(row)
        goes_on = not _opens(first) and at(row, 0).kind == "tab" and not has_left_side
        apart += [newline, *([] if goes_on else [newline._replace(kind="wall")]), *row]
    return apart


def _is_array(content: Atoms) -> bool:
    return any(atom.kind == "tab" and atom.text != "1" for atom in content)


def _paired_cells(content: Atoms) -> list[Atom]:
    """Drop an array's tabs inside statements, and make the others begin columns."""
    paired: list[Atom] = []
    statement: list[Atom] = []
    # A value stands alone in one of the row's later cells, so the row is one of a table.
    is_tabular = False
    for index, atom in enumerate(content):
        if atom.kind != "tab":
            paired.append(atom)
            is_tabular = is_tabular and atom.kind != "newline"
            statement = [] if atom.kind == "newline" else [*statement[-_LOOK_BACK:], *ink([atom])]
            continue
        following = at(content, index + 1)
        if not statement or statement[-1].kind in ("rel", "op") or following.kind == "tab":
            continue
        complete = has(statement, "rel")
        after_empty = at(content, index - 1).kind == "tab"
        joined = following.kind in ("rel", "op") and not (complete and after_empty)
        if is_tabular:
            paired.append(atom._replace(kind="wall"))
            statement = []
        elif not joined or (complete and following.text == "-" and _relates(content, index)):
            paired.append(atom._replace(text=str(2 * (int(atom.text) + (not after_empty)))))
            is_tabular = atom.text != "1" and not complete and not has(statement, "text")
            statement = []
    return paired


def _relates(content: Atoms, start: int) -> bool:
    return has(split(content[start:], "newline")[0], "rel")


def rows_of(atoms: Atoms) -> list[Row]:
    rows: list[Row] = []
    columns: set[int] = set()
    cells: dict[int, list[Atom]] = {0: []}
    cell = cells[0]
    for atom in [*atoms, Atom("newline", "", 0, 0)]:
        if atom.kind == "tab":
            cell = cells.setdefault(max(int(atom.text), *cells), [])
        elif atom.kind in ("newline", "wall", "intertext"):
            if segments := _segments(cells, columns):
                rows.append(segments)
                columns.update(each.column for each in segments if not _is_only_words(each))
            if atom.kind != "newline":
                rows.append(atom)
            cells = {0: []}
            cell = cells[0]
        else:
            cell.append(atom)
    lines = [row for row in rows if isinstance(row, list)]
    if all(len(line) == 1 and has(line[0].atoms, "rel") for line in lines):
        # In a system of equations, a row that lacks the first unknown begins further along.
        for line in lines:
            line[0].column = 0
    return rows


def _is_only_words(segment: Segment) -> bool:
    return all(atom.kind == "text" for atom in ink(segment.atoms))


def _segments(cells: dict[int, list[Atom]], columns: set[int]) -> list[Segment]:
    """`columns` are those in which earlier rows have begun something."""
    segments: list[Segment] = []
    for column in sorted({index // 2 for index in cells}):
        left, right = cells.get(2 * column, []), cells.get(2 * column + 1)
        segment = Segment(column, left + (right or []), None if right is None else len(left))
        if not ink(segment.atoms):
            continue
        later = [atom for index in cells if index >= 2 * column for atom in cells[index]]
        if segments and _carries_on(segments[-1], segment, later, columns):
            segments[-1].is_spread |= not has(segments[-1].atoms, "rel") and has(later, "rel")
            segments[-1].atoms += segment.atoms
        else:
            segments.append(segment)
    return segments


def _carries_on(previous: Segment, segment: Segment, later: Atoms, columns: set[int]) -> bool:
    """Whether a cell in a new column only lines up more of the same statement."""
    before, shown = ink(previous.atoms), ink(segment.atoms)
    last, first = before[-1], shown[0]
    if last.kind == "op":
        return True
    if last.kind == "rel":
        runs_on = segment.aligned_at is None and not has(shown[:-1], "rel")
        return (runs_on or not has(shown, "rel")) and first.kind != "text"
    if last.kind not in ENDS_OPERAND or last.kind == "text":
        return False
    if not has(before, "rel"):
        lined_up = first.kind == "op" or (previous.is_spread and first.kind != "text")
        return first.kind == "rel" or (lined_up and has(later, "rel"))
    if first.kind == "rel":
        return columns <= {previous.column} and (before[0].kind != "rel" or bool(columns))
    if has(shown, "text") or segment.column in columns:
        return False
    if first.kind == "op":
        return first.text == "+" or (first.text == "-" and not has(shown, "rel"))
    is_factor = first.kind == "group" and has(first.args[0], "op") and last.kind == "group"
    return is_factor and not has(shown, "rel") and not has(first.args[0], "rel")


def relates_at_mark(segment: Segment) -> bool:
    """Whether a relation stands beside the alignment mark."""
    if segment.aligned_at is None:
        return False
    return "rel" in (at(segment.atoms, segment.aligned_at + step).kind for step in (-1, 0))


def meets_without_sign(segment: Segment) -> bool:
    """Whether two operands meet at the alignment mark, with nothing between them."""
    if not segment.aligned_at or segment.is_spread:
        return False
    left, right = ink(segment.atoms[: segment.aligned_at]), ink(segment.atoms[segment.aligned_at :])
    if not left or not right or "text" in (left[-1].kind, right[0].kind):
        return False
    return left[-1].kind in ENDS_OPERAND and right[0].kind in STARTS_OPERAND
