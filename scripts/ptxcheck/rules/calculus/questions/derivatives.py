"""Answers to "differentiate" and "find an antiderivative"."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.known import is_known
from ptxcheck.meaning.names import is_derived_name, is_name, subject_of
from ptxcheck.meaning.passage import Frame
from ptxcheck.meaning.questions import Question
from ptxcheck.model.claim import Claim
from ptxcheck.model.term import Term, sym
from ptxcheck.model.trees import has_op, letters, whole_number
from ptxcheck.rules.calculus.questions.givens import Givens, count_in
from ptxcheck.rules.calculus.questions.results import (
    POSING,
    answered,
    equals,
    named_results,
    sole_result,
)
from ptxcheck.rules.calculus.terms import GivenFunction, at, derivative
from ptxcheck.rules.registry import frame_rule

_RATES = {"v": (1, "the velocity"), "a": (2, "the acceleration")}
_FORMS = ("{}", "vec({})")


@frame_rule("derivative", POSING)
def derivative_answer(frame: Frame) -> Iterator[Claim]:
    r"""The answer to "differentiate" or "find f''(2)" is that derivative.

    The task may stand in the introduction of a group, and the answer may be a bare formula.

    Wrong:
        <exercise><statement><p>Differentiate <m>y = x \sin(4x)</m>.</p></statement>
        <answer><p><m>\sin(4x) + x \cos(4x)</m></p></answer></exercise>

    Right:
        <exercise><statement><p>Differentiate <m>y = x \sin(4x)</m>.</p></statement>
        <answer><p><m>\sin(4x) + 4x \cos(4x)</m></p></answer></exercise>
    """
    for question, givens in answered(frame):
        function = _function(question, givens)
        if function and question.says("position"):
            yield from _motion(question, function)
        expected = function and _asked(question, givens, function)
        for result in filter(None, map(sole_result, question.replies)) if expected else ():
            name = result.statement.first
            # "The derivative of f is 0" may speak of a point that other words pick out.
            if frame.tag == "p" and givens.is_inherited and not letters(result.value):
                continue
            is_implicit = has_op(result.value, "prime", "diff")
            if expected and name and not is_implicit and _is_bare(name, result.value, question):
                yield equals("derivative", "the derivative asked for", question, expected, result)


def _is_bare(name: Term, value: Term, question: Question) -> bool:
    """A derivative of a function in scope is a step, and any other name is another quantity."""
    return name == value or (is_derived_name(name) and not is_known(name, question.scope))


def _function(question: Question, givens: Givens) -> GivenFunction | None:
    function = givens.function
    variable = next((each.term("variable") for each in question.cued("with-respect-to")), None)
    if variable is None:
        return function
    if function is None:
        return givens.expression and GivenFunction(None, variable, givens.expression)
    return function._replace(variable=variable)


def _asked(question: Question, givens: Givens, function: GivenFunction) -> Term | None:
    if question.says("other-derivative") or givens.intervals or givens.points:
        return None
    names = set(filter(is_derived_name, givens.names))
    places = givens.values_of(function.variable)
    if len(names) > 1 or len(places) != len(givens.values):
        return None
    if names and question.says("find"):
        (name,) = names
        head = name.args[0] if name.op == "call" else name
        if head.op == "inverse" or function.name not in (None, subject_of(name)):
            return None
        if head.op == "diff":
            function = function._replace(variable=head.args[1])
        order = whole_number(head.args[-1])
        places += [
            each for each in name.args[1:] if name.op == "call" and each != function.variable
        ]
    else:
        phrases = question.cued("differentiate") or question.cued("slope-of-tangent")
        order = (count_in(phrases[0]) or 1) if phrases else _order_of_motion(question)
    if order is None or len(places) > 1 or function.variable not in letters(function.body):
        return None
    slope = derivative(function, order)
    return at(slope, function.variable, places[0]) if places else slope


def _motion(question: Question, position: GivenFunction) -> Iterator[Claim]:
    """The v(t) and a(t) of a reply, where the question gives the position."""
    names = {sym(form.format(letter)): rate for letter, rate in _RATES.items() for form in _FORMS}
    if position.name in names or position.variable != sym("t"):
        return
    for reply in question.replies:
        for name, result in named_results(reply, lambda each: each.op == "call"):
            order, what = names.get(name.args[0], (0, ""))
            is_general = name.args[1:] == (position.variable,) and letters(result.value)
            if order and is_general and not has_op(result.value, "call"):
                expected = derivative(position, order)
                yield equals("derivative", what, question, expected, result)


def _order_of_motion(question: Question) -> int | None:
    """1 if it gives a position and asks for the velocity alone, and 2 for the acceleration."""
    wanted = {rate for rate in ("velocity", "acceleration") if question.says(rate)}
    if len(wanted) != 1 or not (question.says("motion") and question.says("position")):
        return None
    return None if question.says("other-motion") else 1 if "velocity" in wanted else 2


@frame_rule("antiderivative", POSING)
def antiderivative_answer(frame: Frame) -> Iterator[Claim]:
    r"""The answer to "find an antiderivative" has the given function as its derivative.

    Wrong:
        <exercise><statement><p>Find an antiderivative of <m>f(x) = e^{5x}</m>.</p></statement>
        <answer><p><m>F(x) = 5e^{5x}</m></p></answer></exercise>

    Right:
        <exercise><statement><p>Find an antiderivative of <m>f(x) = e^{5x}</m>.</p></statement>
        <answer><p><m>F(x) = \frac{1}{5} e^{5x}</m></p></answer></exercise>
    """
    for question, givens in answered(frame):
        function = _function(question, givens)
        if function is None or givens.intervals or givens.values:
            continue
        if question.says("antidifferentiate"):
            expected = Term("int", (function.body, function.variable))
            for result in filter(None, map(sole_result, question.replies)):
                if function.variable in letters(result.value) and not is_name(result.value):
                    yield equals("antiderivative", "an antiderivative", question, expected, result)
