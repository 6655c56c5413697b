"""What a table of probabilities lists, whichever way it is laid out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ptxcheck.meaning.passage import Cell
from ptxcheck.model.chance import outcome_key
from ptxcheck.model.term import DOTS, Term

Line: TypeAlias = Sequence[Cell]
_GAPS = frozenset(["⋮", "…", "...", "⋯", r"\vdots", r"\ddots"])


class Entry(NamedTuple):
    # One for each variable.
    values: tuple[Term, ...]
    # The cell of the last of those values.
    heading: Cell
    cell: Cell
    chance: Term


@dataclass(frozen=True, slots=True)
class Listing:
    # Variables, or formulas in them such as X^2, or OUTCOME where the table names none.
    subjects: tuple[Term, ...]
    entries: tuple[Entry, ...]
    # No entry is left out, blank or unread.
    is_whole: bool
    # The variable that a heading such as P(x) probably means.
    implied: Term | None = None

    @property
    def repeated(self) -> list[Entry]:
        keys = [tuple(map(outcome_key, entry.values)) for entry in self.entries]
        places = (at for at, key in enumerate(keys) if None not in key and key in keys[:at])
        return [self.entries[at] for at in places]


def is_gap(cell: Cell) -> bool:
    written = cell.statements[0].latex if cell.statements else cell.text
    return written.strip() in _GAPS or cell.term == DOTS
