"""From the set-ups that a claim may be about to its routes."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace

from ptxcheck.meaning.likelihood.setups import Setup
from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.statistics.problem import Problem
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.wording import advice_for
from ptxcheck.model.chance import expect, variance
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.forms.inference import HALF
from ptxcheck.model.forms.likelihood import quantile_of
from ptxcheck.model.goal import Goal
from ptxcheck.model.term import Term, fn
from ptxcheck.rules.routes import distinct

SUMMARIES: dict[Quantity, Callable[[Term], Term]] = {
    Quantity.MEAN: expect,
    Quantity.VARIANCE: variance,
    Quantity.DEVIATION: lambda letter: fn("sqrt", variance(letter)),
    Quantity.MEDIAN: lambda letter: quantile_of(letter, HALF),
}


def with_routes(
    claim: Claim,
    problem: Problem,
    setups: Iterable[Setup],
    goal: Callable[[Setup], Goal | None],
    *,
    is_sure: bool,
) -> Claim:
    """A set-up in which the claim means nothing gives no route. Unless sure, none can fail it."""
    meant = [(each if is_sure else each.guessed(), aim) for each in setups if (aim := goal(each))]
    routes = distinct(Route(aim, each.basis, each.origin) for each, aim in meant)
    premises = meant[0][0].premises if meant else ()
    advice = advice_for(problem, needs_model=not meant)
    return replace(claim, routes=routes, premises=premises, advice=advice)


def after_its_working(claim: Claim, sentence: Sentence) -> Claim:
    """A slip earlier in the problem is carried on into it, and is reported only there."""
    start = sentence.frame.setting.block.span
    working = start._replace(end_line=claim.span.line, end_column=claim.span.column)
    return replace(claim, working=working)
