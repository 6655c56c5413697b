"""Deciding `Expected`: each probability and moment is a sum over a `cloud`.

Letters are tried at a few values, and a general sample at the sizes 2 and 3.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import chain, pairwise
from math import exp, inf, isfinite

from ptxcheck.decide.calculus.integrals.quadrature import Array
from ptxcheck.decide.dispatch import decider
from ptxcheck.decide.errors import Undecided, Undefined
from ptxcheck.decide.inference.agreement import decide_agreement, value_of
from ptxcheck.decide.libraries import numpy, scipy
from ptxcheck.decide.likelihood.cloud import Mesh, Spread, cloud_of
from ptxcheck.decide.likelihood.factors import logarithm_of, parted, powers, split
from ptxcheck.decide.likelihood.general import instances, members, on_the_data
from ptxcheck.decide.likelihood.surface import as_float
from ptxcheck.decide.lowering import lower
from ptxcheck.decide.outcomes import TESTED, attempt, every, undecided
from ptxcheck.decide.readings import terms_of, under_readings
from ptxcheck.decide.tolerance import printed_tolerance
from ptxcheck.model.chance import is_capital, observed
from ptxcheck.model.forms.inference import Agrees, Precision
from ptxcheck.model.forms.likelihood import DENSITY, TOTAL, Expected, Likelihood, Parameter
from ptxcheck.model.goal import Context, Outcome, Status
from ptxcheck.model.notation import undress
from ptxcheck.model.term import (
    CHANCE_OPS,
    ONE,
    Term,
    add,
    mul,
    num,
    power,
    rel,
    sub,
    sym,
)
from ptxcheck.model.text import show
from ptxcheck.model.trees import (
    has_decimals,
    has_op,
    letters,
    map_args,
    rewrite,
    substitute,
    subterms,
)

# For each trial: the size of the sample, and the share of its range at which a letter stands.
_TRIALS = ((3, 0.3), (2, 0.55), (3, 0.7))
# Points of a joint density, by their share of its weight. A marginal may have a piece at an end.
_PLACES = (0.3, 0.5, 0.7, 0.04, 0.96)
# Shares of a value: the least error that is allowed for, and the most that still decides.
_LEAST_ERROR, _MOST_ERROR = 1e-4, 0.02
_COUNTS = {"n": 9, "N": 19, "m": 7, "r": 3, "k": 1, "x": 1, "y": 2}
# The t of a moment generating function must be small.
_USUAL_RANGES = {"p": (0, 1), "t": (0, 0.1), "s": (0, 0.1)}


@decider(Expected)
def decide_expected(goal: Expected) -> Outcome:
    with numpy.errstate(all="ignore"):
        return under_readings(goal, _judge)


def _judge(goal: Expected) -> Outcome:
    if goal.model.prior is None and goal.model.size is None:
        value = lower(on_the_data(goal.value, goal.model), Context())
        return decide_agreement(Agrees((value,), goal.shown, goal.precision))
    is_joint = bool(goal.model.region)
    trials = [(1, each) for each in _PLACES] if is_joint else _TRIALS
    outcomes = [attempt(partial(_on_trial, goal), each) for each in trials]
    made = [each for each in outcomes if each.reason != "undefined"]
    if is_joint and {Status.TESTED, Status.REFUTED} <= {each.status for each in made}:
        return undecided("partial-domain")
    return every(made) if 2 * len(made) > len(outcomes) else undecided("undefined")


def _on_trial(goal: Expected, trial: tuple[int, float]) -> Outcome:
    model, (size, share) = goal.model, trial
    if model.prior is None and model.size:
        sample = members(model.columns[0].letter, size if letters(model.size) else 1)
        model = replace(model, columns=(sample,))
    elif model.size:
        model = list(instances(model))[size % 2 - 1]
    value, shown = (_prepared(each, model) for each in (goal.value, goal.shown))
    if _minds_the_order(value, model) or _minds_the_order(shown, model):
        raise Undecided("unsupported")
    spread = _spread(model, add(value, shown))
    free = letters(add(value, *terms_of(spread))) - set(spread.variables)
    places = {observed(each): each for each in model.letters if model.region}
    point = dict(_values(sorted(free - places.keys()), model, share))
    spread = spread.at(point)
    if (
        model.prior is None
        and abs(cloud_of(_spread(model, ONE).at(point), Mesh.FINE).log_total) > _LEAST_ERROR
    ):
        raise Undecided("no-model")
    point |= {
        e: num(Fraction(cloud_of(spread, Mesh.COARSE).along(places[e], share))) for e in places
    }
    value, shown = (substitute(each, point) for each in (value, shown))
    truth = partial(_worked, value, spread)
    outcome = agrees_roughly(
        lambda mesh: as_float(truth(mesh)), _worked(shown, spread, Mesh.FINE), goal.precision
    )
    # A number for a formula is its value for some data, or at some parameter.
    is_particular = free - places.keys() and not letters(goal.shown)
    if is_particular and not outcome.holds:
        raise Undecided("no-model")
    if not outcome.witness:
        return outcome
    unused = places.keys() - letters(add(goal.value, goal.shown))
    place = [f"{show(k)} = {as_float(v):.3g}" for k, v in point.items() if k not in unused]
    if goal.model.size and letters(goal.model.size):
        place.insert(0, f"{show(goal.model.size)} = {len(model.rows)}")
    return replace(outcome, witness=replace(outcome.witness, point=", ".join(place)))


def agrees_roughly(truth: Callable[[Mesh], float], shown: Term, precision: Precision) -> Outcome:
    """Whether `shown` is a value that is known only as well as its two meshes agree."""
    fine, coarse, printed = truth(Mesh.FINE), truth(Mesh.COARSE), float(value_of(shown))
    error = 4 * abs(fine - coarse) + _LEAST_ERROR * (abs(fine) + _LEAST_ERROR)
    if not error <= _MOST_ERROR * (max(abs(fine), abs(printed)) + _LEAST_ERROR):
        raise Undecided("inexact-integral")
    if abs(fine - printed) <= error + (printed_tolerance(shown) if has_decimals(shown) else 0):
        return TESTED
    outcome = decide_agreement(Agrees((num(Fraction(fine)),), shown, precision))
    return TESTED if outcome.holds else outcome


def _prepared(term: Term, model: Likelihood) -> Term:
    """With sums written out and derivatives taken. X and `X_i` are the first observation."""

    def expanded(part: Term) -> Term:
        if part.op != "diff":
            return part
        body, variable, order = part.args
        if has_op(body, *CHANCE_OPS):
            raise Undecided("unsupported")
        # The constants of a density overflow, and have no part in the slope of its logarithm.
        body = (
            logarithm_of(split(body.args[0], letters(variable)).varying)
            if body.name == "ln"
            else body
        )
        return Term("diff", (body, variable, order), "partial")

    term = on_the_data(term, model)
    if model.prior is None:
        letter, (first, *_) = model.columns[0].letter, model.columns[0].values
        term = on_the_data(
            substitute(term, {sym(letter.name.upper()): first, sym("i"): ONE}), model
        )
    return lower(rewrite(term, expanded), Context())


def _minds_the_order(term: Term, model: Likelihood) -> bool:
    """It has an order statistic, and treats the observations differently from one another."""
    if model.prior or not any(part.name in ("max", "min") for part in subterms(term)):
        return False
    counts = Counter(subterms(term))
    return len({counts[each] for each in model.columns[0].values}) > 1


def _spread(model: Likelihood, wanted: Term) -> Spread:
    """That of the parameters, or of as many observations as the `wanted` term has."""
    if model.prior is not None:
        ranges = (bound for each in model.parameters for bound in each.bounds("≤"))
        return Spread(tuple(chain(*parted(model))), model.letters, (*ranges, *model.region))
    letter, everyone = model.columns[0].letter, model.columns[0].values
    used = tuple(each for each in everyone if each in letters(wanted)) or everyone[:1]
    factors = (each for x in used for each in powers(substitute(model.factor, {letter: x})))
    conditions = [bound for x in used for bound in Parameter(x, *model.support).bounds("≤")]
    if not model.discrete and any(part.name in ("max", "min") for part in subterms(wanted)):
        # The largest is smooth where the sample is in order, and nothing else minds the order.
        conditions += (rel(low, "≤", high) for low, high in pairwise(used))
    return Spread(tuple(factors), used, tuple(conditions), model.discrete)


def _values(free: list[Term], model: Likelihood, share: float) -> Iterator[tuple[Term, Term]]:
    """Within each letter's range, rising with the alphabet, and large enough for four moments."""
    ranges = {each.letter: (as_float(each.low), as_float(each.high)) for each in model.parameters}
    for place, letter in enumerate(free):
        if (
            letter.op != "sym"
            or undress(letter.name)[0]
            or (is_capital(letter) and letter.name != "N")
        ):
            raise Undecided("different-letters")
        low, high = ranges.get(letter) or _USUAL_RANGES.get(letter.name, (0, inf))
        value = (
            low + share * (high - low)
            if isfinite(high - low)
            else min(max(low, 0) + 4 + place, high - 4) + share
        )
        value = _COUNTS[letter.name] + round(5 * share) if letter.name in _COUNTS else value
        yield letter, num(Fraction(value).limit_denominator(1000))


