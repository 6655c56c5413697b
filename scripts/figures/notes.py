"""Formulas, values and tables of the notes, read as the checker reads them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias

import numpy as np
import sympy
from numpy.typing import ArrayLike, NDArray

from ptxcheck.decide.symbolic.convert import Translator
from ptxcheck.document.load import load_documents
from ptxcheck.latex.macros import Macros, macros_from
from ptxcheck.latex.read import read_math, read_term
from ptxcheck.model.document import Block, Math, Node, Words
from ptxcheck.model.errors import CannotCheck
from ptxcheck.model.formula import Chain
from ptxcheck.model.source import SourceText
from ptxcheck.model.term import Term, sym
from ptxcheck.model.trees import exact_value, letters, rewrite, substitute, subterms

Array: TypeAlias = NDArray[np.float64]
Function: TypeAlias = Callable[..., Array]


def load_notes(project: Path) -> Passage:
    document = load_documents(project)[0]
    return Passage(document.root, macros_from(document.macros))


@dataclass(frozen=True)
class Passage:
    """An element of the notes. Formulas are asked for by the LaTeX of their left-hand side."""

    block: Block
    macros: Macros

    def part(self, xml_id: str) -> Passage:
        for node in _descendants(self.block):
            if isinstance(node, Block) and node.attribute("xml:id") == xml_id:
                return replace(self, block=node)
        raise self._lacks(f'element with xml:id="{xml_id}"')

    def function(self, left: str, *variables: str) -> Function:
        """What `left` is said to equal, as a function of arrays."""
        unknowns = {read_term(name): sym(f"x{place}") for place, name in enumerate(variables)}
        body = substitute(rewrite(self._right_of(left), _as_product), unknowns)
        if not letters(body) <= set(unknowns.values()):
            raise self._lacks(f"formula for {left} in only ({', '.join(variables)})")
        translator = Translator()
        arguments = [translator.convert(unknown) for unknown in unknowns.values()]
        evaluate = sympy.lambdify(arguments, translator.convert(body), "scipy")

        def function(*values: ArrayLike) -> Array:
            return np.asarray(evaluate(*np.broadcast_arrays(*values)), dtype=float)

        return function

    def value(self, left: str) -> float:
        """The number that `left` is said to equal."""
        return float(self.function(left)())

    def trials(self, variable: str) -> int:
        """The n of `variable \\sim \\Bin(n, p)`."""
        for part in subterms(self._right_of(variable)):
            if part.op == "num":
                return int(part.name)
        raise self._lacks(f"number of trials for {variable}")

    def last_intervals(self, count: int) -> list[tuple[float, float]]:
        """The last few pairs of numbers that stand alone."""
        found = []
        for chain in self._chains():
            term = chain.sides[0].term
            if not chain.relations and term is not None and term.op == "tuple":
                match [exact_value(end) for end in term.args]:
                    case [low, high] if low is not None and high is not None:
                        found.append((float(low), float(high)))
        if len(found) < count:
            raise self._lacks("interval")
        return found[-count:]

    def series(self, heading: str) -> Array:
        """The numbers under a table's heading, or beside it."""
        rows = [
            [_text(cell) for cell in node.blocks("cell")]
            for node in _descendants(self.block)
            if isinstance(node, Block) and node.tag == "row"
        ]
        for first, *rest in [*rows, *zip(*rows, strict=False)]:
            if first == heading:
                return np.array(rest, dtype=float)
        raise self._lacks(f"row or column headed {heading}")

    def _right_of(self, left: str) -> Term:
        """The end of the first chain of relations that starts with `left`."""
        for chain in self._chains():
            first, last = chain.sides[0], chain.sides[-1]
            if chain.relations and first.latex.strip() == left and last.term is not None:
                return last.term
        raise self._lacks(f"formula for {left}")

    def _chains(self) -> Iterator[Chain]:
        for node in _descendants(self.block):
            if isinstance(node, Math):
                items = read_math(node, self.macros).items
                yield from (item for item in items if isinstance(item, Chain))

    def _lacks(self, what: str) -> CannotCheck:
        span = self.block.span
        return CannotCheck(f"this <{self.block.tag}> has no {what}", span.file, span.line)


def _descendants(block: Block) -> Iterator[Node]:
    for child in block.children:
        yield child
        if isinstance(child, Block):
            yield from _descendants(child)


def _as_product(term: Term) -> Term:
    """The formulas that we draw call no function of their own, so `a(b)` is a product."""
    return term.args[1] if term.op == "choice" and term.name.startswith("call:") else term


def _text(cell: Block) -> str:
    pieces = []
    for node in _descendants(cell):
        if isinstance(node, Words):
            pieces.append(node.source.text)
        elif isinstance(node, Math):
            pieces.extend(row.text for row in node.rows if isinstance(row, SourceText))
    return "".join(pieces).strip()
