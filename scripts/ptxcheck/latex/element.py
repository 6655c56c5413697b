"""Takes the text of one math element through every stage. Equal texts share one reading."""

from __future__ import annotations

from functools import lru_cache

from ptxcheck.latex.atoms import Atom, ink
from ptxcheck.latex.faults.commands import misspelt_commands
from ptxcheck.latex.faults.search import find_flaws
from ptxcheck.latex.layout.chains import cut
from ptxcheck.latex.layout.draft import Draft
from ptxcheck.latex.layout.rows import rows_of, unfold
from ptxcheck.latex.limits import MAX_ELEMENT_ATOMS, MAX_TOKENS, MAX_UNKNOWN, Unread
from ptxcheck.latex.macros import Macros, expand
from ptxcheck.latex.offsets import Element, RawChain, RawSide
from ptxcheck.latex.page import ROW_END, Page
from ptxcheck.latex.parsing.readings import Parsed
from ptxcheck.latex.scanning.brackets import pair_brackets
from ptxcheck.latex.scanning.commands import new_scanner
from ptxcheck.latex.scanning.environments import number_tabs
from ptxcheck.latex.scanning.scanner import Scanner
from ptxcheck.latex.scanning.tidy import tidy
from ptxcheck.latex.sides import items_of
from ptxcheck.latex.tokens import ROW_BREAK, Token, tokenize
from ptxcheck.model.document import Math
from ptxcheck.model.source import SourceText


def element_of(math: Math, macros: Macros) -> Element:
    texts = tuple([row.text if isinstance(row, SourceText) else None for row in math.rows])
    return read_texts(texts, macros)


@lru_cache(maxsize=1 << 13)
def read_texts(texts: tuple[str | None, ...], macros: Macros) -> Element:
    """Read an element's rows, where None stands for an intertext."""
    source = ROW_END.join(text for text in texts if text is not None)
    try:
        return _read(texts, source, macros)
    except Unread as failure:
        side = RawSide(Parsed(None, failure.reason), 0, len(source), " ".join(source.split()), 0)
        return Element((RawChain((side,)),))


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
    return Element(tuple(items_of(drafts, page)), tuple(flaws), tuple(strays))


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
