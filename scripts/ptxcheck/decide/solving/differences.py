"""Which differences between two solution sets a goal allows."""

from __future__ import annotations

from dataclasses import replace

from ptxcheck.decide.errors import Undecided, Undefined
from ptxcheck.decide.numeric.evaluate import Environment
from ptxcheck.decide.numeric.numbers import inexact
from ptxcheck.decide.outcomes import PROVED, TESTED, doubtful, refuted, undecided
from ptxcheck.decide.solving.overlap import Cell, Overlap
from ptxcheck.decide.solving.witness import witness_of
from ptxcheck.decide.solving.zeros.factors import Factorer
from ptxcheck.decide.solving.zeros.finder import Finder
from ptxcheck.decide.terms import IMAGINARY, unknowns
from ptxcheck.decide.tolerance import Fit
from ptxcheck.model.forms.solving import PERIODIC, Follows, Strictness, atoms, is_equation
from ptxcheck.model.goal import Outcome
from ptxcheck.model.term import Term, all_of, sub
from ptxcheck.model.trees import subterms


def judged(goal: Follows, written: Follows, unknown: Term, env: Environment) -> Outcome:
    """The outcome of a lowered goal, with any other letters fixed by the environment."""
    equations = is_equation(goal.premise) and is_equation(goal.conclusion)
    if any(IMAGINARY in subterms(each) for each in (goal.premise, goal.conclusion)):
        if not equations:
            raise Undecided("unsupported")
        env = replace(env, allow_complex=True)
    overlap = Overlap(goal.premise, goal.conclusion, Finder(unknown, env))
    cells = overlap.cells()
    if not any(cell.premise or cell.conclusion for cell in cells):
        if env.point or all(cell.premise is None for cell in cells):
            raise Undefined
        if goal.strictness is Strictness.STEP and equations and _is_rational(goal, unknown):
            overlap = replace(overlap, finder=Finder(unknown, replace(env, allow_complex=True)))
            cells = overlap.cells()
    if _is_vacuous(goal, cells):
        return undecided("no-solutions")
    if goal.strictness is Strictness.STEP and equations and _keeps_its_degree(goal, unknown, env):
        goal = replace(goal, strictness=Strictness.EXACT)
    is_a_list = equations and written.conclusion.op == "or"
    if not (faults := _faults(goal, unknown, cells)):
        return _passed(cells, is_a_list=is_a_list, is_exact=overlap.is_exact)
    if overlap.tolerances or goal.premise.name == "≈":
        if not (faults := _faults(goal, unknown, cells := overlap.cells(Fit.ROUNDED))):
            return _passed(cells, is_a_list=is_a_list, is_exact=overlap.finder.is_complete)
        for faulty in (Fit.TRUNCATED, Fit.ROUNDED_TWICE):
            if not _faults(goal, unknown, overlap.cells(Fit.ROUNDED, faulty)):
                return doubtful(faulty.value, witness_of(written, faults, overlap))
        if not _faults(goal, unknown, overlap.cells(Fit.ROUNDED, operands=True)):
            raise Undecided("rounded-operands")
    return refuted(witness_of(written, faults, overlap))


def _passed(cells: list[Cell], *, is_a_list: bool, is_exact: bool) -> Outcome:
    """A range may cut a list of roots short at either end, but it leaves none out between."""
    roots = [(inexact(each.point).real, each.conclusion) for each in cells if each.premise]
    kept = [place for place, is_kept in roots if is_kept and is_a_list]
    if kept and any(min(kept) < place < max(kept) for place, is_kept in roots if not is_kept):
        return undecided("only-in-part")
    return PROVED if is_exact else TESTED


def _is_vacuous(goal: Follows, cells: list[Cell]) -> bool:
    """Conditions that never hold agree whatever their numbers, as do bounds that always hold."""
    before, after = {cell.premise for cell in cells}, {cell.conclusion for cell in cells}
    if goal.strictness is not Strictness.STEP:
        is_a_list = any(e.name == "=" and goal.unknown in e.args for e in atoms(goal.conclusion))
        is_identity = goal.strictness is not Strictness.EXACT and False not in before
        met = after if goal.strictness is Strictness.SOME else before | after
        return is_a_list and (True not in met or is_identity)
    wanted = {True} if is_equation(goal.conclusion) else {True, False}
    return before == {None} or not wanted <= before | after


