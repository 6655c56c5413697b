"""Whether two sides that differ are about the same things, so that the difference is a mistake."""

from __future__ import annotations

from ptxcheck.decide.errors import Undefined
from ptxcheck.decide.numeric.agreement import Sample
from ptxcheck.decide.numeric.evaluate import evaluate
from ptxcheck.decide.numeric.sets import same
from ptxcheck.decide.points.survey import Survey
from ptxcheck.decide.terms import COSTLY, is_variable, unknowns
from ptxcheck.model.term import Term
from ptxcheck.model.trees import ops_in, size, subterms

_POINTS = 4
_LONG = 80


def is_hopeless(left: Term, right: Term) -> bool:
    """One side alone has an undefined function, and it would take long to see that it matters."""
    return any(
        _functions(side) - _functions(other) and _is_laborious(side)
        for side, other in ((left, right), (right, left))
        if "call" in ops_in(side)
    )


def _functions(term: Term) -> set[Term]:
    heads = (part.args[0] for part in subterms(term) if part.op == "call")
    return {each for head in heads for each in subterms(head) if each.op == "sym"}


def _is_laborious(term: Term) -> bool:
    """One sum or integral, since two might cancel, or else a long formula."""
    operators = sum(part.op in COSTLY for part in (term, *term.args))
    return operators == 1 or (not operators and size(term) > _LONG)


def same_unknowns(survey: Survey) -> bool:
    """The sides have the same unknowns, as written or once those that cancel are left out."""
    left, right = survey.meter.sides
    on_left, on_right = unknowns(left), unknowns(right)
    if on_left == on_right:
        return True
    if not all(map(is_variable, on_left ^ on_right)):
        return False
    if any(_depends(survey, left, each) for each in sorted(on_left - on_right)):
        return False
    return not any(_depends(survey, right, each) for each in sorted(on_right - on_left))


def _depends(survey: Survey, side: Term, variable: Term) -> bool:
    first = survey.first(1)[0].sample
    value = evaluate(side, survey.meter.env(first))
    unchanged = 0
    for count in range(2, _POINTS + 1):
        other = survey.first(count)[-1].sample
        if other.point[variable] == first.point[variable]:
            continue
        moved = Sample({**first.point, variable: other.point[variable]}, first.seed)
        try:
            if not same(value, evaluate(side, survey.meter.env(moved))):
                return True
        except Undefined:
            continue
        unchanged += 1
    return not unchanged
