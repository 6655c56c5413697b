"""The reading of one math element, with offsets for places. Equal texts share one reading."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ptxcheck.latex import slips
from ptxcheck.latex.atoms import Atom, Atoms, Flaw, extent, ink
from ptxcheck.latex.brackets import pair_brackets
from ptxcheck.latex.chains import Draft, cut
from ptxcheck.latex.commands import OTHER_RELATION, new_scanner
from ptxcheck.latex.environments import number_tabs
from ptxcheck.latex.limits import MAX_ELEMENT_ATOMS, MAX_TOKENS, MAX_UNKNOWN, Unread
from ptxcheck.latex.macros import Macros, expand
from ptxcheck.latex.readings import Parsed, parse
from ptxcheck.latex.rows import rows_of, unfold
from ptxcheck.latex.scan import Scanner
from ptxcheck.latex.tidy import tidy
from ptxcheck.latex.tokens import tokenize
from ptxcheck.model.document import Math
from ptxcheck.model.formula import Fault
from ptxcheck.model.source import SourceText, Span
from ptxcheck.model.term import Term


class RawSide(NamedTuple):
    parsed: Parsed
    start: int
    end: int
    latex: str
    row: int


class RawChain(NamedTuple):
    sides: tuple[RawSide, ...]
    # Each relation with its modulus.
    relations: tuple[tuple[Atom, Term | None], ...] = ()
    column: int = 0
    opening: tuple[Atom, Term | None] | None = None
    aside: bool = False


class RawJoiner(NamedTuple):
    text: str
    start: int
    end: int
    row: int


@dataclass(frozen=True, slots=True)
class Element:
    # An integer stands for the intertext at that place among the element's rows.
    items: tuple[RawChain | RawJoiner | int, ...]
    flaws: tuple[Flaw, ...] = ()
    # Brackets without a partner, which a neighbouring element may supply.
    strays: tuple[Atom, ...] = ()


class Places:
    """Turns offsets into spans. Offsets run through the rows, with one between each two."""

    def __init__(self, math: Math) -> None:
        self._rows = [row for row in math.rows if isinstance(row, SourceText)]
        self._starts = [0]
        for row in self._rows[:-1]:
            self._starts.append(self._starts[-1] + len(row.text) + 1)

    def span(self, start: int, end: int) -> Span:
        first = bisect_right(self._starts, start) - 1
        last = bisect_right(self._starts, end) - 1
        return Span(
            self._rows[first].file,
            *self._rows[first].position(start - self._starts[first]),
            *self._rows[last].position(end - self._starts[last]),
        )

    def fault(self, flaw: Flaw) -> Fault:
        return Fault(flaw.rule, flaw.message, self.span(flaw.start, flaw.end), flaw.certain)


def element_of(math: Math, macros: Macros) -> Element:
    texts = tuple([row.text if isinstance(row, SourceText) else None for row in math.rows])
    return read_texts(texts, macros)


@lru_cache(maxsize=1 << 13)
def read_texts(texts: tuple[str | None, ...], macros: Macros) -> Element:
    """Read an element's rows, where None stands for an intertext."""
    source = "\n".join(text for text in texts if text is not None)
    try:
        return _read(texts, source, macros)
    except Unread as failure:
        side = RawSide(Parsed(None, failure.reason), 0, len(source), source.strip(), 0)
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
    flaws = scanner.flaws + slips.find(atoms, rows, drafts)
    flaws += [slips.unknown_command(token, macros) for token in scanner.unknown[:MAX_UNKNOWN]]
    marks = [atom for atom in [*flat, *atoms] if atom.kind in ("tab", "newline")]
    page = _Page(source, scanner.wrappers, marks, strays, flaws)
    if len(drafts) == 1 and isinstance(drafts[0], Atom) and _is_name(drafts[0]):
        drafts = [Draft(sides=[[drafts[0]]])]
    return Element(tuple(_items(drafts, page)), tuple(flaws), _with_fragments(strays, flat))


def _with_fragments(strays: Atoms, flat: Atoms) -> tuple[Atom, ...]:
    """Mark an opener that ends the element, or a closer that begins it or a label such as a)."""
    shown = ink(flat)
    if len(shown) == 2 and shown[0].kind in ("letter", "num", "word") and shown[1].text == ")":
        shown = shown[1:]
    ends = {"open": shown[-1], "close": shown[0]} if strays else {}
    return tuple(s._replace(note="fragment") if s == ends[s.kind] else s for s in strays)


def _scan(texts: tuple[str | None, ...], scanner: Scanner, macros: Macros) -> list[Atom]:
    atoms: list[Atom] = []
    offset, budget = 0, MAX_TOKENS
    for index, text in enumerate(texts):
        if text is None:
            atoms.append(Atom("intertext", str(index), offset, offset))
            continue
        tokens = tokenize(text, offset)
        tokens, macros = expand(tokens, macros, scanner.wrappers)
        budget -= len(tokens)
        if budget < 0:
            raise Unread("too-large")
        if offset:
            atoms.append(Atom("newline", "", offset - 1, offset))
        atoms += scanner.read(tokens)
        offset += len(text) + 1
    return atoms


