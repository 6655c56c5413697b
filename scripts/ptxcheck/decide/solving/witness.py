"""Telling the author of a point at which two conditions part, so that a calculator can check it."""

from __future__ import annotations

import gmpy2

from ptxcheck.decide.numeric.numbers import Number, inexact
from ptxcheck.decide.solving.conditions import value_at
from ptxcheck.decide.solving.overlap import Cell, Overlap
from ptxcheck.decide.solving.parameters import show_place
from ptxcheck.decide.solving.real_line import is_same
from ptxcheck.decide.witness import show_value
from ptxcheck.model.forms.solving import Follows, atoms, is_equation
from ptxcheck.model.goal import Witness
from ptxcheck.model.term import Term, all_of
from ptxcheck.model.text import show
from ptxcheck.model.trees import has_decimals, has_op, letters

_DIGITS = 6


def witness_of(written: Follows, faults: list[Cell], overlap: Overlap) -> Witness:
    """As in "θ = 25° does not satisfy sin(θ) = 0.5: its sides are 0.422618 and 0.5"."""
    cell = min(faults, key=lambda each: (each.premise is None, not each.is_stretch))
    variable, env = overlap.finder.variable, overlap.env
    decimals = has_decimals(all_of(overlap.premise, overlap.conclusion))
    place = show_place(variable, _as_written(cell.point, overlap, decimals), env)

    def amount(term: Term) -> str:
        value = value_at(term, variable, cell.point, env)
        return "undefined" if value is None else show_value(value, _DIGITS, decimals=decimals)

    subject = next(atoms(written.premise), None)
    if subject and (subject.op == "pred" or subject.args[0].op in ("call", "prime", "diff")):
        value = amount(next(atoms(overlap.premise)).args[0])
        omission = ", but that point is left out" if cell.premise else ""
        return Witness(sentence=f"at {place}, {show(subject.args[0])} is {value}{omission}")
    pairs = [(written.premise, overlap.premise), (written.conclusion, overlap.conclusion)]
    (met, met_plainly), (failed, failed_plainly) = pairs if cell.premise else pairs[::-1]
    if cell.premise and _lists_values(failed_plainly, variable):
        return Witness(sentence=f"{place} satisfies {show(met)}, but is left out")
    verb = "does not satisfy"
    if not _lists_values(met_plainly, variable):
        verb = f"satisfies {show(met)} but not"
    sentence = f"{place} {verb} {show(failed)}"
    if failed_plainly.op == "rel" and variable not in failed_plainly.args:
        sentence += f": its sides are {' and '.join(map(amount, failed_plainly.args))}"
    return Witness(sentence=sentence)


def _as_written(point: Number, overlap: Overlap, decimals: bool) -> str:
    """As the conclusion has it, such as π/6, or else as a number in the conclusion's unit."""
    for side in (side for atom in atoms(overlap.conclusion) for side in atom.args):
        if not letters(side) and not has_op(side, "infinity"):
            value = value_at(side, overlap.finder.variable, point, overlap.env)
            if value is not None and is_same(value, point):
                return show(side)
    sides = (side for atom in atoms(overlap.conclusion) for side in atom.args)
    if any(side.op == "degrees" for side in sides) and not point.imag:
        return f"{show_value(gmpy2.degrees(inexact(point)), _DIGITS)}°"
    return show_value(point, _DIGITS, decimals=decimals)


def _lists_values(condition: Term, variable: Term) -> bool:
    return is_equation(condition) and all(variable in atom.args for atom in atoms(condition))
