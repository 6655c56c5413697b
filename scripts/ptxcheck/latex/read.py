"""Reads a math element into a formula."""

from __future__ import annotations

import re
from typing import Literal

from ptxcheck.latex.atoms import Atom
from ptxcheck.latex.element import element_of, read_texts
from ptxcheck.latex.labels import label_statements
from ptxcheck.latex.macros import Macros, macros_from
from ptxcheck.latex.offsets import Places, RawChain, RawJoiner, RawSide
from ptxcheck.model.document import Intertext, Math
from ptxcheck.model.formula import Chain, Formula, Joiner, Relation, Side
from ptxcheck.model.term import Term, all_of, rel

_MARKS: tuple[tuple[Literal["query", "tick", "denial"], re.Pattern[str]], ...] = (
    ("query", re.compile(r"\?")),
    ("tick", re.compile(r"\\checkmark|[✓✔]|\byes\b", re.IGNORECASE)),
    ("denial", re.compile(r"\b(?:no|not|false|wrong)\b|^\W*(?:times|x)\W*$|[✗✘]", re.IGNORECASE)),
)


def read_math(math: Math, macros: Macros) -> Formula:
    """The element's chains and joiners. Faults in its brackets come from `bracket_faults`."""
    element = element_of(math, macros)
    places = Places(math)
    items: list[Chain | Joiner | Intertext] = []
    for item in element.items:
        if isinstance(item, RawChain):
            items.append(_chain(item, places))
        elif isinstance(item, RawJoiner):
            items.append(Joiner(item.text, places.span(item.start, item.end), item.row))
        elif isinstance(intertext := math.rows[item], Intertext):
            items.append(intertext)
    faults = [places.fault(flaw) for flaw in element.flaws if flaw.rule != "bracket"]
    return Formula(tuple(items), tuple(faults))


def read_term(latex: str, macros: Macros | None = None) -> Term:
    """One expression, or one chain as a `rel` or an `and`. Anything else is a ValueError."""
    items = read_texts((latex,), macros or macros_from(())).items
    if len(items) != 1 or not isinstance(chain := items[0], RawChain) or chain.opening:
        raise ValueError(f"not a single chain: {latex}")
    terms = []
    for side in chain.sides:
        if side.parsed.term is None:
            raise ValueError(f"cannot read {side.latex}: {side.parsed.unread}")
        terms.append(side.parsed.term)
    links = [rel(terms[i], sign.text, terms[i + 1]) for i, (sign, _) in enumerate(chain.relations)]
    return all_of(*links) if links else terms[0]


def read_label(label: str, macros: Macros) -> tuple[Term, ...]:
    """The statements in a relation's label, or none unless all of it is read.

    A swap is a `rel` named "↔", and `R ← E` is `R = E`.
    """
    return label_statements(label, macros)


def _chain(chain: RawChain, places: Places) -> Chain:
    return Chain(
        tuple([_side(side, places) for side in chain.sides]),
        tuple([_relation(*relation, places) for relation in chain.relations]),
        chain.column,
        _relation(*chain.opening, places) if chain.opening else None,
        chain.aside,
        chain.apart,
    )


def _side(side: RawSide, places: Places) -> Side:
    term, unread, parts = side.parsed
    located = tuple([(part, places.span(start, end)) for part, start, end in parts])
    return Side(term, places.span(side.start, side.end), side.latex, side.row, unread, located)


def _relation(sign: Atom, modulus: Term | None, places: Places) -> Relation:
    span = places.span(sign.start, sign.end)
    if not sign.note:
        return Relation(sign.text, span, modulus=modulus)
    for mark, pattern in _MARKS:
        if pattern.search(sign.note):
            return Relation(sign.text, span, mark, sign.note, modulus)
    return Relation(sign.text, span, "label", sign.note, modulus)
