"""One file's XML as elements, comments and pieces of text that know their line and column.

The parser is expat, since lxml reports no columns and no position at all for text.
"""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias
from xml.parsers import expat

from ptxcheck.document.budget import Budget
from ptxcheck.document.entities import expanded_size
from ptxcheck.document.files import read_text
from ptxcheck.model import limits
from ptxcheck.model.errors import CannotCheck
from ptxcheck.model.source import Span

# Expat writes a qualified name as its namespace, a space and its local name.
XML_NAMESPACE = "http://www.w3.org/XML/1998/namespace "
XINCLUDE_NAMESPACE = "http://www.w3.org/2001/XInclude "
INCLUDE = XINCLUDE_NAMESPACE + "include"
_DRAFT_XINCLUDE_NAMESPACE = "http://www.w3.org/2003/XInclude "
ID = XML_NAMESPACE + "id"
_BASE = XML_NAMESPACE + "base"

# Text within one line, with the line and column where it starts. A book has half a million.
Piece: TypeAlias = tuple[str, int, int]


@dataclass(slots=True)
class Comment:
    text: str
    line: int
    column: int
    # Its line and column are then those of the reference.
    from_entity: bool


@dataclass(slots=True)
class Element:
    tag: str
    attributes: dict[str, str]
    children: list[Child]
    file: str
    line: int
    column: int
    # The line and column at which the end tag starts, and the column after it.
    end_line: int = 0
    content_end: int = 0
    end_column: int = 0

    @property
    def span(self) -> Span:
        return Span(self.file, self.line, self.column, self.end_line, self.end_column)

    @property
    def inner_end(self) -> tuple[int, int]:
        return self.end_line, self.content_end

    def elements(self) -> Iterator[Element]:
        return (child for child in self.children if isinstance(child, Element))

    def walk(self) -> Iterator[Element]:
        yield self
        for child in self.elements():
            yield from child.walk()

    def around(self, children: list[Child]) -> Element:
        """An element with no tag, which stands for these children and says what file has them."""
        return replace(self, tag="", attributes={}, children=children)

    def error(self, cause: str) -> CannotCheck:
        return CannotCheck(cause, self.file, self.line)


Child: TypeAlias = Element | Comment | Piece


def parse_file(file: Path) -> Element:
    return parse_text(read_text(file), file, Budget())


def parse_text(text: str, file: Path, budget: Budget) -> Element:
    """An element with an empty tag, holding the root element and the comments around it."""
    if not text.strip():
        raise CannotCheck("the file is empty", str(file), 1)
    budget.spend_on(text, str(file))
    return _Parser(text, str(file), budget).parse()


def pieces_of(text: str, line: int, column: int) -> Iterator[Piece]:
    """Text that stands in its file just as it is, cut into lines."""
    *whole_lines, rest = text.split("\n")
    for whole_line in whole_lines:
        yield whole_line + "\n", line, column
        line, column = line + 1, 1
    if rest:
        yield rest, line, column


