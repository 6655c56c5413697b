"""Estimates, re-derived as the global maximum of the likelihood."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ptxcheck.meaning.likelihood.names import (
    estimated_by,
    likelihood_head,
    unknowns_in,
    without_hats,
)
from ptxcheck.meaning.likelihood.setup import Setup
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Phrase, Sentence, Statement, Voice
from ptxcheck.meaning.statistics.quotes import (
    Quote,
    bare_reply,
    equal_sides,
    quote_in,
    quote_of,
    without_units,
)
from ptxcheck.meaning.statistics.story import Story, story_of
from ptxcheck.meaning.statistics.topics import is_about
from ptxcheck.model.claim import Claim, Verdict
from ptxcheck.model.forms.inference import Precision
from ptxcheck.model.forms.likelihood import Estimate
from ptxcheck.model.term import Term, sym
from ptxcheck.model.trees import has_op, letters
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.likelihood.routes import premises_of, routes_for, setups_at
from ptxcheck.rules.registry import sentence_rule


class Stated(NamedTuple):
    # None where the words do not say what is estimated.
    target: Term | None
    quote: Quote
    statement: Statement | None = None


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
    for stated in _hatted(sentence) or _unhatted(sentence):
        yield from _claims(sentence, stated)


def _hatted(sentence: Sentence) -> list[Stated]:
    found = []
    for statement in sentence.statements:
        if not statement.chain.relations or has_cue("denying-estimate", statement.before):
            continue
        if target := estimated_by(statement.first):
            found += [Stated(target, quote, statement) for quote in _quotes(statement)]
        elif statement.first and statement.first.op == "tuple" and (quote := quote_of(statement)):
            targets = [each for part in statement.first.args if (each := estimated_by(part))]
            values = quote.term.args if quote.term.op == "tuple" else ()
            for each, value in (
                zip(targets, values, strict=True) if len(targets) == len(values) else ()
            ):
                found.append(Stated(each, replace(quote, term=value, result=value), statement))
    return found


def _unhatted(sentence: Sentence) -> Iterator[Stated]:
    if not is_about(sentence.frame, "about-likelihood"):
        return
    for phrase in sentence.cued("mle-is"):
        yield from _in_words(phrase, phrase.term("target") or phrase.term("named"))
    if (reply := bare_reply(sentence)) and (asked := story_of(sentence).sentences[-2:-1]):
        for phrase in asked[0].cued("asks-mle"):
            yield from _in_words(reply, phrase.term("target") or phrase.term("named"))


def _in_words(phrase: Phrase, target: Term | None) -> Iterator[Stated]:
    for statement in phrase.statements("value"):
        if estimated_by(statement.first):
            return
        is_named = statement.chain.relations and statement.first and is_letter(statement.first)
        target = statement.first if is_named else target
        if is_named or not (statement.first and is_letter(statement.first)):
            yield from (
                Stated(target and without_hats(target), q)
                for q in _quotes(statement, bool(is_named))
            )
        return
    if quote := quote_in(phrase, "value"):
        yield Stated(target and without_hats(target), quote)


def _quotes(statement: Statement, is_named: bool = True) -> Iterator[Quote]:
    """The general formula that a chain begins with, and the first number that it comes to."""
    for side in equal_sides(statement)[int(is_named) :][:1]:
        term = side.term and without_units(side.term)
        if term and letters(term) and not has_op(term, "call", "prob"):
            yield Quote(term, term, side.span, Precision.EXACT, f"{statement.span}")
    if quote := quote_of(statement):
        yield quote


def _claims(sentence: Sentence, stated: Stated) -> Iterator[Claim]:
    story = story_of(sentence)
    is_said = sentence.says("mle") or stated.statement is None
    is_meant = is_said or _is_understood(story)
    is_general = bool(letters(stated.quote.term))
    if is_general and not is_meant:
        return
    setups, target = _sources(sentence, story, stated.target)
    if not is_meant:
        setups = [each for each in setups if _is_a_proportion(each, story)]
    can_fail = is_said or not (story.says("other-estimator") or sentence.says("tentative"))
    if sentence.says("other-estimator") and stated.statement is not None:
        can_fail = can_fail and _is_nearest_to_mle(stated.statement)
    is_asserted = is_said and sentence.voice == Voice.AUTHOR and not sentence.says("tentative")
    quote = stated.quote
    claim = Claim(
        "estimate",
        quote.span,
        "this is not where the likelihood is greatest"
        if is_meant
        else "the data give another proportion",
        if_undecided=Verdict.UNCHECKED if is_meant and not is_general else Verdict.GIVEN,
        premises=premises_of(setups),
        slip=quote.slip,
    )
    if setups and target is not None:
        routes = routes_for(
            setups, lambda each: Estimate(each.likelihood, target, quote.term, quote.precision)
        )
        yield replace(claim, routes=routes, otherwise=Verdict.WRONG if can_fail else Verdict.GIVEN)
    elif is_asserted and not is_general:
        yield replace(claim, otherwise=Verdict.UNCHECKED, reason="no-model")


def _is_nearest_to_mle(statement: Statement) -> bool:
    clause = statement.before.rpartition("¤")[2]
    return has_cue("mle", clause) and not has_cue("other-estimator", clause)


def _is_understood(story: Story) -> bool:
    """A hat means the MLE once the problem has spoken of one, or written a likelihood."""
    written = (likelihood_head(s, each) for s in story.sentences for each in s.statements)
    return story.says("mle") or story.says("fitting") or any(written)


def _is_a_proportion(setup: Setup, story: Story) -> bool:
    columns = setup.likelihood.columns
    is_one_count = len(columns) == 1 and len(columns[0].values) == 1 and setup.likelihood.discrete
    return (
        is_one_count and setup.likelihood.support[1].op == "num" and not story.says("two-samples")
    )


def _sources(
    sentence: Sentence, story: Story, target: Term | None
) -> tuple[list[Setup], Term | None]:
    if target is None:
        known = unknowns_in(story)
        usual = sym("λ" if story.says("a-rate") else "p")
        setups = setups_at(sentence, known) or setups_at(sentence, [usual])
        names = setups[0].likelihood.letters if setups else ()
        target = names[0] if len(names) == 1 and not story.says("function-of-parameter") else None
        return [each for each in setups if each.likelihood.letters == names], target
    wanted = sorted(letters(target))
    setups = setups_at(sentence, wanted) if wanted else []
    return [each for each in setups if set(wanted) <= set(each.likelihood.letters)], target
