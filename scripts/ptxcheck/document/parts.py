"""What an included file came to, with all that is needed to tell whether that still holds."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from ptxcheck.model.document import Node
from ptxcheck.model.source import SourceText, Span


class Visit(NamedTuple):
    """A file that an include asked for. If it was not there, the digest is empty."""

    asked: str
    real: str
    digest: str
    size: int


class Variant(NamedTuple):
    """Text that only some versions have, and whether this one does. Line 0 is a whole file."""

    span: Span
    kept: bool
    # The components of the elements around it, and last its own.
    needs: tuple[str, ...] = ()
    # The components of it and its siblings.
    beside: tuple[str, ...] = ()
    # It has no formula and no digit, and so no claim.
    is_plain: bool = False


@dataclass(frozen=True, slots=True)
class Part:
    # Stands for the file and the version.
    key: str
    nodes: tuple[Node, ...]
    # The text of each `macros` element.
    macros: tuple[tuple[SourceText, ...], ...]
    # The file itself, and then every file that it leads to.
    visits: tuple[Visit, ...]
    variants: tuple[Variant, ...]


@dataclass(frozen=True, slots=True)
class Recall:
    """What files came to when they were read before."""

    # In an earlier run, by a part's key.
    stored: Callable[[str], Part | None] = lambda _: None
    # In the other versions of this run, by the place of the include.
    recent: dict[str, list[Part]] = field(default_factory=dict)