def _is_name(atom: Atom) -> bool:
    return atom.kind == "text" and atom.text.strip().isalpha()


class _Page:
    """The author's text, for quoting from."""

    def __init__(
        self,
        source: str,
        wrappers: list[tuple[int, int]],
        marks: Atoms,
        strays: Atoms,
        flaws: list[Flaw],
    ) -> None:
        self._source = source
        self._lost_signs = sorted(
            f.start for f in flaws if f.rule == "missing-operator" and f.certain
        )
        self._wrappers = sorted(wrappers, key=lambda wrapper: wrapper[1] - wrapper[0])
        self._marks = sorted({(mark.start, mark.end) for mark in marks})
        self._row_starts = sorted({mark.end for mark in marks if mark.kind == "newline"})
        openers = sorted((stray.start for stray in strays if stray.kind == "open"), reverse=True)
        # Where the first bracket that is never closed stands in each row.
        self._unclosed = {self.row(start): start for start in openers}

    def row(self, offset: int) -> int:
        return bisect_right(self._row_starts, offset)

    def quote(self, atom: Atom) -> str:
        return self._source[atom.start : atom.end]

    def side(self, atoms: Atoms, parsed: Parsed) -> RawSide:
        start, end = extent(atoms)
        for first, last in self._wrappers:
            if first < start < last < end or start < first < end < last:
                start, end = min(start, first), max(end, last)
        if self._unclosed.get(self.row(start), end) < start:
            # The relations after it may be inside it, as in Pr(X < 2 = 0.4.
            parsed = Parsed(None, "unbalanced")
        elif parsed.term and bisect_right(self._lost_signs, start) < bisect_left(
            self._lost_signs, end
        ):
            # One slip gives one finding, so what it has made of the side is not checked.
            parsed = Parsed(None, "unparsed")
        pieces = []
        position = start
        for first, last in self._marks[bisect_right(self._marks, (start, start)) :]:
            if last > end:
                break
            pieces.append(self._source[position:first])
            position = last
        latex = " ".join(" ".join([*pieces, self._source[position:end]]).split())
        return RawSide(parsed, start, end, latex, self.row(start))


def _items(drafts: list[Draft | Atom], page: _Page) -> Iterator[RawChain | RawJoiner | int]:
    columns = sorted({draft.column for draft in drafts if isinstance(draft, Draft)})
    for draft in drafts:
        if isinstance(draft, Draft):
            if draft.is_related or draft.sides[0]:
                yield from _chains(draft, columns.index(draft.column), page)
        elif draft.kind == "intertext":
            yield int(draft.text)
        else:
            yield RawJoiner(draft.text.strip(), draft.start, draft.end, page.row(draft.start))


def _chains(draft: Draft, column: int, page: _Page) -> Iterator[RawChain | RawJoiner]:
    """The draft with its sides read. A relation that we do not know cuts it in two."""
    _move_bare_modulus(draft)
    signs = [draft.opening, *draft.relations]
    moduli = [(count, parse(atoms).term) for count, atoms in draft.moduli]
    unreadable = any(term is None for _, term in moduli) or slips.has_angle_brackets(draft)
    chain = RawChain((), (), column, None, draft.aside)
    for index, (sign, atoms) in enumerate(zip(signs, draft.sides, strict=True)):
        if atoms:
            side = page.side(atoms, Parsed(None, "unparsed") if unreadable else parse(atoms))
        else:
            place = (sign or draft.relations[0]).end
            side = RawSide(Parsed(None, "blank"), place, place, "", page.row(place - 1))
        later = [term for count, term in moduli if count >= index] or [m for _, m in moduli[-1:]]
        modulus = later[0] if later and sign and sign.text in ("≡", "=", "≠") else None
        if sign is not None and sign.text == OTHER_RELATION:
            yield from [chain] if chain.sides else []
            yield RawJoiner(page.quote(sign), sign.start, sign.end, page.row(sign.start))
            chain = RawChain((), (), column, None, draft.aside)
        elif sign is not None and index == 0:
            chain = chain._replace(opening=(sign, modulus))
        elif sign is not None:
            chain = chain._replace(relations=(*chain.relations, (sign, modulus)))
        chain = chain._replace(sides=(*chain.sides, side))
    yield chain


def _move_bare_modulus(draft: Draft) -> None:
    """In `a ≡ b mod n` the modulus governs the congruence, and is no part of its last side."""
    if not any(sign and sign.text == "≡" for sign in [draft.opening, *draft.relations]):
        return
    for index, side in enumerate(draft.sides):
        for place, atom in enumerate(side):
            if index and place and atom.is_a("op", "mod"):
                draft.moduli.append((index, side[place + 1 :]))
                del side[place:]
                break
