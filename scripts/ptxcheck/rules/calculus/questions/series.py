"""Partial sums, and the first terms of a sequence or series."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.passage import Frame
from ptxcheck.meaning.questions import ASKING, Question
from ptxcheck.model.claim import Claim
from ptxcheck.model.term import DOTS, INFINITY, ONE, TWO, ZERO, Term, add, num, sub, sym
from ptxcheck.model.trees import has_op, letters, substitute
from ptxcheck.rules.calculus.formulas import offered
from ptxcheck.rules.calculus.questions.givens import Givens
from ptxcheck.rules.calculus.questions.results import answered, equals, named_results, result_of
from ptxcheck.rules.calculus.terms import GivenFunction
from ptxcheck.rules.registry import frame_rule

_USUAL_FIRST_INDICES = (ONE, ZERO, TWO)


def series_of(givens: Givens) -> Term | None:
    series = givens.expression
    return series if series and series.op == "sum" and series.args[3:] == (INFINITY,) else None


def sequence_of(givens: Givens) -> GivenFunction | None:
    """The general term, from a_n = ..., {a_n} = {...} or {...}."""
    given = [
        *givens.expressions,
        *(each.args[1] for each in givens.equations if each.args[0].op == "set"),
    ]
    bodies = [each.args[0] for each in given if each.op == "set" and len(each.args) == 1]
    bodies += [each.body for each in givens.functions if each.name and each.name.op == "index"]
    bodies = [each for each in bodies if each.op != "index"]
    if len(bodies) != 1 or givens.others or len(letters(bodies[0])) != 1:
        return None
    (index,) = letters(bodies[0])
    return GivenFunction(None, index, bodies[0]) if index.op == "sym" else None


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
    for question, givens in answered(frame):
        series = series_of(givens)
        for reply in question.replies:
            if series and question.says("partial-sum"):
                yield from _partial_sums(question, series, reply)
            if question.says("first-terms") or question.says("first-partial-sums"):
                yield from _first_terms(question, givens, reply)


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


def _first_terms(question: Question, givens: Givens, reply: Frame) -> Iterator[Claim]:
    series, sequence = series_of(givens), sequence_of(givens)
    listing = next(
        (s for s in reply.sentences if s.statements and s.statements[0] in offered([s])), None
    )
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
            firsts = [*givens.values_of(sequence.variable)[:1], *_USUAL_FIRST_INDICES]
            options = [sequence.at(add(first, num(place))) for first in firsts]
        else:
            return
        yield equals(
            "terms", f"number {place + 1} of the list", question, options[0], result, options[1:]
        )
