"""Looking things up among the definitions of a goal, and matching a term against their heads."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from ptxcheck.decide.offsets import exact, shifted, split_offset
from ptxcheck.decide.terms import is_closed
from ptxcheck.model.goal import Definition
from ptxcheck.model.term import EULER, PI, Op, Term, call
from ptxcheck.model.trees import letters, subterms

Bindings = dict[Term, Term]


class Glossary:
    def __init__(self, definitions: tuple[Definition, ...]) -> None:
        usable = list(_without_cycles(definitions))
        self.recurrences = [each for each in usable if _is_recurrence(each)]
        self._by_key: dict[tuple[Op, Term | None], list[Definition]] = {}
        # A base value comes before its recurrence, wherever it was stated.
        for definition in sorted(usable, key=_is_recurrence):
            self._by_key.setdefault(_key(definition.head), []).append(definition)
        self._values = {each.head: each for each in reversed(usable) if not each.parameters}

    def like(self, term: Term) -> list[Definition]:
        """The definitions whose heads could match a term."""
        return self._by_key.get(_key(term), [])

    def value(self, head: Term) -> Definition | None:
        """The definition with no parameters whose head is, letter for letter, this term."""
        return self._values.get(head)

    def is_fixed(self, letter: Term) -> bool:
        definition = self.value(letter)
        return definition is not None and is_closed(definition.body)

    def is_sequence(self, letter: Term) -> bool:
        return any(each.parameters for each in self.like(Term("index", (letter,))))

    def formula(self, function: Term) -> Definition | None:
        """The definition f(x, ...) = ..., unless it is a recurrence."""
        for each in self.like(call(function)):
            if each.parameters and each.head == call(function, *each.parameters):
                return None if each in self.recurrences else each
        return None

    def undone(self, applied: Term) -> Term | None:
        """The x of f(f^{-1}(x)) or f^{-1}(f(x)), or the 3 of f^{-1}(1) where f(3) = 1."""
        match applied.args:
            case (outer, Term("call", (inner, argument))) if (
                Term("inverse", (outer,)) == inner or Term("inverse", (inner,)) == outer
            ):
                return argument
            case (Term("inverse", (function,)), argument) if (value := exact(argument)) is not None:
                for each in self.like(call(function)):
                    if each.head.args[:-1] == (function,) and exact(each.body) == value:
                        return None if each.parameters else each.head.args[1]
        return None


glossary_of = lru_cache(maxsize=1 << 8)(Glossary)


def _key(term: Term) -> tuple[Op, Term | None]:
    """The op, and the letter of an application or a subscripted name."""
    letter = term
    while letter.op in ("call", "index", "prime", "inverse"):
        letter = letter.args[0]
    return term.op, letter if term.op in ("call", "index") else None


def _without_cycles(definitions: tuple[Definition, ...]) -> Iterator[Definition]:
    """Drop a value, such as n = n + 2, that leads back to itself through the earlier ones."""
    uses: dict[Term, frozenset[Term]] = {}
    for definition in definitions:
        head = definition.head
        if not definition.parameters and head not in uses:
            reached = set(_mentions(definition.body))
            pending = list(reached)
            while pending:
                further = uses.get(pending.pop(), frozenset()) - reached
                reached |= further
                pending += further
            if head in reached:
                continue
            uses[head] = frozenset(reached)
        yield definition


def _mentions(term: Term) -> frozenset[Term]:
    """The parts of a term that a definition could replace."""
    return letters(term).union(p for p in subterms(term) if p.args or p in (PI, EULER))


def _is_recurrence(definition: Definition) -> bool:
    head = definition.head
    if not definition.parameters or head.op not in ("call", "index"):
        return False
    return any(p.op == head.op and p.args[0] == head.args[0] for p in subterms(definition.body))


def match(definition: Definition, term: Term) -> Bindings | None:
    """What the parameters must be for the head to be this term."""
    bindings: Bindings = {}
    return bindings if _match(definition.head, term, definition.parameters, bindings) else None


def _match(pattern: Term, term: Term, parameters: tuple[Term, ...], bindings: Bindings) -> bool:
    if pattern in parameters:
        return bindings.setdefault(pattern, term) == term
    if pattern == term and not parameters:
        return True
    if pattern.op in ("add", "num", "neg", "div"):
        rest, offset = split_offset(pattern)
        if rest is None:
            return exact(term) == offset
        if rest in parameters:
            return _match(rest, shifted(term, -offset), parameters, bindings)
    if (pattern.op, pattern.name, len(pattern.args)) != (term.op, term.name, len(term.args)):
        return False
    pairs = zip(pattern.args, term.args, strict=True)
    return all(_match(part, other, parameters, bindings) for part, other in pairs)
