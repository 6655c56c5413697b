"""Whether a question or a claim is put in words that leave the set-up as it is.

No list could hold all that may be done to the data: "subtract", "leave out", "resampled". So the
list is of the usual words, and any other must be the problem's own.
"""

from __future__ import annotations

import re
from functools import lru_cache

from ptxcheck.meaning.passage import REPLIES, Sentence
from ptxcheck.meaning.statistics.story import PARTS, Story, is_a_step, story_of
from ptxcheck.model.source import Span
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
note need expect observe predict assume when where whose they us not no zero positive negative
logarithm product term constant apart proportional joint independent density probability chance rate
unknown formula equation expression result solution root point peak top height optimum optimizer
numerical search converge greatest largest highest global unique occur attain reach lie run between
minimum minimize score slope curvature information matrix inverse covariance second general natural
corresponding resulting required desired bic aicc confident percent percentage lower upper end
average total count chi goodness binomial poisson exponential geometric normal distribution under
against without than per would might three four five contribute fair coin flip toss sequence ll"""
_METHODS = ("mle", "fitting", "an-interval")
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


def asks_anew(story: Story, data: Span) -> bool:
    """A question in another part than the data's has an unaccounted word."""
    asking = (each.text for each in story.after(data) if _is_in_a_part_without(data, each))
    novel = set(roots(" ".join(asking))) - _USUAL_IN_QUESTIONS
    told = (each.text for each in story.sentences if each.span.start <= data.start)
    return bool(novel) and not novel <= set(roots(" ".join(told)))


def _is_in_a_part_without(data: Span, sentence: Sentence) -> bool:
    part = sentence.frame.within(PARTS)
    if part is None or part.block.span.contains(data) or sentence.frame.within(REPLIES):
        return False
    return not is_a_step(part)


def is_plainly_put(sentence: Sentence, claim: Span) -> bool:
    """The clause that leads up to it names a method, or else has no unaccounted word."""
    earlier = story_of(sentence).sentences[:-1]
    values = (each for each in sentence.cued("any-number") if each.span().start <= claim.start)
    end = max((each.found.start() for each in values), default=0)
    starts = (each.found.end() for each in sentence.cued("new-clause") if each.found.end() <= end)
    start = max(starts, default=0)
    clause = sentence.text[start:end]
    novel = set(roots(clause)) - _USUAL_IN_CLAIMS
    # The words of a problem's first sentence are its own.
    if not (novel and earlier) or any(has_cue(each, clause) for each in _METHODS):
        return True
    return novel <= set(roots(" ".join([sentence.text[:start], *(each.text for each in earlier)])))
