"""Whether two sides that differ are about the same numbers, so that the difference is a mistake."""

from __future__ import annotations

from ptxcheck.decide.errors import Undefined
from ptxcheck.decide.numeric.agreement import Sample
from ptxcheck.decide.numeric.evaluate import evaluate
from ptxcheck.decide.numeric.sets import same
from ptxcheck.decide.points.survey import Survey
from ptxcheck.decide.terms import (
    COSTLY,
    is_closed,
    is_variable,
    is_vector_name,
    unknowns,
    variables,
)
from ptxcheck.model.term import PI, Term, sym
from ptxcheck.model.trees import ops_in, size, subterms

_POINTS = 4
_LONG = 80
_OF_NUMBERS = frozenset("sin cos tan cot sec csc ln log".split())
_IDENTITY_MATRIX = sym("I")
# Superscripts that mark a transpose or a complement.
_MARKS = frozenset(map(sym, "TtcC"))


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


def may_not_be_numbers(*sides: Term) -> bool:
    """Whether letters that were sampled as numbers look like matrices, sets or vectors."""
    parts = [part for side in sides for part in subterms(side)]
    capitals = {part for part in parts if part.op == "sym" and _is_capital(part)}
    if any(part.name in _OF_NUMBERS and capitals & unknowns(part) for part in parts):
        return False
    is_on_both_sides = all(_IDENTITY_MATRIX in subterms(side) for side in sides)
    if _IDENTITY_MATRIX in capitals and (len(capitals) > 1 or is_on_both_sides):
        return True
    adds_a_number = any(part.op == "add" and any(map(is_closed, part.args)) for part in parts)
    # Nobody writes a matrix in a fraction, or beside π.
    is_measure = PI in parts or any(part.op == "div" and not is_closed(part) for part in parts)
    only_capitals = all(map(_is_capital, variables(sides))) and not (adds_a_number or is_measure)
    for part in parts:
        match part:
            case Term("pow", (base, _)) if only_capitals and base in capitals:
                return True
            case Term("mul", factors) if _acts(factors, capitals, only_capitals):
                return True
            case Term("pow", (base, mark)) if mark in _MARKS and capitals & unknowns(base):
                return True
            case Term("pow", (Term("sym") as base, Term("sym", _, "T"))) if not is_closed(base):
                return True
            case Term("fn", (operand,), "abs") if capitals & unknowns(operand):
                return True
            case Term("fn", (operand,), "norm") if _is_unmarked(operand):
                return True
            case Term("mul", factors, "×") if sum(map(_is_unmarked, factors)) > 1:
                return True
    return False


def _acts(factors: tuple[Term, ...], capitals: set[Term], only_capitals: bool) -> bool:
    """Whether a capital multiplies a vector, or other capitals where there is nothing else."""
    named = [unknowns(factor) for factor in factors]
    count = sum(not capitals.isdisjoint(each) for each in named)
    on_vector = any(is_vector_name(letter) for each in named for letter in each)
    return count > 0 if on_vector else count > 1 and only_capitals


def _is_capital(letter: Term) -> bool:
    return len(letter.name) == 1 and "A" <= letter.name <= "Z"


def _is_unmarked(term: Term) -> bool:
    """Whether a term has letters, but nothing that shows it to be a vector."""
    marked = (
        is_vector_name(part) or part.op in ("vector", "tuple", "matrix") for part in subterms(term)
    )
    return not is_closed(term) and not any(marked)
