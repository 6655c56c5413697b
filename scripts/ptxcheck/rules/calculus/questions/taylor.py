"""Taylor polynomials and series."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.names import is_derived_name
from ptxcheck.meaning.passage import Frame
from ptxcheck.meaning.questions import Question
from ptxcheck.model.claim import Claim
from ptxcheck.model.term import DOTS, ZERO, Term, add, sym
from ptxcheck.model.trees import has_op, letters, whole_number
from ptxcheck.rules.calculus.questions.givens import Givens, count_in
from ptxcheck.rules.calculus.questions.results import (
    POSING,
    Result,
    answered,
    equals,
    named_results,
    sole_result,
)
from ptxcheck.rules.calculus.terms import GivenFunction, taylor_polynomial
from ptxcheck.rules.registry import frame_rule

_MOST_DEGREE = 10
_POLYNOMIAL_NAMES = frozenset(map(sym, "TPp"))
_CENTRE_NAMES = (sym("a"), sym("c"))


@frame_rule("taylor", POSING)
def taylor(frame: Frame) -> Iterator[Claim]:
    r"""A Taylor polynomial or series is that of the given function, about the given centre.

    Wrong:
        <exercise><statement><p>Find the Maclaurin polynomial of degree 2 for
        <m>f(x) = e^{3x}</m>.</p></statement>
        <answer><p><m>1 + 3x + 9x^2</m></p></answer></exercise>

    Right:
        <exercise><statement><p>Find the Maclaurin polynomial of degree 2 for
        <m>f(x) = e^{3x}</m>.</p></statement>
        <answer><p><m>1 + 3x + \frac{9}{2}x^2</m></p></answer></exercise>
    """
    for question, givens in answered(frame):
        function = givens.function
        if function is None or not question.says("taylor") or question.says("other-series"):
            continue
        if any(map(is_derived_name, givens.names)):
            continue
        centre = _centre(question, givens, function)
        for reply in question.replies:
            named = list(named_results(reply, lambda name: _degree_of(name) is not None))
            for name, result in named:
                if name.args[1:] == (function.variable,):
                    yield from _polynomial(question, function, centre, _degree_of(name), result)
            if not named and (bare := sole_result(reply)):
                yield from _bare_expansion(question, givens, function, centre, bare)


def _degree_of(name: Term) -> int | None:
    """The 3 of T_3(x)."""
    match name:
        case Term("call", (Term("index", (letter, degree)), _)) if letter in _POLYNOMIAL_NAMES:
            return whole_number(degree)
    return None


def _centre(question: Question, givens: Givens, function: GivenFunction) -> Term | None:
    first = Term("index", (function.variable, ZERO))
    centres = givens.values_of(function.variable, first, *_CENTRE_NAMES)
    centres = centres or [each for p in question.cued("centre") if (each := p.term("centre"))]
    if question.says("maclaurin") and not any(s.says("centre") for s in question.wording):
        return ZERO
    return centres[0] if len(set(centres)) == 1 else None


def _polynomial(
    question: Question,
    function: GivenFunction,
    centre: Term | None,
    degree: int | None,
    result: Result,
) -> Iterator[Claim]:
    spelt_out = letters(result.value) <= letters(function.body) and not result.approximate
    if centre is not None and degree is not None and degree <= _MOST_DEGREE and spelt_out:
        expected = taylor_polynomial(function, centre, degree)
        what = f"the Taylor polynomial of degree {degree}"
        yield equals("taylor", what, question, expected, result)


def _bare_expansion(
    question: Question, givens: Givens, function: GivenFunction, centre: Term | None, result: Result
) -> Iterator[Claim]:
    value = result.value
    if function.variable not in letters(value):
        return
    if has_op(value, "sum", "dots") and not question.says("polynomial"):
        yield equals("taylor", "the series of the function", question, function.body, result)
    elif question.says("first-terms") and value.op == "add":
        endless = result._replace(value=add(*value.args, DOTS), approximate=False)
        yield equals("taylor", "how the series begins", question, function.body, endless)
    else:
        degrees = {
            *map(count_in, question.cued("degree")),
            *map(_degree_of, givens.names),
            *map(whole_number, givens.values_of(sym("n"))),
        }
        if len(degrees - {None}) == 1:
            exact = result._replace(approximate=False)
            yield from _polynomial(question, function, centre, (degrees - {None}).pop(), exact)
