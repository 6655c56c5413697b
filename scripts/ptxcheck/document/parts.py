"""What an included file came to, with all that is needed to tell whether that still holds."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ptxcheck.model.document import Node
from ptxcheck.model.source import SourceText


class Visit(NamedTuple):
    """A file that an include asked for. If it was not there, the digest is empty."""

    asked: str
    real: str
    digest: str
    size: int


@dataclass(frozen=True, slots=True)
class Part:
    file: str
    nodes: tuple[Node, ...]
    macros: tuple[SourceText, ...]
    # The file itself, and then every file that it leads to.
    visits: tuple[Visit, ...]


# Gives what the file at a path came to when it was last read, if that is known.
Recall: TypeAlias = Callable[[str], Part | None]
