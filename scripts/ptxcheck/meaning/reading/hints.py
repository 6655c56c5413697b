"""What a hint governs, and what the hints `assume`, `model` and `data` teach."""

from __future__ import annotations

from dataclasses import replace

from ptxcheck.latex.macros import Macros
from ptxcheck.latex.read import read_math
from ptxcheck.meaning.facts.relations import defining
from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import Frame, Statement
from ptxcheck.meaning.reading.calls import resolve_calls
from ptxcheck.meaning.reading.sentences import SentenceCutter
from ptxcheck.meaning.reading.statements import understand
from ptxcheck.meaning.scope import Fact, Scope
from ptxcheck.meaning.statistics.givens import Wording
from ptxcheck.model.document import Block, Hint, Math, Words
from ptxcheck.model.formula import Chain
from ptxcheck.model.source import SourceText, Span

_OPENINGS = {"model": "The density is ", "data": "We observe "}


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


def taught_by(hint: Hint, frame: Frame, macros: Macros, scope: Scope) -> list[Fact]:
    """A model is read as a formula, and data as words, each as the end of a plain sentence."""
    math = Math((hint.argument,), display=False, span=hint.span)
    if hint.kind not in _OPENINGS:
        return _assumed(math, macros, scope) if hint.kind == "assume" else []
    opening = Words(replace(hint.argument, text=_OPENINGS[hint.kind]))
    argument = math if hint.kind == "model" else Words(hint.argument)
    draft = SentenceCutter(macros).cut([opening, argument])[0]
    facts = understand(draft, frame, scope, None)[1].since(scope)
    # The numbers in a hint need no accounting for.
    told = (e for e in facts if not (isinstance(e.reading, Wording) and e.reading.strays))
    return [replace(each, span=hint.span, hinted=True) for each in told]


def _assumed(math: Math, macros: Macros, scope: Scope) -> list[Fact]:
    """Its relations, or none if any part of it cannot be read."""
    chains = [item for item in read_math(math, macros).items if isinstance(item, Chain)]
    terms = [Statement(resolve_calls(c, scope)[0], math, scope, "", "").term for c in chains]
    facts = []
    for term in terms:
        if term is None or term.op not in ("rel", "and"):
            return []
        names = term.name == "=" and is_name(term.args[0])
        definition = defining(*term.args) if names else None
        facts.append(Fact(term, math.span, definition=definition, hinted=True))
    return facts
