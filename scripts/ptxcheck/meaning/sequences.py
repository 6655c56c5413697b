"""What the text has said of a sequence: its recurrence and its first values."""

from __future__ import annotations

from typing import NamedTuple

from ptxcheck.meaning.scope import Fact, Scope
from ptxcheck.model.goal import Definition
from ptxcheck.model.term import Term, num
from ptxcheck.model.trees import exact_value, letters, subterms, whole_number

# Facts this close together were stated as one.
_SAME_BREATH = 2


class Recurrence(NamedTuple):
    """A rule for a_n, as it is written, and the values given outright, by their place."""

    rule: Definition
    initial: dict[int, Term]
    # No formula has taken its place.
    is_in_force: bool

    @property
    def order(self) -> int:
        """How many values it needs to start."""
        return _offset(self.rule.head) - min(map(_offset, [self.rule.head, *_members(self.rule)]))

    def member(self, place: int) -> Term:
        return self.rule.head._replace(args=(self.rule.head.args[0], num(place)))

    @property
    def definitions(self) -> tuple[Definition, ...]:
        starts = (Definition(self.member(place), value) for place, value in self.initial.items())
        return (*starts, self.rule)


def _members(rule: Definition) -> list[Term]:
    head = rule.head
    return [p for p in subterms(rule.body) if p.op == head.op and p.args[:1] == head.args[:1]]


def _offset(member: Term) -> int:
    """-2 for a_{n-2}."""
    place = member.args[1]
    return int(
        sum(exact_value(part) or 0 for part in (place.args if place.op == "add" else [place]))
    )


def is_recursive(rule: Definition) -> bool:
    return bool(rule.parameters and _members(rule))


def is_rule(definition: Definition) -> bool:
    """It gives a_n or a(n) in terms of n and of earlier members alone."""
    head = definition.head
    if head.op not in ("index", "call") or len(head.args) != 2 or len(definition.parameters) != 1:
        return False
    others = letters(definition.body) - {*definition.parameters, head.args[0]}
    return all(each.op == "index" and each.args[0] == head.args[0] for each in others)


def recurrence_for(member: Term, scope: Scope) -> Recurrence | None:
    """The problem's newest recurrence for `a_3` or `a_n`, if it is whole and has no parameters."""
    match _recurrences(member, scope):
        case [(newest, _), (older, _), *_] if newest.serial - older.serial <= _SAME_BREATH:
            # It is given by cases.
            return None
        case [(_, recurrence), *_] if is_rule(recurrence.rule):
            return recurrence
    return None


def starts_a_recurrence(member: Term, scope: Scope) -> bool:
    """Whether `a_1` is one of the values that the recurrence in force needs, but cannot give."""
    found = _recurrences(member, scope)
    if not found or (place := whole_number(member.args[-1])) is None:
        return False
    given = found[0][1]
    bounds = (fact.term.args for fact in scope.firm_facts("≥"))
    starts = [whole_number(low) or 0 for counter, low in bounds if counter in given.rule.parameters]
    is_too_early = bool(starts) and place < starts[0] + _offset(given.rule.head)
    return is_too_early or sum(each < place for each in given.initial) < given.order


def _recurrences(member: Term, scope: Scope) -> list[tuple[Fact, Recurrence]]:
    """Newest first. A general solution puts the initial values out of force, yet they hold."""
    facts = scope.definitions(member.args[0]) if member.op in ("index", "call") else ()
    said = [(f, f.definition) for f in facts if f.definition and f.serial >= scope.horizon]
    said = [(fact, each) for fact, each in said if each.head.op == member.op]
    rules = [(fact, each) for fact, each in said if each.parameters]
    is_solved = bool(rules) and not is_recursive(rules[0][1])
    initial = {
        place: each.body
        for fact, each in reversed(said)
        if (fact.stated or is_solved) and not letters(each.body)
        if (place := whole_number(each.head.args[-1])) is not None
    }
    return [(f, Recurrence(each, initial, f.stated)) for f, each in rules if is_recursive(each)]
