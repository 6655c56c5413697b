"""Brackets that make a symbol of algebra: the cycle (132), the class [4], Legendre's (2/7).

Read as arithmetic they would group nothing. A chain made of such brackets alone is left unread.
"""

from __future__ import annotations

from collections.abc import Callable

from ptxcheck.latex.atoms import WIDE, Atom, Atoms, Sides, extent, is_name


def refuse_symbols(sides: Sides) -> Sides:
    values = [side for side in sides if not is_name(side)]
    if len(values) < 2 or all(side[0].kind != "group" for side in values):
        return sides
    for is_symbolic in _KINDS:
        if is_symbolic(values):
            return [_unread(side) if side in values else side for side in sides]
    return sides


def _unread(side: Atoms) -> Atoms:
    return [Atom("unread", "unsupported-notation", *extent(side))]


def _are_cycles(sides: Sides) -> bool:
    factors = [atom for side in sides for atom in side if atom.kind != "sup" and atom.text != "∘"]
    return all(map(_is_cycle, factors))


def _is_cycle(atom: Atom) -> bool:
    if not atom.is_a("group", "()") or not (content := atom.args[0]):
        return False
    if len(content) > 1:
        is_spread = all(part.spaced >= WIDE for part in content[1:])
        return is_spread and all(part.kind in ("letter", "num") for part in content)
    digits = content[0].text
    is_distinct = digits.isdigit() and "0" not in digits and len(set(digits)) == len(digits)
    return is_distinct and (len(digits) > 1 or digits == "1")


def _are_classes(sides: Sides) -> bool:
    operands = [atom for side in sides for atom in side if atom.kind not in ("op", "sup")]
    is_lone = any(len(side) == 1 for side in sides)
    others = [atom for atom in operands if not atom.is_a("group", "{}")]
    return is_lone and bool(others) and all(map(_is_class, others))


def _is_class(atom: Atom) -> bool:
    """A residue class [4], or an ideal (4)."""
    if atom.is_a("group", "()"):
        return len(atom.args[0]) == 1 and atom.args[0][0].text.isdigit()
    return atom.is_a("group", "[]") and all(part.kind in ("num", "op") for part in atom.args[0])


def _are_residue_symbols(sides: Sides) -> bool:
    operands = [atom for side in sides for atom in side if not _is_of_a_sign(atom)]
    is_lone = any(len(side) == 1 and _is_residue_symbol(side[0]) for side in sides)
    return is_lone and all(map(_is_residue_symbol, operands))


def _is_of_a_sign(atom: Atom) -> bool:
    """Whether it is part of a factor -1 or (-1)^k."""
    parts = atom.args[0] if atom.kind == "group" else [atom]
    return atom.kind == "sup" or all(part.text in ("-", "·", "1") for part in parts)


def _is_residue_symbol(atom: Atom) -> bool:
    if not atom.is_a("group", "()") or [part.kind for part in atom.args[0]] != ["frac"]:
        return False
    below = atom.args[0][0].args[1]
    return len(below) == 1 and below[0].text.endswith(tuple("13579pq"))


_KINDS: tuple[Callable[[Sides], bool], ...] = (_are_cycles, _are_classes, _are_residue_symbols)
