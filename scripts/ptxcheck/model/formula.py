"""A math element, read and cut into chains of relations."""

from __future__ import annotations

from typing import Literal

from ptxcheck.model.document import Intertext
from ptxcheck.model.record import record
from ptxcheck.model.source import Span
from ptxcheck.model.term import Term

# What stands over a relation: "?", "!", a tick, a "no", or any other label.
Mark = Literal["", "query", "demand", "tick", "denial", "label"]
UNASSERTED_MARKS = ("query", "demand", "denial")


@record()
class Side:
    """What stands between two relations. It has a term only if every token was understood."""

    term: Term | None
    span: Span
    # The author's LaTeX, without alignment marks.
    latex: str
    # The display's row on which the side starts, from 0.
    row: int = 0
    # A reason code, where there is no term.
    unread: str = ""
    # Where the bracketed groups and numerals stand, so that a finding can point inside the side.
    parts: tuple[tuple[Term, Span], ...] = ()
    # Where there is no term: the side with a `word` in place of each part that is not understood.
    sketch: Term | None = None


@record()
class Relation:
    # One of term.RELATIONS.
    symbol: str
    span: Span
    # What is stacked on the sign: a query, a tick, a denial, or any other label.
    mark: Mark = ""
    # The LaTeX of that label, or of the one on an arrow.
    label: str = ""
    # From a `\pmod` that governs this relation.
    modulus: Term | None = None


@record()
class Chain:
    """Sides joined by relations, over as many rows as continue it. An expression has one side."""

    sides: tuple[Side, ...]
    relations: tuple[Relation, ...] = ()
    # Which of a display's side-by-side columns it is in, from 0.
    column: int = 0
    # A relation before the first side: the chain carries on one from an earlier element.
    opening: Relation | None = None
    # It stands in a remark beside the working, or in the label of a brace.
    aside: bool = False
    # The layout parts it from the chain before it, as a brace does the rows of a system.
    apart: bool = False


@record()
class Joiner:
    """Words or punctuation between chains: the "when" of `\\text{ when }`, a comma, "⇒"."""

    text: str
    span: Span
    row: int = 0


@record()
class Fault:
    """Something malformed, found without knowing what the formula means."""

    rule: str
    message: str
    span: Span
    certain: bool = True


@record()
class Formula:
    """A math element's content in reading order. A chain stands where its first side does."""

    items: tuple[Chain | Joiner | Intertext, ...]
    faults: tuple[Fault, ...] = ()
