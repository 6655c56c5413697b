"""Finite sets of outcomes, and the chances of their members."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache, reduce
from itertools import product
from math import prod

from ptxcheck.decide.folding import plus, times
from ptxcheck.decide.numeric.evaluate import Environment
from ptxcheck.decide.numeric.logic import truth
from ptxcheck.decide.probability.setup import SetUp
from ptxcheck.decide.probability.shapes import folded
from ptxcheck.model.chance import (
    OUTCOME,
    SAMPLE_SPACES,
    TALLIES,
    Kind,
    group,
    kind_of,
    outcome_key,
    spelt_out,
)
from ptxcheck.model.term import Term, sym
from ptxcheck.model.trees import exact_value, letters, whole_number

_MOST_OUTCOMES = 300
_MOST_TRIALS = 12

_OPERATIONS = {
    "union": frozenset.union,
    "or": frozenset.union,
    "intersection": frozenset.intersection,
    "and": frozenset.intersection,
    "setminus": frozenset.difference,
}

Members = frozenset[Term]


def members(term: Term, universe: Members | None) -> Members | None:
    """The value of an expression in listed sets, and in conditions such as `sum = 7`."""
    if term.op == "rel" or (term.op == "set" and [each.op for each in term.args] == ["rel"]):
        return _meeting(term if term.op == "rel" else term.args[0], universe)
    if term.op == "set":
        listed = spelt_out(term.args)
        keys = [key for key in map(outcome_key, listed or ()) if key is not None]
        return frozenset(keys) if listed is not None and len(keys) == len(listed) else None
    if term == SAMPLE_SPACES[0]:
        return universe
    operands = list(term.args)
    if term.op == "add" and all(each.op == "neg" for each in operands[1:]):
        operands[1:] = [each.args[0] for each in operands[1:]]
    elif term.op not in _OPERATIONS and term.op not in ("complement", "not"):
        return None
    sets = [found for each in operands if (found := members(each, universe)) is not None]
    if len(sets) < len(operands):
        return None
    if term.op in ("complement", "not"):
        return universe - sets[0] if universe and sets[0] <= universe else None
    return reduce(_OPERATIONS.get(term.op, frozenset.difference), sets)


def _meeting(condition: Term, universe: Members | None) -> Members | None:
    wanted = letters(condition)
    if not universe or not wanted or not wanted <= set(TALLIES.values()):
        return None
    tallies = {outcome: _tallies(outcome) for outcome in universe}
    if not all(wanted <= each.keys() for each in tallies.values()):
        return None
    return frozenset(each for each in universe if truth(condition, Environment(tallies[each])))


def _tallies(outcome: Term) -> dict[Term, Fraction]:
    rolls = [value for each in outcome.args if (value := exact_value(each)) is not None]
    if outcome.op != "tuple":
        return {}
    found: dict[str, Fraction | int]
    if len(rolls) == len(outcome.args):
        found = {"sum": sum(rolls), "product": prod(rolls), "first": rolls[0], "second": rolls[1]}
    else:
        found = {"heads": outcome.args.count(sym("H")), "tails": outcome.args.count(sym("T"))}
    return {TALLIES[name]: Fraction(value) for name, value in found.items()}


def sample_space(setup: SetUp) -> Members | None:
    for name in SAMPLE_SPACES:
        listed = setup.resolved(name)
        if listed.op == "set" and (name == SAMPLE_SPACES[0] or not chances(setup)):
            return members(listed, None)
    return frozenset(chances(setup)) or None


@lru_cache(maxsize=1 << 6)
def chances(setup: SetUp) -> dict[Term, Term]:
    """Each outcome's chance, by the newest description of the experiment, if there is one."""
    known = (said for about, said in setup.facts if about == OUTCOME)
    description = next((said for said in known if kind_of(said) is not Kind.UNKNOWN), None)
    if description is None:
        return {}
    if kind_of(description) is not Kind.TRIALS:
        return _by_outcome(description, setup)
    count = whole_number(setup.resolved(description.args[0])) or 0
    trial = _by_outcome(description.args[1], setup)
    if not 1 < count <= _MOST_TRIALS or len(trial) ** count > _MOST_OUTCOMES:
        return trial if count == 1 else {}
    runs = product(trial, repeat=count)
    return {group(*run): times(*(trial[each] for each in run)) for run in runs}


def _by_outcome(table: Term, setup: SetUp) -> dict[Term, Term]:
    rows = (row.args for row in table.args)
    return {outcome_key(value) or value: setup.resolved(chance) for value, chance in rows}


def chance_of_outcomes(event: Term, setup: SetUp) -> Term | None:
    """The chance of a set of outcomes, or of one."""
    is_about_variables = event.op == "rel" and not letters(event) <= set(TALLIES.values())
    if is_about_variables or not (known := chances(setup)):
        return None
    if (key := outcome_key(event)) in known and key is not None:
        return folded(known[key])
    found = members(event, frozenset(known))
    if found is None or not found <= known.keys():
        return None
    return folded(plus(*(known[outcome] for outcome in sorted(found))))