class _Parser:
    def __init__(self, text: str, file: str, budget: Budget) -> None:
        self._budget = budget
        self._text = text
        self._data = text.encode(errors="replace")
        self._file = file
        self._open = [Element("", {}, [], file, 1, 1)]
        self._children = self._open[0].children
        self._entities: dict[str, str] = {}
        self._expat = parser = expat.ParserCreate("utf-8", namespace_separator=" ")
        # A default in the DTD would otherwise be copied to every element.
        parser.specified_attributes = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._characters
        parser.CommentHandler = self._comment
        parser.EntityDeclHandler = self._declare_entity
        parser.SkippedEntityHandler = self._refuse_undeclared_entity
        parser.EndDoctypeDeclHandler = self._admit_entities

    def parse(self) -> Element:
        try:
            self._expat.Parse(self._data, True)
        except expat.ExpatError as error:
            cause = f"malformed XML at column {error.offset + 1}: {self._describe(error)}"
            raise CannotCheck(cause, self._file, error.lineno) from error
        finally:
            # The handlers refer back to this object, and would keep the file's text alive.
            del self._expat
        return self._open[0]

    def _describe(self, error: expat.ExpatError) -> str:
        problem = expat.ErrorString(error.code)
        inner = self._open[-1]
        unclosed = (expat.errors.XML_ERROR_TAG_MISMATCH, expat.errors.XML_ERROR_NO_ELEMENTS)
        if inner.tag and problem in unclosed:
            return f"<{inner.tag.rpartition(' ')[2]}> from line {inner.line} is not closed"
        if problem == expat.errors.XML_ERROR_INVALID_TOKEN:
            return r"unexpected character (in mathematics, write \lt for < and \amp for &)"
        if problem == expat.errors.XML_ERROR_UNBOUND_PREFIX:
            return f'undeclared prefix (xi: needs xmlns:xi="{XINCLUDE_NAMESPACE.strip()}")'
        return problem

    def _error(self, cause: str) -> CannotCheck:
        return CannotCheck(cause, self._file, self._expat.CurrentLineNumber)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) > limits.NESTING:
            raise self._error(f"elements are nested deeper than the limit of {limits.NESTING}")
        line, column = self._expat.CurrentLineNumber, self._expat.CurrentColumnNumber + 1
        element = Element(tag, attributes, [], self._file, line, column)
        self._children.append(element)
        self._open.append(element)
        self._children = element.children
        if " " in tag:
            element.tag = tag.replace(_DRAFT_XINCLUDE_NAMESPACE, XINCLUDE_NAMESPACE)
            if element.tag == INCLUDE and attributes.get("href"):
                attributes["href"] = self._from_file(attributes["href"])

    def _from_file(self, href: str) -> str:
        """The reference as seen from the file, with each `xml:base` around it applied."""
        for element in reversed(self._open):
            if ":" not in href:
                href = posixpath.join(posixpath.dirname(element.attributes.get(_BASE, "")), href)
        return href

    def _end(self, tag: str) -> None:
        element = self._open.pop()
        self._children = self._open[-1].children
        element.end_line = self._expat.CurrentLineNumber
        element.content_end = element.end_column = self._expat.CurrentColumnNumber + 1
        # Expat stands before an end tag, but after an element that closes itself.
        if element.children or not self._data.endswith(b"/>", 0, self._expat.CurrentByteIndex):
            element.end_column += len(tag) + len("</>")

    def _characters(self, text: str) -> None:
        parser = self._expat
        self._children.append((text, parser.CurrentLineNumber, parser.CurrentColumnNumber + 1))

    def _characters_among_entities(self, text: str) -> None:
        """Every character that comes from an entity stands where the reference does."""
        literal = self._data.startswith(text.encode(), self._expat.CurrentByteIndex)
        for part in [text] if literal else text:
            self._characters(part)

    def _comment(self, text: str) -> None:
        line, column = self._expat.CurrentLineNumber, self._expat.CurrentColumnNumber + 1
        from_entity = self._data.startswith(b"&", self._expat.CurrentByteIndex)
        self._children.append(Comment(text, line, column, from_entity))

    def _declare_entity(
        self,
        name: str,
        is_parameter: bool,
        value: str | None,
        _base: str | None,
        system_id: str | None,
        *_: str | None,
    ) -> None:
        if value is None:
            raise self._error(f"the external entity {name!r} ({system_id}) is refused")
        if not is_parameter:
            self._entities.setdefault(name, value)

    def _refuse_undeclared_entity(self, name: str, _is_parameter: bool) -> None:
        raise self._error(f"the entity {name!r} is not declared in this file")

    def _admit_entities(self) -> None:
        size = expanded_size(self._text, self._entities)
        if size is None:
            raise self._error(
                f"entities expand beyond the limit of {limits.ENTITY_CHARACTERS:,} characters"
                f" or {limits.ENTITY_DEPTH} levels"
            )
        self._budget.spend(size, self._file)
        self._expat.CharacterDataHandler = self._characters_among_entities
