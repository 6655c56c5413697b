"""What can close a doubt. Each kind gives the place of its evidence, if there is any."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from ptxcheck.judge.trial import Trial
from ptxcheck.model.doubt import Doubt
from ptxcheck.model.source import Span
from ptxcheck.model.trees import differ_in_one_place


class Neighbours:
    """The trials of one section, grouped in the ways that evidence is looked for."""

    def __init__(self, trials: Sequence[Trial]) -> None:
        self.trials = trials

    @cached_property
    def by_chain(self) -> dict[Hashable, list[Trial]]:
        return self._grouped(lambda trial: [trial.claim.slip] if trial.claim.slip else [])

    @cached_property
    def by_shape(self) -> dict[Hashable, list[Trial]]:
        return self._grouped(lambda trial: [trial.shape] if trial.shape else [])

    @cached_property
    def by_doubt(self) -> dict[Hashable, list[Trial]]:
        return self._grouped(lambda trial: trial.doubts)

    def _grouped(self, keys: Callable[[Trial], Iterable[Hashable]]) -> dict[Hashable, list[Trial]]:
        groups: dict[Hashable, list[Trial]] = defaultdict(list)
        for trial in self.trials:
            for key in keys(trial):
                groups[key].append(trial)
        return groups


class Evidence(NamedTuple):
    words: str
    find: Callable[[Doubt, Trial, Neighbours], Span | None]


def _first(trials: Iterable[Trial]) -> Span | None:
    return next((each.claim.span for each in trials), None)


def _near_miss(_: Doubt, trial: Trial, __: Neighbours) -> Span | None:
    repair = trial.failure.outcome.repair if trial.failure else None
    return trial.claim.span if repair and differ_in_one_place(repair.old, repair.new) else None


def _recovery(_: Doubt, trial: Trial, neighbours: Neighbours) -> Span | None:
    start = trial.failure.start if trial.failure else None
    chain = neighbours.by_chain[trial.claim.slip]
    later = (each for each in chain if each.claim.span > trial.claim.span)
    return _first(each for each in later if start and each.success and each.success.start == start)


def _in_use(doubt: Doubt, _: Trial, neighbours: Neighbours) -> Span | None:
    return _first(each for each in neighbours.by_doubt[doubt] if each.holds_as_stated)


def _still_in_use(doubt: Doubt, trial: Trial, neighbours: Neighbours) -> Span | None:
    passed = (each for each in neighbours.by_doubt[doubt] if each.holds_as_stated)
    return _first(each for each in passed if each.claim.span > trial.claim.span)


def _mostly_true(trials: Sequence[Trial]) -> Span | None:
    passed = [each for each in trials if each.holds_as_stated]
    failed = sum(each.is_refuted_as_stated for each in trials)
    return _first(passed) if len(passed) > failed else None


def _chain_holds(_: Doubt, trial: Trial, neighbours: Neighbours) -> Span | None:
    return _first(each for each in neighbours.by_chain[trial.claim.slip] if each.holds_as_stated)


SETTLED = Evidence("the set-up settles it", lambda _, trial, __: trial.claim.span)
NEAR_MISS = Evidence("one numeral or sign would mend it", _near_miss)
RECOVERY = Evidence("a later side agrees with the one before it", _recovery)
IN_USE = Evidence("another claim holds by the same fact", _in_use)
STILL_IN_USE = Evidence("a later claim holds by the same fact", _still_in_use)
CHAIN_HOLDS = Evidence("other links of its chain hold", _chain_holds)
MOSTLY_TRUE = Evidence(
    "most claims that stand with it hold",
    lambda doubt, _, neighbours: _mostly_true(neighbours.by_doubt[doubt]),
)
SHAPE_HOLDS = Evidence(
    "most claims of its shape hold",
    lambda _, trial, neighbours: _mostly_true(neighbours.by_shape[trial.shape]),
)
