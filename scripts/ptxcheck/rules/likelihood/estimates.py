"""Estimates, re-derived as the global maximum of the likelihood."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.meaning.likelihood.estimates import StatedEstimate, estimates_in
from ptxcheck.meaning.likelihood.names import likelihood_head, unknowns_in
from ptxcheck.meaning.likelihood.setups import Setup
from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.stance.assertion import is_asserted
from ptxcheck.meaning.statistics.story import Story, story_of
from ptxcheck.model.claim import Claim
from ptxcheck.model.doubt import Cause, doubt
from ptxcheck.model.forms.likelihood import Estimate
from ptxcheck.model.term import Term, sym
from ptxcheck.model.trees import exact_value, letters
from ptxcheck.prose.cue import MATH, has_cue
from ptxcheck.rules.likelihood.routes import minding_the_wording, premises_of, routes_for, setups_at
from ptxcheck.rules.registry import sentence_rule

_NOT_THE_MAXIMUM = "this is not where the likelihood is greatest"
_NOT_THE_PROPORTION = "the data give another proportion"


@sentence_rule("estimate")
def estimate(sentence: Sentence) -> Iterator[Claim]:
    r"""A maximum likelihood estimate is where the likelihood is greatest, endpoints included.

    It is derived again from the model and the data: exactly for one parameter, and by a numerical
    fit for several. A formula in n observations is checked too, and so is a sample proportion.

    Wrong:
        <p>Counts from <m>\Poiss(\lambda)</m> are observed to be 4, 1, 6 and 9.
        The MLE is <m>\widehat{\lambda} = 20/3</m>.</p>

    Right:
        <p>Counts from <m>\Poiss(\lambda)</m> are observed to be 4, 1, 6 and 9.
        The MLE is <m>\widehat{\lambda} = 20/4</m>.</p>
    """
    claims = [claim for stated in estimates_in(sentence) for claim in _claims(sentence, stated)]
    # The first estimate after a model and its data is theirs, however it is put.
    is_first = not (claims and any(map(estimates_in, story_of(sentence).sentences[:-1])))
    yield from claims if is_first else minding_the_wording(sentence, claims)


def _claims(sentence: Sentence, stated: StatedEstimate) -> Iterator[Claim]:
    """A hat that nothing shows to be an MLE is checked only as a sample proportion."""
    story, quote = story_of(sentence), stated.quote
    is_said = sentence.says("mle") or stated.hatted is None
    is_mle, is_general = is_said or _is_understood(story), bool(letters(quote.term))
    if is_general and not is_mle:
        return
    setups, target = _sources(sentence, stated.target)
    if not is_mle:
        setups = [each for each in setups if _is_a_proportion(each, story)]
    message = _NOT_THE_MAXIMUM if is_mle else _NOT_THE_PROPORTION
    claim = Claim("estimate", quote.span, message, slip=quote.slip)
    if setups and target is not None:
        yield replace(
            claim,
            routes=routes_for(
                setups, lambda each: Estimate(each.likelihood, target, quote.term, quote.precision)
            ),
            doubts=doubt(Cause.OTHER_SUBJECT, when=not _can_fail(sentence, stated, is_said))
            + doubt(Cause.PREMISE, when=is_general or not is_mle),
            premises=premises_of(setups),
        )
    elif is_said and not is_general and is_asserted(sentence) and not sentence.says("tentative"):
        yield replace(claim, obstacle="no-model")


def _can_fail(sentence: Sentence, stated: StatedEstimate, is_said: bool) -> bool:
    """It is no guess, belongs to no other estimator, and is not of something else."""
    story = story_of(sentence)
    if stated.hatted is None:
        return stated.target is not None or _is_the_parameters(sentence)
    clause = stated.hatted.before.rpartition(MATH)[2]
    if not is_said:
        # Several values of one estimate in a sentence are those that it might have.
        rivals = (
            each.quote.result for each in estimates_in(sentence) if each.target == stated.target
        )
        is_one_of_several = len(set(map(exact_value, rivals)) - {None}) > 1
        return not (
            is_one_of_several or story.says("other-estimator") or sentence.says("tentative")
        )
    is_nearest = has_cue("mle", clause) and not has_cue("other-estimator", clause)
    return is_nearest or not sentence.says("other-estimator")


def _is_the_parameters(sentence: Sentence) -> bool:
    """A plain "the MLE" after another estimate, or after another question, may be of anything."""
    *earlier, _ = story_of(sentence, with_other_parts=True).sentences
    asking = [each for each in earlier if each.says("asking")]
    is_asked = not asking or asking[-1].says("mle") or asking[-1].says("likelihood")
    return is_asked and not any(map(estimates_in, earlier))


def _is_understood(story: Story) -> bool:
    """A hat means the MLE once the problem has spoken of a likelihood or a fit, or written one."""
    written = (likelihood_head(s, each) for s in story.sentences for each in s.statements)
    return story.says("about-likelihood") or story.says("fitting") or any(written)


def _is_a_proportion(setup: Setup, story: Story) -> bool:
    likelihood = setup.likelihood
    is_one_count = likelihood.discrete and len(likelihood.columns) == len(likelihood.rows) == 1
    return is_one_count and likelihood.support[1].op == "num" and not story.says("two-samples")


def _sources(sentence: Sentence, target: Term | None) -> tuple[list[Setup], Term | None]:
    """The set-ups that have the target. With none named, it is their one parameter."""
    if target is not None:
        wanted = sorted(letters(target))
        setups = setups_at(sentence, wanted) if wanted else []
        return [each for each in setups if set(wanted) <= set(each.likelihood.letters)], target
    story = story_of(sentence)
    usual = sym("λ" if story.says("rate-of-events") else "p")
    setups = setups_at(sentence, unknowns_in(story)) or setups_at(sentence, [usual])
    names = setups[0].likelihood.letters if setups else ()
    if len(names) != 1 or story.says("function-of-parameter"):
        return [], None
    return [each for each in setups if each.likelihood.letters == names], names[0]
