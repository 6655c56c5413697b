"""Runs each search for a look-alike over one chain."""

from __future__ import annotations

from ptxcheck.latex.atoms import Sides
from ptxcheck.latex.lookalikes import algebra, margins, stacks, units


def respelled(sides: Sides) -> Sides:
    if len(sides) < 2 or not all(sides):
        return sides
    sides = units.read_italic_units(margins.doubt_margins(sides))
    if any(atom.kind in ("group", "binom") for side in sides for atom in side):
        sides = stacks.doubt_stacks(algebra.refuse_symbols(sides))
    return sides
