"""Following `<xi:include>`, within the project's folders and the limits."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from ptxcheck.document.budget import Budget
from ptxcheck.document.files import decode_text, read_bytes
from ptxcheck.document.markup import (
    XINCLUDE_NAMESPACE,
    XML_NAMESPACE,
    Element,
    parse_text,
    pieces_of,
)
from ptxcheck.document.parts import Visit
from ptxcheck.model import limits
from ptxcheck.model.errors import CannotCheck

INCLUDE = XINCLUDE_NAMESPACE + "include"
_FALLBACK = XINCLUDE_NAMESPACE + "fallback"
SHARED_FOLDERS_VARIABLE = "PTXCHECK_ALLOW_INCLUDE"

# A scheme has two letters or more, which tells it from a Windows drive.
_REMOTE = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+:|//|\\\\")
_POINTER_TO_ID = re.compile(r"[\w.-]+")
_POINTER_TO_CHILDREN = re.compile(r"xpointer\(/(?:\*|[\w-]+)/(?:\*|node\(\))\)")


def real_path(path: Path) -> Path:
    """The absolute path with links followed. Unlike `Path.resolve`, a loop of links is no error."""
    return Path(os.path.realpath(path))


@dataclass(frozen=True, slots=True)
class Boundary:
    """The folders that a document may read from."""

    project: Path
    shared: tuple[Path, ...] = ()

    def contains(self, real: Path) -> bool:
        return any(real.is_relative_to(folder) for folder in (self.project, *self.shared))

    def admit(self, path: Path, file: str, line: int | None) -> Path:
        """The real path, or an error at the place that asked for it."""
        real = real_path(path)
        if not self.contains(real):
            cause = (
                f"{real} is outside the project {self.project} and is refused;"
                f" admit its folder with --allow-include or {SHARED_FOLDERS_VARIABLE}"
            )
            raise CannotCheck(cause, file, line)
        return real

    def target_of(self, include: Element) -> Path:
        return self.admit(_asked_for(include), include.file, include.line)


class Includes:
    """The includes of one document."""

    def __init__(self, root: Path, boundary: Boundary) -> None:
        self.boundary = boundary
        self.visits: list[Visit] = []
        self._open = [root]
        self._bytes = 0
        self._budget = Budget()

    @contextmanager
    def entered(self, include: Element) -> Iterator[Element]:
        """An element whose children take the include's place."""
        target = self.boundary.target_of(include)
        visit, data = _visit(str(_asked_for(include)), target)
        self._charge(include, visit)
        if data is None:
            yield _fallback(include)
        elif include.attributes.get("parse") == "text":
            text = decode_text(data, target, include.attributes.get("encoding"))
            self._budget.spend_on(text, str(target))
            yield _as_text(text, target)
        elif target in self._open:
            circle = [*self._open[self._open.index(target) :], target]
            raise include.error("circular include: " + " → ".join(file.name for file in circle))
        else:
            self._open.append(target)
            content = parse_text(decode_text(data, target), target, self._budget)
            yield _pointed_at(include, content)
            self._open.pop()

    def revisit(self, include: Element, visits: tuple[Visit, ...]) -> bool:
        """Whether the files are all still admitted and unchanged. If so, they count as included."""
        if not all(map(self._is_unchanged, visits)):
            return False
        for visit in visits:
            self._charge(include, visit)
        return True

    def _is_unchanged(self, visit: Visit) -> bool:
        real = real_path(Path(visit.asked))
        return self.boundary.contains(real) and _visit(visit.asked, real)[0] == visit

    def _charge(self, include: Element, visit: Visit) -> None:
        self.visits.append(visit)
        self._bytes += visit.size
        if len(self._open) > limits.INCLUDE_DEPTH:
            raise include.error(f"includes go deeper than the limit of {limits.INCLUDE_DEPTH}")
        if len(self.visits) > limits.INCLUDES:
            raise include.error(f"there are more includes than the limit of {limits.INCLUDES:,}")
        if self._bytes > limits.DOCUMENT_BYTES:
            limit = limits.DOCUMENT_BYTES // limits.MEGABYTE
            raise include.error(f"the included files come to more than the limit of {limit} MB")


def takes_whole_file(include: Element) -> bool:
    return include.attributes.get("parse") != "text" and "xpointer" not in include.attributes


def _asked_for(include: Element) -> Path:
    href = include.attributes.get("href", "")
    name = unquote(href)
    if not name or "\0" in name:
        raise include.error("the include names no file in its href")
    if _REMOTE.match(name):
        raise include.error(f"the include of {href} is refused: only local paths are read")
    return Path(include.file).parent / name


def _visit(asked: str, real: Path) -> tuple[Visit, bytes | None]:
    if not os.path.isfile(real):  # noqa: PTH113 (Path.is_file raises on an overlong name)
        return Visit(asked, str(real), "", 0), None
    data = read_bytes(real)
    return Visit(asked, str(real), hashlib.sha256(data).hexdigest(), len(data)), data


def _fallback(include: Element) -> Element:
    for child in include.elements():
        if child.tag == _FALLBACK:
            return child
    raise include.error(f"the included file {include.attributes['href']} does not exist")


def _as_text(text: str, file: Path) -> Element:
    end_line, end = text.count("\n") + 1, len(text) - text.rfind("\n")
    return Element("", {}, [*pieces_of(text, 1, 1)], str(file), 1, 1, end_line, end, end)


def _pointed_at(include: Element, content: Element) -> Element:
    pointer = include.attributes.get("xpointer")
    if pointer is None:
        return content
    if _POINTER_TO_CHILDREN.fullmatch(pointer):
        return next(content.elements())
    if not _POINTER_TO_ID.fullmatch(pointer):
        raise include.error(f"the xpointer {pointer!r} is neither an xml:id nor xpointer(/*/*)")
    for element in content.walk():
        if element.attributes.get(XML_NAMESPACE + "id") == pointer:
            return Element("", {}, [element], content.file, 1, 1)
    raise include.error(f"{include.attributes['href']} has no element with xml:id {pointer!r}")
