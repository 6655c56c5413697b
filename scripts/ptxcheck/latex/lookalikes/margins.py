"""What stands beside an equation and may be no part of it: `(2)`, or the `-1` of a next step."""

from __future__ import annotations

import re

from ptxcheck.latex.atoms import GAP, WIDE, Atom, Atoms, Sides, at, either

_LABEL = re.compile(r"\d{1,2}(?:\.\d{1,2})?|[a-e]|i{1,3}|\*+")


def doubt_margins(sides: Sides) -> Sides:
    first, *middle, last = sides
    if len(first) > 1 and first[1].spaced >= WIDE and first[1].kind != "op" and _is_label(first[0]):
        first = [either("label", [], first[:1]), *first[1:]]
    if len(last) > 1 and last[-1].spaced >= WIDE and _is_label(last[-1]):
        if last[-2].kind != "op":
            last = [*last[:-1], either("label", [], last[-1:])]
    elif len(last) > 2 and _is_next_operation(last[-2:]):
        last = [*last[:-2], either("margin-note", [], last[-2:])]
    return [first, *middle, last]


def _is_label(atom: Atom) -> bool:
    if not atom.is_a("group", "()"):
        return False
    return bool(_LABEL.fullmatch("".join(part.text or "?" for part in atom.args[0])))


def _is_next_operation(atoms: Atoms) -> bool:
    return atoms[0].kind == "op" and atoms[0].spaced >= GAP and at(atoms, 1).kind == "num"
