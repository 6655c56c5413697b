"""What a rule says the text claims, before anything is decided."""

from __future__ import annotations

from dataclasses import replace
from enum import StrEnum

from ptxcheck.model.doubt import Cause, Doubt, doubt
from ptxcheck.model.goal import Goal
from ptxcheck.model.record import record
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


class Origin(StrEnum):
    """Where a route's reading and facts come from. Only what is stated can refute a claim."""

    STATED = "stated"
    # A guess at what is meant, or a neighbouring line.
    GUESSED = "guessed"
    # An earlier problem. That is enough for doubt, but not to overturn a refutation.
    BORROWED = "borrowed"
    # A convention that the text does not state. If the claim holds by it, that is only a doubt.
    CUSTOMARY = "customary"

    @staticmethod
    def stated_if(is_plain: object) -> Origin:
        return Origin.STATED if is_plain else Origin.GUESSED


@record()
class Premise:
    """A fact that a claim was read with, and where it stands."""

    term: Term
    span: Span
    # Why it was taken to hold, if the text does not say so outright.
    why: str = ""


@record()
class Route:
    """One reading of a claim, with the facts that it draws on."""

    goal: Goal
    basis: Basis = Basis.SETUP
    origin: Origin = Origin.STATED
    # About the facts that it draws on.
    doubts: tuple[Doubt, ...] = ()
    # It tests only a part of the claim, so it can refute it but not pass it.
    is_partial: bool = False

    @property
    def is_stated(self) -> bool:
        return self.origin is Origin.STATED

    def guessed(self) -> Route:
        return replace(self, origin=Origin.GUESSED) if self.is_stated else self

    def in_part(self) -> Route:
        return replace(self, is_partial=True)


def guess(goal: Goal, basis: Basis = Basis.SETUP) -> Route:
    """A route that can pass a claim, but not fail it."""
    return Route(goal, basis, Origin.GUESSED)


@record()
class Claim:
    """Routes are tried in order, and the first that holds passes the claim.

    A claim with no routes and no obstacle is refuted as it stands, as an open bracket is.
    """

    rule: str
    # What a finding underlines. For a step, that is the side after the relation.
    span: Span
    # What to say if it fails: "this line does not equal the one above".
    message: str
    routes: tuple[Route, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    # The reason code for why it could not be put as a goal.
    obstacle: str = ""
    # What the author could do if its set-up is missing, or is only a guess.
    advice: str = ""
    # The claim in the author's LaTeX, to be typeset in reports.
    latex: str = ""
    # The other side of the comparison, if it stands in the text.
    against: Span | None = None
    parts: tuple[tuple[Term, Span], ...] = ()
    premises: tuple[Premise, ...] = ()
    # Other rules' claims at this span are dropped. Otherwise the most telling verdict is kept.
    exclusive: bool = False
    # If it can be neither proved nor refuted, it is taken for one of its problem's givens.
    may_be_given: bool = False
    # It stands only where no other rule has a verdict on any part of its span.
    is_last_resort: bool = False
    # Where the `false` hint that governs the claim stands. Some claim under it must fail.
    hint: Span | None = None
    # Claims that would fail for one slip share a label, and only the first failure is reported.
    slip: str = ""
    # The finding stands at `against`, unless all of the claim is right but a digit or a sign.
    either_may_be_wrong: bool = False
    # It is dropped if it comes to `given`, and another rule's like verdict at its span says more.
    is_tentative: bool = False
    # It is one of a table's entries, whose `slip` is that of a wrong heading.
    is_a_cell: bool = False
    # The working that it concludes. A slip that is reported there accounts for its failure too.
    working: Span | None = None

    def has(self, cause: Cause) -> bool:
        return any(each.cause is cause for each in self.doubts)

    def doubted(self, cause: Cause, span: Span | None = None, *, when: object = True) -> Claim:
        return replace(self, doubts=self.doubts + doubt(cause, span)) if when else self

    def tentative(self) -> Claim:
        return replace(self, may_be_given=True, is_tentative=True)

    def or_given(self, *, when: object = True) -> Claim:
        return replace(self, may_be_given=True) if when else self