def _keeps_its_degree(goal: Follows, unknown: Term, env: Environment) -> bool:
    """Nothing was squared or cancelled, so no root can have come or gone."""
    both = (goal.premise, goal.conclusion)
    if any(each.op != "rel" or _operations(each, unknown) - {"power"} for each in both):
        return False
    old, new = (Factorer(unknown, env).factored(sub(*each.args)).expanded() for each in both)
    return bool(old and new and len(old) == len(new))


def _faults(goal: Follows, unknown: Term, cells: list[Cell]) -> list[Cell]:
    lost = [cell for cell in cells if cell.premise and not cell.conclusion]
    gained = [cell for cell in cells if cell.conclusion and not cell.premise]
    if goal.strictness is not Strictness.STEP:
        by_strictness = {
            Strictness.EXACT: gained + lost,
            Strictness.SOME: gained,
            Strictness.ALL: lost,
        }
        return by_strictness[goal.strictness]
    if is_equation(goal.premise) and is_equation(goal.conclusion):
        return _equation_faults(goal, unknown, cells, lost, gained)
    faults = [cell for cell in lost + gained if None not in (cell.premise, cell.conclusion)]
    is_periodic = not PERIODIC.isdisjoint(_operations(goal.premise, unknown))
    if faults and is_periodic and not any(0 < cell.point < 1.5 for cell in faults):
        # An angle has a range that goes without saying, and the first quadrant is in all of them.
        raise Undecided("partial-domain")
    if faults and not _is_linear(goal, unknown) and all(cell.point <= 0 for cell in faults):
        # Powers, roots and reciprocals are often taken of what is tacitly positive.
        raise Undecided("partial-domain")
    return faults


def _equation_faults(
    goal: Follows, unknown: Term, cells: list[Cell], lost: list[Cell], gained: list[Cell]
) -> list[Cell]:
    """A step may add roots or discard them, but not both, and not to the last root."""
    if any(cell.is_stretch and None not in cell for cell in lost + gained):
        # An identity beside an equation is a remark, and neither follows from the other.
        raise Undecided("identity")
    strays = [cell for cell in gained if cell.premise is False]
    if any(cell.premise and cell.conclusion for cell in cells):
        if strays and not lost and goal.conclusion.op == "or":
            # One case that is right does not vouch for another that has come from nowhere.
            raise Undecided("only-in-part")
        before, after = (_operations(each, unknown) for each in (goal.premise, goal.conclusion))
        if lost and strays and PERIODIC & before and PERIODIC & after - before:
            # The cosine follows from the sine only with the quadrant.
            raise Undecided("partial-domain")
        return lost + strays if lost and strays else []
    if strays and not lost and _operations(goal.premise, unknown) - {"power", "reciprocal"}:
        # Squaring can give roots to an equation that had none, but so can a slip.
        raise Undecided("no-solutions")
    return lost + gained if lost or strays else []


def _operations(term: Term, unknown: Term) -> set[str]:
    """What is done to the unknown, besides adding and multiplying."""
    found = set()
    for part in subterms(term):
        varying = [unknown in unknowns(each) for each in part.args]
        if part.op == "fn" and any(varying):
            found.add(part.name)
        elif part.op == "pow" and any(varying):
            found.add(
                "power" if part.args[1].op == "num" and "." not in part.args[1].name else "exp"
            )
        elif part.op == "div" and varying[1]:
            found.add("reciprocal")
        elif part.op == "mul" and sum(varying) > 1:
            found.add("power")
    return found


def _is_rational(goal: Follows, unknown: Term) -> bool:
    return _operations(all_of(goal.premise, goal.conclusion), unknown) <= {"power", "reciprocal"}


def _is_linear(goal: Follows, unknown: Term) -> bool:
    return _operations(all_of(goal.premise, goal.conclusion), unknown) <= {"abs"}
