"""Builds math elements from LaTeX, and prints what was read in a form that a test can state."""

from ptxcheck.latex.macros import macros_from
from ptxcheck.latex.read import read_math
from ptxcheck.model.document import Intertext, Math
from ptxcheck.model.formula import Chain, Joiner
from ptxcheck.model.source import Anchor, SourceText, Span
from ptxcheck.model.text import show


def source(text, line=1):
    return SourceText(text, "notes.ptx", (Anchor(0, line, 1),))


def math(*rows):
    """An element with one row on each line. None is an intertext."""
    parts = [Intertext(()) if row is None else source(row, n) for n, row in enumerate(rows, 1)]
    return Math(tuple(parts), len(rows) > 1, Span("notes.ptx", 1, 1, len(rows), 1))


def read(*rows, macros=""):
    return read_math(math(*rows), macros_from((source(macros),)))


def chains(*rows, macros=""):
    return [item for item in read(*rows, macros=macros).items if isinstance(item, Chain)]


def tree(term):
    """A term's exact shape: `mul(2 x)`, `sin(x)`, `choice:call:f(... ...)`."""
    label = term.name if term.op in ("num", "sym", "fn") else f"{term.op}:{term.name}".rstrip(":")
    return f"{label}({' '.join(map(tree, term.args))})" if term.args else label


def outline(*rows, macros=""):
    """The items of a formula: chains as text, joiners in quotes."""
    return [_item(item) for item in read(*rows, macros=macros).items]


def _item(item):
    if not isinstance(item, Chain):
        return repr(item.text) if isinstance(item, Joiner) else "intertext"
    words = ["aside:"] if item.aside else [f"column {item.column}:"] if item.column else []
    for relation, side in zip([item.opening, *item.relations], item.sides, strict=True):
        words += [relation.symbol] if relation else []
        words.append(show(side.term) if side.term else f"<{side.unread}>")
    return " ".join(words)


def quoted(span, *rows):
    """The text that a span on one row covers."""
    return rows[span.line - 1][span.column - 1 : span.end_column - 1]
