"""From XML elements to the tree of blocks, words and mathematics."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.document import vocabulary
from ptxcheck.document.assembly import Assembly
from ptxcheck.document.hints import hint_in
from ptxcheck.document.includes import Includes, takes_whole_file, target_of
from ptxcheck.document.interactive import key_of, prose_in
from ptxcheck.document.markup import ID, INCLUDE, XML_NAMESPACE, Child, Comment, Element, Piece
from ptxcheck.document.parts import Part, Recall, Variant
from ptxcheck.document.publication import Version
from ptxcheck.document.text import join_pieces, pinned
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
        self.end_words(node.span.start if node.span.file == self.file else None, _in_sentence(node))
        self.nodes.append(node)

    def write(self, pieces: list[Piece], file: str) -> None:
        if file != self.file:
            self.end_words(in_sentence=True)
            self.file = file
        self.pieces += pieces

    def end_words(self, end: tuple[int, int] | None = None, in_sentence: bool = False) -> None:
        if not self.pieces:
            return
        spaces_count = in_sentence and self.nodes and _in_sentence(self.nodes[-1])
        if spaces_count or "".join([piece[0] for piece in self.pieces]).strip():
            text, line, column = self.pieces[-1]
            end = end or (line, column + len(text))
            self.nodes.append(Words(join_pieces(self.pieces, self.file, end)))
        self.pieces.clear()


def _in_sentence(node: Node) -> bool:
    if isinstance(node, Block):
        return node.tag in vocabulary.WITHIN_SENTENCE
    return isinstance(node, Math | Words)


class BlockBuilder:
    """Builds one document, and gathers the macros of any docinfo that it meets."""

    def __init__(self, includes: Includes, version: Version, recall: Recall | None = None) -> None:
        self.assembly = Assembly(version, includes)
        self._macros: list[tuple[SourceText, ...]] = []
        # The included files that the cache does not have in this version.
        self.parsed: list[Part] = []
        self._includes = includes
        self._recall = recall or Recall()

    @property
    def macros(self) -> list[SourceText]:
        """PreTeXt reads only the first `macros` element."""
        return list(next(filter(None, self._macros), ()))

    def root(self, content: Element) -> Block:
        """The block of a file's root element, or a block around it and the hints beside it."""
        nodes = self._children(content)
        if len(nodes) == 1 and isinstance(nodes[0], Block):
            return nodes[0]
        return Block("pretext", (), nodes, next(content.elements()).span)

    def _gather(self, parent: Element, flow: _Flow) -> None:
        for child in self.assembly.children(parent):
            if isinstance(child, tuple):
                flow.write([child], parent.file)
            elif isinstance(child, Element):
                self._add(child, flow)
            elif hint := hint_in(child, parent.file):
                flow.add(hint)

    def _add(self, element: Element, flow: _Flow) -> None:
        tag = element.tag
        if tag in vocabulary.MATH:
            flow.add(self._math(element))
        elif tag in vocabulary.INLINE:
            before, after = vocabulary.INLINE[tag]
            flow.write(pinned(before, element.line, element.column), element.file)
            self._gather(element, flow)
            flow.write(pinned(after, *element.inner_end), element.file)
        elif (text := _text_for(element)) is not None:
            flow.write(pinned(text, element.line, element.column), element.file)
        elif not tag:
            self._gather(element, flow)
        elif tag == INCLUDE:
            flow.end_words(element.span.start if element.file == flow.file else None)
            flow.nodes += self._included(element)
        elif tag == "macros":
            nodes = self._children(element)
            self._macros.append(tuple(node.source for node in nodes if isinstance(node, Words)))
        elif tag == "docinfo":
            for child in self.assembly.children(element):
                if isinstance(child, Element) and child.tag in ("macros", "", INCLUDE):
                    self._add(child, _Flow(element.file))
        elif tag not in vocabulary.DROPPED:
            self._add_block(element, flow)

    def _add_block(self, element: Element, flow: _Flow) -> None:
        tag = element.tag
        if tag in vocabulary.OPAQUE or tag in vocabulary.GRADING:
            children = self._children(element.around([*prose_in(element, self.assembly)]))
        else:
            children = self._children(element)
        if children or tag not in vocabulary.GRADING:
            flow.add(Block(tag, _attributes(element), children, element.span))
        if tag == "statement" and (key := key_of(element, self.assembly)):
            self._add_block(key, flow)

    def _included(self, include: Element) -> tuple[Node, ...]:
        file = str(target_of(include, self._includes.boundary))
        is_whole, key = takes_whole_file(include), self.assembly.key_for(file)
        macros, visits, variants = self._macros, self._includes.visits, self.assembly.variants
        recent = self._recall.recent.setdefault(self.assembly.place_of(file), [])
        for part in self._recalled(key, recent) if is_whole else ():
            if not self._includes.revisit(include, part.visits):
                continue
            if part.key != key:
                self.parsed.append(replace(part, key=key))
            macros += part.macros
            variants += part.variants
            return part.nodes
        before = len(macros), len(visits), len(variants)
        with self._includes.entered(include) as content:
            nodes = self._children(content)
        if not is_whole:
            variants += [Variant(picked.span, True) for picked in content.elements()]
        # A fallback is written in the including file, so it is no part of the file asked for.
        elif content.file == file:
            gained = tuple(macros[before[0] :]), tuple(visits[before[1] :])
            recent.append(Part(key, nodes, *gained, tuple(variants[before[2] :])))
            self.parsed.append(recent[-1])
        return nodes

    def _recalled(self, key: str, recent: list[Part]) -> Iterator[Part]:
        yield from filter(None, [self._recall.stored(key)])
        yield from (p for p in recent if p.key != key and self.assembly.agrees_with(p))

    def _children(self, element: Element) -> tuple[Node, ...]:
        flow = _Flow(element.file)
        self._gather(element, flow)
        flow.end_words(element.inner_end if element.file == flow.file else None)
        return tuple(flow.nodes)

    def _math(self, element: Element) -> Math:
        hints: list[Hint] = []
        rows: list[SourceText | Intertext] = []
        loose: list[tuple[Child, Element]] = []
        labelled: list[tuple[Element, int]] = []
        display = element.tag in vocabulary.DISPLAY_MATH
        for child, holder in self.assembly.contents(element):
            if isinstance(child, Comment):
                hints += filter(None, [hint_in(child, holder.file)])
            elif display and isinstance(child, Element) and child.tag == "mrow":
                rows.append(_latex(child, list(self.assembly.contents(child)), hints))
                labelled.append((child, len(rows)))
            elif display and isinstance(child, Element) and child.tag == "intertext":
                rows.append(self._intertext(child, hints))
            else:
                loose.append((child, holder))
        rows = rows or [_latex(element, loose, hints)]
        alignment = element.attributes.get("alignment", "")
        labelled.append((element, len(rows)))
        labels = tuple(
            (each.attributes[ID], end) for each, end in labelled if ID in each.attributes
        )
        return Math(tuple(rows), display, element.span, tuple(hints), alignment, labels)

    def _intertext(self, element: Element, hints: list[Hint]) -> Intertext:
        nodes = self._children(element)
        hints += [node for node in nodes if isinstance(node, Hint)]
        return Intertext(tuple(node for node in nodes if isinstance(node, Words | Math)))


