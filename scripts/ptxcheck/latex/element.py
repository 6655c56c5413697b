"""Takes the text of one math element through every stage. Equal texts share one reading."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from ptxcheck.latex.atoms import Atom, Atoms, Flaw, Sides, ink
from ptxcheck.latex.faults.commands import misspelt_commands
from ptxcheck.latex.faults.search import find_flaws
from ptxcheck.latex.layout.chains import cut
from ptxcheck.latex.layout.draft import Draft
from ptxcheck.latex.layout.rows import rows_of, unfold
from ptxcheck.latex.limits import MAX_ELEMENT_ATOMS, MAX_TOKENS, MAX_UNKNOWN, Unread
from ptxcheck.latex.lookalikes import algebra, stacks, units
from ptxcheck.latex.macros import Macros, expand
from ptxcheck.latex.page import ROW_END, Page
from ptxcheck.latex.parsing.readings import Parsed, parse
from ptxcheck.latex.parsing.unknowns import parse_or_sketch
from ptxcheck.latex.scanning.brackets import pair_brackets
from ptxcheck.latex.scanning.commands import new_scanner
from ptxcheck.latex.scanning.environments import number_tabs
from ptxcheck.latex.scanning.scanner import Scanner
from ptxcheck.latex.scanning.tidy import tidy
from ptxcheck.latex.tokens import ROW_BREAK, Token, tokenize
from ptxcheck.model.document import Math
from ptxcheck.model.source import SourceText
from ptxcheck.model.term import Term


class ParsedChain(NamedTuple):
    draft: Draft
    # Which of the columns that hold a chain it is in.
    column: int
    sides: list[tuple[Atoms, Parsed]]
    # Each modulus, with the number of relations that come before it.
    moduli: list[tuple[int, Term | None]]


class Element(NamedTuple):
    """A reading whose places are offsets, so that equal texts can share it."""

    # An atom stands for a joiner or an intertext.
    items: list[ParsedChain | Atom]
    page: Page
    flaws: list[Flaw]
    # Brackets without a partner, which a neighbouring element may supply.
    strays: list[Atom]


def element_of(math: Math, macros: Macros) -> Element:
    texts = tuple([row.text if isinstance(row, SourceText) else None for row in math.rows])
    return read_texts(texts, macros)


@lru_cache(maxsize=1 << 12)
def read_texts(texts: tuple[str | None, ...], macros: Macros) -> Element:
    """Read an element's rows, where None stands for an intertext."""
    source = ROW_END.join(text for text in texts if text is not None)
    try:
        return _read(texts, source, macros)
    except Unread as failure:
        whole = Draft(sides=[[Atom("unread", failure.reason, 0, len(source))]])
        return Element([_parsed(whole, 0)], Page(source, [], [], [], []), [], [])


def _read(texts: tuple[str | None, ...], source: str, macros: Macros) -> Element:
    scanner = new_scanner()
    flat = tidy(number_tabs(_scan(texts, scanner, macros)))
    strays: list[Atom] = []
    atoms = unfold(pair_brackets(flat, strays))
    if len(atoms) > MAX_ELEMENT_ATOMS:
        raise Unread("too-large")
    rows = rows_of(atoms)
    drafts = cut(rows)
    drafts += [Draft(aside=True, sides=[ink(count)]) for count in scanner.counts]
    flaws = scanner.flaws + find_flaws(atoms, rows, drafts)
    flaws += misspelt_commands(scanner.unknown[:MAX_UNKNOWN], macros)
    marks = [atom for atom in [*flat, *atoms] if atom.kind in ("tab", "newline")]
    page = Page(source, scanner.wrappers, marks, strays, flaws)
    if len(drafts) == 1 and isinstance(drafts[0], Atom) and _is_one_word(drafts[0]):
        drafts = [Draft(sides=[[drafts[0]]])]
    columns = sorted({draft.column for draft in drafts if isinstance(draft, Draft)})
    items = [
        draft if isinstance(draft, Atom) else _parsed(draft, columns.index(draft.column))
        for draft in drafts
        if isinstance(draft, Atom) or draft.is_related or draft.sides[0]
    ]
    return Element(items, page, flaws, strays)


def _parsed(draft: Draft, column: int) -> ParsedChain:
    algebra.lift_moduli(draft)
    sides: Sides = draft.sides
    if all(sides):
        sides = units.read_italic_units(sides)
        if any(atom.kind in ("group", "binom") for side in sides for atom in side):
            sides = stacks.doubt_stacks(algebra.refuse_symbols(sides))
    moduli = [(count, parse(atoms).term) for count, atoms in draft.moduli]
    if draft.has_angle_brackets or any(term is None for _, term in moduli):
        return ParsedChain(draft, column, [(s, Parsed(None, "unparsed")) for s in sides], moduli)
    read = parse_or_sketch if draft.is_related else parse
    return ParsedChain(draft, column, [(side, read(side)) for side in sides], moduli)


def _scan(texts: tuple[str | None, ...], scanner: Scanner, macros: Macros) -> list[Atom]:
    """The rows between two intertexts are one piece of LaTeX, as PreTeXt typesets them."""
    atoms: list[Atom] = []
    tokens: list[Token] = []
    offset, budget = 0, MAX_TOKENS
    for index, text in enumerate(texts):
        if text is None:
            atoms += [*scanner.read(tokens), Atom("intertext", str(index), offset, offset)]
            tokens = []
            continue
        row, macros = expand(tokenize(text, offset), macros, scanner.wrappers)
        budget -= len(row)
        if budget < 0:
            raise Unread("too-large")
        tokens += [(ROW_BREAK, offset - 1, offset), *row] if offset else row
        offset += len(text) + 1
    return atoms + scanner.read(tokens)


def _is_one_word(atom: Atom) -> bool:
    return atom.kind == "text" and atom.text.strip().isalpha()
