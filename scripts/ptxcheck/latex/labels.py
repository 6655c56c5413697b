"""Reads what is written on an arrow, such as the row operations between two matrices."""

from __future__ import annotations

from ptxcheck.latex.element import read_texts
from ptxcheck.latex.limits import Unread
from ptxcheck.latex.macros import Macros, expand
from ptxcheck.latex.offsets import RawChain
from ptxcheck.latex.tokens import Stream, Token, spell, tokenize
from ptxcheck.model.term import Term, rel

# A swap is read as if it were this relation, which no label has of its own.
_SWAP = "\\parallel"
_RESPELLED = {
    **dict.fromkeys(["\\leftarrow", "\\longleftarrow", "\\gets", "←"], "="),
    **dict.fromkeys(["\\mapsto", "\\longmapsto"], "\\to"),
    **dict.fromkeys(["\\leftrightarrow", "\\longleftrightarrow", "\\leftrightarrows", "↔"], _SWAP),
    **dict.fromkeys(["\\\\", "\\atop", "\\cr"], ";"),
    "\\substack": " ",
}


def label_statements(label: str, macros: Macros) -> tuple[Term, ...]:
    try:
        tokens, _ = expand(tokenize(label), macros, [])
    except Unread:
        return ()
    statements = []
    for item in read_texts((spell(_on_one_line(tokens)),), macros).items:
        if isinstance(item, RawChain):
            if (statement := _statement(item)) is None:
                return ()
            statements.append(statement)
        elif isinstance(item, int) or item.text not in ("", ",", ";", "and", "then"):
            return ()
    return tuple(statements)


def _on_one_line(tokens: list[Token]) -> list[Token]:
    """Stacked lines become a list, and each arrow a relation that the reader knows."""
    stream = Stream(tokens)
    line = []
    while stream.pending:
        text, start, end = stream.take()
        if text in ("\\begin", "\\end"):
            if spell(stream.argument()) in ("array", "subarray") and text == "\\begin":
                stream.argument()
        elif text in ("\\stackrel", "\\overset"):
            stream.push([*stream.argument(), (";", start, end), *stream.argument()])
        else:
            line.append((_RESPELLED.get(text, text), start, end))
    return line


def _statement(chain: RawChain) -> Term | None:
    terms = [side.parsed.term for side in chain.sides if side.parsed.term is not None]
    if len(terms) != len(chain.sides) or len(terms) > 2 or chain.opening:
        return None
    if not chain.relations:
        return terms[0]
    symbol = chain.relations[0][0].text
    return rel(terms[0], "↔" if symbol == "∥" else symbol, terms[1])
