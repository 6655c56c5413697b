"""From drafts to chains: each side is parsed, and each relation gets its modulus."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.latex.atoms import Atom, Sides
from ptxcheck.latex.layout.draft import Draft
from ptxcheck.latex.lookalikes import algebra, margins, stacks, units
from ptxcheck.latex.lookalikes.moduli import lift_moduli
from ptxcheck.latex.offsets import RawChain, RawJoiner
from ptxcheck.latex.page import Page
from ptxcheck.latex.parsing.readings import Parsed, parse
from ptxcheck.latex.scanning.commands import OTHER_RELATION
from ptxcheck.model.term import Term

_MAY_BE_MODULAR = ("≡", "=", "≠")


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
    lift_moduli(draft)
    signs = [draft.opening, *draft.relations]
    moduli = [(count, parse(atoms).term) for count, atoms in draft.moduli]
    unreadable = any(term is None for _, term in moduli) or draft.has_angle_brackets
    chain = RawChain((), (), column, None, draft.aside, draft.apart)
    for index, (sign, atoms) in enumerate(zip(signs, _told_apart(draft.sides), strict=True)):
        if atoms:
            side = page.side(atoms, Parsed(None, "unparsed") if unreadable else parse(atoms))
        else:
            side = page.blank_side(sign or draft.relations[0])
        modulus = _modulus_at(index, moduli) if sign and sign.text in _MAY_BE_MODULAR else None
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


def _told_apart(sides: Sides) -> Sides:
    if not all(sides):
        return sides
    sides = units.read_italic_units(margins.doubt_margins(sides) if sides[1:] else sides)
    if any(atom.kind in ("group", "binom") for side in sides for atom in side):
        sides = stacks.doubt_stacks(algebra.refuse_symbols(sides))
    return sides


def _modulus_at(index: int, moduli: list[tuple[int, Term | None]]) -> Term | None:
    """The first modulus written after a relation, or else the last one before it."""
    if not moduli:
        return None
    return next((term for count, term in moduli if count >= index), moduli[-1][1])
