"""Judging a goal under each way in which its notation can be read.

A goal holds if it holds under any reading. It is refuted only if it is refuted under every
reading that makes sense.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import is_dataclass
from functools import lru_cache
from itertools import islice, product
from typing import Any, Final, TypeVar

from ptxcheck.decide.definitions.expansion import definitions_used
from ptxcheck.decide.outcomes import attempt, some, undecided
from ptxcheck.model.goal import Context, Goal, Outcome, Status
from ptxcheck.model.record import values_in
from ptxcheck.model.term import Term, fn, num
from ptxcheck.model.trees import map_args, subterms

G = TypeVar("G", bound=Goal)

# The name that choices share, or a choice that has none.
Question = Term | str
# Which reading is taken for each question. The first is taken for any other.
Picks = Mapping[Question, int]

MAX_READINGS = 32
# A reading that stops for one of these reasons is nonsense, so it was not meant.
_SENSELESS = frozenset(["mixed-kinds", "undefined"])
_LOG_BASE = "base of log"
_AMBIGUOUS = undecided("ambiguous")
LOG_BASES: Final = ("e", "10", "2")


def under_readings(goal: G, judge: Callable[[G], Outcome]) -> Outcome:
    """Judge a goal of any form once for each reading of its choices and its logarithms."""
    questions = _questions(terms_of(goal))
    if not questions:
        return attempt(judge, goal)
    central = _central(goal, questions)
    outcomes = []
    for count, picks in enumerate(islice(_readings(goal, central), MAX_READINGS + 1)):
        outcome = attempt(judge, _read(goal, picks)) if count < MAX_READINGS else _AMBIGUOUS
        if outcome.holds:
            # `Σ a_k - 1` may be meant as `Σ (a_k - 1)`, but that is not what it says.
            return _AMBIGUOUS if picks.get("operator-scope") else outcome
        outcomes.append(outcome)
    outcome = some([each for each in outcomes if _makes_sense(each)] or outcomes)
    if outcome.status is Status.UNDECIDED:
        return outcome
    # The other questions are in bounds, or in definitions that only a hook could have used.
    others = (_read(goal, {each: 1}) for each in questions if each not in central)
    excuses = (attempt(judge, each) for each in islice(others, MAX_READINGS))
    return next((each for each in excuses if each.holds), outcome)


def likeliest(goal: G) -> G:
    """The goal with no `choice`, and no `log` of unknown base, left in it."""
    return _read(goal, {})


def _makes_sense(outcome: Outcome) -> bool:
    return outcome.status is not Status.UNDECIDED or outcome.reason not in _SENSELESS


def _questions(terms: Iterable[Term]) -> dict[Question, int]:
    """What is open in some terms, and how many readings each question has."""
    return {question: count for term in terms for question, count in _open_in(term)}


@lru_cache(maxsize=1 << 14)
def _open_in(term: Term) -> tuple[tuple[Question, int], ...]:
    found: list[tuple[Question, int]] = []
    for part in subterms(term):
        if part.op == "choice":
            found.append((part.name or part, len(part.args)))
        elif is_bare_log(part):
            found.append((_LOG_BASE, len(LOG_BASES)))
    return tuple(found)


def _central(goal: Goal, questions: dict[Question, int]) -> dict[Question, int]:
    """The questions in the goal's own terms, its distributions and the definitions that it uses."""
    context = _context(goal)
    own = [
        *terms_of(goal, skip=context),
        *(each for each in context.assumptions if each.name == "~"),
    ]
    if len(central := _questions(own)) == len(questions):
        return central
    plain = _context(likeliest(goal)).definitions
    readings = (_chosen(term, dict.fromkeys(central, pick)) for term in own for pick in (0, 1))
    used = set[object]().union(*(definitions_used(each, plain) for each in dict.fromkeys(readings)))
    pairs = zip(context.definitions, plain, strict=True)
    return _questions([*own, *(written.body for written, read in pairs if read in used)])


def _readings(goal: Goal, questions: dict[Question, int]) -> Iterator[Picks]:
    if _LOG_BASE in questions and _context(goal).conventions.log_base:
        questions = {**questions, _LOG_BASE: 1}
    for picks in product(*map(range, questions.values())):
        yield dict(zip(questions, picks, strict=True))


def _read(goal: G, picks: Picks) -> G:
    if base := _context(goal).conventions.log_base:
        picks = {**picks, _LOG_BASE: LOG_BASES.index(base)}
    read: G = map_terms(goal, lambda term: _chosen(term, picks))
    return read


def _context(goal: Goal) -> Context:
    return getattr(goal, "context", Context())


def _chosen(term: Term, picks: Picks) -> Term:
    if not _open_in(term):
        return term
    if term.op == "choice":
        return _chosen(term.args[min(picks.get(term.name or term, 0), len(term.args) - 1)], picks)
    term = map_args(term, lambda part: _chosen(part, picks))
    if not is_bare_log(term):
        return term
    base = LOG_BASES[picks.get(_LOG_BASE, 0)]
    return fn("ln", *term.args) if base == "e" else fn("log", *term.args, num(base))


def is_bare_log(term: Term) -> bool:
    return term.op == "fn" and term.name == "log" and len(term.args) == 1


def terms_of(value: object, skip: object = None) -> Iterator[Term]:
    """The terms in a goal, including those of its context."""
    if isinstance(value, Term):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from terms_of(item, skip)
    elif is_dataclass(value) and value is not skip:
        yield from terms_of(values_in(value), skip)


def map_terms(value: Any, change: Callable[[Term], Term]) -> Any:
    """A goal with `change` applied to each of its terms."""
    if isinstance(value, Term):
        return change(value)
    if isinstance(value, tuple):
        return tuple([map_terms(item, change) for item in value])
    if is_dataclass(value) and not isinstance(value, type):
        return type(value)(*map_terms(values_in(value), change))
    return value
