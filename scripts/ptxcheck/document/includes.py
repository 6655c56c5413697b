"""Following `<xi:include>`, within the boundary and the limits."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

from ptxcheck.document.boundary import Boundary, real_path
from ptxcheck.document.budget import Budget
from ptxcheck.document.files import decode_text, is_file, read_bytes
from ptxcheck.document.markup import (
    INCLUDE,
    XINCLUDE_NAMESPACE,
    Child,
    Element,
    parse_text,
    pieces_of,
)
from ptxcheck.document.parts import Visit
from ptxcheck.document.pointers import Tree
from ptxcheck.model import limits

_FALLBACK = XINCLUDE_NAMESPACE + "fallback"

# A scheme has two letters or more, which tells it from a Windows drive.
_REMOTE = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]+:|//|\\\\")
_FILE_URL = re.compile(r"^file:(?://(?:localhost)?)?(?:/(?=[a-zA-Z]:)|(?=/))")


class Includes:
    """The includes of one document."""

    def __init__(self, root: Path, boundary: Boundary) -> None:
        self.boundary = boundary
        self.visits: list[Visit] = []
        # Each file that is being read, with the pointer into it.
        self._open: list[tuple[Path, str | None]] = [(root, None)]
        # A bank of figures is pointed into many times. With each tree, the files that it took.
        self._trees: dict[Path, tuple[Tree, list[Visit]]] = {}
        self._bytes = self._depth = 0
        self.budget = Budget()

    @contextmanager
    def entered(self, include: Element) -> Iterator[Element]:
        """An element whose children take the include's place."""
        target, pointer = target_of(include, self.boundary), include.attributes.get("xpointer")
        visit, data = _visit(str(_asked_for(include)), target)
        self._charge(include, visit)
        if data is None:
            yield _fallback(include)
        elif include.attributes.get("parse") == "text":
            text = decode_text(data, target, include.attributes.get("encoding"))
            self.budget.spend_on(text, str(target))
            yield _as_text(text, target)
        elif (target, pointer) in self._open:
            circle = [file for file, _ in self._open[self._open.index((target, pointer)) :]]
            names = " → ".join(file.name for file in (*circle, target))
            raise include.error(f"circular include: {names}")
        else:
            self._open.append((target, pointer))
            if pointer is None:
                yield self._parse(data, target)
            else:
                yield include.around([*self._tree_for(include, data, target).pointed_at(include)])
            self._open.pop()

    @contextmanager
    def inside(self, element: Element) -> Iterator[None]:
        """Counts the depth of elements through includes."""
        self._depth += 1
        if self._depth > limits.NESTING + limits.INCLUDE_DEPTH:
            raise element.error(f"elements are nested deeper than the limit of {limits.NESTING}")
        yield
        self._depth -= 1

    def tree_of(self, file: Path) -> Tree:
        """A file that is no part of the document, with its includes in place."""
        self.visits.append(_visit(str(file), file)[0])
        return Tree(self._parse(read_bytes(file), file), self._expanded)

    def revisit(self, include: Element, visits: tuple[Visit, ...]) -> bool:
        """Whether the files are all still admitted and unchanged. If so, they count as included."""
        if not all(map(self._is_unchanged, visits)):
            return False
        for visit in visits:
            self._charge(include, visit)
        return True

    def _parse(self, data: bytes, file: Path) -> Element:
        return parse_text(decode_text(data, file), file, self.budget)

    def _tree_for(self, include: Element, data: bytes, file: Path) -> Tree:
        """A pointer sees what a file includes, unless it points into a file that it stands in."""
        if any(file == outer for outer, _ in self._open[:-1]):
            return Tree(self._parse(data, file), self._as_written)
        if file in self._trees:
            tree, visits = self._trees[file]
            for visit in visits:
                self._charge(include, visit)
            return tree
        before = len(self.visits)
        tree = Tree(self._parse(data, file), self._expanded)
        self._trees[file] = tree, self.visits[before:]
        return tree

    def _as_written(self, parent: Element) -> Iterator[tuple[Child, Element]]:
        return ((child, parent) for child in parent.children)

    def _expanded(self, parent: Element) -> Iterator[tuple[Child, Element]]:
        with self.inside(parent):
            for child in parent.children:
                if not isinstance(child, Element) or child.tag not in ("", INCLUDE):
                    yield child, parent
                elif not child.tag:
                    yield from self._expanded(child)
                # Included text is mostly a program or a picture, which need not be there.
                elif child.attributes.get("parse") != "text":
                    with self.entered(child) as content:
                        yield from self._expanded(content)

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


def target_of(include: Element, boundary: Boundary) -> Path:
    return boundary.admit(_asked_for(include), include.file, include.line)


def takes_whole_file(include: Element) -> bool:
    return include.attributes.get("parse") != "text" and "xpointer" not in include.attributes


def _href(include: Element) -> str:
    return include.attributes.get("href", "")


def _asked_for(include: Element) -> Path:
    name = _FILE_URL.sub("", unquote(_href(include)))
    if not name and "xpointer" in include.attributes:
        return Path(include.file)
    if not name or "\0" in name:
        raise include.error("the include names no file in its href")
    if _REMOTE.match(name):
        cause = f"the include of {_href(include)} is refused: only local paths are read"
        raise include.error(cause)
    return Path(include.file).parent / name


def _visit(asked: str, real: Path) -> tuple[Visit, bytes | None]:
    if not is_file(real):
        return Visit(asked, str(real), "", 0), None
    data = read_bytes(real)
    return Visit(asked, str(real), hashlib.sha256(data).hexdigest(), len(data)), data


def _fallback(include: Element) -> Element:
    for child in include.elements():
        if child.tag == _FALLBACK:
            return child
    raise include.error(f"the included file {_href(include)} does not exist")


def _as_text(text: str, file: Path) -> Element:
    end_line, end = text.count("\n") + 1, len(text) - text.rfind("\n")
    return Element("", {}, [*pieces_of(text, 1, 1)], str(file), 1, 1, end_line, end, end)
