"""Pairs brackets into groups."""

from __future__ import annotations

from itertools import pairwise

from ptxcheck.latex.atoms import (
    ENDS_OPERAND,
    STARTS_OPERAND,
    WIDE,
    Atom,
    Atoms,
    at,
    either,
    has,
    ink,
    split,
)
from ptxcheck.latex.limits import MAX_EXCUSED_STRAYS, MAX_NESTING, Unread
from ptxcheck.latex.scanning.strays import MEANT, has_partner_in_text, is_meant

CLOSER_OF = dict(zip("([{⟨⌊⌈", ")]}⟩⌋⌉", strict=True))
NEAREST_INTEGER = "⌊⌉"
_PARTS_AN_INTERVAL = ("punct", "dots", "gap", "either")


def pair_brackets(atoms: Atoms, strays: list[Atom]) -> list[Atom]:
    """Nest what brackets enclose. Those without a partner become unread, and go into `strays`."""
    if not any(atom.kind in ("open", "close") for atom in atoms):
        return list(atoms)
    found: list[Atom] = []
    paired = _pair(atoms, found)
    if found and (turned := _turn_reversed_intervals(atoms)) != atoms:
        atoms, found = turned, []
        paired = _pair(atoms, found)
    for stray in found:
        if len(found) > MAX_EXCUSED_STRAYS:
            strays.append(stray)
        elif has_partner_in_text(stray, atoms):
            words = stray._replace(kind="text")
            paired = [words if atom == unbalanced(stray) else atom for atom in paired]
        else:
            strays.append(stray._replace(note=MEANT) if is_meant(stray, atoms) else stray)
    return paired


def unbalanced(bracket: Atom) -> Atom:
    return bracket._replace(kind="unread", text="unbalanced", note="")


def group(brackets: str, content: Atoms, first: Atom, last: Atom) -> Atom:
    start, end = min(first.start, last.start), max(first.end, last.end)
    shown = ink(content)
    if brackets == "||" and len(shown) == 1 and shown[0].is_a("group", "||"):
        brackets, shown = "‖‖", list(shown[0].args[0])
    if brackets == "[]" and (cells := _spaced_cells(content)):
        shown = [either("row", [Atom("grid", "array", start, end, (cells,))], shown)]
    return Atom("group", brackets, start, end, (shown,), spaced=first.spaced)


def _spaced_cells(content: Atoms) -> Atoms:
    """The entries of a row matrix typed as [1 \\quad -2], with tabs between them, or nothing."""
    cells: list[Atom] = []
    for index, atom in enumerate(content):
        if atom.kind in ("newline", "tab", "punct", "rel", "text", "word", "bar", "big"):
            return ()
        is_apart = atom.spaced >= WIDE or at(content, index - 1).kind == "gap"
        begins = atom.kind in STARTS_OPERAND or (
            atom.text == "-" and not at(content, index + 1).spaced
        )
        if begins and is_apart and at(cells, len(cells) - 1).kind in ENDS_OPERAND:
            cells.append(Atom("tab", "", atom.start, atom.start))
        cells += ink([atom])
    return cells if has(cells, "tab") else ()


def _pair(atoms: Atoms, strays: list[Atom]) -> list[Atom]:
    paired: list[Atom] = []
    opened: list[int] = []

    def give_up(index: int) -> None:
        strays.append(paired[index])
        paired[index] = unbalanced(paired[index])

    for index, atom in enumerate(atoms):
        paired.append(atom)
        if atom.kind == "open":
            opened.append(len(paired) - 1)
            if len(opened) > MAX_NESTING:
                raise Unread("too-large")
        elif atom.kind == "close":
            partner = _partner(paired, opened)
            if partner is None and atom.text == "]" and has_limits(atoms, index):
                paired[-1] = atom._replace(kind="bar", text="|")
            elif partner is None:
                give_up(len(paired) - 1)
            else:
                while (inner := opened.pop()) != partner:
                    give_up(inner)
                opener, *content, _ = paired[partner:]
                paired[partner:] = [group(opener.text + atom.text, content, opener, atom)]
    for index in opened:
        give_up(index)
    return paired


def _partner(paired: Atoms, opened: list[int]) -> int | None:
    """Which open bracket the last atom closes."""
    closer = paired[-1].text
    if opened and paired[opened[-1]].text + closer in ("[)", "(]"):
        inside = paired[opened[-1] + 1 : -1]
        # An interval's comma may be inside a numeral, as in [1,000), or be left to a blank.
        hidden = len(inside) == 1 and inside[0].kind in ("num", "unread")
        is_class = [atom.kind == "num" or atom.text for atom in inside] == [True, "-", True]
        if hidden or is_class or any(atom.kind in _PARTS_AN_INTERVAL for atom in inside):
            return opened[-1]
    if opened and paired[opened[-1]].text + closer == NEAREST_INTEGER:
        return opened[-1]
    return next((i for i in reversed(opened) if CLOSER_OF[paired[i].text] == closer), None)


def _turn_reversed_intervals(atoms: Atoms) -> Atoms:
    """Rewrite ]a, b[ and its kin with round brackets."""
    turned = list(atoms)
    squares = [i for i, atom in enumerate(atoms) if atom.text in ("[", "]")]
    used = -1
    for first, last in pairwise(squares):
        inside = atoms[first + 1 : last]
        ends = split(inside, "punct", ",", ";")
        if first == used or len(ends) != 2 or not all(ends) or has(inside, "rel"):
            continue
        if atoms[first].text == "]":
            if at(atoms, first - 1).kind in ("num", "close", "sup", "sub"):
                continue
            turned[first] = atoms[first]._replace(kind="open", text="(")
        if atoms[last].text == "[":
            turned[last] = atoms[last]._replace(kind="close", text=")")
        used = last
    return turned


def has_limits(atoms: Atoms, index: int) -> bool:
    """Whether the atom carries a subscript, as an evaluation bar does."""
    first, second = at(atoms, index + 1).kind, at(atoms, index + 2).kind
    return first == "sub" or (first == "sup" and second == "sub")
