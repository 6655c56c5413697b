"""Limits that are written with arrows, or told as asymptotes."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.passage import Sentence, Statement
from ptxcheck.model.claim import Claim
from ptxcheck.model.customary_letters import Y
from ptxcheck.model.goal import Context, Equal, Goal, Some
from ptxcheck.model.term import INFINITY, Term, fn, neg
from ptxcheck.model.trees import has_op, letters
from ptxcheck.rules.analysis.functions import (
    Function,
    function_named,
    is_phrase_stated,
    subject_of_phrase,
)
from ptxcheck.rules.registry import sentence_rule
from ptxcheck.rules.solving.contexts import routes_in
from ptxcheck.rules.solving.reading.solution_sets import listed


@sentence_rule("approach")
def approach(sentence: Sentence) -> Iterator[Claim]:
    r"""A function tends to what an arrow says, and has the asymptotes that the text gives it.

    Wrong:
        <p>Let <m>f(x) = \frac{6x}{2x + 5}</m>. As <m>x \to \infty</m>, <m>f(x) \to 6</m>.</p>

    Right:
        <p>Let <m>f(x) = \frac{6x}{2x + 5}</m>. As <m>x \to \infty</m>, <m>f(x) \to 3</m>.</p>
    """
    if not sentence.statements:
        return
    for phrase in filter(is_phrase_stated, sentence.cued("tends-to")):
        yield from _tendency(*phrase.statements("input"), *phrase.statements("output"))
    for phrase in filter(is_phrase_stated, sentence.cued("asymptote")):
        if function := subject_of_phrase(phrase):
            for line in listed(phrase, "lines"):
                yield from _asymptote(function, line)


def _arrow(statement: Statement) -> tuple[Term, Term] | None:
    """What tends, and the number that it tends to."""
    if not statement.links or statement.links[-1].relation.symbol != "→":
        return None
    subject, target = statement.links[-1].left.term, statement.last
    return (
        (subject, target)
        if subject and target and not letters(target) and not has_op(target, "pm")
        else None
    )


def _tendency(moving: Statement, following: Statement) -> Iterator[Claim]:
    given, said = _arrow(moving), _arrow(following)
    if given is None or said is None or given[0].op != "sym":
        return
    (variable, point), (body, value) = given, said
    function = function_named(body, following.scope)
    if (function.variable if function else letters(body)) not in (variable, {variable}):
        return
    limit = Term("lim", (function.value if function else body, variable, point))
    yield _claim(following, "it does not tend to this", variable, [limit], value)


def _asymptote(function: Function, line: Statement) -> Iterator[Claim]:
    variable, name, level = function.variable, line.first, line.last
    if (
        level is None
        or letters(level)
        or has_op(level, "pm")
        or [each.symbol for each in line.chain.relations] != ["="]
    ):
        return
    if name == variable:
        limits = [Term("lim", (fn("abs", function.value), variable, level), side) for side in "+-"]
        level = INFINITY
    elif name == Y:
        limits = [Term("lim", (function.value, variable, end)) for end in (INFINITY, neg(INFINITY))]
    else:
        return
    yield _claim(line, "this is not an asymptote", variable, limits, level)


def _claim(
    statement: Statement, message: str, variable: Term, limits: list[Term], value: Term
) -> Claim:
    def goal(context: Context) -> Goal:
        return Some(tuple(Equal(limit, value, context) for limit in limits))

    routes = routes_in(statement.scope, [limits[0].args[0]], variable, goal)
    span = statement.chain.sides[-1].span
    return Claim("approach", span, message, routes, may_be_given=True)
