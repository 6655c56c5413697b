"""Pairs the bars of absolute values and norms."""

from __future__ import annotations

from ptxcheck.latex.atoms import ENDS_OPERAND, SIGNS, Atom, Atoms, at
from ptxcheck.latex.limits import MAX_NESTING, Unread
from ptxcheck.latex.scanning.brackets import group, has_limits, unbalanced


def pair_bars(atoms: Atoms) -> list[Atom]:
    """Nest absolute values and norms. Evaluation bars stay, and a lone bar becomes "given"."""
    paired: list[Atom] = []
    opened: list[int] = []

    def leave_alone() -> None:
        for index in opened:
            paired[index] = _lone_bar(paired[index])
        opened.clear()

    for index, atom in enumerate(atoms):
        if atom.kind in ("rel", "punct"):
            leave_alone()
        if atom.kind != "bar":
            paired.append(atom)
        elif opened and _closes(atom, paired[opened[-1]], paired[-1]):
            first = opened.pop()
            paired[first:] = [group(atom.text * 2, paired[first + 1 :], paired[first], atom)]
        elif has_limits(atoms, index):
            paired.append(atom)
        else:
            # In |2|x|-1| the third bar may close as well as open.
            unclear = at(paired, len(paired) - 2).text == "||" and paired[-1].kind == "letter"
            if unclear and at(atoms, index + 1).is_a("op", *SIGNS):
                paired.append(atom._replace(kind="unread", text="unparsed"))
            opened.append(len(paired))
            paired.append(atom)
            if len(opened) > MAX_NESTING:
                raise Unread("too-large")
    leave_alone()
    return paired


def _closes(bar: Atom, opener: Atom, previous: Atom) -> bool:
    after_operand = previous.kind in ENDS_OPERAND or bar.note == "close"
    return bar.text == opener.text and bar.note != "open" and after_operand


def _lone_bar(bar: Atom) -> Atom:
    if bar.note == "open" or bar.text != "|":
        return unbalanced(bar)
    return bar._replace(kind="rel", text="∣", note="")
