"""The numbers of a test: its statistic, degrees of freedom, critical value, p-value and power."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import product

from ptxcheck.meaning.passage import Sentence, Voice
from ptxcheck.meaning.statistics.levels import central, levels_at
from ptxcheck.meaning.statistics.mentions import Mention, Quantity, spelling
from ptxcheck.meaning.statistics.quotes import Quote, size_of
from ptxcheck.meaning.statistics.story import is_about_inference, story_of
from ptxcheck.model.claim import Claim
from ptxcheck.model.forms.inference import Precision, binomial_cdf, by_hand, quantile, upper_tail
from ptxcheck.model.term import ONE, ZERO, Term, add, div, fn, mul, neg, num, sub
from ptxcheck.model.trees import exact_value
from ptxcheck.rules.inference.estimators import (
    Estimator,
    asks_for_t,
    errors_of,
    estimators,
    freedoms_of,
    proportion_error,
)
from ptxcheck.rules.inference.hypotheses import alphas, null_values, tails, true_values
from ptxcheck.rules.inference.sheet import Derivation, Sheet, derived_claim, exactly, mentioned
from ptxcheck.rules.inference.tallies import freedoms_in_words, is_chi_squared, tallies
from ptxcheck.rules.registry import sentence_rule

_HALF = num(Fraction(1, 2))
_USUAL_ALPHAS = [num(Fraction(each, 100)) for each in (5, 1, 10)]
# A critical value of z or t outside this range is probably on the scale of the data.
_STANDARD_SCALE = 1, 4


@sentence_rule("test")
def hypothesis_test(sentence: Sentence) -> Iterator[Claim]:
    r"""A test's statistic, degrees of freedom, critical value, p-value and power fit its set-up.

    It covers z and t tests of means and proportions, and χ² tests of a table. Where the text does
    not say how many tails there are, or whether to correct for continuity, either passes.

    Wrong:
        <p>In a two-tailed test the statistic is <m>z = 1.75</m>, so the p-value is 0.0401.</p>

    Right:
        <p>In a two-tailed test the statistic is <m>z = 1.75</m>, so the p-value is 0.0802.</p>
    """
    named = mentioned(sentence, [*_DERIVATIONS, Quantity.CRITICAL])
    for mention in (*named, *_thresholds(sentence)):
        quote = mention.quote
        derive = _DERIVATIONS.get(mention.quantity) or partial(_criticals, mention)
        if mention.quantity is Quantity.STATISTIC and not _is_the_statistic(mention):
            continue
        if mention.quantity in (Quantity.P_VALUE, Quantity.POWER):
            quote = quote.final
        if mention.quantity is Quantity.POWER:
            quote = replace(quote, precision=Precision.ROUGH)
        if quote.term.op == "pm":
            quote = replace(quote, term=quote.term.args[0])
        can_fail = not sentence.says("supposed-value")
        yield from derived_claim(
            "test", sentence, mention.quantity, (quote, derive), can_fail=can_fail
        )


def _thresholds(sentence: Sentence) -> Iterator[Mention]:
    """What a χ² statistic is compared with is its critical value."""
    links = [link for each in sentence.statements for link in each.links]
    for link in links if sentence.voice == Voice.AUTHOR else ():
        value, threshold = link.left.term, link.right.term
        if link.relation.symbol not in "<≤>≥" or not (
            value and threshold and is_about_inference(sentence.frame)
        ):
            continue
        sheet = Sheet(story_of(sentence), link.right.span)
        is_compared = exactly(value) in sheet.stated(Quantity.STATISTIC) and "." in threshold.name
        if is_compared and size_of(threshold) > 1 and is_chi_squared(sheet.story):
            quote = Quote(threshold, threshold, link.right.span, Precision.ROUNDED)
            if size_of(threshold) not in map(size_of, sheet.stated(Quantity.CRITICAL)):
                yield Mention(Quantity.CRITICAL, quote, sentence)


def _is_the_statistic(mention: Mention) -> bool:
    """A z or a t is also a critical value, a time, and a score on the way to a power."""
    name = spelling(mention.symbol) if mention.symbol else ""
    if mention.quote.term.op == "num" and mention.quote.term.name.isdigit() and not name:
        # A whole number may be the count itself.
        return is_chi_squared(story_of(mention.sentence))
    if name[:1] in ("", "χ") or "statistic" in mention.lead:
        return True
    story = story_of(mention.sentence)
    is_worked = mention.quote.term.op == "div" or mention.sentence.says("names-p-value")
    return is_worked and story.says("testing") and not story.says("about-power")


def _scores(estimator: Estimator, sheet: Sheet) -> Iterator[Term]:
    centre, trials = estimator.centre, estimator.trials
    for null in null_values(estimator, sheet) if centre else ():
        gap = sub(by_hand(centre or ZERO), null)
        derived = (
            [by_hand(proportion_error(null, trials))] if trials else errors_of(estimator, sheet)
        )
        for error in sheet.taken(Quantity.ERROR, derived):
            yield div(gap, error)
        if trials:
            # On the scale of counts, where the correction for continuity is made.
            spread = by_hand(mul(trials, proportion_error(null, trials)))
            excess = mul(trials, sub(centre or ZERO, null))
            yield div(excess, spread)
            yield div(sub(excess, mul(fn("sgn", excess), _HALF)), spread)


def _tested(sheet: Sheet) -> list[Estimator]:
    """Of a share and its complement, the hypothesis is about the one that was counted."""
    return [
        each
        for each in estimators(sheet)
        if not (each.trials and each.centre and each.centre.op == "add")
    ]


def _statistics(sheet: Sheet) -> Iterator[Term]:
    if is_chi_squared(sheet.story):
        yield from (each for tally in tallies(sheet.story) for each in tally.statistics)
        return
    for estimator in _tested(sheet):
        for score in _scores(estimator, sheet):
            yield from (score, fn("abs", score))


def _freedoms(sheet: Sheet) -> Iterator[Term]:
    if is_chi_squared(sheet.story):
        yield from (num(each) for tally in tallies(sheet.story) for each in tally.freedoms)
        yield from freedoms_in_words(sheet.story)
    else:
        yield from (each.freedom for each in estimators(sheet) if each.freedom)


def _critical(chance: Term, freedom: Term | None) -> Term:
    return by_hand(fn("inverse_Phi", chance) if freedom is None else quantile("t", chance, freedom))


def _criticals(mention: Mention, sheet: Sheet) -> Iterator[Term]:
    story, name = sheet.story, spelling(mention.symbol) if mention.symbol else ""
    if sheet.says("other-test") or sheet.says("other-target"):
        return
    freedoms: list[Term | None] = [*sheet.taken(Quantity.FREEDOM, _freedoms(sheet))]
    if is_chi_squared(story):
        for alpha, freedom in product(alphas(sheet) or _USUAL_ALPHAS, filter(None, freedoms)):
            yield quantile("chi", sub(ONE, alpha), freedom)
        return
    size = size_of(mention.quote.result) or 2
    if not (name or _STANDARD_SCALE[0] <= size <= _STANDARD_SCALE[1]):
        return
    if "t" in name.replace("star", "").partition("_")[0]:
        laws = freedoms
    else:
        laws = [None] if name[:1] in ("z", "c") or "(z)" in name else [None, *freedoms]
        laws = [] if not name and not freedoms and asks_for_t(sheet) else laws
    chances = [
        sub(ONE, div(alpha, num(count))) for alpha in alphas(sheet) for count in tails(sheet)
    ]
    if sheet.says("confidence") and not sheet.says("other-interval"):
        chances = [*map(central, levels_at(story)), *chances]
    for chance, law in product(chances, laws):
        yield from (_critical(chance, law), neg(_critical(chance, law)))


def _beyond(score: Term, freedom: Term | None) -> Term:
    size = fn("abs", by_hand(score))
    return by_hand(fn("Phi", neg(size)) if freedom is None else upper_tail("t", size, freedom))


def p_values(sheet: Sheet, *, either_side: bool = True) -> Iterator[Term]:
    stated = [each for each in sheet.mentions if each.quantity is Quantity.STATISTIC]
    if sheet.says("other-test"):
        return
    if is_chi_squared(sheet.story):
        freedoms = sheet.taken(Quantity.FREEDOM, _freedoms(sheet))
        for statistic, freedom in product(
            sheet.taken(Quantity.STATISTIC, _statistics(sheet))[:3], freedoms
        ):
            yield upper_tail("chi", by_hand(statistic), freedom)
        return
    derived = [
        _beyond(score, freedom)
        for estimator in _tested(sheet)
        for score, freedom in product(_scores(estimator, sheet), freedoms_of(estimator, sheet))
    ]
    if stated and (sheet.trusting or not derived):
        derived = list(_from_the_statistic(stated[-1], sheet))
    else:
        derived += [each for estimator in _tested(sheet) for each in _exact_tails(estimator, sheet)]
    for tail, count in product(derived, tails(sheet)):
        yield mul(num(count), tail)
    # The data may lie on the other side from the one that the alternative names.
    yield from (sub(ONE, tail) for tail in derived if either_side and 1 in tails(sheet))


def _from_the_statistic(mention: Mention, sheet: Sheet) -> Iterator[Term]:
    name = spelling(mention.symbol).lower()[:1] if mention.symbol else ""
    sizes = [sub(each, ONE) for each in sheet.stated(Quantity.SIZE)]
    freedoms = sheet.taken(Quantity.FREEDOM, _freedoms(sheet)) or sizes
    if name != "z":
        yield from (_beyond(num(exact_value(mention.quote.result) or 0), each) for each in freedoms)
    if name == "z" or (not name and sheet.says("z-test")):
        yield _beyond(sheet.stated(Quantity.STATISTIC)[-1], None)


def _exact_tails(estimator: Estimator, sheet: Sheet) -> Iterator[Term]:
    trials, centre = estimator.trials, estimator.centre
    for null in null_values(estimator, sheet) if trials and centre else ():
        count, size = mul(centre or ZERO, trials or ONE), trials or ONE
        upper = sub(ONE, binomial_cdf(sub(count, ONE), size, null))
        yield fn("min", binomial_cdf(count, size, null), upper)


def _expected(sheet: Sheet) -> Iterator[Term]:
    """The count that every class shares."""
    lists = (each for tally in tallies(sheet.story) for each in tally.expected)
    return (num(each[0]) for each in lists if len(set(each)) == 1)


def _powers(sheet: Sheet) -> Iterator[Term]:
    yield from (sub(ONE, each) for each in sheet.stated(Quantity.MISS))
    for estimator in _tested(sheet):
        values = product(
            null_values(estimator, sheet),
            true_values(estimator, sheet),
            alphas(sheet),
            tails(sheet),
        )
        for null, truth, alpha, count in values:
            critical = fn("inverse_Phi", sub(ONE, div(alpha, num(count))))
            if estimator.trials:
                yield from _binomial_powers(estimator.trials, null, truth, critical)
            elif estimator.error and not asks_for_t(sheet):
                shift = div(fn("abs", sub(truth, null)), estimator.error)
                far = fn("Phi", neg(add(shift, critical))) if count == 2 else ZERO
                yield add(fn("Phi", sub(shift, critical)), far)


def _binomial_powers(trials: Term, null: Term, truth: Term, critical: Term) -> Iterator[Term]:
    """The cut-off may be kept as it is, or moved to a whole count with or without a correction."""
    if (exact_value(truth) or 0) < (exact_value(null) or 0):
        null, truth = sub(ONE, null), sub(ONE, truth)
    cut = mul(trials, add(null, mul(critical, proportion_error(null, trials))))
    counts = [fn("ceil", cut), fn("ceil", add(cut, _HALF))]
    for edge in (cut, add(cut, _HALF), *counts, *(sub(each, _HALF) for each in counts)):
        yield fn("Phi", div(sub(truth, div(edge, trials)), proportion_error(truth, trials)))
    yield from (sub(ONE, binomial_cdf(sub(each, ONE), trials, truth)) for each in counts)


_DERIVATIONS: dict[Quantity, Derivation] = {
    Quantity.STATISTIC: _statistics,
    Quantity.FREEDOM: _freedoms,
    Quantity.P_VALUE: p_values,
    Quantity.POWER: _powers,
    Quantity.EXPECTED: _expected,
}
