"""What a test assumes: the value under the null hypothesis, and the tails that count against it."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from ptxcheck.meaning.statistics.levels import significances
from ptxcheck.meaning.statistics.mentions import Mention
from ptxcheck.meaning.statistics.quantities import Quantity, spelling
from ptxcheck.meaning.statistics.quotes import number_in
from ptxcheck.model.laws import laws_named
from ptxcheck.model.term import ZERO, Term, num
from ptxcheck.model.trees import exact_value
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.inference.estimators import Estimator, is_of_the_sample, proportion_error
from ptxcheck.rules.inference.sheet import Sheet, exactly, results

_ALTERNATIVES = frozenset(["H_1", "H_a", "H_A"])
_FAIR = {"coin": Fraction(1, 2), "die": Fraction(1, 6)}


def _hypotheses(sheet: Sheet) -> Iterator[tuple[str, Term]]:
    """Each label, such as "H_0", with the relation after it."""
    for sentence in sheet.story.sentences:
        for label, statement in zip(sentence.statements, sentence.statements[1:], strict=False):
            name = spelling(label.term) if label.term else ""
            if name[:2] == "H_" and statement.term and statement.term.op == "rel":
                yield name, statement.term


def _alternatives(sheet: Sheet) -> set[str]:
    return {relation.name for name, relation in _hypotheses(sheet) if name in _ALTERNATIVES}


def tails(sheet: Sheet) -> list[int]:
    """How many tails the test has, or may have."""
    said = [
        {count for count, cue in ((1, "one-tailed"), (2, "two-tailed")) if sentence.says(cue)}
        for sentence in sheet.story.sentences
    ]
    counts = {2 if each == "≠" else 1 for each in _alternatives(sheet)}.union(
        *(each for each in said if len(each) == 1)
    )
    return sorted(counts or {1, 2}, reverse=True)


def lower_tails(sheet: Sheet) -> set[bool]:
    """For each one-sided alternative, whether it lies below the null value."""
    return {each == "<" for each in _alternatives(sheet) & {"<", ">"}}


def _is_the_truth(mention: Mention) -> bool:
    is_said = mention.sentence.says("of-the-truth") or mention.sentence.says("about-power")
    return is_said or mention.name.endswith(("_1", "_a"))


def _parameters(sheet: Sheet) -> list[Mention]:
    """The values that the population's mean or proportion is given."""
    named = sheet.mentions_of(Quantity.PARAMETER, Quantity.SOME_MEAN)
    return [each for each in named if not _is_no_parameter(each)]


def _is_no_parameter(mention: Mention) -> bool:
    if mention.quantity is Quantity.SOME_MEAN:
        return is_of_the_sample(mention)
    # Some authors write p for the level of significance.
    is_hypothesis = mention.lead.endswith(": ")
    return mention.name == "p" and mention.sentence.says("significance") and not is_hypothesis


def _possible(values: list[Term], estimator: Estimator) -> list[Term]:
    shares = [each for each in values if 0 < (exact_value(each) or 0) < 1]
    return list(dict.fromkeys(shares if estimator.trials else values))


def null_values(estimator: Estimator, sheet: Sheet) -> list[Term]:
    stated = [exactly(relation.args[1]) for _, relation in _hypotheses(sheet)]
    numbers = [each for each in stated if exact_value(each) is not None]
    if numbers or estimator.is_difference:
        return _possible(numbers or [ZERO], estimator)
    found = results(each for each in _parameters(sheet) if not _is_the_truth(each))
    if estimator.trials and not found:
        found = list(_binomial_chances(sheet))
    if estimator.trials and not found:
        fair = sheet.story.cued("fair-null")
        found = [num(_FAIR[each.words("what") or each.words("thing")]) for each in fair]
        claimed = (number_in(each, "value") for each in sheet.story.cued("claimed-share"))
        found += [exactly(each) for each in claimed if each]
    return _possible(found, estimator)


def _binomial_chances(sheet: Sheet) -> Iterator[Term]:
    """The 1/6 of "under the null hypothesis, S ~ Bin(60, 1/6)"."""
    for sentence in sheet.story.sentences:
        laws = (
            each.last
            for each in sentence.statements
            if each.last and not sentence.says("of-the-truth")
        )
        for named in (law for each in laws for law in laws_named(each, sentence.scope.conventions)):
            if named.distribution.name == "binomial" and exact_value(named.arguments[1]):
                yield exactly(named.arguments[1])


def true_values(estimator: Estimator, sheet: Sheet) -> list[Term]:
    """What the parameter is supposed to be, for working out a power."""
    found = results(filter(_is_the_truth, _parameters(sheet)))
    for phrase in sheet.story.cued("true-share") if estimator.trials else ():
        value = number_in(phrase, "value") or number_in(phrase, "other")
        found += [exactly(value)] if value and has_cue("of-the-truth", phrase.sentence.text) else []
    nulls = null_values(estimator, sheet)
    return [each for each in _possible(found, estimator) if each not in nulls]


def null_errors(estimator: Estimator, sheet: Sheet) -> list[Term]:
    """The standard error of a proportion under each null value."""
    trials = estimator.trials
    return (
        [proportion_error(null, trials) for null in null_values(estimator, sheet)] if trials else []
    )


def alphas(sheet: Sheet) -> list[Term]:
    return list(map(num, significances(sheet.story)))
