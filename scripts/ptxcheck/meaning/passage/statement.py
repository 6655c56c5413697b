"""One expression or chain of relations, as it stands in a sentence."""

from __future__ import annotations

from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from ptxcheck.meaning.scope import Scope
from ptxcheck.model.claim import Premise
from ptxcheck.model.document import Math
from ptxcheck.model.formula import Chain, Relation, Side
from ptxcheck.model.record import record
from ptxcheck.model.source import Span
from ptxcheck.model.term import ZERO, Term, all_of, rel

EQUALITIES = ("=", "≈")
COMPARISONS = ("<", "≤", ">", "≥", "≠")


class Role(Enum):
    """What one relation is doing."""

    # It gives a name its value.
    DEFINITION = auto()
    # An equation to solve, a hypothesis or a bound.
    CONDITION = auto()
    # It may be meant for all values, and may be a condition.
    UNCLEAR = auto()
    # A step or a computation, which the author says is true.
    CLAIM = auto()


class Link(NamedTuple):
    left: Side
    relation: Relation
    right: Side


@record(eq=False, slots=False)
class Statement:
    """An expression or a chain of relations, with its calls and products told apart."""

    chain: Chain
    math: Math
    # What is known as it begins, and what the rest of its sentence adds.
    scope: Scope
    # The sentence's text before and after it.
    before: str
    after: str
    # One for each link.
    roles: tuple[Role, ...] = ()
    # Why each `f(x)` was read as it was.
    readings: tuple[Premise, ...] = ()
    # Its first side is the last of an earlier element's chain.
    resumed: bool = False
    # Words have come between, which may be its real left side: "the total is … = 7 · 3".
    resumes_after_words: bool = False

    @cached_property
    def links(self) -> list[Link]:
        sides = self.chain.sides
        return list(map(Link, sides, self.chain.relations, sides[1:]))

    def terms_at(self, place: int) -> tuple[Term, Term]:
        """The two sides of one link, with 0 for a side that is unread."""
        left, right = self.chain.sides[place : place + 2]
        return left.term or ZERO, right.term or ZERO

    @cached_property
    def span(self) -> Span:
        return self.chain.sides[0].span.through(self.chain.sides[-1].span)

    @cached_property
    def first(self) -> Term | None:
        return self.chain.sides[0].term

    @cached_property
    def last(self) -> Term | None:
        return self.chain.sides[-1].term

    @cached_property
    def term(self) -> Term | None:
        """The expression, or all the links as one proposition. None if a side is unread."""
        terms = [side.term for side in self.chain.sides if side.term is not None]
        if len(terms) < len(self.chain.sides):
            return None
        symbols = [relation.symbol for relation in self.chain.relations]
        return all_of(*map(rel, terms, symbols, terms[1:])) if symbols else terms[0]

    @cached_property
    def latex(self) -> str:
        return links_latex(self.links) if self.chain.relations else self.chain.sides[0].latex


def links_latex(links: list[Link]) -> str:
    steps = (f"{relation_latex(link.relation.symbol)} {link.right.latex}" for link in links)
    return " ".join([links[0].left.latex, *steps])


def relation_latex(symbol: str) -> str:
    return {"~": r"\sim", "<": r"\lt", ">": r"\gt", "≈": r"\approx"}.get(symbol, symbol)
