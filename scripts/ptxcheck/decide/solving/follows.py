"""Deciding `Follows`, and whether a failure is corroborated."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from itertools import islice

from ptxcheck.decide.dispatch import decide, decider
from ptxcheck.decide.equality.loose import surely_in_degrees
from ptxcheck.decide.equality.repair import small_changes
from ptxcheck.decide.equality.units import without_units
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.numerals import as_numeral
from ptxcheck.decide.outcomes import attempt, refuted, some, undecided
from ptxcheck.decide.readings import likeliest, map_terms, under_readings
from ptxcheck.decide.solving.conditions import plain
from ptxcheck.decide.solving.differences import judged
from ptxcheck.decide.solving.multiples import as_multiple
from ptxcheck.decide.solving.parameters import for_all_parameters, freed, require_formulas
from ptxcheck.decide.terms import IMAGINARY, OPAQUE, is_variable, is_vector_name, variables
from ptxcheck.model.forms.solving import (
    PERIODIC,
    Corroborated,
    Follows,
    Strictness,
    atoms,
    is_equation,
)
from ptxcheck.model.goal import ANY_MATRIX, ANY_VECTOR, Outcome, Repair, Status, Witness
from ptxcheck.model.term import ONE, PI, Term, div, mul, neg, num, sym
from ptxcheck.model.text import show
from ptxcheck.model.trees import letters, map_args, ops_in, rewrite, substitute, subterms

_I = sym("i")
_MOST_REPAIRS = 100
_ARITHMETIC = frozenset("num sym add neg mul div pow rel and or".split())


@decider(Corroborated)
def decide_corroborated(goal: Corroborated) -> Outcome:
    outcome = decide(goal.goal)
    if outcome.status not in (Status.REFUTED, Status.DOUBTFUL):
        return outcome
    return outcome if any(decide(each).holds for each in goal.evidence) else undecided("unrelated")


@decider(Follows)
def decide_follows(goal: Follows) -> Outcome:
    if _multiplies_arrays(goal):
        return undecided("non-scalar")
    if goal.context.conventions.angle_unit != "radians":
        goal = map_terms(goal, lambda term: rewrite(term, surely_in_degrees))
    outcome = under_readings(goal, _in_either_field)
    if not outcome.holds and (in_degrees := _in_degrees(goal)) != goal:
        other = under_readings(in_degrees, _in_either_field)
        outcome = other if other.holds else outcome
    if outcome.status is Status.REFUTED and goal.strictness is Strictness.STEP:
        return replace(outcome, repair=_repair(likeliest(goal)))
    return outcome


def _multiplies_arrays(goal: Follows) -> bool:
    """Matrices and vectors neither cancel nor commute, so `AB = AC` does not give `B = C`."""
    parts = (*subterms(goal.premise), *subterms(goal.conclusion))
    arrays = goal.context.letters_of_kind(ANY_MATRIX) | goal.context.letters_of_kind(ANY_VECTOR)
    arrays |= {part for part in parts if is_vector_name(part)}
    if any(p.op == "pow" and p.args[0].name.isupper() and p.args[1] == neg(ONE) for p in parts):
        arrays |= {part for part in parts if part.op == "sym" and part.name.isupper()}
    products = (part.args for part in parts if part.op == "mul")
    return any(sum(bool(arrays & letters(e)) for e in factors) > 1 for factors in products)


def _repair(goal: Follows) -> Repair | None:
    """One sign or numeral of the conclusion, with which it only rescales the premise."""
    with suppress(Undecided):
        goal = _lowered(goal)
        for repair, mended in islice(small_changes(goal.conclusion, goal.premise), _MOST_REPAIRS):
            if as_multiple(goal.premise, mended):
                return repair
    return None


def _in_degrees(goal: Follows) -> Follows:
    """An angle that is solved for may be given in degrees, with no sign to say so."""

    def measured(term: Term) -> Term:
        is_angle = term.op == "fn" and term.name in PERIODIC and "degrees" not in ops_in(term)
        return term._replace(args=(div(mul(*term.args, PI), num(180)),)) if is_angle else term

    is_number = all(any(map(as_numeral, atom.args)) for atom in atoms(goal.conclusion))
    if not is_number or not is_equation(goal.conclusion) or "fn" in ops_in(goal.conclusion):
        return goal
    return replace(goal, premise=rewrite(goal.premise, measured))


def _in_either_field(goal: Follows) -> Outcome:
    if goal.unknown == _I or _I not in letters(goal.premise) | letters(goal.conclusion):
        return _judge(goal)
    complex_goal = map_terms(goal, lambda term: substitute(term, {_I: IMAGINARY}))
    over_complex, as_letter = attempt(_judge, complex_goal), attempt(_judge, goal)
    is_new = _I not in letters(goal.premise) or _I not in letters(goal.conclusion)
    return over_complex if is_new else some([over_complex, as_letter])


def _judge(written: Follows) -> Outcome:
    goal = _lowered(written)
    theirs, ours = (set(variables([each])) for each in (goal.premise, goal.conclusion))
    if not theirs | ours and goal.unknown is None:
        raise Undecided("no-unknown")
    is_hard_step = goal.strictness is Strictness.STEP and not _is_quickly_solved(
        goal, theirs | ours
    )
    if is_hard_step and (outcome := as_multiple(goal.premise, goal.conclusion)):
        return outcome
    unknown = goal.unknown or _easiest(goal, sorted(theirs & ours or theirs or ours))
    if strangers := ours - theirs - {unknown}:
        return _in_other_letters(written, strangers, theirs - ours)
    # A letter that is gone may have been given a value. Or it cancelled, which is quick to see.
    is_comparable = theirs - {unknown} == ours - {unknown} and (ours or goal.unknown)
    if not is_comparable and "fn" in ops_in(goal.premise):
        return undecided("different-letters")
    outcome = for_all_parameters(
        (goal.premise, goal.conclusion),
        unknown,
        goal.context,
        lambda env: judged(replace(goal, unknown=unknown), written, unknown, env),
    )
    return outcome if outcome.holds or is_comparable else undecided("different-letters")


def _lowered(goal: Follows) -> Follows:
    context = freed(goal.context, goal.unknown) if goal.unknown else goal.context
    premise, conclusion = (lower(plain(each), context) for each in (goal.premise, goal.conclusion))
    units = {part for each in (premise, conclusion) for part in subterms(each) if part.op == "unit"}
    if len(units) > 1:
        raise Undecided("unsupported")
    if units:
        premise, conclusion = without_units(premise), without_units(conclusion)
    if goal.strictness is Strictness.STEP:
        factors = frozenset(variables([premise, conclusion]))
        premise, conclusion = (
            _with_plain_unknowns(each, factors) for each in (premise, conclusion)
        )
    require_formulas(premise, conclusion)
    return replace(goal, premise=premise, conclusion=conclusion, context=context)


def _with_plain_unknowns(term: Term, factors: frozenset[Term]) -> Term:
    """In a step, G(x), y', a_n and a set's |E| are unknowns, and h(a + b) beside h a product."""
    if term.op == "call" and term.args[0] in factors and len(term.args) == 2:
        term = mul(*term.args)
    is_a_size = term.name == "abs" and term.args[0].op != "add" and show(term.args[0])[0].isupper()
    is_a_member = term.op == "index" and not is_variable(term)
    if term.op in OPAQUE or term.op == "call" or is_a_member or is_a_size:
        return Term("word", (), show(term))
    return map_args(term, lambda part: _with_plain_unknowns(part, factors))


def _is_quickly_solved(goal: Follows, unknowns: set[Term]) -> bool:
    return len(unknowns) == 1 and ops_in(goal.premise) | ops_in(goal.conclusion) <= _ARITHMETIC


def _easiest(goal: Follows, candidates: list[Term]) -> Term:
    """A letter that stands alone on one side, or else the one that occurs least."""
    both = (goal.conclusion, goal.premise)
    relations = (atom for each in both for atom in atoms(each))
    sides = (side for atom in relations for side in atom.args if subterms(atom).count(side) == 1)
    parts = [part for each in both for part in subterms(each)]
    return next((side for side in sides if side in candidates), min(candidates, key=parts.count))


def _in_other_letters(goal: Follows, strangers: set[Term], missing: set[Term]) -> Outcome:
    """New letters may stand for anything, unless one is an old letter in the wrong case."""
    new = min(strangers)
    old = sym(new.name.swapcase())
    mended = replace(goal, conclusion=substitute(goal.conclusion, {new: old}))
    if len(strangers) == 1 and old in missing and mended != goal and _judge(mended).holds:
        return refuted(Witness(sentence=f"it holds with {show(old)} in place of {show(new)}"))
    return undecided("different-letters")
