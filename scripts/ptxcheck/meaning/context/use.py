"""Which of the facts in scope a goal may draw on."""

from __future__ import annotations

from enum import Flag, auto
from functools import lru_cache

from ptxcheck.meaning.scope import Fact, Scope
from ptxcheck.model.chance import LAW_KINDS, kind_of
from ptxcheck.model.term import CHANCE_OPS, Term
from ptxcheck.model.trees import letters


class Use(Flag):
    """Which facts to take, beyond stated formulas for functions, models and hints."""

    NOTHING_MORE = 0
    # What bare letters stand for: `r = 2`, `u = x^2`.
    VALUES = auto()
    # The last side of each defining chain in place of its first, and worked-out restatements.
    RESULTS = auto()
    # Inequalities and memberships.
    BOUNDS = auto()
    # Equations that are no definitions.
    CONSTRAINTS = auto()
    # Facts that are guessed or left behind.
    GUESSES = auto()

    ALL_KNOWN = VALUES | RESULTS | GUESSES


def is_usable(scope: Scope, fact: Fact, use: Use) -> bool:
    if fact.derived:
        return Use.RESULTS in use and (Use.GUESSES in use or fact.serial >= scope.horizon)
    return scope.is_firm(fact) or (Use.GUESSES in use and not _is_of_another_variable(scope, fact))


def _is_of_another_variable(scope: Scope, fact: Fact) -> bool:
    """Every exercise calls its variable X, so an earlier one's law or mean excuses nothing."""
    if fact.serial >= scope.horizon or fact.term.op != "rel":
        return False
    about = fact.term.args[0]
    if fact.kind != "~" and about.op not in CHANCE_OPS:
        return False
    return not _variables_with_laws(scope).isdisjoint(letters(about))


@lru_cache(maxsize=16)
def _variables_with_laws(scope: Scope) -> frozenset[Term]:
    laws = (law.term for law in scope.firm_facts("~") if kind_of(law.term.args[1]) in LAW_KINDS)
    return frozenset[Term]().union(*(letters(law.args[0]) for law in laws))
