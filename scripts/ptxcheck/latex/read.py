"""Reads a math element into a formula, or a piece of LaTeX into terms."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from ptxcheck.latex.atoms import Atom
from ptxcheck.latex.element import ParsedChain, element_of
from ptxcheck.latex.limits import Unread
from ptxcheck.latex.macros import Macros, expand, macros_from
from ptxcheck.latex.page import Page, Places
from ptxcheck.latex.scanning.symbols import OTHER_RELATION
from ptxcheck.latex.tokens import Stream, Token, spell, tokenize
from ptxcheck.model.document import Intertext, Math
from ptxcheck.model.formula import Chain, Formula, Joiner, Mark, Relation, Side
from ptxcheck.model.source import Anchor, SourceText
from ptxcheck.model.term import Term, all_of, rel

_MARKS: tuple[tuple[Mark, re.Pattern[str]], ...] = (
    ("query", re.compile(r"\?")),
    ("demand", re.compile("!")),
    ("tick", re.compile(r"\\checkmark|[✓✔]|\byes\b", re.IGNORECASE)),
    ("denial", re.compile(r"\b(?:no|not|false|wrong)\b|^\W*(?:times|x)\W*$|[✗✘]", re.IGNORECASE)),
    ("label", re.compile(".")),
)
# In a label, each arrow becomes a relation that the reader knows. A swap stands in as ∥.
_RESPELLED = {
    **dict.fromkeys(r"\leftarrow \longleftarrow \gets ←".split(), "="),
    **dict.fromkeys(r"\mapsto \longmapsto".split(), "→"),
    **dict.fromkeys(r"\leftrightarrow \longleftrightarrow \leftrightarrows ↔".split(), "∥"),
    **dict.fromkeys(r"\\ \atop \cr".split(), ";"),
    r"\substack": " ",
}


def read_math(math: Math, macros: Macros) -> Formula:
    """The element's chains and joiners. Faults in its brackets come from `bracket_faults`."""
    element, places = element_of(math, macros), Places(math)
    items: list[Chain | Joiner | Intertext] = []
    for item in element.items:
        if isinstance(item, ParsedChain):
            items += _chains(item, element.page, places)
        elif item.kind != "intertext":
            items.append(_joiner(item.text.strip(), item, element.page, places))
        elif isinstance(intertext := math.rows[int(item.text)], Intertext):
            items.append(intertext)
    faults = [places.fault(flaw) for flaw in element.flaws if flaw.rule != "bracket"]
    return Formula(tuple(items), tuple(faults))


def _joiner(text: str, atom: Atom, page: Page, places: Places) -> Joiner:
    return Joiner(text, places.span(atom.start, atom.end), page.row(atom.start))


def _chains(parsed: ParsedChain, page: Page, places: Places) -> Iterator[Chain | Joiner]:
    """The chain in its place. A relation that we do not know cuts it in two."""
    draft, column, readings, moduli = parsed
    opening, apart = None, draft.apart
    sides: list[Side] = []
    relations: list[Relation] = []
    for index, sign in enumerate([draft.opening, *draft.relations]):
        if sign and sign.text == OTHER_RELATION:
            if sides:
                yield Chain(tuple(sides), tuple(relations), column, opening, draft.aside, apart)
            yield _joiner(page.quote(sign), sign, page, places)
            opening, apart, sides, relations = None, False, [], []
        elif sign and index:
            relations.append(_relation(sign, index, moduli, places))
        elif sign:
            opening = _relation(sign, index, moduli, places)
        if readings[index][0]:
            sides.append(page.side(*readings[index], places))
        else:
            sides.append(page.blank_side(sign or draft.relations[0], places))
    yield Chain(tuple(sides), tuple(relations), column, opening, draft.aside, apart)


def _relation(
    sign: Atom, index: int, moduli: list[tuple[int, Term | None]], places: Places
) -> Relation:
    """Its modulus is the first that is written after it, or else the last one before it."""
    modulus = None
    if moduli and sign.text in ("≡", "=", "≠"):
        modulus = next((term for count, term in moduli if count >= index), moduli[-1][1])
    marks = [mark for mark, pattern in _MARKS if pattern.search(sign.note)] if sign.note else []
    span = places.span(sign.start, sign.end)
    return Relation(sign.text, span, marks[0] if marks else "", sign.note, modulus)


def read_term(latex: str, macros: Macros | None = None) -> Term:
    """One expression, or one chain as a `rel` or an `and`. Anything else is a ValueError."""
    items = _items_in(latex, macros or macros_from(()))
    if len(items) != 1 or not isinstance(items[0], Chain) or not (term := _statement(items[0])):
        raise ValueError(f"cannot read a single chain in {latex}")
    return term


def read_label(label: str, macros: Macros) -> tuple[Term, ...]:
    """The statements on an arrow, such as row operations, or none unless all of it is read.

    A swap is a `rel` named "↔", and `R ← E` is `R = E`.
    """
    try:
        items = _items_in(spell(_on_one_line(expand(tokenize(label), macros, [])[0])), macros)
    except Unread:
        return ()
    words = {item.text for item in items if isinstance(item, Joiner)}
    terms = [_statement(item) for item in items if isinstance(item, Chain)]
    if None in terms or not words <= {"", ",", ";", "and", "then"}:
        return ()
    return tuple(t._replace(name="↔") if t.name == "∥" else t for t in filter(None, terms))


def _items_in(latex: str, macros: Macros) -> tuple[Chain | Joiner | Intertext, ...]:
    text = SourceText(latex, "", (Anchor(0, 1, 1),))
    return read_math(Math((text,), False, text.span(0, len(latex))), macros).items


def _statement(chain: Chain) -> Term | None:
    terms = [side.term for side in chain.sides if side.term]
    if len(terms) < len(chain.sides) or chain.opening:
        return None
    links = zip(pairwise(terms), chain.relations, strict=True)
    return all_of(*[rel(left, sign.symbol, right) for (left, right), sign in links] or terms)


def _on_one_line(tokens: list[Token]) -> Iterator[Token]:
    """Stacked lines become a list."""
    stream = Stream(tokens)
    while stream.pending:
        text, start, end = stream.take()
        if text in ("\\begin", "\\end"):
            if spell(stream.argument()) in ("array", "subarray") and text == "\\begin":
                stream.argument()
        elif text in ("\\stackrel", "\\overset"):
            stream.push([*stream.argument(), (";", start, end), *stream.argument()])
        else:
            yield _RESPELLED.get(text, text), start, end
