"""Answers to "differentiate" and "find an antiderivative"."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.known import is_known
from ptxcheck.meaning.names import is_derived_name, is_name, subject_of
from ptxcheck.model.claim import Claim
from ptxcheck.model.term import Term
from ptxcheck.model.trees import has_op, letters, whole_number
from ptxcheck.rules.calculus.questions.givens import count_in
from ptxcheck.rules.calculus.questions.task import Task, sole_result
from ptxcheck.rules.calculus.terms import GivenFunction, at, derivative


def derivative_asked(task: Task) -> Iterator[Claim]:
    """From "find the second derivative" or "find f''(2)"."""
    function, result = _function(task), sole_result(task.reply)
    if function is None or result is None or has_op(result.value, "prime", "diff"):
        return
    # A derivative of a function in scope is a step, and any other name is another quantity.
    name = result.statement.first
    is_new = name and is_derived_name(name) and not is_known(name, task.question.scope)
    if (name == result.value or is_new) and (expected := _derivative(task, function)):
        yield task.claim("the derivative asked for", result, expected)


def _function(task: Task) -> GivenFunction | None:
    function, bare = task.givens.function, task.givens.expression
    told = next((each.term("variable") for each in task.question.cued("with-respect-to")), None)
    if told is None:
        return function
    return (
        function._replace(variable=told) if function else bare and GivenFunction(None, told, bare)
    )


def _derivative(task: Task, function: GivenFunction) -> Term | None:
    names = set(filter(is_derived_name, task.givens.names))
    places = task.givens.values_of(function.variable)
    if len(names) == 1 and task.says("find"):
        (name,) = names
        head, *arguments = name.args if name.op == "call" else (name,)
        if head.op == "inverse" or function.name not in (None, subject_of(name)):
            return None
        if head.op == "diff":
            function = function._replace(variable=head.args[1])
        order = whole_number(head.args[-1])
        places += [each for each in arguments if each != function.variable]
    else:
        order = next((count_in(each) or 1 for each in task.question.cued("differentiate")), None)
    if order is None or len(names) > 1 or function.variable not in letters(function.body):
        return None
    slope = derivative(function, order)
    return at(slope, function.variable, places[0]) if places else slope


def antiderivative(task: Task) -> Iterator[Claim]:
    function, result = _function(task), sole_result(task.reply)
    if function and result and not is_name(result.value):
        expected = Term("int", (function.body, function.variable))
        if function.variable in letters(result.value):
            yield task.claim("an antiderivative", result, expected)
