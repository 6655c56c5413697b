"""Deciding `IsLikelihood`: the likelihood that the model and the data give."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from itertools import combinations

from ptxcheck.decide.calculus.derivatives.table import derivative
from ptxcheck.decide.dispatch import decide, decider
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.likelihood.factors import (
    Parts,
    Power,
    logarithm_of,
    lowered,
    over_rows,
    parted,
    product_of,
    split,
)
from ptxcheck.decide.likelihood.general import instances, on_the_data, require_the_data, summed_over
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.outcomes import TESTED, every, refuted, some
from ptxcheck.decide.readings import under_readings
from ptxcheck.decide.solving.parameters import require_formulas
from ptxcheck.decide.symbolic.back import from_sympy
from ptxcheck.decide.symbolic.convert import Translator
from ptxcheck.decide.symbolic.guard import guarded
from ptxcheck.decide.terms import is_closed, variables
from ptxcheck.model.forms.likelihood import IsLikelihood, Likelihood
from ptxcheck.model.goal import Context, Equal, Outcome, Status, Witness
from ptxcheck.model.term import EULER, PI, TWO, Term, add, div, fn, num, power
from ptxcheck.model.text import show
from ptxcheck.model.trees import has_op, substitute

_LONGEST_WITNESS = 90
_MOST_KINDS = 4


@decider(IsLikelihood)
def decide_likelihood(goal: IsLikelihood) -> Outcome:
    return under_readings(goal, _judge)


def _judge(goal: IsLikelihood) -> Outcome:
    require_the_data(goal.shown, goal.likelihood)
    if sample := summed_over(goal.likelihood):
        factor, shown = (on_the_data(e, sample) for e in (goal.likelihood.factor, goal.shown))
        goal = replace(goal, likelihood=replace(goal.likelihood, factor=factor), shown=shown)
    general = lowered(goal.likelihood)
    outcome = every(_on_data(goal, sample) for sample in instances(general))
    return TESTED if outcome.holds and (general.size or sample) else outcome


def _on_data(goal: IsLikelihood, likelihood: Likelihood) -> Outcome:
    shown = lower(on_the_data(goal.shown, likelihood), Context())
    require_formulas(shown)
    if has_op(shown, "cases"):
        raise Undecided("unsupported")
    truth = parted(likelihood)
    if goal.along:
        slope = reduce(derivative, goal.along, logarithm_of(truth.varying))
        return decide(Equal(slope, shown, _inside(likelihood), repair=False))
    written = split(power(EULER, shown) if goal.logarithmic else shown, likelihood.letters)
    if set(variables([logarithm_of(written.varying)])) - set(variables([truth.logarithm])):
        raise Undecided("different-letters")
    outcome = _same_shape(truth, written, likelihood)
    # A letter of the author's own, as in `+ C`, stands for any constant.
    is_free = set(variables([written.logarithm])) - set(variables([truth.logarithm]))
    if outcome.holds and written.fixed and not (goal.any_constant or is_free):
        scale = _same_scale(truth, written, likelihood)
        if not scale.holds and (goal.is_scaled or not is_closed(logarithm_of(written.fixed))):
            raise Undecided("no-model")
        outcome = outcome if scale.holds else scale
    return refuted(_witness(truth, likelihood)) if outcome.status is Status.REFUTED else outcome


def _same_shape(truth: Parts, written: Parts, likelihood: Likelihood) -> Outcome:
    """Their logarithms have the same slopes."""
    first, second = logarithm_of(truth.varying), logarithm_of(written.varying)
    slopes = ((derivative(first, each), derivative(second, each)) for each in likelihood.letters)
    context = _inside(likelihood)
    return every(decide(Equal(*each, context, identity=True, repair=False)) for each in slopes)


def _same_scale(truth: Parts, written: Parts, likelihood: Likelihood) -> Outcome:
    wholes = (Parts(truth.varying, each) for each in _usual_constants(likelihood))
    context = _inside(likelihood)
    return some(
        decide(Equal(each.logarithm, written.logarithm, context, repair=False)) for each in wholes
    )


def _witness(truth: Parts, likelihood: Likelihood) -> Witness:
    formula, constant = (show(product_of(map(_tidied, each))) for each in truth)
    if likelihood.size or len(formula) > _LONGEST_WITNESS:
        return Witness(sentence="the model and the data give another function")
    is_whole = len(constant) < _LONGEST_WITNESS and not likelihood.prior
    factor = f"{constant} times " if is_whole else "a multiple of "
    return Witness(sentence=f"the model and the data give {factor if truth.fixed else ''}{formula}")


def _tidied(factor: Power) -> Power:
    """With the like terms of its exponent gathered."""
    translator = Translator()
    exponent = guarded(lambda: from_sympy(translator.convert(factor.exponent), translator))
    return factor._replace(exponent=exponent or factor.exponent)


def _inside(likelihood: Likelihood) -> Context:
    bounds = (bound for each in likelihood.parameters for bound in each.bounds("<"))
    return Context(assumptions=tuple(bounds))


def _kind(factor: Power) -> Term:
    """Factorials are left out together, and so are the 2 and the π of a normal density."""
    if factor.base.name == "factorial":
        return fn("factorial")
    return PI if factor.base == TWO else factor.base


def _usual_constants(likelihood: Likelihood) -> Iterator[list[Power]]:
    """The whole constant, that constant less some kinds of factor, or that of the data's total."""
    fixed = split(likelihood.factor, likelihood.letters).fixed
    kinds = sorted(set(map(_kind, fixed)))[:_MOST_KINDS]
    for size in range(len(kinds) + 1):
        for dropped in combinations(kinds, size):
            yield over_rows((each for each in fixed if _kind(each) not in dropped), likelihood)
    if not likelihood.discrete:
        return
    count = num(len(likelihood.rows))
    total = add(*likelihood.columns[0].values)
    trials = add(*(substitute(likelihood.support[1], row) for row in likelihood.rows))
    if not has_op(trials, "infinity"):
        yield [Power(fn("binom", trials, total), num(1))]
    else:
        yield [Power(div(power(count, total), fn("factorial", total)), num(1))]
