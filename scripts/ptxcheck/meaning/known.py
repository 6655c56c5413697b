"""What a scope has already fixed about a name."""

from __future__ import annotations

from ptxcheck.meaning.names import DERIVING, is_derived_name, is_letter, is_value, subject_of
from ptxcheck.meaning.scope import BOUND_KINDS, Scope
from ptxcheck.model.term import Term
from ptxcheck.model.trees import exact_value, letters, substitute, subterms


def is_known(name: Term, scope: Scope) -> bool:
    """A formula in force fixes the value of this call, derivative or limit."""
    if is_letter(name):
        return is_known_member(name, scope)
    sources = set()
    inner = name
    while inner.op in DERIVING:
        inner = inner.args[0]
        sources.add(inner)
        if inner.op == "prime":
            sources.update(_lower_derivatives(inner))
    for fact in scope.firm_definitions(subject_of(name)):
        definition = fact.definition
        if definition is None:
            continue
        if definition.head.op == "call":
            if definition.parameters and definition.head.args[0] in sources:
                return True
        elif definition.head in sources and letters(definition.body):
            # A formula for the letter y fixes y' and dy/dx, but `y(2)` may be a product.
            return name.op != "call" or is_derived_name(name) or not is_value(definition)
    return False


def is_known_member(name: Term, scope: Scope) -> bool:
    """`a_3`, where a formula for `a_n` is in force."""
    if name.op != "index" or any(letters(part) for part in name.args[1:]):
        return False
    facts = scope.firm_definitions(subject_of(name))
    return any(
        f.definition and f.definition.head.op == "index" and f.definition.parameters for f in facts
    )


def is_outside_its_range(value: Term, scope: Scope) -> bool:
    """`f(15)`, where the formula for f came with "for 0 ≤ t ≤ 10"."""
    if value.op != "call" or len(value.args) != 2:
        return False
    bounds = [bound for kind in BOUND_KINDS for bound in scope.firm_facts(kind)]
    tests = (
        substitute(part, {fact.definition.parameters[0]: value.args[1]})
        for fact in scope.firm_definitions(subject_of(value))
        if fact.definition and fact.definition.parameters
        for bound in bounds
        if bound.serial == fact.serial + 1
        for part in subterms(bound.term)
        if part.op == "rel" and part.name in ("<", "≤", ">", "≥")
    )
    ends = (map(exact_value, test.args if test.name in "<≤" else test.args[::-1]) for test in tests)
    return any(low is not None and high is not None and low > high for low, high in ends)


def _lower_derivatives(prime: Term) -> list[Term]:
    function, order = prime.args
    highest = exact_value(order) or 0
    lower = range(1, min(int(highest), 10))
    return [Term("prime", (function, Term("num", (), str(count)))) for count in lower]


def firm_values(letter: Term, scope: Scope, since: int = 0) -> list[Term]:
    facts = (fact for fact in scope.firm_definitions(subject_of(letter)) if fact.serial >= since)
    return [f.definition.body for f in facts if f.definition and f.definition.head == letter]


def values_of(scope: Scope, letter: Term) -> set[Term]:
    """All the values that a letter has been given in the present problem."""
    return {
        (fact.result or fact.definition).body
        for fact in scope.definitions(subject_of(letter))
        if fact.definition and fact.definition.head == letter and fact.serial >= scope.horizon
    }
