"""What the text has said of a sequence: its recurrence, its first values and its formula."""

from __future__ import annotations

from typing import NamedTuple

from ptxcheck.meaning.names import subject_of
from ptxcheck.meaning.scope import Fact, Scope
from ptxcheck.model.goal import Definition
from ptxcheck.model.term import ZERO, Term, num, power, sub
from ptxcheck.model.trees import exact_value, letters, substitute, subterms, whole_number

# Facts this close together were stated as one.
_SAME_BREATH = 2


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

    def _offsets(self) -> dict[Term, int]:
        """The head and the members in the body, each with its distance from a_n."""
        at_zero = {self.rule.parameters[0]: ZERO}
        named = (self.rule.head, *self._members())
        return {each: _offset(substitute(each.args[1], at_zero)) for each in named}

    def characteristic(self, root: Term) -> Term:
        """The characteristic polynomial, if the recurrence is linear with constant coefficients."""
        offsets, gap = self._offsets(), sub(self.rule.head, self.rule.body)
        lowest = min(offsets.values())
        powers = {each: power(root, num(offset - lowest)) for each, offset in offsets.items()}
        return sub(substitute(gap, powers), substitute(gap, dict.fromkeys(offsets, ZERO)))

    @property
    def order(self) -> int:
        """How many values the recurrence needs to start."""
        offsets = self._offsets()
        return offsets[self.rule.head] - min(offsets.values())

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
    """The newest rule in force for a letter, with the values that have been given outright.

    With `recursive`, it is the newest recurrence, even if a formula has since taken its place.
    """
    facts = _recurrences(letter, scope) if recursive else scope.firm_definitions(letter)
    rules = (fact.definition for fact in facts if fact.definition and is_rule(fact.definition))
    rule = next(rules, None)
    if rule is None or not Sequence(rule, {}).is_recursive:
        return Sequence(rule, {}) if rule else None
    newest, *older = _recurrences(letter, scope)
    if older and newest.serial - older[0].serial <= _SAME_BREATH:
        # The recurrence is given by cases.
        return None
    return Sequence(rule, _initial_values(rule, scope))


def _recurrences(letter: Term, scope: Scope) -> list[Fact]:
    return [
        fact
        for fact in scope.definitions(letter)
        if fact.serial >= scope.horizon
        and fact.definition
        and fact.definition.parameters
        and Sequence(fact.definition, {}).is_recursive
    ]


def _initial_values(rule: Definition, scope: Scope) -> dict[int, Term]:
    """Those in force, or else those that a general solution has put out of force."""
    facts = [fact for fact in scope.definitions(rule.head.args[0]) if fact.serial >= scope.horizon]
    is_solved = next((f.definition for f in facts if _is_formula(f)), rule) != rule
    values: dict[int, Term] = {}
    for each in (fact.definition for fact in facts if fact.stated or is_solved):
        if each and each.head.op == rule.head.op and not letters(each.body):
            place = whole_number(each.head.args[-1])
            if place is not None:
                values.setdefault(place, each.body)
    return dict(sorted(values.items()))


def _is_formula(fact: Fact) -> bool:
    return fact.definition is not None and bool(fact.definition.parameters)


def starts_a_recurrence(member: Term, scope: Scope) -> bool:
    """Whether `a_1` is one of the values that the recurrence in force needs, but cannot give."""
    place = whole_number(member.args[-1]) if member.op in ("index", "call") else None
    rule = next((fact.definition for fact in _recurrences(subject_of(member), scope)), None)
    if place is None or rule is None or rule.head.op != member.op:
        return False
    sequence = Sequence(rule, _initial_values(rule, scope))
    bounds = (fact.term.args for fact in scope.firm_facts("≥"))
    starts = [whole_number(low) or 0 for counter, low in bounds if counter in rule.parameters]
    is_too_early = bool(starts) and place < starts[0] + _offset(rule.head.args[1])
    return is_too_early or sum(each < place for each in sequence.initial) < sequence.order
