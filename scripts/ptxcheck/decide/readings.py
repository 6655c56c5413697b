"""Judging a goal under each way in which its notation can be read.

A goal holds if it holds under any reading. It is refuted only if it is refuted under every
reading that makes sense.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass, replace
from itertools import islice, product
from typing import Any, TypeVar

from ptxcheck.decide.outcomes import attempt, some, undecided
from ptxcheck.decide.terms import ops_in
from ptxcheck.model.goal import Goal, Outcome, Status
from ptxcheck.model.settings import Conventions
from ptxcheck.model.term import TWO, Term, fn, num
from ptxcheck.model.trees import map_args, rewrite, subterms

G = TypeVar("G", bound=Goal)

MAX_READINGS = 48
# A reading that stops for one of these reasons is nonsense, so it was not meant.
_SENSELESS = frozenset(["mixed-kinds", "undefined"])
_LOG_BASES = {"e": (), "10": (num(10),), "2": (TWO,)}


def under_readings(goal: G, judge: Callable[[G], Outcome]) -> Outcome:
    """Judge a goal of any form once for each reading of its choices and its logarithms."""
    outcomes = []
    for count, reading in enumerate(islice(readings(goal), MAX_READINGS + 1)):
        outcome = attempt(judge, reading) if count < MAX_READINGS else undecided("ambiguous")
        if outcome.holds:
            return outcome
        outcomes.append(outcome)
    sensible = [
        each
        for each in outcomes
        if each.status is not Status.UNDECIDED or each.reason not in _SENSELESS
    ]
    return some(sensible or outcomes)


def readings(goal: G) -> Iterator[G]:
    """The goal with no `choice` and no `log` of unknown base left in it, the likeliest first."""
    terms = list(terms_of(goal))
    options: dict[Term | str, int] = {}
    for term in terms:
        for part in subterms(term) if "choice" in ops_in(term) else ():
            if part.op == "choice":
                options[part.name or part] = max(len(part.args), options.get(part.name or part, 0))
    has_log = any(
        _is_bare_log(part) for term in terms if "fn" in ops_in(term) for part in subterms(term)
    )
    if not options and not has_log:
        yield goal
        return
    conventions: Conventions = getattr(getattr(goal, "context", None), "conventions", Conventions())
    bases = [conventions.log_base] if conventions.log_base else list(_LOG_BASES)
    seen = set()
    for *picks, base in product(*map(range, options.values()), bases if has_log else ["e"]):
        picked = dict(zip(options, picks, strict=True))
        reading = map_terms(goal, lambda term: _with_base(_choose(term, picked), base))  # noqa: B023
        if reading not in seen or len(options) > 8:
            seen.add(reading)
            yield reading


def _choose(term: Term, picked: dict[Term | str, Any]) -> Term:
    if term.op == "choice":
        return _choose(term.args[min(picked[term.name or term], len(term.args) - 1)], picked)
    return map_args(term, lambda part: _choose(part, picked))


def _is_bare_log(term: Term) -> bool:
    return (term.op, term.name, len(term.args)) == ("fn", "log", 1)


def _with_base(term: Term, base: Any) -> Term:
    def filled(part: Term) -> Term:
        if not _is_bare_log(part):
            return part
        return fn("ln" if base == "e" else "log", *part.args, *_LOG_BASES[base])

    return rewrite(term, filled)


def terms_of(value: object) -> Iterator[Term]:
    """The terms in a goal, including those of its context."""
    if isinstance(value, Term):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from terms_of(item)
    elif is_dataclass(value):
        for each in fields(value):
            yield from terms_of(getattr(value, each.name))


def map_terms(value: Any, change: Callable[[Term], Term]) -> Any:
    """A goal with `change` applied to each of its terms."""
    if isinstance(value, Term):
        return change(value)
    if isinstance(value, tuple):
        return tuple(map_terms(item, change) for item in value)
    if is_dataclass(value) and not isinstance(value, type):
        changed = {
            each.name: map_terms(getattr(value, each.name), change) for each in fields(value)
        }
        return replace(value, **changed)
    return value
