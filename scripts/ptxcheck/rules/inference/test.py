"""The numbers of a test: its statistic, degrees of freedom, critical value and p-value."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import product

from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.statistics.givens import Condition, Quoted
from ptxcheck.meaning.statistics.problem import Problem, is_statistical, problem_at
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.meaning.statistics.quotes import exactly, quote_of, size_of
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.forms.inference import (
    HALF,
    Agrees,
    binomial_cdf,
    by_hand,
    central,
    critical_value,
    quantile,
    upper_tail,
)
from ptxcheck.model.term import ONE, ZERO, Term, div, fn, mul, neg, num, sub, unsquared
from ptxcheck.model.trees import has_decimals, letters
from ptxcheck.rules.inference.claims import Derivation, derived_claims, reported
from ptxcheck.rules.inference.procedures import (
    Estimator,
    Skewed,
    alphas,
    asks_for_t,
    estimators,
    freedoms_of,
    levels_at,
    null_values,
    proportion_error,
    skewed_test,
)
from ptxcheck.rules.registry import sentence_rule

_USUAL_ALPHAS = [num(Fraction(each, 100)) for each in (5, 1, 10)]
# A critical value of z or t outside this range is probably on the scale of the data.
_SMALLEST_CRITICAL, _LARGEST_CRITICAL = 1, 4
# Further ways of rounding a χ² statistic hardly move its tail.
_MOST_STATISTICS = 3
_LAWS = {"t": "t", "χ": "chi", "F": "F"}


@sentence_rule("test")
def hypothesis_test(sentence: Sentence) -> Iterator[Claim]:
    r"""A test's statistic, degrees of freedom, critical value and p-value fit its set-up.

    It covers z and t tests of means, proportions and a slope, χ² tests of a table, a variance or a
    likelihood ratio, and one-way analysis of variance. Where the text does not say how many tails
    there are, or whether to correct for continuity, either passes.
    A quantile such as t_{0.025, 9} has the value in the tables, for either tail.

    Wrong:
        <p>In a two-tailed test the statistic is <m>z = 1.75</m>, so the p-value is 0.0401.</p>

    Right:
        <p>In a two-tailed test the statistic is <m>z = 1.75</m>, so the p-value is 0.0802.</p>
    """
    for each in reported(sentence, [*_DERIVATIONS, Quantity.CRITICAL]):
        if each.quantity is not Quantity.STATISTIC or _is_the_statistic(each, problem_at(sentence)):
            derive = _DERIVATIONS.get(each.quantity) or partial(_critical_values, each)
            # A function has critical values too, but none of those of a test is 0.
            can_fail = each.quantity is not Quantity.CRITICAL or each.quote.term != ZERO
            yield from derived_claims(
                "test", sentence, _as_checked(each), derive, can_fail=can_fail
            )
    for statement in sentence.statements if is_statistical(sentence.frame) else ():
        name = statement.chain.sides[-2 if statement.links else 0].term or ZERO
        values = (*_quantiles(statement.first or ZERO), *_areas(name))
        if values and (quote := quote_of(statement)):
            routes = (Route(Agrees(values, quote.term)),)
            yield Claim(
                "test", quote.span, "the tables give another value", routes, slip=quote.slip
            )


def _tabled(name: Term) -> tuple[str, list[Fraction]]:
    """The letter and the numbers of `t_{0.025, 9}`, `χ²_4` or `F_{0.05}(2, 9)`."""
    name, *arguments = name.args if name.op == "call" else (name,)
    name = unsquared(name)
    letter, *subscripts = name.args if name.op == "index" else (name,)
    return letter.name, list(map(size_of, (*subscripts, *arguments)))


def _is_tabled(letter: str, freedoms: Sequence[Fraction]) -> bool:
    are_whole = all(each >= 1 and each.denominator == 1 for each in freedoms)
    return letter in _LAWS and are_whole and len(freedoms) == 1 + (letter == "F")


def _quantiles(name: Term) -> Iterator[Term]:
    """Its probability may come before the degrees of freedom or after, and be of either tail."""
    letter, numbers = _tabled(name)
    chance = min(numbers, default=Fraction(0))
    freedoms = [each for each in numbers if each != chance]
    for each in (1 - chance, chance) if 0 < chance < 1 else ():
        if letter in ("z", "Z") and not freedoms:
            yield critical_value(num(each))
        elif _is_tabled(letter, freedoms):
            yield quantile(_LAWS[letter], num(each), *map(num, freedoms))


def _areas(term: Term) -> Iterator[Term]:
    """`P(χ²_4 > 9.2)`, `P(t_9 < -2)` or `P(F_{2,9} ≥ 4)`."""
    match term:
        case Term("prob", (Term("rel", (name, bound), "<" | "≤" | ">" | "≥" as sign),)):
            letter, freedoms = _tabled(name)
            if _is_tabled(letter, freedoms) and not letters(bound):
                upper = upper_tail(_LAWS[letter], bound, *map(num, freedoms))
                yield upper if sign in ">≥" else sub(ONE, upper)


def _is_the_statistic(quoted: Quoted, problem: Problem) -> bool:
    """It is a z, a t or a χ², and no critical value, count, time or score on the way to a power."""
    working = quoted.quote.term
    letter, test = quoted.name[:1], skewed_test(problem)
    if letter == "F":
        return test is not None and test.law == "F"
    if test and letter in ("χ", ""):
        return True
    if "statistic" in quoted.lead:
        return bool(quoted.name) or not (working.name.isdigit() or working != quoted.quote.result)
    is_a_score = working.op == "div" or (has_decimals(working) and quoted.name in [*"ztZT"])
    is_a_test = problem.says("testing") or problem.quoted(Quantity.ALPHA)
    return is_a_score and bool(is_a_test) and not problem.says("about-power")


def _as_checked(quoted: Quoted) -> Quoted:
    """A p-value is judged at the end of its working, and `±1.96` by its size."""
    quote = quoted.quote.final if quoted.quantity is Quantity.P_VALUE else quoted.quote
    unsigned = quote.term.args[0] if quote.term.op == "pm" else quote.term
    return replace(quoted, quote=replace(quote, term=unsigned))


def alternatives(problem: Problem) -> set[str]:
    """The relations of the alternative hypotheses."""
    return {each.term.name for each in problem.all(Condition) if each.label not in ("", "H_0")}


def tails(problem: Problem) -> list[int]:
    """How many tails the test has, or may have."""
    said = {count for count, cue in ((1, "one-tailed"), (2, "two-tailed")) if problem.says(cue)}
    counts = said.union(2 if each == "≠" else 1 for each in alternatives(problem))
    return sorted(counts or {1, 2}, reverse=True)


def _scores(estimator: Estimator, problem: Problem) -> Iterator[Term]:
    """The z or t of the estimate, under each null value."""
    trials = estimator.trials
    for centre, null in product(filter(None, [estimator.centre]), null_values(estimator, problem)):
        error = proportion_error(null, trials) if trials else estimator.error
        for each in problem.taken(Quantity.ERROR, [by_hand(error)]):
            yield div(sub(by_hand(centre), null), each)
        if trials:
            # On the scale of counts, where the correction for continuity is made.
            spread, excess = by_hand(mul(trials, error)), mul(trials, sub(centre, null))
            yield div(excess, spread)
            yield div(sub(excess, mul(fn("sgn", excess), HALF)), spread)


def _statistics(problem: Problem) -> list[Term]:
    if test := skewed_test(problem):
        return test.statistics
    scores = (score for each in estimators(problem) for score in _scores(each, problem))
    return [each for score in scores for each in (score, fn("abs", score))]


def _freedoms(problem: Problem) -> list[Term]:
    if test := skewed_test(problem):
        return [each for freedoms in test.freedoms for each in freedoms]
    return [each.freedom for each in estimators(problem) if each.freedom]


def _freedoms_taken(test: Skewed, problem: Problem) -> list[tuple[Term, ...]]:
    taken = problem.taken(Quantity.FREEDOM, _freedoms(problem))
    return test.freedoms if test.law == "F" else [(each,) for each in taken]


def _is_unread(problem: Problem) -> bool:
    """It is about a procedure that has no row."""
    test = skewed_test(problem)
    has_a_row = test.freedoms or problem.says("likelihood-ratio") if test else estimators(problem)
    return problem.says("other-procedure") and not has_a_row


def _critical_values(quoted: Quoted, problem: Problem) -> list[Term]:
    """Of a test or of an interval, and of z or t as its symbol leaves possible."""
    if _is_unread(problem) or problem.says("about-power"):
        return []
    is_interval = problem.says("confidence") or problem.quoted(Quantity.LEVEL)
    if test := skewed_test(problem):
        levels = alphas(problem) or _USUAL_ALPHAS
        lower = [div(each, num(n)) for each, n in product(levels, tails(problem))]
        below = [sub(ONE, each) for each in (levels if test.is_upper else lower)]
        cuts = product(below + ([] if test.is_upper else lower), _freedoms_taken(test, problem))
        return [] if is_interval else [quantile(test.law, each, *df) for each, df in cuts]
    freedoms = problem.taken(Quantity.FREEDOM, _freedoms(problem))
    chances = list(map(central, levels_at(problem, quoted.span))) if is_interval else []
    chances += [sub(ONE, div(each, num(n))) for each, n in product(alphas(problem), tails(problem))]
    letter, size = quoted.name.removeprefix("star(")[:1], size_of(quoted.quote.result)
    if not letter and size and not _SMALLEST_CRITICAL <= size <= _LARGEST_CRITICAL:
        return []
    is_of_t = not freedoms and any(e.name == "t" for e in problem.quoted(Quantity.STATISTIC))
    is_student = letter == "t" or (not letter and (is_of_t or asks_for_t(problem)))
    laws: Sequence[Term | None] = freedoms if is_student else [None, *freedoms]
    values = (critical_value(*each) for each in product(chances, [None] if letter == "z" else laws))
    return [each for value in values for each in (value, neg(value))]


def p_values(problem: Problem, *, either_side: bool = True) -> list[Term]:
    """With `either_side`, the data may lie on the other side from the one-tailed alternative."""
    if _is_unread(problem):
        return []
    if test := skewed_test(problem):
        statistics = problem.taken(Quantity.STATISTIC, test.statistics)[:_MOST_STATISTICS]
        tests = product(statistics, _freedoms_taken(test, problem))
        upper = [upper_tail(test.law, by_hand(each), *freedoms) for each, freedoms in tests]
        least = (fn("min", each, sub(ONE, each)) for each in upper)
        either = [mul(num(n), each) for each, n in product(least, tails(problem))]
        return upper if test.is_upper else either
    smaller = [tail for each in estimators(problem) for tail in _smaller_tails(each, problem)]
    if (stated := problem.quoted(Quantity.STATISTIC)) and (problem.trusting or not smaller):
        smaller = _from_the_statistic(stated[-1], problem)
    counts = tails(problem)
    larger = [sub(ONE, tail) for tail in smaller if either_side and 1 in counts]
    return [mul(num(count), tail) for tail, count in product(smaller, counts)] + larger


def _beyond(score: Term, freedom: Term | None) -> Term:
    size = fn("abs", by_hand(score))
    return by_hand(fn("Phi", neg(size)) if freedom is None else upper_tail("t", size, freedom))


def _smaller_tails(estimator: Estimator, problem: Problem) -> Iterator[Term]:
    """By z or t, and for a proportion by the binomial distribution itself."""
    choices = product(_scores(estimator, problem), freedoms_of(estimator, problem))
    yield from (_beyond(*each) for each in choices)
    if (trials := estimator.trials) and estimator.centre:
        count = mul(estimator.centre, trials)
        for null in null_values(estimator, problem):
            upper = sub(ONE, binomial_cdf(sub(count, ONE), trials, null))
            yield fn("min", binomial_cdf(count, trials, null), upper)


def _from_the_statistic(quoted: Quoted, problem: Problem) -> list[Term]:
    score = exactly(quoted.quote.result)
    if quoted.name.removeprefix("abs")[:1] in ("z", "Z"):
        return [_beyond(score, None)]
    sizes = [sub(each, ONE) for each in problem.stated(Quantity.SIZE)]
    return [_beyond(score, f) for f in problem.taken(Quantity.FREEDOM, _freedoms(problem)) or sizes]


_DERIVATIONS: dict[Quantity, Derivation] = {
    Quantity.STATISTIC: _statistics,
    Quantity.FREEDOM: _freedoms,
    Quantity.P_VALUE: p_values,
}
