"""Reading a table as the distribution of one variable, or the joint distribution of two."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from ptxcheck.meaning.chance.known import sentences_before, text_before, word
from ptxcheck.meaning.names import is_letter, subject_of
from ptxcheck.meaning.passage import Cell, Table
from ptxcheck.model.chance import OUTCOME, is_capital, outcome_key
from ptxcheck.model.term import DOTS, ONE, ZERO, Term, sym
from ptxcheck.model.trees import exact_value, letters
from ptxcheck.prose.cue import MATH, has_cue

Line: TypeAlias = Sequence[Cell]

_GAPS = frozenset(["⋮", "…", "...", "⋯", r"\vdots", r"\ddots"])
# A table under these lists the chances of separate events, or of one event in several settings.
_NO_VALUES = frozenset(map(sym, "ABEntpθμλ"))
# The letters of mass functions and of the cdf.
_RELATIONS = {sym("P"): "=", sym("p"): "=", sym("f"): "=", sym("F"): "≤"}


class Entry(NamedTuple):
    # One for each variable.
    values: tuple[Term, ...]
    # The cell of the last of those values.
    heading: Cell
    cell: Cell
    chance: Term


class Margin(NamedTuple):
    cell: Cell
    total: Term
    of: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Listing:
    # Variables, or formulas in them such as X^2, or OUTCOME where the table names none.
    subjects: tuple[Term, ...]
    entries: tuple[Entry, ...]
    # No entry is left out, blank or unread.
    is_whole: bool
    # How each entry's event relates the variable to its value.
    relation: str = "="
    # The variable that a heading such as P(x) probably means.
    implied: Term | None = None
    margins: tuple[Margin, ...] = ()

    @property
    def repeated(self) -> list[Entry]:
        keys = [tuple(map(outcome_key, entry.values)) for entry in self.entries]
        places = (at for at, key in enumerate(keys) if None not in key and key in keys[:at])
        return [self.entries[at] for at in places]


@lru_cache(maxsize=8)
def listings(table: Table) -> tuple[Listing, ...]:
    if len(table.rows) < 2:
        return ()
    around = " ".join([text_before(table.frame), *(each.text for each in table.title)])
    if joint := _joint(table, around):
        return (joint,)
    by_rows = tuple(_one_way(table.rows, table, around))
    return by_rows or tuple(_one_way(table.columns, table, around))


def is_gap(cell: Cell) -> bool:
    written = cell.statements[0].latex if cell.statements else cell.text
    return written.strip() in _GAPS or cell.term == DOTS


def _is_total(cell: Cell) -> bool:
    return has_cue(
        "total-heading", cell.term.name if cell.term and cell.term.op == "word" else cell.text
    )


def _one_way(lines: Sequence[Line], table: Table, around: str) -> Iterator[Listing]:
    if len(lines) < 2 or len(lines[0]) < 3:
        return
    values, *others = lines
    for line in others:
        found = _heading(line[0], values[0], around) if len(line) == len(values) else None
        if found is None:
            continue
        pairs = [pair for pair in zip(values[1:], line[1:], strict=True) if not _is_total(pair[0])]
        entries = tuple(
            Entry((_value(heading),), heading, cell, cell.value)
            for heading, cell in pairs
            if cell.value is not None and not is_gap(heading) and not is_gap(cell)
        )
        subject, relation = found
        implied = _implied(values[0], table) if subject == OUTCOME else None
        if entries and not any(entry.chance.op == "rel" for entry in entries):
            yield Listing((subject,), entries, len(entries) == len(pairs), relation, implied)


def _value(cell: Cell) -> Term:
    term = cell.term
    if term is not None and term.op == "rel" and term.name == "=":
        return term.args[1]
    return term or word(" ".join([cell.text, *(each.latex for each in cell.statements)]))


def _heading(cell: Cell, beside: Cell, around: str) -> tuple[Term, str] | None:
    """Whose chances a line holds, if it is a line of chances for the values in the first."""
    term, letter = cell.term, beside.term
    if term is None and cell.text.count(MATH) == 1:
        term = cell.statements[0].last
    elif term is not None and term.op == "rel":
        term = next((side for side in term.args if side.op == "prob"), None)
    named = letter if letter is not None and is_capital(letter) else OUTCOME
    if letter in _NO_VALUES and not (term and term.args and term.args[0].op == "rel"):
        return None
    match term:
        case Term("prob", (Term("rel", (subject, value), sign),)) if is_letter(value):
            return (subject, sign) if letter in (value, subject, None) else None
        case Term("prob", (value,)) if value == letter:
            return named, "="
        case Term("call", (function, value)) if value == letter:
            base, *subscripts = function.args if function.op == "index" else (function,)
            if base in _RELATIONS and _may_be_mass(around):
                return (subscripts[0] if subscripts else named), _RELATIONS[base]
        case Term("index", (base, place)) if base == sym("p") and letter and place in letter.args:
            return (named, "=") if _may_be_mass(around) else None
    is_plain = has_cue("chance-heading", term.name if term else cell.text)
    return (
        (named, "=")
        if is_plain
        and has_cue("about-distribution", around)
        and not has_cue("conditional-table", around)
        else None
    )


def _may_be_mass(around: str) -> bool:
    if has_cue("density", around) or has_cue("plain-density", around):
        return False
    is_explicit = has_cue("about-chance", around) or has_cue("has-distribution", around)
    return is_explicit and has_cue("about-distribution", around)


def _implied(heading: Cell, table: Table) -> Term | None:
    sentences = (*table.title, *sentences_before(table.frame)[-1:])
    for phrase in (each for sentence in sentences for each in sentence.cued("distribution-of")):
        if (name := phrase.term("name")) is not None and is_capital(name):
            return name
    letter = heading.term and subject_of(heading.term)
    return (
        sym(letter.name.upper())
        if letter and letter.op == "sym" and letter.name in "xyzw"
        else None
    )


def _joint(table: Table, around: str) -> Listing | None:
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
    return has_cue("joint", around) or (in_capitals and not has_cue("conditional-table", around))


def _margins(grid: Sequence[Line], height: int, width: int) -> Iterator[Margin]:
    lines = [(row, width) for row in grid[:height]]
    lines += [(column, height) for column in list(zip(*grid, strict=True))[:width]]
    for line, length in lines:
        if len(line) > length and (total := line[length].value) is not None:
            yield Margin(line[length], total, tuple(c.value for c in line[:length] if c.value))
