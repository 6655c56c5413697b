"""One way to take a set-up that can be taken in several."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from ptxcheck.model.chance import Kind
from ptxcheck.model.goal import Context
from ptxcheck.model.laws import Law, laws_named


class Normal(Enum):
    """How a variable is taken as normal: with a continuity correction, or without."""

    CORRECTED = auto()
    UNCORRECTED = auto()


@dataclass(frozen=True, slots=True)
class Reading:
    # Which meaning of a name such as Exp(2).
    convention: int = 0
    # Go by a variable's formula or its first description, and by the newest of clashing givens.
    other_source: bool = False
    # Z is the standard normal, though the text has not said so.
    standard_z: bool = False
    normal: Normal | None = None
    # Take a binomial count of rare events as Poisson, and U(1, 6) as a die.
    stand_in: bool = False


PLAINLY = Reading()


def named_laws(context: Context) -> Iterator[list[Law]]:
    """The meanings of each law that the context names, exactly or roughly."""
    for _, said in (each.args for each in context.assumptions if each.name == "~"):
        if said.name == Kind.APPROXIMATELY:
            yield laws_named(said.args[0], context.conventions)
        elif said.op != "pred":
            yield laws_named(said, context.conventions)


def convention_picks(context: Context) -> range:
    return range(max([1, *map(len, named_laws(context))]))
