"""Replacing defined names by what they stand for.

A variable of differentiation or integration is never replaced inside its operator. With x = 3,
d/dx x^2 becomes at(d/dx x^2, x, 3), and with f(t) = t^2, f'(3) becomes at(d/dt t^2, t, 3).
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from ptxcheck.decide.definitions.glossary import Glossary, glossary_of, match
from ptxcheck.decide.errors import TooLarge, Undecided
from ptxcheck.decide.numeric.evaluate import Work
from ptxcheck.decide.offsets import exact, shifted, split_offset
from ptxcheck.decide.terms import OPAQUE, is_variable, variables
from ptxcheck.model.goal import Definition
from ptxcheck.model.term import ONE, Term, div, num, sym
from ptxcheck.model.trees import bound_variable, letters, map_args, size

MAX_STEPS = 50_000
MAX_DEPTH = 24
MAX_RECURRENCE = 1000
# A member of a sequence is left as an unknown rather than unrolled into a larger term.
_MAX_MEMBER_SIZE = 200
# How many steps of a recurrence are taken by recursion.
_STRIDE = 4

# What a prime differentiates by, when there is a choice.
_PRIME_VARIABLES = tuple(map(sym, "xtθ"))
# Subscripts that count, unlike the x of v_x.
_COUNTERS = frozenset(map(sym, "ijkmnN"))

# The values of parameters. A dummy variable is mapped to itself, or to its new name.
Local = Mapping[Term, Term]


@lru_cache(maxsize=1 << 10)
def expand(term: Term, definitions: tuple[Definition, ...]) -> Term:
    return _Expansion(glossary_of(definitions)).of(term, {})


@lru_cache(maxsize=1 << 10)
def definitions_used(term: Term, definitions: tuple[Definition, ...]) -> frozenset[Definition]:
    expansion = _Expansion(glossary_of(definitions))
    with suppress(Undecided):
        expansion.of(term, {})
    return frozenset(expansion.used)


class _Expansion:
    def __init__(self, glossary: Glossary) -> None:
        self.used: list[Definition] = []
        self._glossary = glossary
        self._work = Work(MAX_STEPS)
        self._members: dict[Term, Term] = {}
        # The definitions whose bodies are being expanded.
        self._open: list[Definition] = []

    def of(self, term: Term, local: Local) -> Term:
        self._work.spend()
        if term in local:
            self._work.spend(size(local[term]) - 1)
            return local[term]
        if term.op == "num":
            return term
        if (stated := self._glossary.value(term)) and local.keys().isdisjoint(letters(term)):
            return self._body(stated, local)
        if term.op == "call":
            return self._apply(term.args[0], self._all(term.args[1:], local), term.name, local)
        if term.op == "index":
            return self._member(term, local)
        if term.op == "diff" or (term.op == "int" and len(term.args) == 2):
            return self._operator(term, local)
        if term.op == "prime":
            return self._prime(term, local)
        if term.op in OPAQUE:
            return self._opaque(term, local)
        if term.op == "bar" and len(term.args) == 3:
            return self._bar(term, local)
        if (dummy := bound_variable(term)) is not None:
            return self._binder(term, dummy, local)
        if not term.args:
            return term
        rebuilt = term._replace(args=self._all(term.args, local))
        return self._instance(rebuilt, local) or rebuilt

    def _all(self, terms: tuple[Term, ...], local: Local) -> tuple[Term, ...]:
        return tuple([self.of(term, local) for term in terms])

    def _body(self, definition: Definition, local: Local) -> Term:
        if definition in self._open and definition not in self._glossary.recurrences:
            raise Undecided("circular-definition")
        if len(self._open) > MAX_DEPTH:
            raise TooLarge
        self.used.append(definition)
        self._open.append(definition)
        body = self.of(definition.body, local)
        self._open.pop()
        return body

    def _instance(self, term: Term, local: Local) -> Term | None:
        """The value of a term whose arguments are expanded already."""
        for definition in self._glossary.like(term):
            if (bindings := match(definition, term)) is None:
                continue
            if definition in self._glossary.recurrences:
                return self._recur(definition, term, bindings)
            return self._body(definition, bindings if definition.parameters else local)
        return None

    def _recur(self, definition: Definition, term: Term, bindings: Local) -> Term | None:
        """Unroll a recurrence down to its base values, or to the members in its own body."""
        places = [split_offset(place) for place in term.args[1:]]
        depth = self._open.count(definition)
        if any(rest for rest, _ in places):
            ahead = all(split_offset(value)[1] >= 0 for value in bindings.values())
            return self._body(definition, bindings) if ahead and depth < _STRIDE else None
        last = places[-1][1]
        if last <= 0 or last.denominator != 1:
            return None
        if last > MAX_RECURRENCE:
            raise TooLarge
        if term not in self._members:
            for earlier in range(_STRIDE, 0 if depth else int(last), _STRIDE):
                self._instance(term._replace(args=(*term.args[:-1], num(earlier))), {})
            body = self._body(definition, bindings)
            value = exact(body)
            unrolled = body if size(body) <= _MAX_MEMBER_SIZE else term
            self._members[term] = unrolled if value is None else num(value)
        return self._members[term]

    def _member(self, term: Term, local: Local) -> Term:
        base, *subscripts = term.args
        places = [
            shifted(self.of(part, local))
            if part.args or part in local or part in _COUNTERS or self._glossary.is_sequence(base)
            else part
            for part in subscripts
        ]
        member = term._replace(args=(base, *places))
        return self._instance(member, local) or member

    def _apply(self, function: Term, arguments: tuple[Term, ...], name: str, local: Local) -> Term:
        if function.op == "compose":
            inner = self._apply(function.args[1], arguments, name, local)
            return self._apply(function.args[0], (inner,), name, local)
        if function.op in ("add", "neg", "mul", "div"):
            return map_args(function, lambda part: self._apply(part, arguments, name, local))
        if function.op == "num" or function in arguments:
            return function
        if function.op in ("index", "prime"):
            rest = (local.get(part, part) for part in function.args[1:])
            function = function._replace(args=(function.args[0], *rest))
        applied = Term("call", (function, *arguments), name)
        if value := self._instance(applied, local):
            return value
        if function.op == "prime" and len(arguments) == 1:
            return self._derivative_at(function, arguments[0], local) or applied
        if len(arguments) == 1 and (formula := self._formula(function)):
            return self._body(formula[0], {formula[1]: arguments[0]})
        return self._glossary.undone(applied) or applied

    def _formula(self, function: Term) -> tuple[Definition, Term] | None:
        """The definition and variable of a function of one variable: f(x) = ... or y = ..."""
        if definition := self._glossary.formula(function):
            return (
                (definition, definition.parameters[0]) if len(definition.parameters) == 1 else None
            )
        definition = self._glossary.value(function)
        if definition is None or definition in self._open:
            return None
        variable = self._variable_of(function)
        return (definition, variable) if variable else None

    def _variable_of(self, expression: Term) -> Term | None:
        """The letter that an expression is a function of."""
        held = {each: each for each in _PRIME_VARIABLES if self._glossary.is_fixed(each)}
        held.pop(expression, None)
        free = variables([self.of(expression, held)])
        usual = [each for each in _PRIME_VARIABLES if each in free]
        return free[0] if len(free) == 1 else usual[0] if len(usual) == 1 else None

    def _derivative_at(self, function: Term, argument: Term, local: Local) -> Term | None:
        """f''(a) comes from f, or else from a stated f'."""
        base, order = function.args
        count = min(int(exact(order) or 0), MAX_DEPTH)
        sources = [(Term("prime", (base, num(known))), known) for known in range(1, count)]
        for source, known in [(base, 0), *sources]:
            if formula := self._formula(source):
                definition, variable = formula
                remaining = shifted(self.of(order, local), -known)
                body = self._body(definition, {variable: variable})
                return _at(Term("diff", (body, variable, remaining)), variable, argument)
        return None

    def _prime(self, term: Term, local: Local) -> Term:
        """A prime becomes a derivative where there is no doubt about its variable."""
        operand, order = term.args
        if formula := self._formula(operand):
            return self._operator(Term("diff", (operand, formula[1], order)), local)
        if is_variable(operand):
            return term
        variable = self._variable_of(operand)
        if variable and variables([self.of(operand, {variable: variable})]) == [variable]:
            return self._operator(Term("diff", (operand, variable, order)), local)
        return term._replace(args=(self.of(operand, local), order))

    def _operator(self, term: Term, local: Local) -> Term:
        """A derivative or an antiderivative, in a variable that may itself have a value."""
        written, variable, *order = term.args
        if not self._glossary.value(written) and (formula := self._glossary.formula(written)):
            written = formula.head
        body = self.of(written, {**local, variable: variable})
        result = term._replace(args=(body, variable, *self._all(tuple(order), local)))
        value = self.of(variable, local)
        shared = [each for each in variables([value]) if each != variable and each in letters(body)]
        # A partial derivative holds the other letters still, whatever they all depend on.
        is_partial = term.name == "partial" and variable in letters(body)
        if variable in local or is_partial or not shared:
            return _at(result, variable, value)
        if term.op == "int":
            return result
        if len(shared) > 1 or (count := exact(order[0])) not in (1, 2, 3):
            raise Undecided("dependent-variable")
        # Both are functions of a parameter.
        body = self.of(written, local)
        for _ in range(int(count or 0)):
            body = div(*(Term("diff", (each, shared[0], ONE)) for each in (body, value)))
        return body

    def _opaque(self, term: Term, local: Local) -> Term:
        """Inside P(X = k) or E(aX) only numbers are put in: the rest is notation to be lowered."""

        def numbers_in(part: Term) -> Term:
            if part in local or (part.name.islower() and self._glossary.is_fixed(part)):
                return self.of(part, local)
            return part if part.op == "index" else map_args(part, numbers_in)

        if term.op == "differential":
            return term
        filled = map_args(term, numbers_in)
        return self._instance(filled, local) or filled

    def _bar(self, term: Term, local: Local) -> Term:
        variable = self._variable_of(term.args[0])
        body = self.of(term.args[0], {**local, variable: variable} if variable else local)
        return term._replace(args=(body, *self._all(term.args[1:], local)))

    def _binder(self, term: Term, dummy: Term, local: Local) -> Term:
        """The dummy variable is renamed if an argument that is put in has the same letter."""
        used = letters(term.args[0])
        incoming = (new for old, new in local.items() if old != dummy and old in used)
        taken = frozenset[Term]().union(*map(letters, incoming))
        fresh = dummy
        while fresh in taken or (fresh != dummy and fresh in used):
            fresh = sym(f"{fresh.name}′")
        body = self.of(term.args[0], {**local, dummy: fresh})
        rebuilt = term._replace(args=(body, fresh, *self._all(term.args[2:], local)))
        return self._instance(rebuilt, local) or rebuilt


def _at(body: Term, variable: Term, value: Term) -> Term:
    return body if value == variable else Term("at", (body, variable, value))
