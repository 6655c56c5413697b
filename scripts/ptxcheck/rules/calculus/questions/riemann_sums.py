"""Riemann sums, and the trapezoid rule and Simpson's."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.passage import Frame
from ptxcheck.meaning.questions import ASKING, Question
from ptxcheck.model.claim import Claim
from ptxcheck.model.term import ZERO, Term, sym
from ptxcheck.model.trees import has_op, letters, substitute, subterms, whole_number
from ptxcheck.rules.calculus.questions.givens import Givens, count_in
from ptxcheck.rules.calculus.questions.measures import (
    QUANTITIES,
    cues_in,
    one_graph,
    quantity_asked,
)
from ptxcheck.rules.calculus.questions.results import (
    Result,
    answered,
    equals,
    named_results,
    result_of,
    sole_statement,
)
from ptxcheck.rules.calculus.terms import METHODS, approximation, integral
from ptxcheck.rules.registry import frame_rule

_MOST_SUBINTERVALS = 100
_COUNT_NAMES = (sym("n"), sym("N"))
# The letter that names each method's sum, as in T_4.
_METHOD_LETTERS = dict(zip(map(sym, "STMLR"), METHODS, strict=True))


@frame_rule("numerical-integration", ASKING)
def numerical_integration(frame: Frame) -> Iterator[Claim]:
    r"""A Riemann sum, or the trapezoid rule or Simpson's, gives the number that is printed.

    Wrong:
        <exercise><statement><p>Estimate <m>\int_1^2 \frac{1}{x} \, dx</m> by the trapezoid rule
        with <m>n = 2</m>.</p></statement><answer><p><m>0.6944</m></p></answer></exercise>

    Right:
        <exercise><statement><p>Estimate <m>\int_1^2 \frac{1}{x} \, dx</m> by the trapezoid rule
        with <m>n = 2</m>.</p></statement><answer><p><m>0.7083</m></p></answer></exercise>
    """
    for question, givens in answered(frame):
        methods = cues_in(question, METHODS)
        whole = _to_approximate(question, givens) if methods else None
        if whole is None:
            continue
        counts = {*map(whole_number, givens.values_of(*_COUNT_NAMES))}
        counts = counts or {*map(count_in, question.cued("subintervals"))}
        for reply in question.replies:
            for name, result in named_results(reply, _names_a_sum):
                method, count = _METHOD_LETTERS[name.args[0]], whole_number(name.args[1])
                if method in methods:
                    yield from _sum_claim(question, whole, method, count, result)
            statement = sole_statement(reply)
            if statement is None or (statement.first and _names_a_sum(statement.first)):
                continue
            alone = len(methods) == len(counts) == 1 and not question.says("error-bound")
            if alone and (last := result_of(statement, -1)):
                yield from _sum_claim(question, whole, methods[0], next(iter(counts)), last)


def _names_a_sum(name: Term) -> bool:
    return name.op == "index" and name.args[0] in _METHOD_LETTERS


def _to_approximate(question: Question, givens: Givens) -> Term | None:
    """A term with just one definite integral in it."""
    quantity, graph = quantity_asked(question, givens), one_graph(givens)
    whole = quantity.value if quantity else givens.expression
    if graph and not quantity and not any(map(question.says, QUANTITIES)):
        whole = integral(graph[0].body, graph[0].variable, graph[1])
    integrals = [part for part in subterms(whole or ZERO) if part.op == "int"]
    return whole if len(integrals) == 1 and len(integrals[0].args) == 4 else None


def _sum_claim(
    question: Question, whole: Term, method: str, count: int | None, result: Result
) -> Iterator[Claim]:
    if not count or not 0 < count <= _MOST_SUBINTERVALS or letters(result.value):
        return
    if has_op(result.value, "int"):
        return
    definite = next(part for part in subterms(whole) if part.op == "int")

    def with_steps(steps: int) -> Term:
        return substitute(whole, {definite: approximation(method, definite, steps)})

    # Some books count Simpson's parabolas, each of which spans two subintervals.
    steps = [count] if method != "simpson" else [count, 2 * count][count % 2 :]
    first, *others = map(with_steps, steps)
    yield equals("numerical-integration", "the sum asked for", question, first, result, others)
