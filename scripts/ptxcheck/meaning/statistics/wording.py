"""The evidence that a problem has been understood, without which it can only pass a claim.

No list could hold all that may be done to the data: "subtract", "leave out", "resampled". So the
list is of the usual words, any other must be the problem's own, and every number must have a use.
"""

from __future__ import annotations

import re
from fractions import Fraction
from functools import lru_cache

from ptxcheck.meaning.likelihood.names import head_of
from ptxcheck.meaning.passage import REPLIES, Sentence
from ptxcheck.meaning.stance.assertion import is_asserted
from ptxcheck.meaning.statistics import givens
from ptxcheck.meaning.statistics.givens import Grid, Modelled, Quoted, Sample, Successes, Wording
from ptxcheck.meaning.statistics.problem import Problem, problem_at
from ptxcheck.meaning.statistics.quantities import Quantity
from ptxcheck.model.source import Span
from ptxcheck.model.trees import exact_value, letters, subterms
from ptxcheck.prose.cue import has_cue

_ASKING = """a an the of for to in at on by and is are be its their this that these it we you your
our do does can what which find compute calculate determine evaluate give state write down derive
construct build obtain show verify check use hence then there round answer decimal place interpret
likelihood log function maximum maximize maximise mle estimate estimator parameter value derivative
critical number sample data mean median variance standard deviation error true population proportion
approximate confidence interval limit level margin wald aic hessian fit model test statistic null
hypothesis reject evidence enough significance significant degree freedom one two tailed sided power
least square best line linear regression slope intercept correlation coefficient determination
residual sum rss sst conclusion conclude"""
# What a solution says besides.
_WORKING = """so thus therefore since because as with from into over up out about near here now
again also just only simply exactly roughly indeed finally altogether overall all both each was were
has have had will must should get got gave given become come came equal yield lead produce return
report turn work follow see seen found take taken put set solve simplify multiply collect combine
expand factor substitute plug differentiate invert compare apply imply tell say know written recall
note need expect observe predict assume when where whose they us zero positive negative
logarithm product term constant apart proportional joint independent density probability chance rate
unknown formula equation expression result solution root point peak top height optimum optimizer
numerical search converge greatest largest highest global unique occur attain reach lie run between
minimum minimize score slope curvature information matrix inverse covariance second general natural
corresponding resulting required desired bic aicc confident percent percentage lower upper end
average total count chi goodness binomial poisson exponential geometric normal distribution
against per three four five fair coin flip toss ll while whatever together small large allow
possible spread increase decrease maximal akaike weight ci pooled whereas next first moreover
further match equate moment method invariance theorem wilks table exceed below above
difference under appropriate relevant usual consequently accordingly single vanish paired welch"""
_ENDINGS = re.compile(r"(?<=...)(?:ing|ion|ed|al|ly|[eisy])+$")


@lru_cache(maxsize=1 << 12)
def _root(word: str) -> str:
    """The same for "fit", "fits" and "fitted"."""
    root = _ENDINGS.sub("", word)
    return root[:-1] if root[-2:-1] == root[-1:] else root


def roots(text: str) -> list[str]:
    """Of each word of more than one letter."""
    return list(map(_root, re.findall("[a-z]{2,}", text.lower())))


_USUAL_IN_QUESTIONS = frozenset(roots(_ASKING))
_USUAL_IN_CLAIMS = _USUAL_IN_QUESTIONS.union(roots(_WORKING))


