"""The mean, median, variance and standard deviation of a sample."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import product
from statistics import median

from ptxcheck.meaning.passage import Frame, Sentence
from ptxcheck.meaning.statistics.givens import Grid, Points, Quoted
from ptxcheck.meaning.statistics.problem import Problem, problem_at
from ptxcheck.meaning.statistics.quantities import Quantity, Whose, spelling, variable_of
from ptxcheck.meaning.statistics.quotes import quote_of
from ptxcheck.meaning.statistics.wording import is_understood
from ptxcheck.model.chance import observed
from ptxcheck.model.claim import Claim, Origin, Route
from ptxcheck.model.forms.inference import by_hand
from ptxcheck.model.forms.likelihood import Column, Expected, Likelihood
from ptxcheck.model.term import ONE, TWO, Term, add, div, fn, mul, neg, num, power, sub, sym
from ptxcheck.model.trees import has_op, letters, subterms
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.inference.claims import derived_claims, is_reporting, reported
from ptxcheck.rules.registry import sentence_rule

_RULE = "sample-statistic"
_STATISTICS = (Quantity.MEAN, Quantity.MEDIAN, Quantity.VARIANCE, Quantity.DEVIATION)


@sentence_rule(_RULE)
def sample_statistic(sentence: Sentence) -> Iterator[Claim]:
    r"""A sample's mean, median, variance or standard deviation is that of its data.

    The sample variance divides by n − 1, unless the notes define it otherwise.

    Wrong:
        <p>The data are 2, 4 and 9. The sample variance is <m>26/3</m>.</p>

    Right:
        <p>The data are 2, 4 and 9. The sample variance is <m>26/2</m>.</p>
    """
    yield from _sums(sentence)
    for each in reported(sentence, _STATISTICS):
        problem = problem_at(sentence)
        if each.whose in (Whose.SAMPLE, Whose.UNSAID) and _is_of_the_data(each, problem):
            either = _may_divide_by_n(each, problem, sentence.frame.section)
            # A second list may hold weights or pairs, and a regression has an s of its own.
            variables = {variable_of(other.name) for other in problem.quoted(*_STATISTICS)} - {""}
            is_one_list = len(problem.lists) <= 1 and (
                len(variables) <= 1 or bool(problem.all(Grid))
            )
            is_other = problem.says("about-regression") and not variable_of(each.name)
            is_other |= problem.says("reworked-data") and not problem.all(Grid)
            derive, can_fail = partial(_derive, each, either), is_one_list and not is_other
            yield from derived_claims(_RULE, sentence, each, derive, can_fail=can_fail)


def _sums(sentence: Sentence) -> Iterator[Claim]:
    """`Σ x_i² = 91`, over the problem's one list or the columns that its headings name."""
    for statement in sentence.statements if is_reporting(sentence) else ():
        total, quote = statement.first, statement.links and quote_of(statement)
        if total and quote and has_op(total, "sum") and letters(total):
            problem = problem_at(sentence)
            samples = [each for each in problem.samples if len(each.numbers) > 2]
            names = sorted({observed(e.args[0]) for e in subterms(total) if e.op == "index"})
            is_plain = len(samples) == len(names) == 1 and samples[0].letter in (None, *names)
            if is_plain and names[0].name in "xyt" and not problem.says("reworked-data"):
                data = Likelihood(ONE, (), (Column(names[0], samples[0].values),))
                origin = Origin.stated_if(is_understood(sentence, quote.span))
                routes = (Route(Expected(data, total, quote.term, quote.precision), origin=origin),)
                claim = Claim(_RULE, quote.span, "the data give another sum", routes)
                yield replace(claim, slip=quote.slip, may_be_given=True)


def _is_of_the_data(quoted: Quoted, problem: Problem) -> bool:
    """A plain "mean" may be that of a distribution, and a plain s anything at all."""
    if quoted.symbol and quoted.whose is Whose.SAMPLE:
        return (
            quoted.name != "s"
            or problem.says("about-statistics")
            or problem.says("from-the-sample")
        )
    is_other = problem.says("beyond-the-data") and not has_cue("by-the-sample", quoted.lead)
    return has_cue("plainly-of-the-data", quoted.lead) and not is_other


def _may_divide_by_n(quoted: Quoted, problem: Problem, section: Frame) -> bool:
    """The words leave it open, or the notes give a formula for s² that has n and no n − 1."""
    is_open = not (quoted.symbol or has_cue("sample-spread", quoted.lead))
    formulas = (
        each.last
        for each in section.statements
        if len(each.links) == 1
        and each.first
        and each.last
        and spelling(each.first).lower() == "s²"
    )
    by_n = (sym("n") in letters(each) and neg(ONE) not in subterms(each) for each in formulas)
    return is_open or problem.says("biased-variance") or any(by_n)


def _derive(quoted: Quoted, either_divisor: bool, problem: Problem) -> Iterator[Term]:
    series = (each for grid in problem.all(Grid) for each in grid.layout if each.is_whole)
    wanted = variable_of(quoted.name)
    lists = problem.lists + [
        s.values for s in series if s.letter and s.letter.name.lower() == wanted
    ]
    if wanted == "d" and problem.says("paired"):
        lists += [list(map(Fraction.__sub__, each.xs, each.ys)) for each in problem.all(Points)]
    if quoted.quantity is Quantity.MEDIAN:
        yield from (num(median(each)) for each in lists)
        return
    for data in lists:
        size, total, squares = num(len(data)), num(sum(data)), num(sum(x * x for x in data))
        if quoted.quantity is Quantity.MEAN:
            yield div(total, size)
            continue
        centre = div(total, size)
        used = problem.taken(Quantity.MEAN, [by_hand(centre)])[0]
        # By the shortcut through Σx², and by deviations from a mean that may be rounded.
        exact, shortcut = (sub(squares, mul(size, power(each, TWO))) for each in (centre, used))
        scatters = exact, shortcut, add(exact, mul(size, power(sub(used, centre), TWO)))
        divisors = [sub(size, ONE), size] if either_divisor else [sub(size, ONE)]
        variances = [div(scatter, divisor) for divisor, scatter in product(divisors, scatters)]
        if quoted.quantity is Quantity.VARIANCE:
            yield from variances
        else:
            yield from (fn("sqrt", by_hand(v)) for v in problem.taken(Quantity.VARIANCE, variances))
