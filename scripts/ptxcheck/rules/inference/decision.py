"""The conclusion of a test."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import chain, product

from ptxcheck.meaning.passage import COMPARISONS, REPLIES, Sentence
from ptxcheck.meaning.statistics.problem import Problem, capped, problem_at
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.quotes import exactly, size_of
from ptxcheck.meaning.statistics.wording import is_intact
from ptxcheck.model.claim import Claim
from ptxcheck.model.forms.solving import Corroborated
from ptxcheck.model.goal import Goal, Holds, Some
from ptxcheck.model.term import Term, fn, num, rel
from ptxcheck.rules.inference.claims import is_reporting, not_derived, routes_to
from ptxcheck.rules.inference.procedures import alphas, estimators, skewed_test
from ptxcheck.rules.inference.test import alternatives, p_values, tails
from ptxcheck.rules.registry import sentence_rule

# Two numbers of which the first is the smaller if the test rejects.
_Pairs = list[tuple[Term, Term]]
# Data that give a smaller one, where the author sees no effect, have been misread.
_LEAST_P_VALUE = num("0.000000001")


@sentence_rule("decision")
def decision(sentence: Sentence) -> Iterator[Claim]:
    r"""The null hypothesis is rejected just when the numbers of the test say so.

    That is a p-value below the level, or a statistic beyond the critical value. A bare answer is
    derived from the data.

    Wrong:
        <p>At the 5% level the p-value is 0.08, so we reject the null hypothesis.</p>

    Right:
        <p>At the 5% level the p-value is 0.08, so we do not reject the null hypothesis.</p>
    """
    if not is_reporting(sentence):
        return
    keeping = sentence.cued("keeping-null")
    phrases = keeping or sentence.cued("rejecting-null")
    if phrases and not sentence.says("no-decision"):
        span, is_sure = phrases[0].span(), is_intact(problem_at(sentence))
        goal = partial(_goal, not keeping, sentence)
        message = f"the test {'rejects' if keeping else 'does not reject'} the null hypothesis"
        if routes := routes_to(sentence, span, goal, is_sure=is_sure):
            part = sentence.frame.within(REPLIES | {"li"}) or sentence.frame
            yield Claim("decision", span, message, routes, slip=f"decision {part.block.span}")
    elif not sentence.says("no-decision") and problem_at(sentence).quoted(Quantity.CRITICAL):
        yield from (
            not_derived("decision", sentence, e.span()) for e in sentence.cued("significance")
        )


def _goal(rejects: bool, sentence: Sentence, problem: Problem) -> Goal | None:
    # The values of another paragraph may be examples.
    setting = sentence.frame.setting.block.span
    is_near = any(setting.contains(each.span) for each in problem.quoted(*Quantity))
    pairs = _stated(problem) if is_near else []
    # A summary in words goes by the numbers that the author has found.
    is_derived = not (pairs or _may_point_away(problem) or sentence.says("weighing-evidence"))
    if is_derived and len(levels := alphas(problem)) == 1:
        pairs = [(each, levels[0]) for each in capped(p_values(problem, either_side=False))]
    if not pairs:
        return None
    goal = Some(tuple(Holds(rel(small, "≤" if rejects else "≥", large)) for small, large in pairs))
    is_plausible = Holds(rel(pairs[0][0], ">", _LEAST_P_VALUE))
    return Corroborated(goal, (is_plausible,)) if is_derived else goal


def _may_point_away(problem: Problem) -> bool:
    """However large, a statistic on the wrong side of a one-tailed test does not reject."""
    signs = {each.op == "neg" for each in problem.stated(Quantity.STATISTIC, Quantity.CRITICAL)}
    sides = {each == "<" for each in alternatives(problem) & {"<", ">"}}
    return len(signs | sides) > 1 and tails(problem) == [1]


def _stated(problem: Problem) -> _Pairs:
    """What a p-value or a statistic is compared with is its level or its critical value."""
    values = [each for each in problem.stated(Quantity.P_VALUE) if size_of(each) <= 1]
    if pairs := list(product(values, alphas(problem) or _compared_with(values, problem))):
        return pairs
    statistics = problem.stated(Quantity.STATISTIC)
    criticals = problem.stated(Quantity.CRITICAL) or _compared_with(statistics, problem)
    is_plain = len(statistics) == len(criticals) == 1 and bool(size_of(criticals[0]))
    # Some tests reject when their statistic is small.
    if test := skewed_test(problem):
        is_plain = is_plain and (test.is_upper or alternatives(problem) == {">"})
    elif problem.says("other-procedure") and not estimators(problem):
        return []
    if is_plain and (statistics[0].op == "neg") == (criticals[0].op == "neg"):
        return [(fn("abs", criticals[0]), fn("abs", statistics[0]))]
    return []


def _compared_with(values: list[Term], problem: Problem) -> list[Term]:
    """The number that one of them last stood beside in an inequality, if any."""
    found = []
    for left, relation, right in chain(*(each.links for each in problem.statements)):
        sides = [exactly(each.term) for each in (left, right) if each.term and size_of(each.term)]
        if relation.symbol in COMPARISONS and len(sides) == 2:
            found += [other for value, other in (sides, sides[::-1]) if value in values]
    return found[-1:]
