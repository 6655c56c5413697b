"""From the set-ups that a claim may be about to its routes."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ptxcheck.meaning.likelihood.setups import Setup
from ptxcheck.model.claim import Premise, Route
from ptxcheck.model.goal import Goal
from ptxcheck.rules.routes import distinct


def routes_for(setups: Sequence[Setup], goal: Callable[[Setup], Goal]) -> tuple[Route, ...]:
    return distinct(Route(goal(each), each.basis, each.convicts) for each in setups)


def premises_of(setups: Sequence[Setup]) -> tuple[Premise, ...]:
    return tuple(dict.fromkeys(premise for each in setups[:1] for premise in each.premises))
