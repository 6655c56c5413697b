"""Units typed as plain letters, as in `(2\\,kg)(3\\,m/s^2) = 6\\,N`.

They are looked for only where the last side has a numeral with a unit set off after it.
"""

from __future__ import annotations

from itertools import groupby

from ptxcheck.latex.atoms import THIN, Atom, Atoms, Sides, at, is_name, walk
from ptxcheck.latex.words import SHORT_UNITS, UNITS

_PREFIXES = "kMmμn"
# No product of letters is typed like these, so they need no thin space before them.
_PLAINLY_UNITS = ("cm", "km", "mm", "kg", "ft", "lb", "lbs", "mph", "Hz", "mL", "m/s")


def read_italic_units(sides: Sides) -> Sides:
    if not (sides[1:] and _ends_in_a_unit(sides[-1])) and not _has_plain_units(sides[-1]):
        return sides
    measured = [_measured(side) for side in sides]
    unit = "".join(atom.text for atom in sides[-1] if atom.kind == "letter")
    for side, rewritten in zip(sides, measured, strict=True):
        # The s of 2(s + 1) - 2 = 2\,s is a variable.
        if rewritten is None and not is_name(side) and any(a.text == unit for a in walk(side)):
            return sides
    return [new or old for new, old in zip(measured, sides, strict=True)] if measured[-1] else sides


def _has_plain_units(side: Atoms) -> bool:
    """As in `15\\,km/h \\times 3`: letters stand only set off after a numeral, or in a rate."""
    firsts = [
        index
        for index, atom in enumerate(side)
        if atom.kind == "letter" and at(side, index - 1).kind != "letter"
        if at(side, index - 1).text != "/"
    ]
    return bool(firsts) and all(
        side[index].spaced
        and "".join(atom.text for atom in side[index : index + 3]).startswith(_PLAINLY_UNITS)
        for index in firsts
    )


def _ends_in_a_unit(side: Atoms) -> bool:
    if side[-1].kind not in ("letter", "sup") or at(side, side[0].text == "-").kind != "num":
        return False
    first = next((index for index, atom in enumerate(side) if atom.kind == "letter"), None)
    if first is None or any(atom.is_a("op", "+", "-") for atom in side[first:]):
        return False
    spelling = "".join(atom.text for atom in side[first:])
    return bool(side[first].spaced) or spelling.startswith(_PLAINLY_UNITS)


def _measured(atoms: Atoms) -> Atoms | None:
    """The atoms with their letters as units, or None if any letter is not one."""
    measured: list[Atom] = []
    for is_letter, grouped in groupby(atoms, lambda atom: atom.kind == "letter"):
        run = list(grouped)
        made = _units(run, measured) if is_letter else [_inside(atom) for atom in run]
        if None in made:
            return None
        measured += filter(None, made)
    return measured


def _inside(atom: Atom) -> Atom | None:
    arguments = [_measured(argument) for argument in atom.args]
    kept = tuple(argument for argument in arguments if argument is not None)
    return atom._replace(args=kept) if len(kept) == len(arguments) else None


def _units(letters: list[Atom], before: Atoms) -> list[Atom | None]:
    if letters[0].text == "π":
        return [letters[0], *(_units(letters[1:], before) if letters[1:] else [])]
    name = "".join(letter.text for letter in letters)
    is_unit = (
        name in UNITS or name in SHORT_UNITS or (name[0] in _PREFIXES and name[1:] in SHORT_UNITS)
    )
    if not is_unit or not before:
        return [None]
    return [Atom("word", name, letters[0].start, letters[-1].end, spaced=THIN)]