def _worked(term: Term, spread: Spread, mesh: Mesh) -> Term:
    """The term with a number for each of its probabilities and moments."""
    term = map_args(term, lambda part: _worked(part, spread, mesh))
    if term.op not in CHANCE_OPS:
        return term
    if not letters(term) <= set(spread.variables):
        raise Undecided("different-letters")
    if not isfinite(value := _operator(term, spread, mesh)):
        raise Undefined
    return num(Fraction(value))


def _operator(term: Term, spread: Spread, mesh: Mesh) -> float:
    if term == TOTAL:
        return exp(cloud_of(spread, mesh).log_total)
    if term.name == "quantile":
        return cloud_of(spread, mesh).along(term.args[0], as_float(term.args[1]))
    body, *more = term.args
    if more and term.op != "covariance":
        spread = spread.given(_conjuncts(more.pop(), spread, "="))
    cloud = cloud_of(spread, mesh)
    if term.op == "prob" and not spread.discrete:
        event = spread.given(_conjuncts(body, spread, "=" * (term.name == DENSITY)))
        return exp(cloud_of(event, mesh).log_total - cloud.log_total)
    if term.op in ("prob", "expect"):
        return cloud.mean(body)
    return cloud.mean(
        mul(*(sub(e, num(Fraction(cloud.mean(e)))) for e in (body, *(more or [body]))))
    )


