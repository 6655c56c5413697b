"""The notation of algebra: the cycle (132), the class [4], Legendre's (2/7), and a modulus."""

from __future__ import annotations

from itertools import pairwise

from ptxcheck.latex.atoms import WIDE, Atom, Atoms, Sides, at, extent, is_name, walk
from ptxcheck.latex.layout.draft import Draft


def refuse_symbols(sides: Sides) -> Sides:
    """Leave a chain unread if, as arithmetic, it is all brackets that group nothing.

    They must all be cycles, or one must be a whole side: `(4)(6) = (3)(8)` is a product.
    """
    values = [side for side in sides if not is_name(side)]
    operands = [atom for side in values for atom in side if not _is_beside_symbols(atom)]
    if len(values) < 2 or not operands or not all(map(_is_symbol, operands)):
        return sides
    factors = (atom for side in values for atom in side if atom.kind not in ("op", "sup"))
    if all(map(_is_cycle, factors)) or any([each] in values for each in operands):
        unread = [[Atom("unread", "unsupported-notation", *extent(side))] for side in sides]
        return [new if old in values else old for old, new in zip(sides, unread, strict=True)]
    return sides


def _is_beside_symbols(atom: Atom) -> bool:
    """A sign, a power, a set, or part of a factor (-1)^k."""
    parts = atom.args[0] if atom.kind == "group" and len(atom.args[0]) > 1 else [atom]
    return atom.kind in ("op", "sup") or atom.text == "{}" or {p.text for p in parts} <= {"-", "1"}


def _is_symbol(atom: Atom) -> bool:
    if atom.is_a("group", "[]"):
        return all(part.kind in ("num", "op") for part in atom.args[0])
    match atom.args[0] if atom.is_a("group", "()") else ():
        case [Atom("frac", args=(_, [below]))]:
            return below.text.endswith(tuple("13579pq"))
        case [only]:
            return only.text.isdigit()
    return _is_cycle(atom)


def _is_cycle(atom: Atom) -> bool:
    match atom.args[0] if atom.is_a("group", "()") else ():
        case [Atom("num", digits)]:
            return digits == "1" or 1 < len(digits) == len(set(digits) - {"0", "."})
        case [Atom("letter" | "num"), *rest] if rest:
            return all(part.kind in ("letter", "num") and part.spaced >= WIDE for part in rest)
    return False


def lift_moduli(draft: Draft) -> None:
    """Move the n of `a ≡ b mod n`, `3·4 = 2 mod n` or `1 +_n 2` to the draft's moduli."""
    if draft.is_related:
        _lift_subscripts(draft)
    places = [
        (index, place)
        for index, side in enumerate(draft.sides)
        for place, atom in enumerate(side)
        if atom.is_a("op", "mod")
    ]
    is_congruence = any(sign and sign.text == "≡" for sign in [draft.opening, *draft.relations])
    is_trailing = [index for index, _ in places] == [len(draft.sides) - 1]
    # `r = 17 mod 5` names a remainder.
    if is_congruence or (is_trailing and not all(not s or is_name(s) for s in draft.sides[:-1])):
        for index, place in places:
            if index and 0 < place < len(side := draft.sides[index]):
                draft.moduli.append((index, side[place + 1 :]))
                del side[place:]


def _lift_subscripts(draft: Draft) -> None:
    """Unless they are all one numeral, the modulus is unreadable, and so is the chain."""
    lists = [*draft.sides, *(part for side in draft.sides for a in walk(side) for part in a.args)]
    scripts = [b for atoms in lists for a, b in pairwise(atoms) if _is_subscript_of(a, b)]
    if scripts:
        spellings = {"".join(atom.text for atom in script.args[0]) for script in scripts}
        is_plain = len(spellings) == 1 and min(spellings).isdigit()
        draft.moduli.append((len(draft.sides), scripts[0].args[0] if is_plain else scripts))
        draft.sides[:] = map(_without_subscripts, draft.sides)


def _is_subscript_of(sign: Atom, script: Atom) -> bool:
    """The script of `2 · {}_5C_2` stands apart from the sign."""
    is_sign = sign.is_a("op", "+", "-", "×", "·", "*")
    return is_sign and script.kind == "sub" and script.start == sign.end


def _without_subscripts(atoms: Atoms) -> list[Atom]:
    return [
        atom._replace(args=tuple(map(_without_subscripts, atom.args)))
        for index, atom in enumerate(atoms)
        if not _is_subscript_of(at(atoms, index - 1), atom)
    ]
