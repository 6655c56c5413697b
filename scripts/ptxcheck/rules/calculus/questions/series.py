"""Taylor polynomials and series, partial sums, and the first terms of a sequence."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.names import is_derived_name
from ptxcheck.meaning.passage import Frame
from ptxcheck.meaning.questions import ASKING, Question
from ptxcheck.model.claim import Claim
from ptxcheck.model.term import DOTS, INFINITY, ONE, ZERO, Term, add, num, sub, sym
from ptxcheck.model.trees import has_op, letters, substitute, whole_number
from ptxcheck.rules.calculus.questions.givens import Function, Setup, count_in
from ptxcheck.rules.calculus.questions.results import (
    POSING,
    Result,
    answered,
    equals,
    named_results,
    result_of,
    sole_result,
)
from ptxcheck.rules.calculus.terms import taylor_polynomial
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
    for question, setup in answered(frame):
        function = setup.function
        if function is None or not question.says("taylor") or question.says("other-series"):
            continue
        if any(map(is_derived_name, setup.names)):
            continue
        centre = _centre(question, setup, function)
        for reply in question.replies:
            named = list(named_results(reply, lambda name: _degree_of(name) is not None))
            for name, result in named:
                if name.args[1:] == (function.variable,):
                    yield from _polynomial(question, function, centre, _degree_of(name), result)
            if not named and (bare := sole_result(reply)):
                yield from _bare_expansion(question, setup, function, centre, bare)


def _degree_of(name: Term) -> int | None:
    """The 3 of T_3(x)."""
    match name:
        case Term("call", (Term("index", (letter, degree)), _)) if letter in _POLYNOMIAL_NAMES:
            return whole_number(degree)
    return None


def _centre(question: Question, setup: Setup, function: Function) -> Term | None:
    first = Term("index", (function.variable, ZERO))
    centres = setup.values_of(function.variable, first, *_CENTRE_NAMES)
    centres = centres or [each for p in question.cued("centre") if (each := p.term("centre"))]
    if question.says("maclaurin") and not any(s.says("centre") for s in question.wording):
        return ZERO
    return centres[0] if len(set(centres)) == 1 else None


def _polynomial(
    question: Question, function: Function, centre: Term | None, degree: int | None, result: Result
) -> Iterator[Claim]:
    spelt_out = letters(result.value) <= letters(function.body) and not result.approximate
    if centre is not None and degree is not None and degree <= _MOST_DEGREE and spelt_out:
        expected = taylor_polynomial(function, centre, degree)
        what = f"the Taylor polynomial of degree {degree}"
        yield equals("taylor", what, question, expected, result)


def _bare_expansion(
    question: Question, setup: Setup, function: Function, centre: Term | None, result: Result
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
            *map(whole_number, setup.values_of(sym("n"))),
        }
        if len(degrees - {None}) == 1:
            exact = result._replace(approximate=False)
            yield from _polynomial(question, function, centre, (degrees - {None}).pop(), exact)


def series_of(setup: Setup) -> Term | None:
    series = setup.expression
    return series if series and series.op == "sum" and series.args[3:] == (INFINITY,) else None


def sequence_of(setup: Setup) -> Function | None:
    """The general term, from a_n = ..., {a_n} = {...} or {...}."""
    given = [
        *setup.expressions,
        *(each.args[1] for each in setup.equations if each.args[0].op == "set"),
    ]
    bodies = [each.args[0] for each in given if each.op == "set" and len(each.args) == 1]
    bodies += [each.body for each in setup.functions if each.name and each.name.op == "index"]
    bodies = [each for each in bodies if each.op != "index"]
    if len(bodies) != 1 or setup.others or len(letters(bodies[0])) != 1:
        return None
    (index,) = letters(bodies[0])
    return Function(None, index, bodies[0]) if index.op == "sym" else None


@frame_rule("terms", ASKING)
def terms(frame: Frame) -> Iterator[Claim]:
    r"""Partial sums, and the first terms of a sequence or series, are those of its formula.

    Wrong:
        <exercise><statement><p>Find the partial sum <m>S_n</m> of
        <m>\sum_{k=1}^\infty \frac{1}{k(k+1)}</m>.</p></statement>
        <answer><p><m>S_n = 1 - \frac{1}{n}</m></p></answer></exercise>

    Right:
        <exercise><statement><p>Find the partial sum <m>S_n</m> of
        <m>\sum_{k=1}^\infty \frac{1}{k(k+1)}</m>.</p></statement>
        <answer><p><m>S_n = 1 - \frac{1}{n+1}</m></p></answer></exercise>
    """
    for question, setup in answered(frame):
        series = series_of(setup)
        for reply in question.replies:
            if series and question.says("partial-sum"):
                yield from _partial_sums(question, series, reply)
            if question.says("first-terms") or question.says("first-partial-sums"):
                yield from _first_terms(question, setup, reply)


def _names_a_partial_sum(name: Term) -> bool:
    return name.op == "index" and name.args[0] in (sym("S"), sym("s")) and len(name.args) == 2


def _partial_sums(question: Question, series: Term, reply: Frame) -> Iterator[Claim]:
    body, index, first, _ = series.args
    dummy = sym(f"{index.name}′")
    general = substitute(body, {index: dummy})
    for name, result in named_results(reply, _names_a_partial_sum):
        count = name.args[1]
        if letters(result.value) <= letters(count) | letters(series):
            # S_n ends with the term of index n in some books, and has n terms in others.
            ends = (
                [count] if question.says("sum-to-index") else [count, add(count, sub(first, ONE))]
            )
            expected, *others = (Term("sum", (general, dummy, first, end)) for end in ends)
            yield equals("terms", "that partial sum", question, expected, result, others)


def _first_terms(question: Question, setup: Setup, reply: Frame) -> Iterator[Claim]:
    series, sequence = series_of(setup), sequence_of(setup)
    listing = next((each for each in reply.sentences if each.statements), None)
    listed = [result_of(each) for each in listing.statements] if listing else []
    results = [each for each in listed if each and each.value != DOTS]
    if len(results) == 1 and series and results[0].value.op == "add":
        written = [each for each in results[0].value.args if not has_op(each, "dots")]
        endless = results[0]._replace(value=add(*written, DOTS))
        yield equals("terms", "how the series begins", question, series, endless)
    if len(results) < 3 or None in listed or any(r.statement.chain.relations for r in results):
        return
    for place, result in enumerate(results):
        if series:
            body, index, first, _ = series.args
            last = add(first, num(place))
            summed = question.says("first-partial-sums")
            options = [Term("sum", (body, index, first if summed else last, last))]
        elif sequence:
            options = [sequence.at(num(place + first)) for first in (1, 0)]
        else:
            return
        yield equals(
            "terms", f"number {place + 1} of the list", question, options[0], result, options[1:]
        )
