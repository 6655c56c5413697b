"""Lists and tables that are typed by hand, given the markup that they stand for."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from string import ascii_lowercase

from ptxcheck.meaning.passage import REPLIES
from ptxcheck.model.document import Block, Math, Node, Words
from ptxcheck.model.source import SourceText, Span

# The attributes of a typed list and its items, whose text runs on as paragraphs do.
TYPED = (("typed", "yes"),)
# A label opens a paragraph, or follows a formula. In "(a), (b)" one reply serves for both.
_LABEL = re.compile(r"[\s.,;]*(?:\(([a-z])\)|([a-z])[.)])(?:\s+|$)(?!,|and \(|\s)")
_ARRAY = re.compile(r"\s*\\begin\{array\}\s*\{([lcr|\s]*)\}(.*)\\end\{array\}[\s.,]*", re.DOTALL)
_NO_TABLE = re.compile(r"\\begin|\\multi|=|\\approx|\\overline\{\s*[)|]|\\cline|\\phantom")
_ROW_END = re.compile(r"\\\\(?:\s*\[[^]]*\])?|\\hline")
_CELL_END = re.compile(r"(?<!\\)&|\\amp\b")


def with_markup(block: Block) -> Block:
    """An array that is a table becomes a `tabular`, and parts "(a) ... (b) ..." become a list."""
    children = tuple(_as_table(node) or node for node in block.children)
    if block.tag in REPLIES or block.tag == "statement":
        children = _with_list(block, children)
    is_same = all(new is old for new, old in zip(children, block.children, strict=False))
    return block if is_same else replace(block, children=children)


def _with_list(block: Block, children: tuple[Node, ...]) -> tuple[Node, ...]:
    # What comes before the first label, and then each item.
    groups: list[list[Node]] = [[]]
    for child in children:
        if not (isinstance(child, Block) and child.tag == "p"):
            groups[-1].append(child)
            continue
        run: list[Node] = []
        for node in child.children:
            source = node.source if isinstance(node, Words) else None
            found = source and _LABEL.match(source.text)
            may_open = not run or (isinstance(run[-1], Math) and len(groups) > 1)
            label = ascii_lowercase[len(groups) - 1 : len(groups)]
            if source and found and may_open and label in found.groups():
                groups[-1] += [replace(child, children=tuple(run))] if run else []
                groups.append([])
                run = [Words(source.part(found.end(), len(source.text)))]
            else:
                run.append(node)
        groups[-1].append(replace(child, children=tuple(run)))
    if len(groups) < 3:
        return children
    items = tuple(Block("li", TYPED, tuple(each), _extent(each)) for each in groups[1:])
    return (*groups[0], Block("ol", TYPED, items, block.span))


def _extent(nodes: Sequence[Node]) -> Span:
    spans = [
        node.source.span(0, len(node.source.text))
        if isinstance(node, Words)
        else _extent(node.children)
        if isinstance(node, Block) and node.tag == "p" and node.children
        else node.span
        for node in (nodes[0], nodes[-1])
    ]
    return spans[0].through(spans[1]) if spans[0].file == spans[1].file else spans[0]


def _as_table(node: Node) -> Block | None:
    """A formula that is all one array, of values and not of equations or of column sums."""
    if not (isinstance(node, Math) and len(node.rows) == 1):
        return None
    source = node.rows[0]
    if not isinstance(source, SourceText) or not (found := _ARRAY.fullmatch(source.text)):
        return None
    if _NO_TABLE.search(found[2]) or ("l" not in found[1] and "c" not in found[1]):
        return None
    lines = (each for each in _split(source.part(*found.span(2)), _ROW_END) if each.text.strip())
    rows = tuple(_row(each) for each in lines)
    is_grid = len(rows) > 1 and len(rows[0].children) > 1
    return Block("tabular", (), rows, node.span) if is_grid else None


def _row(line: SourceText) -> Block:
    cells = []
    for cell in _split(line, _CELL_END):
        span = cell.span(0, len(cell.text))
        cells.append(Block("cell", (), (Math((cell,), False, span),) if cell.text else (), span))
    return Block("row", (), tuple(cells), line.span(0, len(line.text)))


def _split(source: SourceText, separator: re.Pattern[str]) -> Iterator[SourceText]:
    """The pieces between separators, without the space around them."""
    cuts = [(0, 0), *(each.span() for each in separator.finditer(source.text))]
    for (_, start), (end, _) in pairwise([*cuts, (len(source.text), 0)]):
        piece = source.text[start:end]
        start += len(piece) - len(piece.lstrip())
        yield source.part(start, start + len(piece.strip()))