def is_understood(sentence: Sentence, claim: Span, quoted: Quoted | None = None) -> bool:
    """The set-up stands, each of its numbers has a use, and the claim is plainly put.

    A second value of one quantity is by another method, or of other data.
    """
    problem = problem_at(sentence)
    has_a_rival = quoted and _has_a_rival(quoted, problem)
    # An estimate can pass by the author's own likelihood, which puts its numbers to use.
    written = (e.last for e in problem.statements if quoted and quoted.target and head_of(e))
    used = (exact_value(part) for each in written if each for part in subterms(each))
    if has_a_rival or not (is_intact(problem) and is_accounted_for(problem, *used)):
        return False
    begun = [each for each in sentence.cued("numeral") if each.span().start <= claim.start]
    statement = next(iter(begun[-1].statements()), None) if begun else None
    if statement and not is_asserted(sentence, statement):
        return False
    end = begun[-1].found.start() if begun else 0
    breaks = (each.found.end() for each in sentence.cued("new-clause") if each.found.end() <= end)
    start = max(breaks, default=0)
    clause, earlier = sentence.text[start:end], problem.all(Wording)[:-1]
    if has_cue("negating", clause):
        return False
    # However it is put, a symbol says what it is the value of, and so does the question asked.
    is_named = statement and statement.links and statement.first and letters(statement.first)
    was_asked_for = quoted and _was_asked_for(quoted.quantity, earlier)
    if problem.has_hinted_data or (sentence.frame.within(REPLIES) and (is_named or was_asked_for)):
        return True
    told = " ".join([*(each.text for each in earlier), sentence.text[:start]])
    # The words that bring in a problem's data or its model are its own.
    general = (each for each in problem.samples if not each.numbers)
    firsts = (*_data(problem)[:1], *problem.all(Modelled)[:1], *general)
    is_set_up = any(sentence.span.contains(each.span) for each in firsts)
    return is_set_up or set(roots(clause)) - _USUAL_IN_CLAIMS <= set(roots(told))


def is_intact(problem: Problem) -> bool:
    """The data are as they were given: no later part's question has an unaccounted word."""
    wording, data = problem.all(Wording), _data(problem)
    if problem.has_hinted_data:
        return True
    last = max(each.span for each in data or wording[:1] or problem.givens)
    later = (each for each in wording if each.span > last and each.part)
    asked = " ".join(each.text for each in later if each.part and not each.part.contains(last))
    told = " ".join(each.text for each in wording if each.start <= last.start)
    is_usual = set(roots(asked)) - _USUAL_IN_QUESTIONS <= set(roots(told))
    return is_usual and not problem.says("changed-data")


def _data(problem: Problem) -> list[Sample | Successes | Grid]:
    return [*problem.samples, *problem.all(Successes), *problem.all(Grid)[:1]]


def is_accounted_for(problem: Problem, *used: Fraction | None) -> bool:
    """Each number has a use. It may count the data, be a prior's, or be one or two as in "both"."""
    columns = [series.values for each in problem.all(Grid) for series in each.layout]
    lists = [*columns, *(each.values for each in problem.samples)]
    laws = [model.law for each in problem.all(givens.Belief) for model in each.models if model.law]
    arguments = (exact_value(each) for law in laws for each in law.arguments)
    tested = (
        exact_value(each.term.args[1]) for each in problem.all(givens.Condition) if each.label
    )
    lengths = (exact_value(each.length) for each in problem.all(givens.Stretch) if laws)
    explained = {0, 1, 2, *tested, *lengths, *map(len, lists), *map(sum, columns), *arguments}
    explained.update(used)
    return problem.has_hinted_data or all(e.strays <= explained for e in problem.all(Wording))


def _has_a_rival(quoted: Quoted, problem: Problem) -> bool:
    """A general formula and its value for the data are not rivals."""
    return any(
        each.target == quoted.target if quoted.target else quoted.name in (each.name, "")
        for each in problem.quoted(quoted.quantity)
        if each.quote.result != quoted.quote.result and not _differ_in_label(each, quoted)
        if bool(letters(each.quote.term)) == bool(letters(quoted.quote.term))
    )


def _differ_in_label(*values: Quoted) -> bool:
    """As `θ̂_MM` and `θ̂_ML` do, or `θ̃` and `θ̂`."""
    names = {each.name for each in values if each.target}
    return len(names) == len(values) and any("_" in each or "tilde" in each for each in names)


def _was_asked_for(quantity: Quantity, wording: list[Wording]) -> bool:
    questions = (each.text for each in wording if not each.is_reply)
    return quantity.has_words and any(has_cue(f"names-{quantity}", each) for each in questions)


def advice_for(problem: Problem, *, needs_model: bool) -> str:
    """The hint that would state what was not read, or would settle what may have been misread."""
    if needs_model and not problem.all(Modelled):
        return r"state the model, as in <!-- ptxcheck: model X \sim Poisson(\lambda) -->"
    if problem.has_hinted_data:
        return ""
    example = "14 of 40" if problem.all(Successes) else "2, 0, 3"
    return f"state the data, as in <!-- ptxcheck: data {example} -->"
