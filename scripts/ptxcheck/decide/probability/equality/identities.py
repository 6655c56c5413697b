"""When worked-out sides in different unknowns are at fault all the same.

Usually they are not: P(A ∪ B) = P(A) + P(B) may rest on something that was said in words.
"""

from __future__ import annotations

from ptxcheck.decide.probability.setup import SetUp, has_chance
from ptxcheck.decide.probability.working.work_out import work_out
from ptxcheck.model.chance import is_capital
from ptxcheck.model.goal import Context, Equal
from ptxcheck.model.term import CHANCE_OPS, ONE, TWO, Term, sym
from ptxcheck.model.trees import letters, subterms, whole_number


def is_identity(written: Equal, worked: Equal, setup: SetUp) -> bool:
    if has_chance(worked.left) or has_chance(worked.right):
        used = letters(worked.left) | letters(worked.right)
        in_same_letters = letters(written.left) == letters(written.right) >= used
        return _splits_into_cases(written) or (in_same_letters and _is_a_law(written, worked))
    return has_chance(written.left) and _drops_a_parameter(worked, setup)


def _splits_into_cases(written: Equal) -> bool:
    """It weighs the cases of an event and its complement, as the law of total probability does."""
    chances = [part for part in subterms(written.right) if part.op == "prob"]
    conditions = {each for part in chances for each in part.args[1:]}
    events = set(filter(is_capital, letters(written.left) | letters(written.right)))
    marked = {each.args[0] for each in conditions if each.op in ("complement", "pow", "prime")}
    weights = {part.args[0] for part in chances if len(part.args) == 1}
    return len(events) == 2 and has_chance(written.left) and bool(marked & conditions & weights)


def _is_a_law(written: Equal, worked: Equal) -> bool:
    """No independence or disjointness could make the sides agree."""
    left, right = (
        {part for part in subterms(side) if part.op in CHANCE_OPS}
        for side in (worked.left, worked.right)
    )
    # Bayes' rule upside down has P(A ∩ B) on both sides.
    joint = {each for each in left | right if each.args[0].op == "intersection"}
    shares_joint = bool(joint) and joint <= left & right and written.right.op != "prob"
    gains_degree = len(left) > 1 and _degree(right) > _degree(left) > 1
    is_tautology = not has_chance(work_out([written.left], Context()).terms[0])
    return left == right or shares_joint or gains_degree or is_tautology


def _degree(moments: set[Term]) -> int:
    powers = (each.args[0] for each in moments if each.args[0].op == "pow")
    return max((whole_number(each.args[1]) or 0 for each in powers), default=1)


def _drops_a_parameter(worked: Equal, setup: SetUp) -> bool:
    """A number may have been put for it, or a time taken as 1. Formulas bring their own 1 and 2."""
    left, right = letters(worked.left), letters(worked.right)
    has_numbers = {part for part in subterms(worked.right) if part.op == "num"} - {ONE, TWO}
    return bool(right) and not has_numbers and right <= left <= setup.parameters - {sym("t")}
