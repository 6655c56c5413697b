"""Relations typed in place of brackets: `<1, 2>` for a vector, and `\\mid x \\mid` for bars."""

from __future__ import annotations

from itertools import pairwise

from ptxcheck.latex.atoms import ENDS_OPERAND, STARTS_OPERAND, Atom, Atoms, at

# Digits and brackets are not yet joined into operands.
_ENDS = ENDS_OPERAND | {"digit", "close", "bar"}
_STARTS = STARTS_OPERAND | {"digit", "open", "bar"}


def with_true_brackets(atoms: Atoms) -> Atoms:
    if not any(atom.text in ("<", "∣") for atom in atoms):
        return atoms
    places = [index for index, atom in enumerate(atoms) if atom.kind != "space"]
    shown = [atoms[index] for index in places]
    relations = [index for index, atom in enumerate(shown) if atom.kind == "rel"]
    for index in relations:
        if shown[index].text == "∣" and at(shown, index + 1).kind in ("sub", "sup"):
            shown[index] = _as_bar(shown[index])
    for first, last in pairwise(relations):
        opener, closer = shown[first], shown[last]
        if opener.is_a("rel", "<") and closer.text == ">" and _holds_a_vector(shown, first, last):
            shown[first] = opener._replace(kind="open", text="⟨")
            shown[last] = closer._replace(kind="close", text="⟩")
        elif opener.is_a("rel", "∣") and closer.text == "∣" and _opens(shown, first):
            shown[first], shown[last] = _as_bar(opener), _as_bar(closer)
    changed = dict(zip(places, shown, strict=True))
    return [changed.get(index, atom) for index, atom in enumerate(atoms)]


def _as_bar(atom: Atom) -> Atom:
    return atom._replace(kind="bar", text="|")


def _opens(atoms: Atoms, index: int) -> bool:
    return at(atoms, index - 1).kind not in _ENDS


def _holds_a_vector(atoms: Atoms, first: int, last: int) -> bool:
    """Not so in `x < 1, y > -2`, where each sign has a value on both sides."""
    inside, after = atoms[first + 1 : last], at(atoms, last + 1)
    if not any(atom.text == "," for atom in inside[1:-1]) or after.kind in _STARTS:
        return False
    if any(atom.kind in ("gap", "text", "tab", "newline") for atom in inside):
        return False
    is_bound = after.is_a("op", "-", "±") and at(atoms, last + 2).text != "<"
    return _opens(atoms, first) or not is_bound
