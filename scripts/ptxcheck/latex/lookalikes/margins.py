"""What stands beside an equation and may be no part of it: `(2)`, or the `-1` of a next step."""

from __future__ import annotations

import re

from ptxcheck.latex.atoms import EDGE, GAP, WIDE, Atom, Atoms, Sides, either

_LABEL = re.compile(r"\d{1,2}(?:\.\d{1,2})?|[a-e]|i{1,3}|\*+")


def doubt_margins(sides: Sides) -> Sides:
    first, *middle, last = sides
    if len(first) > 1 and first[1].spaced >= WIDE and first[1].kind != "op" and _is_label(first[0]):
        first = [either("label", [], first[:1]), *first[1:]]
    if noted := _trailing_note(last):
        last = [*last[:-noted], either("margin-note", [], last[-noted:])]
    return [first, *middle, last]


def _trailing_note(side: Atoms) -> int:
    """How many atoms at the end of the side may be a note."""
    *_, before, last = EDGE, *side
    if before.kind == "op":
        return 2 if len(side) > 2 and before.spaced >= GAP and last.kind == "num" else 0
    if before is EDGE or not last.is_a("group", "()"):
        return 0
    restates = len(side) == 2 and before.kind in ("num", "frac") and _is_percentage(last.args[0])
    return int(restates or (last.spaced >= WIDE and _is_label(last)))


def _is_percentage(atoms: Atoms) -> bool:
    return len(atoms) == 2 and atoms[1].text == "%"


def _is_label(atom: Atom) -> bool:
    if not atom.is_a("group", "()"):
        return False
    return bool(_LABEL.fullmatch("".join(part.text or "?" for part in atom.args[0])))
