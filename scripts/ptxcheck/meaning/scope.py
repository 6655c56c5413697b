"""What is known at one point of the text.

A stated fact may convict. A guessed one, or one that the text has left behind, may only excuse.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field, replace
from typing import cast

from ptxcheck.meaning.names import DERIVING, subject_of
from ptxcheck.model.goal import Definition
from ptxcheck.model.record import record
from ptxcheck.model.settings import AngleUnit, Conventions, LogBase
from ptxcheck.model.source import Span
from ptxcheck.model.term import ONE, Term
from ptxcheck.model.trees import has_op

# The kinds of fact that bound a letter. A double inequality has no name.
BOUND_KINDS = ("<", "≤", ">", "≥", "∈", "")
# The kind of fact that introduces a letter afresh, so that its old formula no longer convicts.
FRESH = "introduced"
# The fact for a unit of angle has the unit, and then 1 if it is to last or else 0.
LOG_BASE, ANGLE_UNIT = "log-base", "angle-unit"
# Facts kept about one letter or of one kind. It keeps a long section linear in its length.
_REMEMBERED = 48


@record()
class Fact:
    # A proposition: `f(x) = x^2`, `0 < p`, `S ~ Bin(n, p)`, `independent(X, Y)`.
    term: Term
    span: Span
    stated: bool = True
    # Set if the proposition gives a name its value.
    definition: Definition | None = None
    # The same name with the last side of its chain, where that differs from the first.
    result: Definition | None = None
    # A stated fact takes the place of an older one with the same topic.
    topic: Term | None = None
    # It restates something that the set-up already fixes, such as a worked-out derivative.
    derived: bool = False
    # It comes from an `assume` hint, and so bears on every claim.
    hinted: bool = False
    # What a subject has made of the text, where no proposition could hold it: a table of data.
    reading: object = None
    # The cross-reference that brought it in from where it stands.
    cited_at: Span | None = None
    # When it was learnt.
    serial: int = 0

    @property
    def kind(self) -> str:
        """A relation's symbol or a predicate's name."""
        return self.term.name

    def guessed(self) -> Fact:
        return replace(self, stated=False, derived=False) if self.stated or self.derived else self


@record(eq=False)
class _Trail:
    fact: Fact
    earlier: _Trail | None


@record(eq=False)
class Scope:
    # Those of the settings.
    _conventions: Conventions = Conventions()
    _definitions: Mapping[Term, tuple[Fact, ...]] = field(default_factory=dict)
    _others: Mapping[str, tuple[Fact, ...]] = field(default_factory=dict)
    _trail: _Trail | None = None
    # The serial of the next fact.
    clock: int = 0
    # Facts older than this have been left behind.
    horizon: int = 0

    @property
    def conventions(self) -> Conventions:
        """What the text states prevails. A unit of angle lapses, unless it is said of all."""
        conventions = self._conventions
        for fact in [each for each in self.facts(LOG_BASE) if each.stated][:1]:
            conventions = replace(conventions, log_base=cast(LogBase, fact.term.args[0].name))
        units = self.facts(ANGLE_UNIT)[:1]
        for fact in (each for each in units if self.is_firm(each) or ONE in each.term.args):
            conventions = replace(
                conventions, angle_unit=cast(AngleUnit, fact.term.args[0].name) or None
            )
        return conventions

    def is_firm(self, fact: Fact) -> bool:
        return fact.stated and fact.serial >= self.horizon

    def definitions(self, subject: Term) -> tuple[Fact, ...]:
        """Firm or not, what defines this letter, its derivatives and so on; newest first."""
        return self._definitions.get(subject, ())

    def firm_definitions(self, subject: Term) -> list[Fact]:
        return [fact for fact in self.definitions(subject) if self.is_firm(fact)]

    def in_force(self) -> list[Fact]:
        """Every firm definition; oldest first."""
        facts = (fact for about in self._definitions.values() for fact in about)
        return sorted(filter(self.is_firm, facts), key=lambda fact: fact.serial)

    def firm_formulas(self) -> list[Fact]:
        """The formulas in force for any function or sequence; oldest first."""
        return [fact for fact in self.in_force() if fact.definition and fact.definition.parameters]

    def facts(self, kind: str) -> tuple[Fact, ...]:
        """Firm or not, the facts of one kind that are no definitions; newest first."""
        return self._others.get(kind, ())

    def firm_facts(self, kind: str) -> list[Fact]:
        return [fact for fact in self.facts(kind) if self.is_firm(fact)]

    def kinds(self) -> Iterable[str]:
        return self._others.keys()

    def since(self, earlier: Scope) -> list[Fact]:
        """The facts learnt after an earlier scope that this one grew from; oldest first."""
        learnt = []
        trail = self._trail
        while trail is not None and trail.fact.serial >= earlier.clock:
            learnt.append(trail.fact)
            trail = trail.earlier
        return learnt[::-1]

    def leaving_behind(self, clock: int | None = None) -> Scope:
        """Facts older than `clock`, or all of them, can now only excuse."""
        return replace(self, horizon=max(self.horizon, self.clock if clock is None else clock))

    def recalling(self, facts: Sequence[Fact]) -> Scope:
        """With these facts as if an earlier problem had left them behind."""
        earlier = replace(self, clock=-len(facts)).learn(fact.guessed() for fact in facts)
        return replace(earlier, clock=self.clock, _trail=self._trail)

    def learn(self, facts: Iterable[Fact]) -> Scope:
        facts = list(facts)
        if not facts:
            return self
        definitions, others = dict(self._definitions), dict(self._others)
        trail, clock = self._trail, self.clock
        for unnumbered in facts:
            fact = replace(unnumbered, serial=clock)
            trail, clock = _Trail(fact, trail), clock + 1
            if fact.definition is not None:
                subject = subject_of(fact.definition.head)
                definitions[subject] = _with(fact, definitions.get(subject, ()))
                continue
            if fact.reading is not None:
                # It bears on no goal by itself, and is found with `since`.
                continue
            others[fact.kind] = _with(fact, others.get(fact.kind, ()))
            if fact.kind == FRESH and fact.stated:
                subject = subject_of(fact.term.args[0])
                definitions[subject] = tuple(old.guessed() for old in definitions.get(subject, ()))
        return Scope(self._conventions, definitions, others, trail, clock, self.horizon)


def _with(new: Fact, older: tuple[Fact, ...]) -> tuple[Fact, ...]:
    kept = (old for old in older[:_REMEMBERED] if new.term != old.term or not _covers(new, old))
    return (new, *(old.guessed() if _supersedes(new, old) else old for old in kept))


def _covers(new: Fact, old: Fact) -> bool:
    return new.stated or not old.stated


def _supersedes(new: Fact, old: Fact) -> bool:
    if new.derived and old.derived and new.definition and old.definition:
        return new.definition.head == old.definition.head
    if not (new.stated and (old.stated or old.derived)):
        return False
    if new.definition is None or old.definition is None:
        return new.topic is not None and new.topic == old.topic
    head, old_head = new.definition.head, old.definition.head
    if head == old_head:
        return True
    if head.op == "index" and new.definition.parameters:
        # A recurrence needs the starting values that came before it.
        return old_head.op == "index" and (old.derived or not has_op(new.definition.body, "index"))
    # A new formula for f puts an end to f', f(2) and the rest, but not to f_1.
    defined = head.args[0] if head.op == "call" and new.definition.parameters else head
    while old_head.op in DERIVING:
        if old_head.args[0] == defined:
            return True
        old_head = old_head.args[0]
    return old_head == defined
