"""What an interval or a test is built on. A further procedure is one more function in the table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product, starmap
from statistics import mean, variance
from typing import NamedTuple

from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.statistics.givens import Condition, Points, Quoted, Successes, Wording
from ptxcheck.meaning.statistics.problem import Problem, results
from ptxcheck.meaning.statistics.quantities import Quantity, Whose
from ptxcheck.meaning.statistics.quotes import exactly, size_of
from ptxcheck.model.forms.inference import HALF, by_hand
from ptxcheck.model.source import Span
from ptxcheck.model.term import ONE, TWO, ZERO, Term, add, div, fn, mul, num, power, sub, sym
from ptxcheck.model.trees import exact_value
from ptxcheck.rules.inference.chi_squared import is_chi_squared, tallies
from ptxcheck.rules.inference.identities import derived, known

_LARGE_SAMPLE = 29


class Estimator(NamedTuple):
    # None where only the spread and the size are given, as for a margin of error.
    centre: Term | None
    error: Term
    # Of Student's t, where the spread is estimated.
    freedom: Term | None = None
    # Set for one proportion, whose error under a hypothesis is another.
    trials: Term | None = None
    is_difference: bool = False


class Group(NamedTuple):
    """The summary of one sample."""

    centre: Term | None
    variance: Term
    size: Term
    # The variance may be the sample's own.
    is_estimated: bool = True


class Skewed(NamedTuple):
    law: str
    statistics: list[Term]
    freedoms: list[tuple[Term, ...]]
    # Only large values reject.
    is_upper: bool = True


def proportion_error(share: Term, trials: Term) -> Term:
    return fn("sqrt", div(mul(share, sub(ONE, share)), trials))


def _group(data: Sequence[Fraction]) -> Group:
    return Group(num(mean(data)), num(variance(data)), num(len(data)))


def _means(problem: Problem) -> list[Term]:
    return results(each for each in problem.quoted(Quantity.MEAN) if each.whose is Whose.SAMPLE)


def _variances(problem: Problem, *whose: Whose) -> list[Term]:
    spreads = problem.quoted(Quantity.VARIANCE, Quantity.DEVIATION)
    return [
        power(exactly(each.quote.result), ONE if each.quantity is Quantity.VARIANCE else TWO)
        for each in spreads
        if not whose or each.whose in whose
    ]


def _of_a_group(group: Group) -> Estimator:
    error = div(by_hand(fn("sqrt", group.variance)), fn("sqrt", group.size))
    return Estimator(group.centre, error, sub(group.size, ONE) if group.is_estimated else None)


def _one_mean(problem: Problem) -> Iterator[Estimator]:
    means, stated = _means(problem), _variances(problem)
    given, sizes = _variances(problem, Whose.POPULATION), problem.stated(Quantity.SIZE)
    for group in map(_group, problem.lists):
        if problem.trusting:
            group = Group([group.centre, *means][-1], [group.variance, *stated][-1], group.size)
        yield from [] if given else [_of_a_group(group)]
        # A plain "standard deviation" beside the data may be the population's.
        for each in _variances(problem, Whose.POPULATION, Whose.UNSAID):
            yield _of_a_group(group._replace(variance=each, is_estimated=False))
    if not problem.lists:
        centres: Sequence[Term | None] = means or [None]
        groups = starmap(Group, product(centres, given or stated, sizes, [not given]))
        yield from map(_of_a_group, groups)


def _paired_means(problem: Problem) -> Iterator[Estimator]:
    for points in problem.all(Points):
        differences = [x - y for x, y in zip(points.xs, points.ys, strict=True)]
        yield _of_a_group(_group(differences))._replace(is_difference=True)
    if not problem.all(Points) and 1 in (len(problem.lists), len(_means(problem))):
        yield from (each._replace(is_difference=True) for each in _one_mean(problem))


def _slope(problem: Problem) -> Iterator[Estimator]:
    """Degrees of freedom that are not known stay a letter, so that only the statistic is judged."""
    freedoms = known(Quantity.RESIDUAL_FREEDOM, problem) or [sym("ν")]
    parts = product(known(Quantity.SLOPE, problem), known(Quantity.ERROR, problem), freedoms)
    return (Estimator(*each, is_difference=True) for each in parts)


def two_groups(problem: Problem) -> list[Group]:
    """Empty unless there are two."""
    means, spreads, sizes = _means(problem), _variances(problem)[:2], problem.stated(Quantity.SIZE)
    groups = list(map(_group, problem.lists))
    if len(means) == 2 and not groups and {len(spreads), len(sizes)} <= {1, 2}:
        groups = [Group(means[place], spreads[place], sizes[place]) for place in (0, -1)]
    return groups if len(groups) == 2 else []


def pooled_variance(groups: Sequence[Group]) -> Term:
    freedoms = [sub(each.size, ONE) for each in groups]
    return div(add(*map(mul, (each.variance for each in groups), freedoms)), add(*freedoms))


def _two_means(problem: Problem) -> Iterator[Estimator]:
    """With Welch's degrees of freedom, the cautious ones, or a pooled variance."""
    if not (groups := two_groups(problem)):
        return
    shares = [div(each.variance, each.size) for each in groups]
    freedoms, apart = [sub(each.size, ONE) for each in groups], add(*shares)
    welch = div(power(apart, TWO), add(*map(div, (power(each, TWO) for each in shares), freedoms)))
    pooled = mul(by_hand(pooled_variance(groups)), add(*(div(ONE, each.size) for each in groups)))
    errors = [(apart, each) for each in (welch, fn("floor", welch), fn("min", *freedoms))]
    errors.insert(0 if problem.says("pooling") else len(errors), (pooled, add(*freedoms)))
    centres = [by_hand(each.centre or ZERO) for each in groups]
    for (square, freedom), pair in product(errors, (centres, centres[::-1])):
        yield Estimator(sub(*pair), fn("sqrt", square), freedom, is_difference=True)


