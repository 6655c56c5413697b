"""What a term can evaluate to: a number, a truth value, or one of the collections here."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, TypeAlias

from ptxcheck.decide.numeric.numbers import Number
from ptxcheck.model.record import record

# A Number, a bool, a Vector, a Matrix or a Set.
Value: TypeAlias = Any


@record()
class Vector:
    """A vector or a tuple. A pair in round or square brackets may also be taken as an interval."""

    entries: tuple[Value, ...]
    brackets: str = "⟨⟩"


@dataclass(frozen=True, slots=True)
class Matrix:
    rows: tuple[tuple[Number, ...], ...]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])


@dataclass(frozen=True, slots=True)
class Interval:
    low: Number
    high: Number
    has_low: bool
    has_high: bool


@dataclass(frozen=True, slots=True)
class Set:
    """Distinct members, and disjoint intervals in increasing order that hold none of them."""

    members: tuple[Value, ...] = ()
    intervals: tuple[Interval, ...] = ()
