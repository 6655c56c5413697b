"""What the prose concludes of variables: independent, unbiased, or with some law."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from ptxcheck.meaning.chance.known import (
    follows_from_a_story,
    is_about_chance,
    subjects_listed,
)
from ptxcheck.meaning.chance.shorthand import estimand
from ptxcheck.meaning.known import firm_values
from ptxcheck.meaning.likelihood.names import estimated_by
from ptxcheck.meaning.names import CHANCE, is_letter, subject_of
from ptxcheck.meaning.passage import Phrase, Sentence, Statement
from ptxcheck.meaning.scope import Scope
from ptxcheck.meaning.stance.assertion import is_asserted, is_supposed
from ptxcheck.model.chance import Kind, expect, family_of, is_capital, variance
from ptxcheck.model.claim import Claim
from ptxcheck.model.forms.probability import Denied, Independence
from ptxcheck.model.goal import Context, Equal, Every, Goal, Some
from ptxcheck.model.laws import laws_named
from ptxcheck.model.term import Term
from ptxcheck.model.text import show
from ptxcheck.model.trees import letters
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.probability.claims import from_setup
from ptxcheck.rules.registry import sentence_rule


def is_concluded(phrase: Phrase) -> bool:
    sentence = phrase.sentence
    is_a_premise = has_cue("letting", sentence.text[: phrase.found.start()])
    # An "if" does not reach past a "so".
    starts = (each.found.start() for each in sentence.cued("so-clause"))
    clause = sentence.text[max((at for at in starts if at < phrase.found.start()), default=0) :]
    return is_asserted(sentence) and not is_a_premise and not has_cue("hedging", clause)


def pair_named(phrase: Phrase) -> tuple[Term, Term] | None:
    subjects = subjects_listed([*phrase.statements("names"), *phrase.statements("others")])
    are_single = all(is_capital(each) and family_of(each) != each for each in subjects)
    return (subjects[0], subjects[1]) if len(subjects) == 2 and are_single else None


def _as_said(goal: Callable[[Context], Goal], if_denied: str, context: Context) -> Goal:
    """The goal, or its denial if there is a witness against that."""
    return Denied(goal(context), if_denied) if if_denied else goal(context)


def independence_claim(
    phrase: Phrase, pair: tuple[Term, Term], denied: bool, scope: Scope
) -> Claim:
    message = f"they are {'independent' if denied else 'not independent'}"
    witness = "every joint probability is the product of the two"
    goal = partial(_as_said, partial(Independence, *pair), witness if denied else "")
    return from_setup(
        "independence",
        phrase.span(),
        message,
        scope,
        pair,
        goal,
        may_be_premise=True,
        latex=phrase.sentence.latex,
    )


@sentence_rule("independence")
def independence(sentence: Sentence) -> Iterator[Claim]:
    r"""Two events or variables that are said to be independent, or not, are so.

    For variables, every cell of the joint table counts. Where the set-up does not settle it, the
    statement is an assumption.

    Wrong:
        <p>Let <m>\Pr(A) = 0.5</m>, <m>\Pr(B) = 0.6</m> and <m>\Pr(A \cap B) = 0.2</m>.
        Then <m>A</m> and <m>B</m> are independent.</p>

    Right:
        <p>Let <m>\Pr(A) = 0.5</m>, <m>\Pr(B) = 0.6</m> and <m>\Pr(A \cap B) = 0.3</m>.
        Then <m>A</m> and <m>B</m> are independent.</p>
    """
    if len(sentence.statements) < 2 or sentence.says("qualified-independence"):
        return
    scope = sentence.statements[-1].scope
    if not scope.definitions(CHANCE) and not is_about_chance(scope, sentence.text):
        return
    for cue in ("independent", "dependent"):
        for phrase in sentence.cued(cue):
            if (pair := pair_named(phrase)) and is_concluded(phrase):
                yield independence_claim(phrase, pair, cue == "dependent", scope)


@sentence_rule("unbiased")
def unbiased(sentence: Sentence) -> Iterator[Claim]:
    r"""An estimator that is called unbiased has its parameter as its mean. A biased one has not.

    Wrong:
        <p>Let <m>S \sim \operatorname{Bin}(n, p)</m> and <m>\hat{p} = \frac{S}{n + 1}</m>.
        Then <m>\hat{p}</m> is unbiased.</p>

    Right:
        <p>Let <m>S \sim \operatorname{Bin}(n, p)</m> and <m>\hat{p} = \frac{S}{n}</m>.
        Then <m>\hat{p}</m> is unbiased.</p>
    """
    for phrase in sentence.cued("unbiased"):
        scope = sentence.statements[-1].scope if sentence.statements else sentence.scope
        estimator = _estimator(phrase, scope)
        target = phrase.term("target") or (estimator and estimand(estimator, scope))
        if estimator is None or target is None or not is_concluded(phrase):
            continue
        denied = bool(phrase.words("not")) == bool(phrase.words("un"))
        message = f"this estimator is {'unbiased' if denied else 'biased'}"
        is_right = partial(Equal, expect(estimator), target, repair=False)
        goal = partial(_as_said, is_right, f"its mean is {show(target)}" if denied else "")
        yield from_setup("unbiased", phrase.span(), message, scope, (estimator, target), goal)


def _estimator(phrase: Phrase, scope: Scope) -> Term | None:
    """The one that the phrase is about, or else the only one that the problem has defined."""
    before = phrase.sentence.text[: phrase.found.start()]
    if before.endswith("¤ "):
        named = phrase.sentence.statements_in(0, len(before))[-1]
        return named.last if named.chain.relations else named.first
    if not has_cue("this-estimator", before):
        return None
    statements = phrase.sentence.frame.setting.statements
    heads = {each.first for each in statements if estimated_by(each.first)}
    defined = [head for head in heads if head and scope.firm_definitions(subject_of(head))]
    return defined[0] if len(defined) == 1 else None


@sentence_rule("stated-law")
def stated_law(sentence: Sentence) -> Iterator[Claim]:
    r"""A law that is concluded for a variable, exactly or roughly, has that variable's moments.

    Wrong:
        <p>Let <m>S \sim \operatorname{Bin}(400, 0.5)</m>. Then <m>S \approx N(200, 50)</m>.</p>

    Right:
        <p>Let <m>S \sim \operatorname{Bin}(400, 0.5)</m>. Then <m>S \approx N(200, 100)</m>.</p>
    """
    for statement in sentence.statements:
        if statement.term is None or statement.term.name != "~":
            continue
        variable, written = statement.term.args
        if _follows_from_setup(sentence, statement, variable, written):
            yield from_setup(
                "stated-law",
                statement.chain.sides[1].span,
                "the variable does not have these parameters",
                statement.scope,
                (variable, written),
                partial(_has_moments, variable, written),
                apart_from=statement.span,
                may_be_premise=True,
                latex=statement.latex,
            )


def _has_moments(variable: Term, written: Term, context: Context) -> Goal:
    """Under some meaning of the law's name."""
    meanings = []
    for law in laws_named(written, context.conventions):
        mean = Equal(expect(variable), law.mean, context, repair=False)
        spread = Equal(variance(variable), law.variance, context, repair=False)
        # A Poisson law that stands in for a binomial one shares only its mean.
        meanings.append(mean if law.distribution.name == "Poisson" else Every((mean, spread)))
    return Some(tuple(meanings))


def _follows_from_setup(
    sentence: Sentence, statement: Statement, variable: Term, written: Term
) -> bool:
    if not laws_named(written, statement.scope.conventions) or is_supposed(sentence, statement):
        return False
    if has_cue("letting", statement.before) and not has_cue("law-follows", statement.before):
        return False
    if statement.chain.relations[0].label == Kind.APPROXIMATELY or not is_letter(variable):
        return True
    if any(map(letters, firm_values(variable, statement.scope))) or variable.name.startswith(
        "bar("
    ):
        return True
    return follows_from_a_story(sentence, statement)
