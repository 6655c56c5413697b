"""A modulus that governs a whole chain, though it is typed inside a side."""

from __future__ import annotations

from itertools import pairwise

from ptxcheck.latex.atoms import Atom, Atoms, at, is_name, walk
from ptxcheck.latex.layout.draft import Draft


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