def _shares(problem: Problem) -> list[tuple[Term, Term]]:
    """Each sample proportion with its number of trials."""
    counts = [each for each in problem.all(Successes) if each.trials.op == "num"]
    stated = problem.stated(Quantity.PROPORTION)
    if not stated or (counts and not (problem.trusting and len(counts) == 1)):
        return list(dict.fromkeys((div(each.count, each.trials), each.trials) for each in counts))
    sizes = [each.trials for each in counts] or problem.stated(Quantity.SIZE)
    return list(zip(stated, sizes, strict=True)) if len(stated) == len(sizes) else []


def _one_proportion(problem: Problem) -> Iterator[Estimator]:
    """With two counts it may be their difference that is meant."""
    shares = [] if problem.lists or _means(problem) else _shares(problem)
    for share, trials in shares if len(shares) == 1 else ():
        yield Estimator(share, proportion_error(by_hand(share), trials), trials=trials)


def proportions(problem: Problem) -> list[Term]:
    """Those of two samples, and then of both together."""
    shares = _shares(problem)
    pooled = div(add(*starmap(mul, shares)), add(*(trials for _, trials in shares)))
    return [*(share for share, _ in shares), pooled] if len(shares) == 2 else []


def _two_proportions(problem: Problem) -> Iterator[Estimator]:
    """With their own errors, as for an interval, or with the pooled one of a test."""
    sizes = [trials for _, trials in _shares(problem)]
    if shares := list(map(by_hand, proportions(problem))):
        for used, pair in product((shares[:2], shares[2:] * 2), (shares[:2], shares[1::-1])):
            squares = (power(each, TWO) for each in map(proportion_error, used, sizes))
            yield Estimator(sub(*pair), fn("sqrt", add(*squares)), is_difference=True)


# The first row whose cue the problem says gives the procedures that may be meant.
_PROCEDURES = (
    ("of-the-slope", (_slope,)),
    ("other-procedure", ()),
    ("anova", ()),
    ("likelihood-ratio", ()),
    ("paired", (_paired_means, _two_proportions)),
    ("two-samples", (_two_means, _two_proportions)),
)
_USUAL_PROCEDURES = (_one_mean, _one_proportion, _two_means, _two_proportions)


def estimators(problem: Problem) -> list[Estimator]:
    """Each way in which the problem's numbers can be put together."""
    meant = next((row for cue, row in _PROCEDURES if problem.says(cue)), _USUAL_PROCEDURES)
    return [each for procedure in meant for each in procedure(problem)]


