"""From what a problem gives to a claim, which can fail only if the problem was understood."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

from ptxcheck.meaning.passage import REPLIES, Sentence, Voice
from ptxcheck.meaning.stance.assertion import is_asserted
from ptxcheck.meaning.statistics.givens import Condition, Quoted
from ptxcheck.meaning.statistics.problem import Problem, capped, is_statistical, problem_at
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.quotes import equal_sides
from ptxcheck.meaning.statistics.wording import advice_for, is_intact, is_understood
from ptxcheck.model.claim import Basis, Claim, Origin, Route, guess
from ptxcheck.model.forms.inference import Agrees, by_hand
from ptxcheck.model.goal import Goal
from ptxcheck.model.source import Span
from ptxcheck.model.term import Term
from ptxcheck.model.trees import letters, substitute
from ptxcheck.rules.routes import distinct

# The values that a quantity may have, the usual one first.
Derivation: TypeAlias = Callable[[Problem], Iterable[Term]]
_ALWAYS_RESULTS = (Quantity.CRITICAL, Quantity.P_VALUE)


def is_reporting(sentence: Sentence) -> bool:
    """The author reports results of statistics in it. In a question they would be givens."""
    is_prose = is_statistical(sentence.frame) and not sentence.frame.within({"tabular", "fn"})
    return is_prose and sentence.voice == Voice.AUTHOR


def reported(sentence: Sentence, quantities: Container[Quantity]) -> list[Quoted]:
    """The values that the sentence claims for any of these quantities."""
    told = problem_at(sentence).all(Quoted) if is_reporting(sentence) else ()
    own = (each for each in told if sentence.span.contains(each.span))
    return [each for each in own if each.quantity in quantities]


def routes_to(
    sentence: Sentence, claim: Span, goal: Callable[[Problem], Goal | None], *, is_sure: bool
) -> tuple[Route, ...]:
    """From the set-up, from the author's own results, and with the exercise's other parts."""
    own, wide = (
        problem_at(sentence, with_other_parts=each).before(claim) for each in (False, True)
    )
    others = [wide, replace(wide, trusting=True)] if wide.givens != own.givens else []
    first, *excuses = map(goal, (own, replace(own, trusting=True), *others))
    stated = [Route(first, origin=Origin.stated_if(is_sure))] if first else []
    return distinct([*stated, *(guess(each, Basis.PREVIOUS) for each in excuses if each)])


def derived_claims(
    rule: str, sentence: Sentence, quoted: Quoted, derive: Derivation, *, can_fail: bool = True
) -> Iterator[Claim]:
    """That the value is what its derivation gives. With nothing to derive it from, it is none."""
    quote = quoted.quote

    def goal(problem: Problem) -> Goal | None:
        values = tuple(capped(derive(problem)))
        return Agrees(values, quote.term, quote.precision) if values else None

    is_sure = can_fail and is_understood(sentence, quote.span, quoted)
    routes = routes_to(sentence, quote.span, goal, is_sure=is_sure)
    if own := _by_its_formula(sentence, quoted):
        failing = (Route(own, Basis.PREVIOUS).in_part(),)
        message = "the values stated for its letters give another"
        yield Claim(rule, quote.span, message, failing, slip=quote.slip, may_be_given=True)
        # Where the author's own formula bears the value out, the set-up may have been misread.
        if routes and quoted.quantity is Quantity.STATISTIC and not _is_plain(problem_at(sentence)):
            routes += (Route(own, Basis.PREVIOUS, Origin.CUSTOMARY),)
    if routes:
        advice = advice_for(problem_at(sentence), needs_model=False)
        message = f"the data give another {quoted.quantity}"
        claim = Claim(rule, quote.span, message, routes, slip=quote.slip, advice=advice)
        # Outside a reply, a value that the problem does not settle may be one of its givens.
        is_a_result = routes[0].is_stated or sentence.frame.within(REPLIES)
        yield claim.or_given(when=not is_a_result)
    elif quoted.quantity in _ALWAYS_RESULTS and is_asserted(sentence):
        yield not_derived(rule, sentence, quote.span)


def _is_plain(problem: Problem) -> bool:
    """The test has one null hypothesis and one sample size, both stated."""
    nulls = {each.term for each in problem.all(Condition) if each.label == "H_0"}
    return len(nulls) == len(problem.stated(Quantity.SIZE)) == 1


def _by_its_formula(sentence: Sentence, quoted: Quoted) -> Goal | None:
    """`t = b/SE = 2.5`, where the problem has given each letter of the formula one value."""
    quote = quoted.quote
    problem = problem_at(sentence).before(quote.span)
    values: dict[Term, set[Term]] = {}
    for each in problem.all(Quoted):
        if each.symbol and not letters(each.quote.result):
            values.setdefault(each.symbol, set()).add(each.quote.result)
    known = {symbol: min(found) for symbol, found in values.items() if len(found) == 1}
    sides = (pair for each in sentence.statements for pair in pairwise(equal_sides(each)[1:]))
    formula = next((a.term for a, b in sides if b.span == quote.span), None)
    if formula is None or not letters(formula) or letters(filled := substitute(formula, known)):
        return None
    return Agrees((by_hand(filled),), quote.term) if is_intact(problem) else None


def not_derived(rule: str, sentence: Sentence, span: Span) -> Claim:
    """A result that nothing was found to judge by is still reported, as unchecked."""
    return Claim(rule, span, "", obstacle="not-derived", latex=sentence.latex, is_last_resort=True)
