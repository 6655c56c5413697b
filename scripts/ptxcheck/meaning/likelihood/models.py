"""A problem's model, with its mean function written out. Some models go without saying."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ptxcheck.meaning.likelihood.names import CHANCES, UNNAMED
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.statistics.givens import Events, Formula, Modelled
from ptxcheck.meaning.statistics.problem import Problem
from ptxcheck.model.distributions import VALUE
from ptxcheck.model.forms.likelihood import Model
from ptxcheck.model.laws import law
from ptxcheck.model.notation import likeliest
from ptxcheck.model.term import EULER, ONE, TWO, Term, add, div, fn, neg, power, sub, sym
from ptxcheck.model.trees import has_op, letters, map_args, subterms
from ptxcheck.prose.cue import has_cue

_RATES = frozenset(map(sym, "λr"))
_DEEPEST = 5


def models_of(
    problem: Problem, unknowns: Sequence[Term], *, or_known: bool = False
) -> list[Modelled]:
    """Each that has an unknown in it, under one convention each. The newest come first."""
    given = problem.all(Modelled)[::-1]
    given = [each for each in given if each.models[0].law or problem.says("a-density")]
    definitions = dict(definitions_in(problem, unknowns))
    if len(unknowns) == 1:
        definitions[UNNAMED] = unknowns[0]
    found = []
    for each in sorted(given, key=lambda each: each.is_worded):
        for model in _conventions(each.models, problem):
            model = _written_out(model, definitions)
            free = letters(model.density) - {VALUE}
            if UNNAMED not in free and (
                or_known or (free.intersection(unknowns) if unknowns else free)
            ):
                found.append(replace(each, models=(model,)))
    named = [each for each in found if not each.is_worded and each.models[0].law]
    return [each for each in found if not (named and each.is_worded)]


def usual_model(problem: Problem, unknown: Term) -> Model | None:
    """That of coins, arrivals and waits, unless some chance is a function of the parameter."""
    chances = (each for each in problem.statements if not each.links or _is_a_chance(each.first))
    for term in (each.last for each in chances if not has_cue("belief", each.before)):
        if term is None or (unknown in letters(term) and term.op in ("pow", "mul", "div", "fn")):
            return None
    if unknown in CHANCES and problem.says("until-the-first"):
        return Model.of(law("geometric", unknown, row=int(problem.says("counting-failures"))))
    if unknown in CHANCES:
        return Model.of(law("Bernoulli", unknown))
    if unknown in _RATES and problem.says("rate-of-events"):
        return Model.of(law("Poisson" if problem.all(Events) else "exponential", unknown))
    return None


def _is_a_chance(name: Term | None) -> bool:
    return name is not None and has_op(name, "prob")


def _conventions(models: Sequence[Model], problem: Problem) -> Sequence[Model]:
    """Those that the letters or the words leave open."""
    first = models[0]
    if first.family in ("geometric", "negative binomial"):
        if problem.says("counting-failures"):
            return models[-1:]
        return models[:1] if problem.says("counting-trials") else models
    is_rate = sym("λ") in letters(first.density) or problem.says("rate-of-events")
    return models[:1] if first.family == "exponential" and is_rate else models


def filled(term: Term, definitions: Mapping[Term, Term], depth: int = 0) -> Term:
    if depth < _DEEPEST and term in definitions:
        return filled(definitions[term], definitions, depth + 1)
    return term if term.op == "index" else map_args(term, lambda e: filled(e, definitions, depth))


def _written_out(model: Model, definitions: Mapping[Term, Term]) -> Model:
    if model.law:
        arguments = tuple(filled(each, definitions) for each in model.law.arguments)
        return Model.of(replace(model.law, arguments=arguments))
    return replace(model, density=filled(model.density, definitions))


def definitions_in(problem: Problem, unknowns: Sequence[Term]) -> Iterator[tuple[Term, Term]]:
    for each in problem.all(Formula):
        for left, relation, right in each.statement.links[:1]:
            if relation.symbol == "=" and left.term and right.term:
                head, body = _solved(likeliest(left.term), right.term)
                is_trial = each.is_trial and not letters(body)
                if is_letter(head) and head not in (*unknowns, *subterms(body)) and not is_trial:
                    yield head, body


def _solved(head: Term, body: Term) -> tuple[Term, Term]:
    """A link function is moved to the other side: `log μ = η` defines μ."""
    logistic = div(ONE, add(ONE, power(EULER, neg(body))))
    match head:
        case Term("call", (Term("word", _, "logit"), chance)):
            return chance, logistic
        case Term("fn", (Term("div", (chance, rest)),), "ln" | "log") if rest == sub(ONE, chance):
            return chance, logistic
        case Term("fn", (mean,), "ln" | "log"):
            return mean, power(EULER, body)
        case Term("pow", (spread, exponent)) if exponent == TWO:
            return spread, fn("sqrt", body)
    return head, body
