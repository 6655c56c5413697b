"""Questions that can be decided alone, and their answers.

A goal holds every definition and assumption it needs and no position, so its `repr` is its cache
key. Its fields are terms, strings, numbers, goals and tuples of them: never sets or dicts.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from enum import StrEnum

from ptxcheck.model.record import record
from ptxcheck.model.settings import Conventions
from ptxcheck.model.term import Term

# Assumptions that give a letter its kind.
ANY_MATRIX, ANY_VECTOR, SQUARE_MATRIX = "any-matrix", "any-vector", "square-matrix"
ANY_COMPLEX = "any-complex"


@record()
class Definition:
    """`head` stands for `body`, whatever is put for the `parameters`.

    `f(x) = x^2` and `a_n = 2n` have one parameter. `r = 2`, `f(3) = 1` and `P(A) = 0.3` have none.
    """

    head: Term
    body: Term
    parameters: tuple[Term, ...] = ()


@record()
class Context:
    # Where two heads match a term, the earlier definition wins.
    definitions: tuple[Definition, ...] = ()
    # Propositions: `0 < p`, `n ∈ bb(Z)`, `x^2 + y^2 = 1`, `S ~ Bin(n, p)`, `independent(X, Y)`.
    assumptions: tuple[Term, ...] = ()
    conventions: Conventions = Conventions()

    def letters_of_kind(self, kind: str) -> set[Term]:
        return {each.args[0] for each in self.assumptions if each.name == kind}


@dataclass(frozen=True, slots=True)
class Goal:
    """The base of every form of goal."""


@dataclass(frozen=True, slots=True)
class Equal(Goal):
    """The sides agree wherever both are defined, or one is the other correctly rounded."""

    left: Term
    right: Term
    context: Context = Context()
    # Written with ≈.
    approximate: bool = False
    # Sides in different unknowns refute an identity. Otherwise they may be an equation or a
    # substitution, and the goal is undecided for the reason "different-letters". A left side
    # that diverges refutes an identity too.
    identity: bool = False
    # If it is refuted, look for a small change that mends it.
    repair: bool = True

    def assuming(self, more: Iterable[Term]) -> Equal:
        assumptions = tuple(dict.fromkeys([*self.context.assumptions, *more]))
        return replace(self, context=replace(self.context, assumptions=assumptions))


@dataclass(frozen=True, slots=True)
class Holds(Goal):
    """A proposition is true at every point that the context allows."""

    proposition: Term
    context: Context = Context()


@dataclass(frozen=True, slots=True)
class Every(Goal):
    """Each goal holds. The first that is refuted gives the outcome."""

    goals: tuple[Goal, ...]


@dataclass(frozen=True, slots=True)
class Some(Goal):
    """At least one goal holds. It is refuted only if all are, with the first one's witness."""

    goals: tuple[Goal, ...]


def context_of(goal: Goal) -> Context:
    """The goal's context, or that of the first goal inside it."""
    for field in fields(goal):
        value = getattr(goal, field.name)
        inner = value[0] if type(value) is tuple and value else value
        if isinstance(inner, Context | Goal):
            return inner if isinstance(inner, Context) else context_of(inner)
    return Context()


class Status(StrEnum):
    PROVED = "proved"
    TESTED = "tested"
    UNDECIDED = "undecided"
    # False, but in a way that may be meant, such as a truncation.
    DOUBTFUL = "doubtful"
    REFUTED = "refuted"


@dataclass(frozen=True, slots=True)
class Witness:
    """Why a goal is false, as text: at `point`, such as "λ = 2", the sides have these values."""

    point: str = ""
    left: str = ""
    right: str = ""
    # A whole sentence, for a goal that has no two sides.
    sentence: str = ""


@dataclass(frozen=True, slots=True)
class Repair:
    """The goal holds once `old`, a part of its right side, is replaced by `new`."""

    old: Term
    new: Term


@dataclass(frozen=True, slots=True)
class Outcome:
    status: Status
    # A reason code, when undecided or doubtful.
    reason: str = ""
    witness: Witness | None = None
    repair: Repair | None = None
    # The reading that it needs in order to hold, where the text states none: "angles in degrees".
    reading: str = ""

    @property
    def holds(self) -> bool:
        return self.status in (Status.PROVED, Status.TESTED)