def lone_samples(problem: Problem) -> list[Group]:
    """Each list, or else each size with each variance that is a sample's."""
    stated = product([None], _variances(problem, Whose.SAMPLE), problem.stated(Quantity.SIZE))
    return list(map(_group, problem.lists)) or list(starmap(Group, stated))


def skewed_test(problem: Problem) -> Skewed | None:
    """The test that the problem is about, if its statistic has the law F or χ²."""
    nulls = [each.term.args for each in problem.all(Condition) if each.label == "H_0"]
    if problem.says("anova") and not problem.says("of-the-slope"):
        freedoms = (known(e, problem) for e in (Quantity.MODEL_FREEDOM, Quantity.RESIDUAL_FREEDOM))
        pairs = [] if problem.says("other-design") else list(product(*freedoms))
        return Skewed("F", derived(Quantity.STATISTIC, problem), pairs)
    if problem.says("likelihood-ratio"):
        fixed = [is_letter(name) and exact_value(value) is not None for name, value in nulls]
        return Skewed("chi", [], [(ONE,)] if fixed == [True] else [])
    if len(nulls) == 1 and nulls[0][0] in (sym("σ"), power(sym("σ"), TWO)):
        null = power(exactly(nulls[0][1]), ONE if nulls[0][0].args else TWO)
        groups = lone_samples(problem)
        statistics = [div(mul(sub(e.size, ONE), by_hand(e.variance)), null) for e in groups]
        return Skewed("chi", statistics, [(sub(e.size, ONE),) for e in groups], is_upper=False)
    if not is_chi_squared(problem):
        return None
    found = [] if problem.says("other-procedure") else list(tallies(problem))
    statistics = [each for tally in found for each in tally.statistics]
    return Skewed("chi", statistics, [(num(each),) for tally in found for each in tally.freedoms])


def freedoms_of(estimator: Estimator, problem: Problem) -> Sequence[Term | None]:
    """None stands for the normal distribution, which courses use for an estimated spread too."""
    student = problem.taken(Quantity.FREEDOM, [estimator.freedom]) if estimator.freedom else []
    return student if student and asks_for_t(problem) else [None, *student]


def asks_for_t(problem: Problem) -> bool:
    """By name, or by giving so few degrees of freedom that no course would take z for t."""
    if any(size_of(each) < _LARGE_SAMPLE for each in problem.stated(Quantity.FREEDOM)):
        return True
    return problem.says("student") and all(each.latex != "z" for each in problem.statements)


def null_values(estimator: Estimator, problem: Problem) -> list[Term]:
    """From the hypotheses, or else from what is said of the population."""
    stated = (exactly(each.term.args[1]) for each in problem.all(Condition) if each.label)
    found = [each for each in stated if exact_value(each) is not None]
    if not found and estimator.is_difference:
        return [ZERO]
    named = problem.quoted(Quantity.PARAMETER, Quantity.MEAN)
    found = found or results(each for each in named if each.whose is not Whose.SAMPLE)
    if estimator.trials:
        fair = [HALF] if problem.says("testing-a-coin") else []
        found = [each for each in found if 0 < size_of(each) < 1] or fair
    return list(dict.fromkeys(found))


def _newest(quantity: Quantity, problem: Problem) -> list[Quoted]:
    """The shares of the newest sentence that gives any."""
    stated = [each for each in problem.quoted(quantity) if 0 < size_of(each.quote.result) < 1]
    sentences = (each.span for each in reversed(problem.all(Wording)))
    found = ([each for each in stated if span.contains(each.span)] for span in sentences)
    return next(filter(None, found), [])


def alphas(problem: Problem) -> list[Term]:
    return [each for each in results(_newest(Quantity.ALPHA, problem)) if 2 * size_of(each) < 1]


def levels_at(problem: Problem, claim: Span) -> list[Term]:
    """The level of confidence just before a claim in its sentence, or else the newest ones."""
    levels, sentence = _newest(Quantity.LEVEL, problem), problem.all(Wording)[-1].span
    before = [each for each in levels if sentence.contains(each.span) and each.span < claim]
    return results(before[-1:] or levels) or [sub(ONE, each) for each in alphas(problem)]
