"""What can close a doubt. Each kind gives the place of its evidence, if there is any."""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from ptxcheck.judge.trial import Trial
from ptxcheck.model.claim import Basis, Claim
from ptxcheck.model.doubt import Doubt
from ptxcheck.model.goal import Status
from ptxcheck.model.source import Span
from ptxcheck.model.term import Term
from ptxcheck.model.trees import differ_in_one_place, has_op, size, subterms

# A fact is fresh while no more than this many chains have begun, with its own and the claim's.
_FRESH_FOR = 8
# A side with fewer parts, or a numeral with fewer digits, is near the truth too often by chance.
_TELLING_PARTS = 5
_TELLING_DIGITS = 3


class Neighbours:
    """The trials of one section, grouped in the ways that evidence is looked for."""

    def __init__(self, trials: Sequence[Trial]) -> None:
        self.trials = trials

    @cached_property
    def by_chain(self) -> dict[Hashable, list[Trial]]:
        return self._grouped(lambda trial: [trial.claim.slip] if trial.claim.slip else [])

    @cached_property
    def by_notation(self) -> dict[Hashable, list[Trial]]:
        return self._grouped(lambda trial: [trial.notation] if trial.notation else [])

    @cached_property
    def by_shape(self) -> dict[Hashable, list[Trial]]:
        return self._grouped(lambda trial: [trial.shape] if trial.shape else [])

    @cached_property
    def by_doubt(self) -> dict[Hashable, list[Trial]]:
        return self._grouped(lambda trial: set(trial.doubts))

    @cached_property
    def sound_operations(self) -> dict[Hashable, Span]:
        """Each operation that has worked as it usually does, with a place where it has."""
        passed = (trial for trial in self.trials if trial.holds_as_stated)
        return {each: t.claim.span for t in passed for each in t.notation}

    @cached_property
    def chain_starts(self) -> list[Span]:
        """The first link of each chain, definitions and conditions included, in order."""
        steps = (trial.claim for trial in reversed(self.trials) if trial.claim.rule == "step")
        return sorted({claim.slip or claim.span: claim.span for claim in steps}.values())

    @cached_property
    def sound_lines(self) -> list[Trial]:
        """The lines of solving that follow. Each is `against` the line that it stands under."""
        return [each for each in self.trials if each.claim.rule == "solving" and each.success]

    def chains_between(self, first: Span, second: Span) -> int:
        return bisect(self.chain_starts, second) - bisect(self.chain_starts, first)

    def are_near(self, first: Trial, second: Trial) -> bool:
        return abs(self.chains_between(first.claim.span, second.claim.span)) <= _FRESH_FOR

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
    return trial.claim.span if _is_near_miss(trial) else None


def _is_near_miss(trial: Trial) -> bool:
    repair = trial.failure.outcome.repair if trial.failure else None
    return repair is not None and (
        repair.old.args == repair.new.args != () or differ_in_one_place(repair.old, repair.new)
    )


def _misapplied(_: Doubt, trial: Trial, __: Neighbours) -> Span | None:
    return (
        trial.claim.span if trial.failure and trial.failure.outcome.reason == "misapplied" else None
    )


def _no_free_letter(_: Doubt, trial: Trial, __: Neighbours) -> Span | None:
    witness = trial.failure.outcome.witness if trial.failure else None
    return trial.claim.span if witness and not witness.point else None


def _misprint(_: Doubt, trial: Trial, __: Neighbours) -> Span | None:
    return trial.claim.span if is_a_misprint(trial) else None


def is_a_misprint(trial: Trial) -> bool:
    """A near miss that chance would seldom give: in a long side, or in one digit of several."""
    repair = trial.failure.outcome.repair if trial.failure else None
    if repair is None or not (side := trial.failure and trial.failure.end):
        return False
    is_whole_side = repair.old == side or has_op(side, "unit")
    if is_whole_side and len(old := _digits(repair.old)) == len(new := _digits(repair.new)) == 1:
        return _is_mistyped(old[0], new[0])
    return size(side) >= _TELLING_PARTS and _is_near_miss(trial)


def _digits(term: Term) -> list[str]:
    return [part.name.replace(".", "").strip("0") for part in subterms(term) if part.op == "num"]


def _is_mistyped(old: str, new: str) -> bool:
    """One digit is changed, lost, added or moved, or only the point or sign; but not the last."""
    alike = sum(block.size for block in SequenceMatcher(None, old, new).get_matching_blocks())
    is_rounding = old != new and old[:-1] in (new[:-1], new[:-2], new)
    return alike >= max(len(old) - 1, len(new) - 1, _TELLING_DIGITS) and not is_rounding


