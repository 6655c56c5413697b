"""From drafts to chains: each side is parsed, and quoted from the author's text."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from ptxcheck.latex.atoms import Atom, Atoms, Flaw, extent
from ptxcheck.latex.layout.draft import Draft
from ptxcheck.latex.lookalikes.respell import respelled
from ptxcheck.latex.offsets import RawChain, RawJoiner, RawSide
from ptxcheck.latex.parsing.readings import Parsed, parse
from ptxcheck.latex.scanning.commands import OTHER_RELATION


class Page:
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


def items_of(drafts: list[Draft | Atom], page: Page) -> Iterator[RawChain | RawJoiner | int]:
    columns = sorted({draft.column for draft in drafts if isinstance(draft, Draft)})
    for draft in drafts:
        if isinstance(draft, Draft):
            if draft.is_related or draft.sides[0]:
                yield from _chains(draft, columns.index(draft.column), page)
        elif draft.kind == "intertext":
            yield int(draft.text)
        else:
            yield RawJoiner(draft.text.strip(), draft.start, draft.end, page.row(draft.start))


def _chains(draft: Draft, column: int, page: Page) -> Iterator[RawChain | RawJoiner]:
    """The draft with its sides read. A relation that we do not know cuts it in two."""
    _move_bare_modulus(draft)
    signs = [draft.opening, *draft.relations]
    moduli = [(count, parse(atoms).term) for count, atoms in draft.moduli]
    unreadable = any(term is None for _, term in moduli) or draft.has_angle_brackets
    chain = RawChain((), (), column, None, draft.aside)
    for index, (sign, atoms) in enumerate(zip(signs, respelled(draft.sides), strict=True)):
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
