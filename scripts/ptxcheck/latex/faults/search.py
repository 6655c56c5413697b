"""Runs every search for faults over one element."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from ptxcheck.latex.atoms import EDGE, Atom, Atoms, Flaw, at, walk
from ptxcheck.latex.faults import signs
from ptxcheck.latex.faults.bars import unpaired_bars
from ptxcheck.latex.faults.commands import lost_backslashes
from ptxcheck.latex.faults.rows import rows_without_relation
from ptxcheck.latex.layout.draft import Draft
from ptxcheck.latex.layout.rows import Row


def find_flaws(atoms: Atoms, rows: list[Row], drafts: list[Draft | Atom]) -> list[Flaw]:
    flaws = list(rows_without_relation(rows))
    for before, draft in zip([EDGE, *drafts], drafts, strict=False):
        if isinstance(draft, Draft):
            if isinstance(before, Atom) and before.text.strip() == "and" and draft.opening:
                flaws.append(signs.without_left_side(draft.opening))
            flaws += signs.in_chain(draft)
            for side in draft.sides:
                flaws += _in_list(side)
    flaws += unpaired_bars(atoms)
    for atom in walk(atoms):
        for content in atom.args if atom.kind != "either" else ():
            if len(content) > 1:
                flaws += [*_in_list(content), *unpaired_bars(content)]
                if atom.kind in ("frac", "root") and content[0].is_a("rel", "="):
                    flaws.append(signs.without_left_side(content[0]))
    return flaws + list(islice(lost_backslashes(atoms), 1))


def _in_list(atoms: Atoms) -> Iterator[Flaw]:
    for index, atom in enumerate(atoms):
        if atom.kind == "op" and at(atoms, index + 1).kind == "op":
            yield from signs.doubled(atoms, index)
        elif atom.kind == "big" and atom.text == "int":
            yield from signs.lone_limit(atoms, index)
