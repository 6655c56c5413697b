"""Deciding convergence, and goals about the two sides of an equation."""

from __future__ import annotations

from dataclasses import replace

from ptxcheck.decide.calculus.limits import NoLimit
from ptxcheck.decide.calculus.series.sums import Behaviour, behaviour
from ptxcheck.decide.dispatch import decider
from ptxcheck.decide.equality.equal import decide_equal
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.numeric.evaluate import Scope, number
from ptxcheck.decide.numeric.numbers import is_infinite
from ptxcheck.decide.outcomes import TESTED, every, refuted, undecided
from ptxcheck.decide.readings import under_readings
from ptxcheck.decide.terms import is_closed
from ptxcheck.decide.witness import show_value
from ptxcheck.model.forms.calculus import Converges, Satisfies, SideBySide
from ptxcheck.model.goal import Equal, Outcome, Witness
from ptxcheck.model.term import INFINITY, ZERO, Term, sub
from ptxcheck.model.trees import letters

_SERIES = {
    Behaviour.CONVERGES_ABSOLUTELY: (True, "its terms fall fast enough for it to converge"),
    Behaviour.CONVERGES_CONDITIONALLY: (True, "its terms alternate and fall to 0"),
    Behaviour.GROWS: (False, "its partial sums go to ∞"),
    Behaviour.FALLS: (False, "its partial sums go to -∞"),
    Behaviour.OSCILLATES: (False, "its terms do not go to 0"),
}


@decider(Converges)
def _convergence(goal: Converges) -> Outcome:
    def judge(reading: Converges) -> Outcome:
        converges, why = _converges(lower(reading.subject, reading.context))
        sentence = f"{goal.place}, {why}" if goal.place else why
        return TESTED if converges == goal.does else refuted(Witness(sentence=sentence))

    return under_readings(goal, judge)


def _converges(subject: Term) -> tuple[bool, str]:
    if not is_closed(subject):
        raise Undecided("parameters")
    if subject.op == "sum" and subject.args[3:] == (INFINITY,):
        if (found := _SERIES.get(behaviour(subject, Scope()))) is None:
            raise Undecided("unsettled-series")
        return found
    try:
        value = number(subject, Scope())
    except NoLimit:
        return False, "it has no value"
    return not is_infinite(value), f"it comes to {show_value(value)}"


@decider(Satisfies)
def _satisfaction(goal: Satisfies) -> Outcome:
    outcome = decide_equal(Equal(sub(goal.left, goal.right), ZERO, goal.context, identity=True))
    if (witness := outcome.witness) is None or witness.sentence:
        return outcome
    place = f"at {witness.point}, " if witness.point else ""
    sentence = f"{place}the two sides of the equation differ by {witness.left.removeprefix('-')}"
    return replace(outcome, witness=Witness(sentence=sentence))


@decider(SideBySide)
def _side_by_side(goal: SideBySide) -> Outcome:
    pairs = zip(goal.before, goal.after, strict=True)
    outcomes = [decide_equal(Equal(old, new, goal.context)) for old, new in pairs]
    # Beside a side that is 0, the other may have been scaled.
    anchored = any(
        each.holds and letters(side) for each, side in zip(outcomes, goal.after, strict=True)
    )
    return every(outcomes) if anchored else undecided("different-letters")
