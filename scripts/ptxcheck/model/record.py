"""A dataclass for values that a run makes by the hundred thousand."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar, cast, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(*, eq: bool = True, slots: bool = True) -> Callable[[type[T]], type[T]]:
    """Only the type checker keeps it frozen, so it is several times quicker to make and to send."""

    def make(kind: type[T]) -> type[T]:
        made: Any = dataclass(eq=eq, unsafe_hash=eq, slots=slots)(kind)
        values = _getter(made)
        made.__reduce__ = lambda self: (made, values(self))
        return cast(type[T], made)

    return make


def values_in(instance: object) -> tuple[Any, ...]:
    """The values of any dataclass, in the order of its fields."""
    kind: type = type(instance)
    return _getter(kind)(instance)


@cache
def _getter(kind: type) -> Callable[[Any], tuple[Any, ...]]:
    names = [each.name for each in fields(kind)]
    if len(names) > 1:
        return attrgetter(*names)
    return lambda value: tuple([getattr(value, name) for name in names])
