"""What a context implies without saying, and what is left of it once chance is worked out."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain

from ptxcheck.decide.probability.setup import SetUp, has_chance
from ptxcheck.decide.probability.shapes import Curve, stated_curve
from ptxcheck.model.chance import Kind, expect, free_constant
from ptxcheck.model.goal import Context, Definition, Equal
from ptxcheck.model.term import INTEGERS, ONE, Term, div, sym
from ptxcheck.model.trees import bound_variable, letters, substitute, subterms

_MEAN = sym("μ")


def prepared(goal: Equal) -> Context:
    """With no value for a dummy variable, and with the values that go without saying."""
    dummies = {bound_variable(part) for side in (goal.left, goal.right) for part in subterms(side)}
    stated = [each for each in goal.context.definitions if each.head not in dummies]
    implied = (*_usual_mean(goal), *_normalising(goal.context))
    return replace(goal.context, definitions=(*stated, *implied))


def _usual_mean(goal: Equal) -> Iterator[Definition]:
    """Among the moments of one variable, a μ that nothing explains is its mean."""
    sides, context = (goal.left, goal.right), goal.context
    variables = {each for side in sides for each in letters(side) if each.name.isupper()}
    in_laws = any(_MEAN in subterms(each) for each in context.assumptions)
    is_explained = in_laws or any(_MEAN in (each.head, each.body) for each in context.definitions)
    is_on_both_sides = all(_MEAN in letters(side) and has_chance(side) for side in sides)
    if len(variables) == 1 and is_on_both_sides and not is_explained:
        yield Definition(_MEAN, expect(*variables))


def _normalising(context: Context) -> Iterator[Definition]:
    """The value of the k in a density kx^2, where it is a factor."""
    for _, description in (each.args for each in context.assumptions if each.name == "~"):
        letter = None if description.name == Kind.CUMULATIVE else free_constant(description)
        if letter and _is_factor(letter, description.args[0]):
            total = stated_curve(substitute(description, {letter: ONE})).mean_of(ONE)
            yield Definition(letter, div(ONE, total))


def _is_factor(letter: Term, formula: Term) -> bool:
    inside = [each for each in formula.args if letter in letters(each)]
    if formula.op == "mul" or (formula.op == "div" and inside == [formula.args[0]]):
        return len(inside) == 1 and _is_factor(letter, inside[0])
    return formula == letter


def reuses_constant(side: Term, context: Context) -> bool:
    """The c of P(X > c) is not that of the density cx."""
    in_events = (letters(part) for part in subterms(side) if part.op == "prob")
    return not {each.head for each in _normalising(context)}.isdisjoint(chain(*in_events))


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
