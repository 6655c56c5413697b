"""Slips under an integral, a sum or a limit that comparing the values alone would not show."""

from __future__ import annotations

from dataclasses import replace

from ptxcheck.decide.calculus.binders import Merged, binders_in, merged
from ptxcheck.decide.calculus.outcomes import fails
from ptxcheck.decide.comparisons import Proceed
from ptxcheck.decide.dispatch import decide
from ptxcheck.decide.folding import replaced
from ptxcheck.decide.outcomes import refuted, undecided
from ptxcheck.decide.terms import COSTLY, variables
from ptxcheck.model.goal import Equal, Outcome, Status, Witness
from ptxcheck.model.term import INFINITY, ONE, Term
from ptxcheck.model.text import show
from ptxcheck.model.trees import (
    differ_in_one_place,
    letters,
    map_args,
    ops_in,
    substitute,
    subterms,
)

_MEASURES = frozenset("mμνλ")
_NOUNS = {"int": "integral", "sum": "sum", "lim": "limit"}
# The reason on a refutation of how a line was got from the one before, whatever its value.
MISCOPIED = "miscopied"


def stray_letter(goal: Equal, proceed: Proceed) -> Outcome | None:
    """A body in a letter that occurs nowhere else, where the operator's own letter was meant."""
    for binder in binders_in(goal):
        body, dummy, *ends = binder.args
        # An increment depends on the step, and the m of `∫ f dm` is a measure.
        strays = [each for each in variables([body]) if not each.name.startswith("Δ")]
        if binder.op == "int" and dummy.name in _MEASURES:
            continue
        if dummy in subterms(body) or (
            binder.op == "lim" and ends[0] != INFINITY and len(strays) > 1
        ):
            continue
        for stray in strays:
            mended = binder._replace(args=(substitute(body, {stray: dummy}), dummy, *ends))
            left, right = (replaced(side, binder, mended) for side in (goal.left, goal.right))
            if stray in letters(left) | letters(right) or dummy in letters(left) | letters(right):
                continue
            if proceed(replace(goal, left=left, right=right)).holds and not proceed(goal).holds:
                where = f"the {_NOUNS[binder.op]} is in {show(dummy)}"
                return refuted(Witness(sentence=f"{where}, but what it takes is in {show(stray)}"))
    return None


def miscopied_body(goal: Equal, proceed: Proceed) -> Outcome | None:
    """A body that is the one before but for a sign or a numeral was meant to be that one.

    Where two integrals or sums agree all the same, symmetry or a shift may be the reason. Where two
    limits agree, and the link does nothing but make that change, the change is its point.
    """
    left, right = merged(goal.left), merged(goal.right)
    if left is None or right is None or left.frame != right.frame:
        return None
    outcome, noun = proceed(goal), _NOUNS[left.frame.op]
    is_rewritten = outcome.status is not Status.PROVED or noun == "limit"
    is_rewritten = is_rewritten and not differ_in_one_place(left.body, right.body)
    is_settled = fails(outcome) or (outcome.holds and not is_rewritten)
    # A sum over an unnamed set has only its terms to go by, whatever functions they hold.
    opaque = COSTLY if outcome.reason == "no-bounds" else {*COSTLY, "call"}
    if is_settled or ops_in(right.body) & opaque:
        return outcome
    if not outcome.holds and letters(left.body) != letters(right.body):
        return outcome
    sentence = f"the expressions under the two {noun}s differ"
    slip = miscopied(left.body, right.body, sentence)
    if slip and outcome.holds and noun != "limit":
        return undecided(MISCOPIED)
    return slip if slip and not _is_by_lhopital(left, right.body) else outcome


def _is_by_lhopital(limit: Merged, after: Term) -> bool:
    """The rule may well change just one numeral, as in the quotient of two exponentials."""

    def applied(term: Term) -> Term:
        if term.op == "div" and variable in letters(term.args[1]):
            return map_args(term, lambda part: Term("diff", (part, variable, ONE), "partial"))
        return map_args(term, applied) if term.op in ("mul", "neg", "div") else term

    variable = limit.frame.args[0]
    return limit.frame.op == "lim" and decide(Equal(applied(limit.body), after, repair=False)).holds


def miscopied(original: Term, copy: Term, sentence: str) -> Outcome | None:
    """A refutation, if the two are equal once a single sign or numeral of the copy is changed."""
    repair = decide(Equal(original, copy)).repair
    if repair is None or not differ_in_one_place(repair.old, repair.new):
        return None
    return Outcome(Status.REFUTED, MISCOPIED, Witness(sentence=sentence), repair)
