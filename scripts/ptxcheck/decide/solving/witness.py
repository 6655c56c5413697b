"""Telling the author of a point at which two conditions part."""

from __future__ import annotations

from ptxcheck.decide.numerals import decimals_in
from ptxcheck.decide.solving.conditions import value_at
from ptxcheck.decide.solving.overlap import Cell, Overlap
from ptxcheck.decide.solving.parameters import show_place
from ptxcheck.decide.witness import show_value
from ptxcheck.model.forms.solving import Follows, atoms
from ptxcheck.model.goal import Witness
from ptxcheck.model.term import Term, all_of
from ptxcheck.model.text import show


def witness_of(goal: Follows, written: Follows, faults: list[Cell], overlap: Overlap) -> Witness:
    cell = min(faults, key=lambda each: (each.premise is None, not each.is_stretch))
    variable, env = overlap.finder.variable, overlap.env
    decimals = bool(decimals_in(all_of(goal.premise, goal.conclusion)))
    place = show_place(variable, cell.point, env, decimals=decimals)
    subject = next(atoms(written.premise), None)
    if subject and (subject.op == "pred" or subject.args[0].op in ("call", "prime", "diff")):
        value = value_at(next(atoms(goal.premise)).args[0], variable, cell.point, env)
        amount = "has no value" if value is None else f"is {show_value(value)}"
        omission = ", but that point is left out" if cell.premise else ""
        return Witness(sentence=f"at {place}, {show(subject.args[0])} {amount}{omission}")
    premise, conclusion = show(written.premise), show(written.conclusion)
    if not written.conclusion.args:
        return Witness(sentence=f"{place} {'meets' if cell.premise else 'fails'} {premise}")
    met, failed = (premise, conclusion) if cell.premise else (conclusion, premise)
    if _gives_a_value(goal.premise if cell.premise else goal.conclusion, variable):
        return Witness(sentence=f"{place} does not satisfy {failed}")
    return Witness(sentence=f"{place} satisfies {met} but not {failed}")


def _gives_a_value(condition: Term, variable: Term) -> bool:
    return condition.name in ("=", "≈") and variable in condition.args