def _copied(_: Doubt, trial: Trial, neighbours: Neighbours) -> Span | None:
    """Its long numeral is also the value of a claim that is the same but for one number."""
    ours = trial.failure
    if not (ours and ours.start and ours.end and ours.outcome.status is Status.REFUTED):
        return None
    if ours.end.op != "num" or len(_digits(ours.end)[0]) <= _TELLING_DIGITS:
        return None
    others = ((e, e.success or e.failure) for e in neighbours.trials if not e.is_refuted_as_stated)
    alike = ((e, theirs.start) for e, theirs in others if theirs and theirs.end == ours.end)
    return _first(each for each, start in alike if start and differ_in_one_place(start, ours.start))


def _recovery(_: Doubt, trial: Trial, neighbours: Neighbours) -> Span | None:
    start = trial.failure.start if trial.failure else None
    chain = neighbours.by_chain[trial.claim.slip]
    later = (each for each in chain if each.claim.span > trial.claim.span)
    return _first(each for each in later if start and each.success and each.success.start == start)


def _fresh(doubt: Doubt, trial: Trial, neighbours: Neighbours) -> Span | None:
    if doubt.span is None:
        return None
    between = neighbours.chains_between(doubt.span, trial.claim.span)
    failing = {each.claim.slip for each in neighbours.by_doubt[doubt] if each.is_refuted_as_stated}
    return doubt.span if between <= _FRESH_FOR and len(failing) <= 2 else None


def _still_in_use(doubt: Doubt, trial: Trial, neighbours: Neighbours) -> Span | None:
    passed = (each for each in neighbours.by_doubt[doubt] if each.holds_as_stated)
    return _first(each for each in passed if each.claim.span > trial.claim.span)


def _in_use(doubt: Doubt, _: Trial, neighbours: Neighbours) -> Span | None:
    trials = neighbours.by_doubt[doubt]
    passed = [each for each in trials if each.holds_as_stated]
    failed = {each.claim.slip or each.claim.span for each in trials if each.is_refuted_as_stated}
    return _first(passed) if len(passed) >= len(failed) else None


def _mostly_true(doubt: Doubt, _: Trial, neighbours: Neighbours) -> Span | None:
    trials = neighbours.by_doubt[doubt]
    passed = [each for each in trials if each.holds_as_stated]
    return _first(passed) if len(passed) > sum(t.is_refuted_as_stated for t in trials) else None


def _others_fit(doubt: Doubt, _: Trial, neighbours: Neighbours) -> Span | None:
    """Two claims about one answer count once."""
    trials = neighbours.by_doubt[doubt]
    failed = {_pair(each.claim) for each in trials if each.is_refuted_as_stated}
    held = (each.claim for each in trials if any(a.outcome.holds for a in each.attempts))
    fitting = set(map(_pair, held)) - failed
    return min(fitting) if len(fitting) >= max(2, 2 * len(failed)) else None


def _pair(claim: Claim) -> Span:
    return min(claim.span, claim.against or claim.span)


def _operations_hold(_: Doubt, trial: Trial, neighbours: Neighbours) -> Span | None:
    places = [neighbours.sound_operations.get(each) for each in trial.notation]
    return max(filter(None, places)) if places and all(places) else None


def _under_way(_: Doubt, trial: Trial, neighbours: Neighbours) -> Span | None:
    lines = neighbours.sound_lines
    return _first(each for each in lines if each.claim.span == trial.claim.against)


def _carried_on(_: Doubt, trial: Trial, neighbours: Neighbours) -> Span | None:
    lines = neighbours.sound_lines
    return _first(each for each in lines if each.claim.against == trial.claim.span)


def _resumed(_: Doubt, trial: Trial, neighbours: Neighbours) -> Span | None:
    below = (each for each in neighbours.sound_lines if each.claim.against == trial.claim.span)
    return _first(e for e in below if e.success and e.success.route.basis is Basis.SETUP)


UNDER_WAY = Evidence("the line before it follows from an earlier one", _under_way)
CARRIED_ON = Evidence("the next line follows", _carried_on)
RESUMED = Evidence("the next line follows from the start of the working", _resumed)
NEAR_MISS = Evidence("one numeral or sign would mend it", _near_miss)
MISAPPLIED = Evidence("it is a law of numbers, or of another range", _misapplied)
NO_FREE_LETTER = Evidence("it fails with no value chosen for any letter", _no_free_letter)
MISPRINT = Evidence("all of it is right but one digit or sign", _misprint)
COPIED = Evidence("its value is that of a like claim", _copied)
RECOVERY = Evidence("a later side agrees with the one before it", _recovery)
FRESH = Evidence("the fact stands just before it", _fresh)
IN_USE = Evidence("other claims hold by the same fact", _in_use)
STILL_IN_USE = Evidence("a later claim holds by the same fact", _still_in_use)
MOSTLY_TRUE = Evidence("most claims of the list hold", _mostly_true)
OPERATIONS_HOLD = Evidence("each of its operations is in a claim that holds", _operations_hold)
OTHERS_FIT = Evidence("most others that are worded alike do fit", _others_fit)
