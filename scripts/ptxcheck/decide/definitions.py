"""Replacing defined names by what they stand for.

A variable of differentiation or integration is never replaced inside its operator. With x = 3,
d/dx x^2 becomes at(d/dx x^2, x, 3), and with f(t) = t^2, f'(3) becomes at(d/dt t^2, t, 3).
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache

from ptxcheck.decide.errors import TooLarge, Undecided
from ptxcheck.decide.patterns import exact, match, shifted, split_offset
from ptxcheck.decide.terms import OPAQUE, is_closed, is_variable, size, variables
from ptxcheck.model.goal import Definition
from ptxcheck.model.term import EULER, ONE, PI, Term, call, div, num, sym
from ptxcheck.model.trees import bound_variable, letters, map_args, subterms

MAX_STEPS = 50_000
MAX_DEPTH = 60
MAX_RECURRENCE = 1000

# What a prime differentiates by, when there is a choice.
_USUAL_VARIABLES = tuple(map(sym, "xtθ"))
# Subscripts that count, unlike the x of v_x.
_COUNTERS = frozenset(map(sym, "ijkmnN"))

# The values of parameters. A dummy variable is mapped to itself, or to its new name.
Local = Mapping[Term, Term]


@lru_cache(maxsize=1 << 10)
def expand(term: Term, definitions: tuple[Definition, ...]) -> Term:
    return _Expansion(_without_cycles(definitions)).of(term, {})


@lru_cache(maxsize=1 << 8)
def _without_cycles(definitions: tuple[Definition, ...]) -> tuple[Definition, ...]:
    """Drop a value, such as n = n + 2, that leads back to itself through the earlier ones."""
    kept = []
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
        kept.append(definition)
    return tuple(kept)


def _mentions(term: Term) -> frozenset[Term]:
    """The parts of a term that a definition could replace."""
    compound = (part for part in subterms(term) if part.args)
    return letters(term).union(compound, {PI, EULER} & set(subterms(term)))


def _is_recurrence(definition: Definition) -> bool:
    head = definition.head
    return (
        bool(definition.parameters)
        and head.op in ("call", "index")
        and any(
            part.op == head.op and part.args[0] == head.args[0]
            for part in subterms(definition.body)
        )
    )


class _Expansion:
    def __init__(self, definitions: tuple[Definition, ...]) -> None:
        # A base value comes before its recurrence, wherever it was stated.
        self._by_op: dict[str, list[Definition]] = {}
        for definition in sorted(definitions, key=_is_recurrence):
            self._by_op.setdefault(definition.head.op, []).append(definition)
        self._members: dict[Term, Term] = {}
        self._steps = 0
        self._depth = 0

    def of(self, term: Term, local: Local) -> Term:
        self._spend(1)
        if term in local:
            self._spend(size(local[term]) - 1)
            return local[term]
        if term.op == "num":
            return term
        if local.keys().isdisjoint(letters(term)) and (value := self._stated(term, local)):
            return value
        if term.op in ("call", "index"):
            return self._call(term, local) if term.op == "call" else self._member(term, local)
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
        rebuilt = map_args(term, lambda part: self.of(part, local))
        return self._instance(rebuilt, local) or rebuilt if term.args else term

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise TooLarge

    def _body(self, definition: Definition, local: Local) -> Term:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise Undecided("circular-definition")
        body = self.of(definition.body, local)
        self._depth -= 1
        return body

    def _value(self, head: Term) -> Definition | None:
        candidates = self._by_op.get(head.op, ())
        return next(
            (each for each in candidates if each.head == head and not each.parameters), None
        )

    def _stated(self, term: Term, local: Local) -> Term | None:
        """The value of a term that is, letter for letter, the head of a definition."""
        definition = self._value(term)
        return self._body(definition, local) if definition else None

    def _instance(self, term: Term, local: Local) -> Term | None:
        """The value of a term whose arguments are expanded already."""
        for definition in self._by_op.get(term.op, ()):
            if (bindings := match(definition, term)) is None:
                continue
            if _is_recurrence(definition):
                return self._recur(definition, term, bindings)
            return self._body(definition, bindings if definition.parameters else local)
        return None

    def _recur(self, definition: Definition, term: Term, bindings: Local) -> Term | None:
        """Unroll a recurrence down to its base values, or to the members in its own body."""
        places = [split_offset(place) for place in term.args[1:]]
        if any(rest for rest, _ in places):
            ahead = all(split_offset(value)[1] >= 0 for value in bindings.values())
            return self._body(definition, bindings) if ahead and self._depth < 8 else None
        last = places[-1][1]
        if last <= 0 or last.denominator != 1:
            return None
        if last > MAX_RECURRENCE:
            raise TooLarge
        if term not in self._members:
            # Working upwards keeps the recursion shallow.
            for earlier in range(8, int(last) if not self._depth else 0, 8):
                self._instance(term._replace(args=(*term.args[:-1], num(earlier))), {})
            body = self._body(definition, bindings)
            value = exact(body)
            self._members[term] = body if value is None else num(value)
        self._spend(size(self._members[term]))
        return self._members[term]

    def _member(self, term: Term, local: Local) -> Term:
        base, *subscripts = term.args
        is_sequence = any(
            each.parameters and each.head.args[0] == base for each in self._by_op.get("index", ())
        )
        places = [
            shifted(self.of(part, local))
            if is_sequence or part.args or part in local or part in _COUNTERS
            else part
            for part in subscripts
        ]
        member = Term("index", (base, *places), term.name)
        return self._instance(member, local) or member

    def _call(self, term: Term, local: Local) -> Term:
        arguments = [self.of(argument, local) for argument in term.args[1:]]
        return self._apply(term.args[0], arguments, term.name, local)

    def _apply(self, function: Term, arguments: list[Term], name: str, local: Local) -> Term:
        if function.op == "compose":
            inner = self._apply(function.args[1], arguments, name, local)
            return self._apply(function.args[0], [inner], name, local)
        if function.op in ("add", "neg", "mul", "div"):
            return map_args(function, lambda part: self._apply(part, arguments, name, local))
        if function.op == "num":
            return function
        if function.op in ("index", "prime"):
            rest = (self.of(part, local) if part in local else part for part in function.args[1:])
            function = function._replace(args=(function.args[0], *rest))
        applied = Term("call", (function, *arguments), name)
        if value := self._instance(applied, local):
            return value
        if function.op == "prime" and len(arguments) == 1:
            return self._derivative_at(function, arguments[0], local) or applied
        if len(arguments) == 1 and (formula := self._formula(function)):
            return self.of(formula[0], {formula[1]: arguments[0]})
        return self._undone(applied) or applied

    def _undone(self, applied: Term) -> Term | None:
        """The x of f(f^{-1}(x)) or f^{-1}(f(x)), or the 3 of f^{-1}(1) where f(3) = 1."""
        match applied.args:
            case (outer, Term("call", (inner, argument))) if (
                Term("inverse", (outer,)) == inner or Term("inverse", (inner,)) == outer
            ):
                return argument
            case (Term("inverse", (function,)), argument) if (value := exact(argument)) is not None:
                for each in self._by_op.get("call", ()):
                    if each.head.args[:-1] == (function,) and exact(each.body) == value:
                        return None if each.parameters else each.head.args[1]
        return None

    def _formula(self, function: Term) -> tuple[Term, Term] | None:
        """The body and variable of a function of one variable, given as f(x) = ... or y = ..."""
        for each in self._by_op.get("call", ()):
            if len(each.parameters) == 1 and each.head == call(function, *each.parameters):
                return None if _is_recurrence(each) else (each.body, each.parameters[0])
        definition = self._value(function)
        variable = definition and self._variable_of(definition.body)
        return (definition.body, variable) if definition and variable else None

    def _variable_of(self, expression: Term) -> Term | None:
        """The letter that an expression is a function of."""
        held = {each: each for each in _USUAL_VARIABLES if self._is_fixed(each)}
        free = variables([self.of(expression, held)])
        usual = [each for each in _USUAL_VARIABLES if each in free]
        return free[0] if len(free) == 1 else usual[0] if len(usual) == 1 else None

    def _is_fixed(self, letter: Term) -> bool:
        definition = self._value(letter)
        return definition is not None and is_closed(definition.body)

    def _derivative_at(self, function: Term, argument: Term, local: Local) -> Term | None:
        base, order = function.args
        count = exact(order)
        # f'' comes from f, or else from a stated f'.
        lower = [(base, order)] + [
            (Term("prime", (base, num(known))), num(count - known))
            for known in range(1, min(int(count), 9) if count else 0)
            if count
        ]
        for source, remaining in lower:
            if formula := self._formula(source):
                body, variable = formula
                inner = self._body(Definition(source, body), {variable: variable})
                derivative = Term("diff", (inner, variable, self.of(remaining, local)))
                return _at(derivative, variable, argument)
        return None

    def _prime(self, term: Term, local: Local) -> Term:
        operand, order = term.args
        formula = self._formula(operand)
        if formula is None and is_variable(operand):
            return term
        variable = formula[1] if formula else self._variable_of(operand)
        if variable is None:
            return Term("prime", (self.of(operand, local), order), term.name)
        if formula is None and any(
            map(is_variable, set(variables([self.of(operand, {variable: variable})])) - {variable})
        ):
            return Term("prime", (self.of(operand, local), order), term.name)
        return self._operator(Term("diff", (operand, variable, order)), local)

    def _operator(self, term: Term, local: Local) -> Term:
        """A derivative or an antiderivative, in a variable that may itself have a value."""
        body, variable, *order = term.args
        inside = {**local, variable: variable}
        body = self.of(self._with_arguments(body), inside)
        result = Term(
            term.op, (body, variable, *(self.of(part, local) for part in order)), term.name
        )
        value = self.of(variable, local)
        shared = [each for each in variables([value]) if each != variable and each in letters(body)]
        if variable in local or not shared:
            return _at(result, variable, value)
        if term.op == "diff" and len(shared) == 1 and (count := exact(order[0])) in (1, 2, 3):
            # Both are functions of a parameter.
            body = self.of(term.args[0], local)
            for _ in range(int(count or 0)):
                body = div(*(Term("diff", (each, shared[0], ONE)) for each in (body, value)))
            return body
        if term.op == "diff":
            raise Undecided("dependent-variable")
        return result

    def _with_arguments(self, body: Term) -> Term:
        """The f of df/dx as f(x), if that is how it was defined."""
        for each in self._by_op.get("call", ()):
            if each.parameters and each.head.args == (body, *each.parameters):
                return body if self._value(body) else each.head
        return body

    def _opaque(self, term: Term, local: Local) -> Term:
        """Inside P(X = k) or E(aX) only numbers are put in: the rest is notation to be lowered."""

        def numbers_in(part: Term) -> Term:
            if part in local or (
                is_variable(part) and part.name.islower() and self._is_fixed(part)
            ):
                return self.of(part, local)
            return part if part.op == "index" else map_args(part, numbers_in)

        if term.op == "differential":
            return term
        filled = map_args(term, numbers_in)
        return self._instance(filled, local) or filled

    def _bar(self, term: Term, local: Local) -> Term:
        body, *limits = term.args
        variable = self._variable_of(body)
        inside = {**local, variable: variable} if variable else local
        return Term(
            "bar", (self.of(body, inside), *(self.of(each, local) for each in limits)), term.name
        )

    def _binder(self, term: Term, dummy: Term, local: Local) -> Term:
        body, _, *limits = term.args
        used = letters(body)
        taken = {
            each
            for old, new in local.items()
            if old != dummy and old in used
            for each in letters(new)
        }
        fresh = dummy
        while fresh in taken or (fresh != dummy and fresh in used):
            fresh = sym(f"{fresh.name}′")
        inner = self.of(body, {**local, dummy: fresh})
        rebuilt = Term(
            term.op, (inner, fresh, *(self.of(each, local) for each in limits)), term.name
        )
        return self._instance(rebuilt, local) or rebuilt


def _at(body: Term, variable: Term, value: Term) -> Term:
    return body if value == variable else Term("at", (body, variable, value))
