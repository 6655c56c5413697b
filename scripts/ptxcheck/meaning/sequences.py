"""What the text has said of a sequence: its recurrence, its first values and its formula."""

from __future__ import annotations

from typing import NamedTuple

from ptxcheck.meaning.names import subject_of
from ptxcheck.meaning.scope import Scope
from ptxcheck.model.goal import Definition
from ptxcheck.model.term import Term, num
from ptxcheck.model.trees import exact_value, letters, substitute, subterms, whole_number


class Sequence(NamedTuple):
    """A rule for a_n, as it is written, and the values given outright, by their place."""

    rule: Definition
    initial: dict[int, Term]

    @property
    def letter(self) -> Term:
        return self.rule.head.args[0]

    @property
    def is_recursive(self) -> bool:
        return bool(self._members())

    def _members(self) -> list[Term]:
        head = self.rule.head
        return [p for p in subterms(self.rule.body) if p.op == head.op and p.args[0] == self.letter]

    @property
    def order(self) -> int:
        """How many values the recurrence needs to start."""
        at_zero = {self.rule.parameters[0]: num(0)}
        places = [
            _offset(substitute(each.args[1], at_zero))
            for each in (self.rule.head, *self._members())
        ]
        return places[0] - min(places)

    def member(self, place: int) -> Term:
        return self.rule.head._replace(args=(self.letter, num(place)))

    @property
    def definitions(self) -> tuple[Definition, ...]:
        starts = (Definition(self.member(place), value) for place, value in self.initial.items())
        return (*starts, self.rule)


def _offset(term: Term) -> int:
    parts = term.args if term.op == "add" else (term,)
    return int(sum(exact_value(part) or 0 for part in parts))


def is_rule(definition: Definition) -> bool:
    """It gives a_n or a(n) in terms of n and of earlier members alone."""
    head = definition.head
    if head.op not in ("index", "call") or len(head.args) != 2 or len(definition.parameters) != 1:
        return False
    others = letters(definition.body) - {*definition.parameters, head.args[0]}
    return all(each.op == "index" and each.args[0] == head.args[0] for each in others)


def sequence_named(letter: Term, scope: Scope, *, recursive: bool = False) -> Sequence | None:
    """The newest rule in force for a letter, with the values that have been given outright."""
    stated = [fact.definition for fact in scope.firm_definitions(letter) if fact.definition]
    if recursive:
        # A formula for a_n takes the place of a recurrence with the same head.
        facts = (fact for fact in scope.definitions(letter) if fact.serial >= scope.horizon)
        rules = [fact.definition for fact in facts if fact.definition]
    else:
        rules = stated
    found = (Sequence(each, {}) for each in rules if is_rule(each))
    sequence = next((each for each in found if each.is_recursive or not recursive), None)
    if sequence is None or not sequence.is_recursive:
        return sequence
    return sequence._replace(initial=_initial_values(sequence.rule, stated))


def _initial_values(rule: Definition, definitions: list[Definition]) -> dict[int, Term]:
    values: dict[int, Term] = {}
    for head, body in ((each.head, each.body) for each in definitions):
        place = whole_number(head.args[-1]) if head.op == rule.head.op else None
        if place is not None and not letters(body):
            values.setdefault(place, body)
    return dict(sorted(values.items()))


def starts_a_recurrence(member: Term, scope: Scope) -> bool:
    """Whether `a_1` is one of the values that the recurrence in force needs, but cannot give."""
    place = whole_number(member.args[-1]) if member.op in ("index", "call") else None
    stated = [
        fact.definition for fact in scope.firm_definitions(subject_of(member)) if fact.definition
    ]
    rules = (Sequence(each, {}) for each in stated if each.parameters and each.head.op == member.op)
    sequence = next(rules, None)
    if place is None or sequence is None or not sequence.is_recursive:
        return False
    return sum(each < place for each in _initial_values(sequence.rule, stated)) < sequence.order
