"""A mean or a spread that is called by its name or its usual letter, not written as E(X)."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ptxcheck.latex.write import to_latex
from ptxcheck.meaning.chance.known import firm_law, sole_variable
from ptxcheck.meaning.chance.laws_in_words import stated_moments
from ptxcheck.meaning.chance.shorthand import MOMENTS_IN_WORDS
from ptxcheck.meaning.passage import Phrase, Sentence, Statement
from ptxcheck.meaning.stance.assertion import is_asserted
from ptxcheck.model.claim import Claim
from ptxcheck.model.goal import Equal, Some
from ptxcheck.model.term import TWO, Term, power, rel, sym
from ptxcheck.model.trees import letters
from ptxcheck.prose.cue import MATH, find_cue, has_cue
from ptxcheck.rules.probability.claims import from_setup, is_about_one_variable
from ptxcheck.rules.registry import sentence_rule

_RULE = "named-moment"
_LETTERS = {sym("μ"): "mean", power(sym("σ"), TWO): "variance", sym("σ"): "standard deviation"}


@sentence_rule(_RULE)
def named_moment(sentence: Sentence) -> Iterator[Claim]:
    r"""In a problem with one random variable, μ, σ and "the mean" are that variable's.

    A variable that is concluded to have some mean or variance has it.

    Wrong:
        <p>Let <m>X \sim \operatorname{Bin}(16, 0.5)</m>.
        Its standard deviation is <m>\sigma = 4</m>.</p>

    Right:
        <p>Let <m>X \sim \operatorname{Bin}(16, 0.5)</m>.
        Its standard deviation is <m>\sigma = 2</m>.</p>
    """
    if not sentence.statements or not sentence.statements[-1].scope.firm_facts("~"):
        return
    for phrase in sentence.cued("has-moments"):
        if is_asserted(sentence, phrase) and has_cue(
            "drawing-a-conclusion", sentence.text[: phrase.found.start()]
        ):
            yield from _concluded(phrase)
    if (variable := sole_variable(sentence.scope)) is None:
        return
    for statement in sentence.statements:
        moment = _moment_named(sentence, statement)
        if (
            moment
            and is_asserted(sentence, statement)
            and _keeps_units(MATH + statement.after, sentence, variable)
        ):
            yield from _claims(statement, moment, variable)


def _concluded(phrase: Phrase) -> Iterator[Claim]:
    """As in "so S has mean 80 and variance 64"."""
    scope = phrase.statements("names")[0].scope
    for variable, moment, value in stated_moments(phrase):
        if not _keeps_units(phrase.words("rest"), phrase.sentence, variable):
            continue
        true = MOMENTS_IN_WORDS[moment, 1](variable)
        yield from_setup(
            _RULE,
            phrase.span("rest"),
            f"this is not the {moment} of the variable",
            scope,
            (true, value),
            partial(Equal, true, value, approximate=True),
            apart_from=phrase.span(),
            may_be_premise=True,
            latex=to_latex(rel(true, "=", value)),
        )


def _moment_named(sentence: Sentence, statement: Statement) -> str | None:
    """The words before the formula name it, or the problem's words agree with its letter."""
    setting = sentence.frame.setting
    called = next(
        (each["moment"].lower() for each in find_cue("the-moment-is", statement.before)), None
    )
    lettered = _LETTERS.get(statement.first) if statement.first else None
    if not (called or lettered) or not is_about_one_variable(setting):
        return None
    # A letter that has had a value is now another quantity's.
    earlier = setting.statements[: setting.statements.index(statement)]
    if lettered and any(each.first == statement.first and each.chain.relations for each in earlier):
        return None
    spoken_of = {each.lastgroup for each in find_cue("about-a-moment", setting.text)}
    return called or (lettered if lettered and lettered.split()[-1] in spoken_of else None)


def _keeps_units(text: str, sentence: Sentence, variable: Term) -> bool:
    """A word such as "minutes" after a value was in use when the variable got its law."""
    law = firm_law(sentence.scope, variable)
    others = (each for each in sentence.frame.setting.sentences if each is not sentence)
    told = " ".join(
        each.text
        for each in others
        if law and (each.span <= law.span or each.span.contains(law.span))
    )
    return all(each["unit"] in told for each in find_cue("in-units", text))


def _claims(statement: Statement, moment: str, variable: Term) -> Iterator[Claim]:
    """Any side in numbers may be the true value, as the steps between them are checked anyway."""
    true = MOMENTS_IN_WORDS[moment, 1](variable)
    values = [
        side.term for side in statement.chain.sides[::-1] if side.term and not letters(side.term)
    ]
    symbols = {relation.symbol for relation in statement.chain.relations}
    if values and values[0] == statement.last and symbols <= {"=", "≈"}:
        yield from_setup(
            _RULE,
            statement.chain.sides[-1].span,
            f"this is not the {moment} of the variable",
            statement.scope,
            (true, *values),
            lambda context: Some(
                tuple(Equal(true, each, context, "≈" in symbols, repair=False) for each in values)
            ),
            may_be_premise=True,
            latex=statement.latex,
            slip=f"{statement.span}",
        )
