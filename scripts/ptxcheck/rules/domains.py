"""A claim is made on the range that the text gives its letters."""

from __future__ import annotations

from dataclasses import replace

from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.stance.laws import stated_ranges, turns_on_a_range
from ptxcheck.model.claim import Claim, Premise, Route
from ptxcheck.model.goal import Equal
from ptxcheck.model.term import REALS
from ptxcheck.model.trees import letters


def on_stated_ranges(claim: Claim, sentence: Sentence) -> Claim:
    """Every route gets the ranges, so that none passes `ln(xy) = ln x + ln y` for negative x."""
    goal = claim.routes[0].goal
    if not isinstance(goal, Equal) or not any(map(turns_on_a_range, (goal.left, goal.right))):
        return claim
    free = letters(goal.left) | letters(goal.right)
    ranges = [each for each in stated_ranges(sentence) if letters(each.term) <= {*free, REALS}]
    if not ranges:
        return claim
    routes = tuple(_within(route, ranges) for route in claim.routes)
    return replace(claim, routes=routes, premises=tuple(dict.fromkeys([*claim.premises, *ranges])))


def _within(route: Route, ranges: list[Premise]) -> Route:
    goal = route.goal
    if not isinstance(goal, Equal):
        return route
    defined = {each.head for each in goal.context.definitions}
    bounds = (each.term for each in ranges if defined.isdisjoint(letters(each.term)))
    return replace(route, goal=goal.assuming(bounds))
