"""What the text has said of a sequence: its recurrence, its first values and its formula."""

from __future__ import annotations

from typing import NamedTuple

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
    """The newest rule in force for a letter. A recurrence has just the values that start it."""
    facts = [fact for fact in scope.definitions(letter) if fact.serial >= scope.horizon]
    stated = [fact.definition for fact in facts if fact.definition and fact.stated]
    rules = (Sequence(each, {}) for each in stated if is_rule(each))
    sequence = next((each for each in rules if each.is_recursive or not recursive), None)
    if sequence is None or not sequence.is_recursive:
        return sequence
    values: dict[int, Term] = {}
    for definition in (fact.definition for fact in facts if fact.stated or fact.derived):
        if (
            definition
            and definition.head.op == sequence.rule.head.op
            and not letters(definition.body)
        ):
            place = whole_number(definition.head.args[-1])
            if place is not None:
                values.setdefault(place, definition.body)
    first = min(values, default=0)
    return sequence._replace(
        initial={p: values[p] for p in sorted(values) if p < first + sequence.order}
    )
