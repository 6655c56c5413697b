"""A dataclass for values that a run makes by the hundred thousand."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(*, eq: bool = True, slots: bool = True) -> Callable[[type[T]], type[T]]:
    """Only the type checker keeps it frozen, so it is several times quicker to make and to send."""
    return dataclass(eq=eq, unsafe_hash=eq, slots=slots)
