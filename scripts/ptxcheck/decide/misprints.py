"""Deciding `NoMisprint` and `NoSlippedLetter`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice

from ptxcheck.decide.dispatch import decide, decider
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.numeric.evaluate import evaluate
from ptxcheck.decide.numeric.sets import same
from ptxcheck.decide.outcomes import refuted, undecided
from ptxcheck.decide.points.domain import domain_of
from ptxcheck.decide.points.survey import Survey
from ptxcheck.decide.readings import likeliest
from ptxcheck.model.forms.tasks import NoMisprint, NoSlippedLetter
from ptxcheck.model.goal import Context, Equal, Outcome, Witness
from ptxcheck.model.term import Term, mul
from ptxcheck.model.text import show
from ptxcheck.model.trees import letters, substitute

_MOST_RETYPINGS = 60


@decider(NoMisprint)
def _decide_misprint(goal: NoMisprint) -> Outcome:
    if decide(goal.mended).holds and not decide(goal.written).holds:
        return refuted(Witness(sentence=goal.sentence))
    return undecided("different-letters")


@decider(NoSlippedLetter)
def _decide_slipped_letter(goal: NoSlippedLetter) -> Outcome:
    plain = likeliest(goal.written)
    sides = lower(plain.left, Context()), lower(plain.right, Context())
    survey = Survey(*sides, domain_of(sides, Context()))
    (measured,) = survey.first(1)
    env, both = survey.meter.env(measured.sample), letters(sides[0]) | letters(sides[1])
    for (kept, changed), value in ((sides, measured.left), (sides[::-1], measured.right)):
        wanted = letters(kept)
        # Nearly any equation holds once two of its letters are made one, so none may be lost.
        if measured.agrees or not (wanted == both or (goal.may_lose_it and kept is sides[0])):
            continue
        swaps = (substitute(changed, {a: b, b: a}) for a, b in combinations(sorted(wanted), 2))
        retyped = (*_retyped(changed, sorted(wanted)), *swaps)
        if kept in retyped:
            # Sides that differ in nothing else are an equation.
            break
        fitting = (each for each in retyped if letters(each) == wanted)
        for mended in islice(fitting, _MOST_RETYPINGS):
            with suppress(Undecided):
                if same(value, evaluate(mended, env)):
                    sentence = f"it holds with {show(mended)} in place of {show(changed)}"
                    misprint = NoMisprint(goal.written, Equal(kept, mended, repair=False), sentence)
                    return decide(misprint)
    return undecided("different-letters")


def _retyped(term: Term, candidates: list[Term]) -> Iterator[Term]:
    if letters(term) == {term}:
        yield from (each for each in candidates if each != term)
    elif term.op == "num":
        yield from (mul(term, each) for each in candidates)
    for place, part in enumerate(term.args if term.op != "index" else ()):
        for new in _retyped(part, candidates):
            yield term._replace(args=(*term.args[:place], new, *term.args[place + 1 :]))
