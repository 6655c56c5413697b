"""The conclusion of a test."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import permutations

from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.statistics.levels import significances
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.quotes import size_of
from ptxcheck.model.claim import Claim
from ptxcheck.model.goal import Goal, Holds, Some
from ptxcheck.model.term import Term, fn, num, rel
from ptxcheck.model.trees import exact_value
from ptxcheck.rules.inference.claims import is_reporting, routes_by_sheet
from ptxcheck.rules.inference.sheet import Sheet, capped
from ptxcheck.rules.inference.testing.hypotheses import alphas, lower_tails, tails
from ptxcheck.rules.inference.testing.probabilities import p_values
from ptxcheck.rules.registry import sentence_rule

_USUAL_ALPHAS = frozenset(map(Fraction, "0.1 0.05 0.025 0.01 0.005 0.001".split()))
_USUAL_CRITICALS = frozenset(
    map(Fraction, "1.28 1.645 1.65 1.96 2.33 2.326 2.576 2.58 3.841".split())
)
_SENTENCES_BACK = 2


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
        span = phrases[0].span()
        routes = routes_by_sheet(sentence, span, partial(_goal, not keeping))
        message = f"the test {'rejects' if keeping else 'does not reject'} the null hypothesis"
        if routes:
            yield Claim("decision", span, message, routes)


def _goal(rejects: bool, sheet: Sheet) -> Goal | None:
    if sheet.says("other-test") or sheet.says("other-target"):
        return None
    pairs = _compared(sheet) or _stated(sheet)
    if not pairs and len(levels := alphas(sheet)) == 1 and not _may_point_away(sheet):
        pairs = [(each, levels[0]) for each in capped(p_values(sheet, either_side=False))]
    holding = (Holds(rel(small, "≤" if rejects else "≥", large)) for small, large in pairs)
    return Some(tuple(holding)) if pairs else None


def _may_point_away(sheet: Sheet) -> bool:
    """However large, a statistic on the wrong side of a one-tailed test does not reject."""
    signs = {each.op == "neg" for each in sheet.stated(Quantity.STATISTIC, Quantity.CRITICAL)}
    return len(signs | lower_tails(sheet)) > 1 and tails(sheet) == [1]


def _compared(sheet: Sheet) -> list[tuple[Term, Term]]:
    """Two numbers of which the first is the smaller if the test rejects."""
    levels = set(significances(sheet.story)) | _USUAL_ALPHAS
    criticals = set(map(size_of, sheet.stated(Quantity.CRITICAL))) | _USUAL_CRITICALS
    statistics = set(map(exact_value, sheet.stated(Quantity.STATISTIC)))
    for value, threshold in permutations(_last_comparison(sheet), 2):
        if threshold in levels and 0 <= value <= 1 and value not in statistics:
            return [(num(value), num(threshold))]
        is_critical = abs(threshold) in criticals or (value in statistics and abs(threshold) > 1)
        if is_critical and threshold not in statistics and value * threshold > 0:
            return [(num(abs(threshold)), num(abs(value)))]
    return []


def _last_comparison(sheet: Sheet) -> list[Fraction]:
    """The numbers of the one inequality that has just been written, if there is one."""
    *earlier, last = sheet.story.sentences[-_SENTENCES_BACK:]
    # A comparison that has had its conclusion belongs to another level or another test.
    pending = (s for s in earlier if not (s.says("keeping-null") or s.says("rejecting-null")))
    recent = [each for sentence in (*pending, last) for each in sentence.statements]
    links = [link for each in recent if each.span.start < sheet.until.start for link in each.links]
    comparisons = [link for link in links if link.relation.symbol in "<≤>≥"]
    if len(comparisons) != 1:
        return []
    sides = filter(None, (comparisons[0].left.term, comparisons[0].right.term))
    values = (exact_value(each.args[0] if each.name == "abs" else each) for each in sides)
    return [each for each in values if each is not None]


def _stated(sheet: Sheet) -> list[tuple[Term, Term]]:
    """The same from values that are only stated. Those of another paragraph may be examples."""
    setting = sheet.story.sentences[-1].frame.setting
    if not any(each.sentence.frame.setting is setting for each in sheet.mentions):
        return []
    chances, levels = sheet.stated(Quantity.P_VALUE), alphas(sheet)
    if chances and levels:
        return [(chance, level) for chance in chances for level in levels]
    statistics, criticals = sheet.stated(Quantity.STATISTIC), sheet.stated(Quantity.CRITICAL)
    if len(statistics) == len(criticals) == 1 and exact_value(criticals[0]) is not None:
        is_one_way = (exact_value(statistics[0]) or 0) * (exact_value(criticals[0]) or 0) > 0
        if is_one_way or tails(sheet) == [2]:
            return [(fn("abs", criticals[0]), fn("abs", statistics[0]))]
    return []
