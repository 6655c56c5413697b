"""What a rule says the text claims, before anything is decided."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from ptxcheck.model.goal import Goal
from ptxcheck.model.source import Span
from ptxcheck.model.term import Term


class Verdict(StrEnum):
    PROVED = "proved"
    TESTED = "tested"
    GIVEN = "given"
    UNCHECKED = "unchecked"
    SUSPECT = "suspect"
    WRONG = "wrong"


class Basis(StrEnum):
    """What a claim that holds was derived from."""

    SETUP = "set-up"
    PREVIOUS = "previous-line"


@dataclass(frozen=True, slots=True)
class Route:
    """One way in which a claim can hold."""

    goal: Goal
    basis: Basis = Basis.SETUP
    # A route that rests on a guess, or on a neighbouring line, can pass a claim but not fail it.
    convicts: bool = True
    # It borrows from an earlier problem: enough for doubt, but not to overturn a refutation.
    borrowed: bool = False


@dataclass(frozen=True, slots=True)
class Premise:
    """A fact that a claim was read with, for `explain`."""

    term: Term
    span: Span
    # Why it was taken to hold, if the text does not say so outright.
    why: str = ""


@dataclass(frozen=True, slots=True)
class Claim:
    """Routes are tried in order, and the first that holds passes the claim.

    If none holds and one that convicts is refuted, the verdict is `otherwise`. So it is for a
    claim with no routes, which is how a rule reports a premise, a fault or something unread.
    """

    rule: str
    # What a finding underlines. For a step, that is the side after the relation.
    span: Span
    # What to say if it fails: "this line does not equal the one above".
    message: str
    routes: tuple[Route, ...] = ()
    otherwise: Verdict = Verdict.WRONG
    # The reason code that goes with an `otherwise` of unchecked or suspect.
    reason: str = ""
    # The verdict when no route holds and none is refuted: unchecked, or given for a premise.
    if_undecided: Verdict = Verdict.UNCHECKED
    # It may be an equation to solve, and is a slip only if a digit or a sign makes it an identity.
    only_if_nearly_true: bool = False
    # The claim in the author's LaTeX, to be typeset in reports.
    latex: str = ""
    # The other side of the comparison, if it stands in the text.
    against: Span | None = None
    parts: tuple[tuple[Term, Span], ...] = ()
    premises: tuple[Premise, ...] = ()
    # Other rules' claims at this span are dropped. Otherwise the most telling verdict is kept.
    exclusive: bool = False
    # Where the `false` hint that governs the claim stands. Some claim under it must fail.
    hint: Span | None = None
    # Claims that would fail for one slip share a label, and only the first failure is reported.
    slip: str = ""
