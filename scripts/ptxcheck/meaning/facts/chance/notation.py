"""Notation that means what it does only in a text on probability."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ptxcheck.meaning.chance.known import firm_law, is_about_chance
from ptxcheck.meaning.chance.shorthand import (
    APPLIED,
    SUBSCRIPTED,
    has_law,
    of_an_estimator,
    shorthand_laws,
    with_sides,
)
from ptxcheck.meaning.learners import chain_notation
from ptxcheck.meaning.names import CHANCE, is_letter
from ptxcheck.meaning.scope import Scope
from ptxcheck.model.chance import USUAL_RANDOM_VARIABLES, Kind, is_capital
from ptxcheck.model.formula import Chain
from ptxcheck.model.laws import law, laws_named
from ptxcheck.model.term import CHANCE_OPS, ONE, ZERO, Term, sym
from ptxcheck.model.trees import (
    exact_value,
    has_op,
    is_call_or_product,
    letters,
    map_args,
    subterms,
)
from ptxcheck.prose.cue import has_cue

# In μ_A or σ_D the capital names a group, a difference, or the higher or lower of two.
_GROUP_LABELS = "ABCDHL"
_NORMAL_DENSITY = (sym("φ"), sym("ϕ"))


@chain_notation
def operators(chain: Chain, scope: Scope, text: str) -> Chain:
    """A plain P(A) or E(X), μ_X, Corr(X, Y), b(k; n, p)."""
    terms = [side.term for side in chain.sides if side.term]
    if not any(has_op(term, "call", "index") for term in terms):
        return chain
    is_modelled = scope.definitions(CHANCE) or is_about_chance(scope, text)
    if not is_modelled and not _speaks_for_itself(terms):
        return chain
    # `g(k; p) = ...` is the author's own definition.
    own = terms[0] if terms[0].name == ";" and all(map(is_letter, terms[0].args)) else None

    def read(term: Term) -> Term:
        if is_call_or_product(term):
            applied = next(part for part in subterms(term.args[0]) if part.op == "call")
            if _meaning(applied, scope, text) is not None:
                return read(term.args[0])
        inner = map_args(term, read)
        return inner if term == own else _meaning(inner, scope, text) or inner

    return with_sides(chain, read)


def _speaks_for_itself(sides: Sequence[Term]) -> bool:
    """No other subject writes `P(A) = 0.3`, `E(X) = 2` or `b(k; n, p)`."""
    first, value = sides[0], exact_value(sides[-1])
    match first.args[0] if is_call_or_product(first) else first:
        case Term("call", (Term("sym", _, "P"), _)) if value is not None and 0 < value < 1:
            return True
        case Term("call", (Term("sym", _, "E"), variable)) if value is not None:
            return bool(letters(variable)) and letters(variable) <= USUAL_RANDOM_VARIABLES
    parts = (part for side in sides for part in subterms(side))
    return any(
        each.op in CHANCE_OPS
        or each.name == "MSE"
        or (each.name == ";" and each.args[0] == sym("b"))
        for each in parts
    )


def _meaning(term: Term, scope: Scope, text: str) -> Term | None:
    match term:
        case Term("pow", (Term("fn", (Term("variance") as spread,), "sqrt"), Term("num", _, "2"))):
            return spread
        case Term("index", (base, *subscripts)):
            return _subscripted(base, subscripts)
        case Term("call", (function, value, *parameters), ";"):
            return _shorthand(function, value, tuple(parameters), scope, text)
        case Term("call", (function, value)) if function in _NORMAL_DENSITY:
            is_normal = has_law("normal", scope, text) and not scope.firm_definitions(function)
            return law("normal", ZERO, ONE).density(value) if is_normal else None
        case Term("call", (function, estimator)) if error := of_an_estimator(
            function, estimator, scope
        ):
            return error
        case Term("call", (function, *arguments)):
            build = APPLIED.get((function.name, len(arguments)))
            if build and all(map(_is_random, arguments)) and not _is_function(function, scope):
                return build(*arguments)
    return None


def _subscripted(base: Term, subscripts: Sequence[Term]) -> Term | None:
    """μ_X, σ_X, and ρ_{X,Y} or ρ_{XY}."""
    named = subscripts[0].args if subscripts[0].op == "mul" and base.name == "ρ" else subscripts
    build = SUBSCRIPTED.get((base.name, len(named)))
    are_variables = all(is_capital(each) and each.name[:1] not in _GROUP_LABELS for each in named)
    return build(*named) if build and are_variables else None


def _is_random(argument: Term) -> bool:
    """P(t) and E(3) are values of ordinary functions."""
    if has_op(argument, "set"):
        return True
    return any(
        is_capital(each) or "(" in (each.args[0] if each.args else each).name or each.name == "Ω"
        for each in letters(argument)
    )


def _is_function(letter: Term, scope: Scope) -> bool:
    return any(
        fact.definition and fact.definition.parameters for fact in scope.firm_definitions(letter)
    )


def _shorthand(
    function: Term, value: Term, parameters: tuple[Term, ...], scope: Scope, text: str
) -> Term | None:
    heads = (fact.definition.head for fact in scope.firm_definitions(function) if fact.definition)
    if any(head.name == ";" and len(head.args) == len(parameters) + 2 for head in heads):
        return None
    readings = tuple(
        each.density(value) for each in shorthand_laws(function, parameters, scope, text)
    )
    if len(readings) > 1:
        return Term("choice", readings, f"shorthand:{function.name}")
    return readings[0] if readings else None


@chain_notation
def approximate_laws(chain: Chain, scope: Scope, text: str) -> Chain:
    """`S ≈ N(60, 42)` gives S no value, and does not take the place of its exact law."""
    if len(chain.relations) != 1 or chain.relations[0].symbol not in "≈~":
        return chain
    (relation,), subject, description = chain.relations, chain.sides[0].term, chain.sides[1].term
    laws = laws_named(description, scope.conventions) if description else []
    if subject is None or not laws:
        return chain
    is_normal = laws[0].distribution.name == "normal"
    if relation.symbol == "≈":
        is_rough = is_normal or (description is not None and description.args[0].op == "word")
    else:
        said = (
            has_cue("approximately-distributed", f"{text} {relation.label}")
            or "approx" in relation.label
        )
        is_rough = said and (is_normal or firm_law(scope, subject) is not None)
    if not is_rough:
        return chain
    marked = replace(relation, symbol="~", mark="label", label=Kind.APPROXIMATELY.value)
    return replace(chain, relations=(marked,))
