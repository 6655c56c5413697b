"""What a hint governs, and what an `assume` hint teaches."""

from __future__ import annotations

from ptxcheck.latex.macros import Macros
from ptxcheck.latex.read import read_math
from ptxcheck.meaning.facts.relations import defining
from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import Statement
from ptxcheck.meaning.reading.calls import resolve_calls
from ptxcheck.meaning.scope import Fact, Scope
from ptxcheck.model.document import Block, Hint, Math
from ptxcheck.model.formula import Chain
from ptxcheck.model.source import SourceText, Span


def governed_by(hint: Hint, block: Block) -> Span:
    """The next element after the hint. A hint at the end of a block governs nothing."""
    following = block.children[block.children.index(hint) + 1 :]
    return next((node.span for node in following if isinstance(node, Block | Math)), hint.span)


def row_governed_by(hint: Hint, math: Math) -> Span:
    """The next row of a display, or all of a formula that has no later row."""
    for row in math.rows:
        if isinstance(row, SourceText) and row.position(0) >= (hint.span.line, hint.span.column):
            return row.whole
    return math.span


def assumed(hint: Hint, macros: Macros, scope: Scope) -> list[Fact]:
    """The relations of an `assume` hint, or none if any part of it cannot be read."""
    if hint.kind != "assume":
        return []
    math = Math((hint.argument,), display=False, span=hint.span)
    chains = [item for item in read_math(math, macros).items if isinstance(item, Chain)]
    terms = [Statement(resolve_calls(c, scope)[0], math, scope, "", "").term for c in chains]
    facts = []
    for term in terms:
        if term is None or term.op not in ("rel", "and"):
            return []
        names = term.name == "=" and is_name(term.args[0])
        definition = defining(*term.args) if names else None
        facts.append(Fact(term, hint.span, definition=definition, hinted=True))
    return facts