def _latex(
    element: Element, contents: list[tuple[Child, Element]], hints: list[Hint]
) -> SourceText:
    """The LaTeX in an element. Hints among it are added to `hints`."""
    pieces: list[tuple[Piece, Element]] = []
    for child, holder in contents:
        if isinstance(child, tuple):
            pieces.append((child, holder))
        elif isinstance(child, Element):
            pieces.append(((_blank(child), child.line, child.column), holder))
        elif hint := hint_in(child, holder.file):
            hints.append(hint)
    if any(holder is not element for _, holder in pieces):
        return _spliced(element, pieces)
    return join_pieces((piece for piece, _ in pieces), element.file, element.inner_end)


def _blank(element: Element) -> str:
    """A generated value has its name as a subscript, so that it is known when it comes again."""
    name = element.attributes.get({"var": "name", "eval": "obj"}.get(element.tag, ""), "")
    is_value = name.removeprefix("$").isalnum() and "width" not in element.attributes
    return f"{{{BLANK}_\\text{{{name.removeprefix('$')}}}}}" if is_value else BLANK


def _spliced(element: Element, pieces: list[tuple[Piece, Element]]) -> SourceText:
    """A text has one file. In one from several places, an insertion stands where it is made."""
    holders = {id(holder): holder for piece, holder in pieces if piece[0].strip()}
    if len(holders) == 1:
        (only,) = holders.values()
        return join_pieces((p for p, holder in pieces if holder is only), only.file, only.inner_end)
    placed: list[Piece] = []
    at = element.span.start
    for (text, line, column), holder in pieces:
        if holder is element:
            placed.append((text, line, column))
            at = (line + 1, 1) if text.endswith("\n") else (line, column + len(text))
        else:
            placed += pinned(text, *at)
    return join_pieces(placed, element.file, element.inner_end)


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
        return _latex(part, [(child, part) for child in part.children], []).text.strip()
    unit = part.attributes.get("prefix", "") + part.attributes.get("base", "")
    if exponent := part.attributes.get("exp"):
        unit += f"^{exponent}"
    return f"per {unit}" if part.tag == "per" else unit
