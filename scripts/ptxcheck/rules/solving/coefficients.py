"""The coefficients that are read off a quadratic, to be put into a formula."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import Sentence, Statement, Voice
from ptxcheck.model.claim import Claim, Origin, Route
from ptxcheck.model.doubt import Cause, doubt
from ptxcheck.model.goal import Equal, Goal, Some
from ptxcheck.model.term import TWO, ZERO, Term, add, mul, neg, power, sub, sym
from ptxcheck.model.trees import letters, substitute, subterms
from ptxcheck.rules.registry import sentence_rule
from ptxcheck.rules.solving.reading.background import background

A, B, C = NAMES = tuple(map(sym, "abc"))
_MOST_QUADRATICS = 4


@sentence_rule("coefficients")
def coefficients(sentence: Sentence) -> Iterator[Claim]:
    r"""The values named a, b and c are the coefficients of the quadratic in view.

    Wrong:
        <p>To solve <m>2x^2 - 7x + 4 = 0</m> by the quadratic formula, take
        <m>a = 2</m>, <m>b = 7</m> and <m>c = 4</m>.</p>

    Right:
        <p>To solve <m>2x^2 - 7x + 4 = 0</m> by the quadratic formula, take
        <m>a = 2</m>, <m>b = -7</m> and <m>c = 4</m>.</p>
    """
    named = [each for each in sentence.statements if each.first in NAMES and each.roles]
    values = {each.first: each.last for each in named if each.first and each.last}
    if (
        not {A, B} <= values.keys()
        or len(named) > len(values)
        or any(map(letters, values.values()))
    ):
        return
    is_equal = all(link.relation.symbol == "=" for each in named for link in each.links)
    if is_equal and sentence.voice is Voice.AUTHOR and sentence.frame.setting.says("quadratics"):
        goals = (_goal(each, values) for each in background(sentence.frame, sentence))
        found = islice((goal for goal in goals if goal), _MOST_QUADRATICS)
        if routes := tuple(
            Route(goal, origin=Origin.stated_if(not place)) for place, goal in enumerate(found)
        ):
            span, message = named[-1].chain.sides[1].span, "these are not its coefficients"
            yield Claim("coefficients", span, message, routes, doubts=doubt(Cause.PREMISE))


def _goal(statement: Statement, values: dict[Term, Term]) -> Goal | None:
    left, right = statement.first, statement.last
    if left is None or right is None or len(statement.links) > 1:
        return None
    is_formula = not statement.links or (is_name(left) and not letters(left) <= letters(right))
    quadratic = right if is_formula else sub(left, right)
    if len(letters(quadratic)) != 1:
        return None
    (x,) = letters(quadratic)
    if x in NAMES or power(x, TWO) not in subterms(quadratic):
        return None
    # The vertex needs only a and b.
    constant = values.get(C) or substitute(quadratic, {x: ZERO})
    named = add(mul(values[A], power(x, TWO)), mul(values[B], x), constant)
    forms = (quadratic,) if is_formula else (quadratic, neg(quadratic))
    return Some(tuple(Equal(form, named) for form in forms))
