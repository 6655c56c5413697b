"""From XML elements to the tree of blocks, words and mathematics."""

from __future__ import annotations

from ptxcheck.document import vocabulary
from ptxcheck.document.hints import hint_in
from ptxcheck.document.includes import INCLUDE, Includes, takes_whole_file
from ptxcheck.document.markup import XML_NAMESPACE, Comment, Element, Piece
from ptxcheck.document.parts import Part, Recall
from ptxcheck.document.text import join_pieces, pinned
from ptxcheck.model import limits
from ptxcheck.model.document import BLANK, Block, Hint, Intertext, Math, Node, Words
from ptxcheck.model.source import SourceText


class _Flow:
    """The children of one block, as they are gathered."""

    def __init__(self, file: str) -> None:
        self.nodes: list[Node] = []
        # Text that has not yet become `Words`, all of it from `file`.
        self.pieces: list[Piece] = []
        self.file = file

    def add(self, node: Block | Math | Hint) -> None:
        self.end_words((node.span.line, node.span.column), node)
        self.nodes.append(node)

    def end_words(self, end: tuple[int, int] | None = None, following: Node | None = None) -> None:
        if not self.pieces:
            return
        spaces_count = _in_sentence(following) and self.nodes and _in_sentence(self.nodes[-1])
        if spaces_count or "".join([piece[0] for piece in self.pieces]).strip():
            text, line, column = self.pieces[-1]
            end = end or (line, column + len(text))
            self.nodes.append(Words(join_pieces(self.pieces, self.file, end)))
        self.pieces.clear()


def _in_sentence(node: Node | None) -> bool:
    if isinstance(node, Block):
        return node.tag in vocabulary.WITHIN_SENTENCE
    return isinstance(node, Math)


class BlockBuilder:
    """Builds one document, and gathers the macros of any docinfo that it meets."""

    def __init__(self, includes: Includes, recall: Recall | None = None) -> None:
        self.macros: list[SourceText] = []
        # The included files that were parsed, as against recalled.
        self.parsed: list[Part] = []
        self._includes = includes
        self._recall = recall
        self._depth = 0

    def root(self, content: Element) -> Block:
        """The block of a file's root element, or a block around it and the hints beside it."""
        nodes = self._children(content)
        if len(nodes) == 1 and isinstance(nodes[0], Block):
            return nodes[0]
        return Block("pretext", (), nodes, next(content.elements()).span)

    def _gather(self, parent: Element, flow: _Flow) -> None:
        self._depth += 1
        if self._depth > limits.NESTING + limits.INCLUDE_DEPTH:
            raise parent.error(f"elements are nested deeper than the limit of {limits.NESTING}")
        for child in parent.children:
            if isinstance(child, tuple):
                flow.pieces.append(child)
            elif isinstance(child, Element):
                self._add(child, flow)
            elif hint := hint_in(child, parent.file):
                flow.add(hint)
        self._depth -= 1

    def _add(self, element: Element, flow: _Flow) -> None:
        tag = element.tag
        if tag in vocabulary.MATH:
            flow.add(self._math(element))
        elif tag in vocabulary.INLINE:
            before, after = vocabulary.INLINE[tag]
            flow.pieces += pinned(before, element.line, element.column)
            self._gather(element, flow)
            flow.pieces += pinned(after, element.end_line, element.content_end)
        elif (text := _text_for(element)) is not None:
            flow.pieces += pinned(text, element.line, element.column)
        elif tag == INCLUDE:
            flow.end_words((element.line, element.column))
            flow.nodes += self._included(element)
        elif tag == "macros":
            nodes = self._children(element)
            self.macros += [node.source for node in nodes if isinstance(node, Words)]
        elif tag == "docinfo":
            for child in element.elements():
                if child.tag in ("macros", INCLUDE):
                    self._add(child, _Flow(element.file))
        elif tag not in vocabulary.DROPPED:
            children = () if tag in vocabulary.OPAQUE else self._children(element)
            flow.add(Block(tag, _attributes(element), children, element.span))

    def _included(self, include: Element) -> tuple[Node, ...]:
        file = str(self._includes.boundary.target_of(include))
        is_whole = takes_whole_file(include)
        part = self._recall(file) if self._recall and is_whole else None
        if part and self._includes.revisit(include, part.visits):
            self.macros += part.macros
            return part.nodes
        macros_before, visits_before = len(self.macros), len(self._includes.visits)
        with self._includes.entered(include) as content:
            nodes = self._children(content)
        # A fallback is written in the including file, so it is no part of the file asked for.
        if is_whole and content.file == file:
            macros, visits = self.macros[macros_before:], self._includes.visits[visits_before:]
            self.parsed.append(Part(file, nodes, tuple(macros), tuple(visits)))
        return nodes

    def _children(self, element: Element) -> tuple[Node, ...]:
        flow = _Flow(element.file)
        self._gather(element, flow)
        flow.end_words((element.end_line, element.content_end))
        return tuple(flow.nodes)

    def _math(self, element: Element) -> Math:
        hints: list[Hint] = []
        rows: list[SourceText | Intertext] = []
        display = element.tag in vocabulary.DISPLAY_MATH
        if display and any(child.tag == "mrow" for child in element.elements()):
            for child in element.children:
                if isinstance(child, Comment):
                    hints += filter(None, [hint_in(child, element.file)])
                elif isinstance(child, Element) and child.tag == "mrow":
                    rows.append(_latex(child, hints))
                elif isinstance(child, Element) and child.tag == "intertext":
                    rows.append(self._intertext(child, hints))
        else:
            rows.append(_latex(element, hints))
        return Math(tuple(rows), display, element.span, tuple(hints))

    def _intertext(self, element: Element, hints: list[Hint]) -> Intertext:
        nodes = self._children(element)
        hints += [node for node in nodes if isinstance(node, Hint)]
        return Intertext(tuple(node for node in nodes if isinstance(node, Words | Math)))


def _latex(element: Element, hints: list[Hint]) -> SourceText:
    """The LaTeX in an element. Hints among it are added to `hints`."""
    pieces: list[Piece] = []
    for child in element.children:
        if isinstance(child, tuple):
            pieces.append(child)
        elif isinstance(child, Element):
            pieces.append((BLANK, child.line, child.column))
        elif hint := hint_in(child, element.file):
            hints.append(hint)
    return join_pieces(pieces, element.file, (element.end_line, element.content_end))


def _attributes(element: Element) -> tuple[tuple[str, str], ...]:
    pairs = element.attributes.items()
    return tuple([(name.replace(XML_NAMESPACE, "xml:"), value) for name, value in pairs])


def _text_for(element: Element) -> str | None:
    """The text that an element is printed as, if it is that kind of element."""
    if element.tag == "quantity":
        return " ".join(filter(None, map(_quantity_part, element.elements())))
    if element.tag in vocabulary.NAMES and not element.children and not element.attributes:
        return vocabulary.NAMES[element.tag]
    return vocabulary.CHARACTERS.get(element.tag)


def _quantity_part(part: Element) -> str:
    """A magnitude, or a unit in words: "9.8", "meter", "per second^2"."""
    if part.tag == "mag":
        return _latex(part, []).text.strip()
    unit = part.attributes.get("prefix", "") + part.attributes.get("base", "")
    if exponent := part.attributes.get("exp"):
        unit += f"^{exponent}"
    return f"per {unit}" if part.tag == "per" else unit
