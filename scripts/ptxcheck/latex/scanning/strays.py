"""Whether a bracket without a partner is a slip, or was meant to stand alone."""

from __future__ import annotations

import re
from itertools import takewhile

from ptxcheck.latex.atoms import ENDS_OPERAND, LAYOUT, STARTS_OPERAND, Atom, Atoms, Flaw, at, ink

# The note on a bracket that is no fault, though it may still pair with one in another formula.
MEANT = "meant"

_ITEM_LABEL = re.compile(r"\d{1,2}|[a-zA-Z]|[ivx]{2,4}")
_ENDS_A_STATE = ("punct", "rel", "open", "close")


def stray_flaw(bracket: Atom) -> Flaw:
    shown = "\\" + bracket.text if bracket.text in "{}" else bracket.text
    problem = "is never closed" if bracket.kind == "open" else "closes nothing"
    return Flaw("bracket", f"this {shown} {problem}", bracket.start, bracket.end)


def has_partner_in_text(stray: Atom, atoms: Atoms) -> bool:
    words = "".join(atom.text for atom in atoms if atom.kind == "text")
    surplus = words.count("(") - words.count(")")
    return (stray.text == ")" and surplus > 0) or (stray.text == "(" and surplus < 0)


def is_meant(stray: Atom, atoms: Atoms) -> bool:
    if stray.note == MEANT or all(atom.kind in ("open", "close") for atom in atoms):
        return True
    place = next(index for index, atom in enumerate(atoms) if atom is stray)
    before, after = atoms[:place], atoms[place + 1 :]
    inside = ink(after if stray.kind == "open" else before[::-1])
    # With nothing to enclose it is a sign in its own right. Beside an array it gathers the rows.
    if (
        not inside
        or inside[0].is_a("punct", ",")
        or (stray.text in "{}" and inside[0].kind == "grid")
    ):
        return True
    if stray.text in "⟨⟩":
        return _is_bra_or_ket(inside)
    return stray.text == ")" and (_ends_a_label(before, stray, after) or _divides(after))


def _is_bra_or_ket(inside: Atoms) -> bool:
    state = list(takewhile(lambda atom: atom.kind not in _ENDS_A_STATE, inside))
    return any(atom.kind == "bar" for atom in state[1:]) and state[0].kind != "bar"


def _ends_a_label(before: Atoms, stray: Atom, after: Atoms) -> bool:
    """As in `b) x = 1`, or the `+)` before an equation that is to be added."""
    label = list(takewhile(lambda atom: atom.kind not in (*LAYOUT, "punct"), reversed(before)))
    following = at(after, 0)
    stands_off = following.kind in STARTS_OPERAND and following.start > stray.end
    if not label or not (stands_off or following.kind in LAYOUT):
        return False
    if len(label) == 1 and label[0].kind not in (*ENDS_OPERAND, "close"):
        return True
    return bool(_ITEM_LABEL.fullmatch("".join(atom.text for atom in label)))


def _divides(after: Atoms) -> bool:
    """Whether the bracket and a bar over what follows make the sign of a long division."""
    return at(after, 0).kind == "overline" or at(after, 0).text.startswith("bar(")