def _conjuncts(event: Term, spread: Spread, also: str) -> list[Term]:
    """The inequalities of an event, and where `also` is "=" the values that it gives variables."""
    if event.op == "and":
        return [each for part in event.args for each in _conjuncts(part, spread, also)]
    fixes = (
        also
        and event.name == also
        and event.args[0] in spread.variables
        and not letters(event.args[1])
    )
    if spread.discrete or not (fixes or event.name in ("<", "≤", ">", "≥")):
        raise Undecided("unsupported")
    return [event]


def matching_moments(model: Likelihood, target: Term, mesh: Mesh) -> float:
    """The target, at the parameters that give the model the first moments of its data."""
    data = numpy.array([as_float(each) for each in model.columns[0].values])
    one = replace(model, columns=(members(model.columns[0].letter, 1),))
    spread, orders = _spread(one, ONE), range(1, len(model.letters) + 1)
    if len(model.columns) > 1 or letters(add(*terms_of(spread))) - {
        *spread.variables,
        *model.letters,
    }:
        raise Undecided("different-letters")

    def point(values: Array) -> dict[Term, Term]:
        return {name: num(Fraction(each)) for name, each in zip(model.letters, values, strict=True)}

    def misfits(values: Array) -> list[float]:
        cloud = cloud_of(spread.at(point(values)), mesh)
        return [
            cloud.mean(power(spread.variables[0], num(k))) / (data**k).mean() - 1 for k in orders
        ]

    start = [as_float(value) for _, value in _values(list(model.letters), model, 0.5)]
    bounds = [
        [as_float(getattr(each, end)) for each in model.parameters] for end in ("low", "high")
    ]
    with numpy.errstate(all="ignore"):
        if not numpy.isfinite(misfits(start)).all():
            raise Undecided("no-convergence")
        found = scipy.optimize.least_squares(
            misfits, start, bounds=bounds, diff_step=1e-5, max_nfev=60
        )
    if found.cost > _LEAST_ERROR**3:
        raise Undecided("no-convergence")
    return as_float(substitute(target, point(found.x)))
