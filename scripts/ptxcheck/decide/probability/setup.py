"""What a goal's context says about its random variables and events."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import chain
from math import prod

from ptxcheck.decide.calculus.series.dots import with_patterns
from ptxcheck.decide.definitions.expansion import expand
from ptxcheck.decide.numeric.evaluate import Environment
from ptxcheck.decide.numeric.logic import truth
from ptxcheck.decide.offsets import exact
from ptxcheck.decide.probability.reading import PLAINLY, Reading
from ptxcheck.decide.probability.shapes import Curve, Finite, named_curve, stated_curve, value_of
from ptxcheck.decide.terms import is_closed
from ptxcheck.model.chance import (
    LAW_KINDS,
    OUTCOME,
    Kind,
    family,
    family_of,
    is_capital,
    kind_of,
)
from ptxcheck.model.distributions import VALUE
from ptxcheck.model.goal import Context, Definition
from ptxcheck.model.laws import laws_named
from ptxcheck.model.term import CHANCE_OPS, INTEGERS, ONE, Term, div, rel, sym
from ptxcheck.model.trees import (
    exact_value,
    letters,
    map_args,
    ops_in,
    substitute,
    subterms,
)

# Small letters that books also use for random quantities. A constant is a special case of one.
_MAYBE_RANDOM = frozenset("xyzuvwmsε")
_ESTIMATORS = ("hat(", "bar(", "tilde(")
_MOST_ROWS = 2000


def setup_of(context: Context, reading: Reading = PLAINLY) -> SetUp:
    """It leaves out given values, so all the steps of a problem share it and what it works out."""
    return _setup(_without_givens(context), reading)


@lru_cache(maxsize=1 << 8)
def _without_givens(context: Context) -> Context:
    definitions = tuple(each for each in context.definitions if each.head.op not in CHANCE_OPS)
    assumptions = (each for each in context.assumptions if not _is_settled_elsewhere(each, context))
    return Context(definitions, tuple(assumptions), context.conventions)


def _is_settled_elsewhere(fact: Term, context: Context) -> bool:
    """It is `X ~ N(5, 4)`, and another fact says which of its meanings X has."""
    meanings = laws_named(fact.args[1], context.conventions) if fact.name == "~" else []
    return len(meanings) > 1 and any(
        rel(fact.args[0], "~", each.term) in context.assumptions for each in meanings
    )


@lru_cache(maxsize=1 << 8)
def _setup(context: Context, reading: Reading) -> SetUp:
    return SetUp(context, reading)


class SetUp:
    def __init__(self, context: Context, reading: Reading) -> None:
        self.context, self.reading = context, reading
        # Newest first.
        self.facts = [each.args for each in context.assumptions if each.name == "~"]
        self._variables: dict[Term, list[Term]] = {}
        self._with_law = {
            letter
            for subject, description in self.facts
            if kind_of(description) in LAW_KINDS
            for letter in letters(subject)
        }
        self.parameters = {
            letter
            for subject, description in self.facts
            if kind_of(description) in LAW_KINDS and subject != OUTCOME
            for letter in _outside_moments(description)
        }
        self.definitions = tuple(filter(self._unfolds, context.definitions))
        self._laws: dict[Term, Finite | Curve | None] = {}

    def _unfolds(self, definition: Definition) -> bool:
        head = definition.head
        if exact_value(definition.body) is not None and head not in self.parameters:
            # In "we observe T = 2" the letter is still the variable.
            return not self.is_random(head)
        return head not in self._with_law or self.reading.other_source

    def resolved(self, term: Term) -> Term:
        """With what its letters stand for put in, and its dots read."""
        return with_patterns(expand(term, self.definitions))

    def is_random(self, letter: Term) -> bool:
        base = letter.args[0] if letter.op == "index" else letter
        if letter in self._with_law or family(base) in self._with_law or base.op == "word":
            return True
        if letter in self.parameters:
            return False
        return is_capital(letter) or base.name in _MAYBE_RANDOM or base.name.startswith(_ESTIMATORS)

    def variables_in(self, term: Term) -> list[Term]:
        """The random letters, apart from those inside a moment, which is a constant."""
        if term not in self._variables:
            self._variables[term] = self._find_variables(term)
        return self._variables[term]

    def _find_variables(self, term: Term) -> list[Term]:
        if term.op in CHANCE_OPS:
            return []
        if term.op in ("sym", "word", "index"):
            return [term] if self.is_random(term) else []
        parts = term.args[:1] if term.op in ("sum", "prod") else term.args
        return list(dict.fromkeys(each for part in parts for each in self.variables_in(part)))

    def details(self, kind: Kind, subject: Term | None) -> tuple[Term, ...] | None:
        return next((found for about, found in self.of_kind(kind) if about == subject), None)

    def of_kind(self, kind: Kind) -> Iterator[tuple[Term, tuple[Term, ...]]]:
        return ((about, said.args) for about, said in self.facts if kind_of(said) is kind)

    def named(self, description: Term) -> Curve | None:
        laws = laws_named(description, self.context.conventions)
        if not laws:
            return None
        law = laws[min(self.reading.convention, len(laws) - 1)]
        arguments = tuple(map(self.resolved, law.arguments))
        # With a random parameter, this is only a conditional law.
        if any(letter in self._with_law for each in arguments for letter in _outside_moments(each)):
            return None
        law = replace(law, arguments=arguments)
        # Parameters out of range are in an order that the table does not know.
        return (
            named_curve(law)
            if all(truth(each, Environment()) for each in law.domain if is_closed(each))
            else None
        )

    def law_of(self, variable: Term) -> Finite | Curve | None:
        """A joint table may hold other variables too."""
        if variable not in self._laws:
            self._laws[variable] = next(self._laws_covering([variable]), None)
        return self._laws[variable]

    def _laws_covering(self, variables: Sequence[Term]) -> Iterator[Finite | Curve]:
        for subject, description in self.facts[:: -1 if self.reading.other_source else 1]:
            about = subject.args if subject.op == "tuple" else (subject,)
            if len(variables) == 1 and subject == family_of(variables[0]):
                about = (variables[0],)
            covers = kind_of(description) in LAW_KINDS and set(variables) <= set(about)
            if covers and (found := self._law(about, description)):
                yield found

    def _law(self, variables: tuple[Term, ...], description: Term) -> Finite | Curve | None:
        kind = kind_of(description)
        if kind is None:
            return self.named(description) if len(variables) == 1 else None
        if kind is not Kind.TABLE:
            curve = stated_curve(map_args(description, self.resolved))
            # A cdf that does not start at 0 has a jump, or a slip that is reported.
            start = curve.cdf and value_of(substitute(curve.cdf, {VALUE: curve.low}))
            return None if start else curve
        entries = [self.resolved(entry).args for entry in description.args]
        rows = ((value.args if variables[1:] else (value,), chance) for value, chance in entries)
        return Finite(variables, tuple(rows))

    def finite(self, variables: Sequence[Term]) -> Finite | None:
        """One table for all of these variables, if there is one of a size to enumerate."""
        if len(variables) > 1:
            joint = next(self._laws_covering(variables), None)
            if isinstance(joint, Finite):
                return joint
            if len(self.independent_groups(variables)) < len(variables):
                return None
        tables = [law for law in map(self.law_of, variables) if isinstance(law, Finite)]
        if not 0 < len(tables) == len(variables) or prod(len(t.rows) for t in tables) > _MOST_ROWS:
            return None
        return reduce(Finite.alongside, tables)

    def are_independent(self, first: Term, second: Term) -> bool:
        if first == second or isinstance(next(self._laws_covering([first, second]), None), Finite):
            return False
        names = [{each, family_of(each)} for each in (first, second)]
        shared = names[0] & names[1] - {None}
        if shared and exact(Term("add", (first.args[1], Term("neg", second.args[1:])))) is None:
            # X_k may be X_1.
            return False
        return any(
            all(each & members for each in names) for members in self.groups(Kind.INDEPENDENT)
        )

    def groups(self, kind: Kind) -> list[set[Term]]:
        return [
            {each if each == family_of(each) else self.resolved(each) for each in subject.args}
            for subject, _ in self.of_kind(kind)
        ]

    def independent_groups(self, parts: Iterable[Term]) -> list[list[Term]]:
        """The parts, gathered so that each group is independent of the others."""
        groups: list[list[Term]] = []
        for part in parts:
            linked = [each for each in groups if self._linked(each, [part])]
            groups = [each for each in groups if each not in linked]
            groups.append([*chain.from_iterable(linked), part])
        return groups

    def _linked(self, one: list[Term], other: list[Term]) -> bool:
        def sources(parts: list[Term]) -> list[Term]:
            return [each for part in parts for each in self._sources(part)]

        return not all(self.are_independent(a, b) for a in sources(one) for b in sources(other))

    def _sources(self, part: Term) -> list[Term]:
        return [part] if part.op == "set" else self.variables_in(part) or [part]

    def sample_mean(self, letter: Term) -> Term | None:
        """What X̄ stands for, where X_1, ..., X_n have been introduced."""
        name = (letter.args[0] if letter.op == "index" else letter).name
        base = sym(name.removeprefix("bar(").removesuffix(")"))
        members = self.details(Kind.MEMBERS, family(base))
        if not name.startswith("bar(") or members is None or letter in self._with_law:
            return None
        count, place = self.resolved(letter.args[1] if letter.args else members[0]), sym("j′")
        return div(Term("sum", (Term("index", (base, place)), place, ONE, count)), count)


def _outside_moments(term: Term) -> frozenset[Term]:
    moments = (part for part in subterms(term) if part.op in CHANCE_OPS)
    return letters(term).difference(*map(letters, moments))


def has_chance(term: Term) -> bool:
    return not ops_in(term).isdisjoint(CHANCE_OPS)


@lru_cache(maxsize=1 << 8)
def plain_context(setup: SetUp) -> Context:
    """Without what is said of chance, but with the ranges of the laws' parameters."""
    context = setup.context
    curves = (setup.named(said) for _, said in setup.facts if said.op != "pred")
    ranges = [
        condition
        for curve in curves
        if isinstance(curve, Curve) and curve.law is not None
        for condition in curve.law.domain
        if len(letters(condition) - {INTEGERS}) == 1 and not has_chance(condition)
    ]
    others = [each for each in context.assumptions if each.name != "~" and not has_chance(each)]
    definitions = (
        each
        for each in context.definitions
        if not has_chance(Term("tuple", (each.head, each.body)))
    )
    return Context(tuple(definitions), tuple(dict.fromkeys(others + ranges)), context.conventions)
