"""The conclusion of a test."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import permutations, product

from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.statistics.givens import Wording
from ptxcheck.meaning.statistics.problem import Problem, capped, problem_at
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.quotes import size_of
from ptxcheck.meaning.statistics.wording import is_intact
from ptxcheck.model.claim import Claim
from ptxcheck.model.goal import Goal, Holds, Some
from ptxcheck.model.term import Term, fn, num, rel
from ptxcheck.model.trees import exact_value
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.inference.claims import is_reporting, routes_to
from ptxcheck.rules.inference.procedures import alphas
from ptxcheck.rules.inference.test import alternatives, p_values, tails
from ptxcheck.rules.registry import sentence_rule

_USUAL_ALPHAS = frozenset(map(Fraction, "0.1 0.05 0.025 0.01 0.005 0.001".split()))
_USUAL_CRITICALS = frozenset(map(Fraction, "1.28 1.645 1.96 2.33 2.576 2.58 3.841".split()))
# Two numbers of which the first is the smaller if the test rejects.
_Pairs = list[tuple[Term, Term]]


@sentence_rule("decision")
def decision(sentence: Sentence) -> Iterator[Claim]:
    r"""The null hypothesis is rejected just when the comparison before it says so.

    That is a p-value below the level, or a statistic beyond the critical value. A bare answer is
    derived from the data.

    Wrong:
        <p>The p-value is <m>0.08 \gt 0.05</m>, so we reject the null hypothesis.</p>

    Right:
        <p>The p-value is <m>0.08 \gt 0.05</m>, so we do not reject the null hypothesis.</p>
    """
    if not is_reporting(sentence):
        return
    keeping = sentence.cued("keeping-null")
    phrases = keeping or sentence.cued("rejecting-null")
    if len(phrases) == 1 and not sentence.says("no-decision"):
        span, is_sure = phrases[0].span(), is_intact(problem_at(sentence))
        goal = partial(_goal, not keeping, sentence)
        message = f"the test {'rejects' if keeping else 'does not reject'} the null hypothesis"
        if routes := routes_to(sentence, span, goal, is_sure=is_sure):
            yield Claim("decision", span, message, routes)


def _goal(rejects: bool, sentence: Sentence, problem: Problem) -> Goal | None:
    # The values of another paragraph may be examples.
    setting = sentence.frame.setting.block.span
    is_near = any(setting.contains(each.span) for each in problem.quoted(*Quantity))
    pairs = _compared(problem) or (_stated(problem) if is_near else [])
    if not pairs and len(levels := alphas(problem)) == 1 and not _may_point_away(problem):
        pairs = [(each, levels[0]) for each in capped(p_values(problem, either_side=False))]
    holding = (Holds(rel(small, "≤" if rejects else "≥", large)) for small, large in pairs)
    return Some(tuple(holding)) if pairs and not problem.says("other-procedure") else None


def _may_point_away(problem: Problem) -> bool:
    """However large, a statistic on the wrong side of a one-tailed test does not reject."""
    signs = {each.op == "neg" for each in problem.stated(Quantity.STATISTIC, Quantity.CRITICAL)}
    sides = {each == "<" for each in alternatives(problem) & {"<", ">"}}
    return len(signs | sides) > 1 and tails(problem) == [1]


def _compared(problem: Problem) -> _Pairs:
    levels = _USUAL_ALPHAS.union(map(size_of, alphas(problem)))
    criticals = _USUAL_CRITICALS.union(map(size_of, problem.stated(Quantity.CRITICAL)))
    statistics = set(map(exact_value, problem.stated(Quantity.STATISTIC)))
    for value, threshold in permutations(_last_comparison(problem), 2):
        if threshold in levels and 0 <= value <= 1 and value not in statistics:
            return [(num(value), num(threshold))]
        is_critical = abs(threshold) in criticals or (value in statistics and abs(threshold) > 1)
        if is_critical and threshold not in statistics and value * threshold > 0:
            return [(num(abs(threshold)), num(abs(value)))]
    return []


def _last_comparison(problem: Problem) -> list[Fraction]:
    """The numbers of the one inequality in this sentence or the last, if there is one."""
    *earlier, last = problem.all(Wording)[-2:]
    # A comparison that has had its conclusion belongs to another level or another test.
    ended = ("keeping-null", "rejecting-null")
    pending = [each for each in earlier if not any(has_cue(cue, each.text) for cue in ended)]
    recent = (
        each for each in problem.statements if each.span.start >= [*pending, last][0].span.start
    )
    links = [link for each in recent for link in each.links if link.relation.symbol in "<≤>≥"]
    sides = filter(None, (links[0].left.term, links[0].right.term) if len(links) == 1 else ())
    values = (exact_value(each.args[0] if each.name == "abs" else each) for each in sides)
    return [each for each in values if each is not None]


def _stated(problem: Problem) -> _Pairs:
    if pairs := list(product(problem.stated(Quantity.P_VALUE), alphas(problem))):
        return pairs
    statistics, criticals = problem.stated(Quantity.STATISTIC), problem.stated(Quantity.CRITICAL)
    is_plain = len(statistics) == len(criticals) == 1 and size_of(criticals[0])
    if is_plain and (statistics[0].op == "neg") == (criticals[0].op == "neg"):
        return [(fn("abs", criticals[0]), fn("abs", statistics[0]))]
    return []
