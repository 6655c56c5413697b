"""The distribution that a problem gives one observation: by name, in words or by a formula."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ptxcheck.meaning.chance.laws_in_words import labelled_values, law_in_words
from ptxcheck.meaning.likelihood.definitions import filled_in
from ptxcheck.meaning.likelihood.ranges import bounds_on
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Phrase, Sentence, Statement
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.model.distributions import VALUE
from ptxcheck.model.laws import Law, law, laws_named, rows_named
from ptxcheck.model.notation import undress
from ptxcheck.model.source import Span
from ptxcheck.model.term import INFINITY, TWO, ZERO, Term, neg, power, sym
from ptxcheck.model.trees import has_op, letters, substitute, subterms
from ptxcheck.prose.cue import MATH

_WHOLE_LINE = (neg(INFINITY), INFINITY)


@dataclass(frozen=True, slots=True)
class Model:
    # The pmf or pdf at VALUE.
    density: Term
    support: tuple[Term, Term]
    discrete: bool
    span: Span
    subject: Term | None = None
    law: Law | None = None

    @property
    def family(self) -> str:
        return self.law.distribution.name if self.law else ""


def model_of(named: Law, span: Span, subject: Term | None = None) -> Model:
    discrete = named.distribution.discrete
    return Model(named.density(VALUE), named.support, discrete, span, subject, named)


def stated_models(story: Story, unknowns: Sequence[Term]) -> list[Model]:
    """Each that has an unknown in it: those with a name first, and of those the newest."""
    sentences = story.sentences[::-1]
    named = [model for sentence in sentences for model in _named(sentence, story, unknowns)]
    worded = [] if named else list(_in_words(story, unknowns))
    spelt = [model for sentence in sentences for model in _by_formula(sentence, story, unknowns)]
    found = [*named, *spelt, *worded]
    return [each for each in found if not unknowns or letters(each.density).intersection(unknowns)]


def _named(sentence: Sentence, story: Story, unknowns: Sequence[Term]) -> Iterator[Model]:
    for statement in reversed(sentence.statements):
        symbols = [relation.symbol for relation in statement.chain.relations]
        subject = statement.first if symbols else None
        if statement.last is None or symbols not in ([], ["~"]) or not _is_observable(subject):
            continue
        for each in _meanings(laws_named(statement.last, sentence.scope.conventions), story):
            arguments = tuple(filled_in(part, story, unknowns) for part in each.arguments)
            model = model_of(replace(each, arguments=arguments), statement.span, subject)
            if letters(model.density) - {VALUE}:
                yield _with_response(model, story, unknowns)


def _is_observable(subject: Term | None) -> bool:
    """An estimator or a mean has a distribution too, but it is not the model."""
    if subject is None:
        return True
    letter = subject.args[0] if subject.op == "index" else subject
    return is_letter(subject) and not undress(letter.name)[0]


def _with_response(model: Model, story: Story, unknowns: Sequence[Term]) -> Model:
    """`y = m + ε` with a normal ε makes y normal about m."""
    for statement in story.statements if model.law and model.family == "normal" else ():
        match statement.term:
            case Term("rel", (response, Term("add", (*mean, noise))), "=") if (
                model.law and noise == model.subject
            ):
                centre = filled_in(Term("add", (*mean, model.law.arguments[0])), story, unknowns)
                shifted = replace(model.law, arguments=(centre, model.law.arguments[1]))
                return model_of(shifted, model.span, response)
    return model


def _meanings(laws: list[Law], story: Story) -> list[Law]:
    """The conventions that the letters or the words leave open."""
    if len(laws) < 2:
        return laws
    family = laws[0].distribution.name
    if family in ("geometric", "negative binomial"):
        if story.says("counting-failures"):
            return laws[1:]
        return laws[:1] if story.says("counting-trials") else laws
    is_rate = sym("λ") in laws[0].arguments or story.says("a-rate")
    return laws[:1] if family == "exponential" and is_rate else laws


def _in_words(story: Story, unknowns: Sequence[Term]) -> Iterator[Model]:
    for phrase in story.cued("law-named"):
        described = law_in_words(phrase)
        laws = laws_named(described, phrase.sentence.scope.conventions) if described else []
        rows = rows_named(phrase.words("law"))
        if rows[0].name == "normal" and not laws:
            laws = [_normal(phrase)]
        elif rows[0].name == "uniform" and not laws:
            ranges = (each.term for each in phrase.statements("rest"))
            laws = [
                Law(rows[0], each.args)
                for each in ranges
                if each and each.op == "tuple" and len(each.args) == 2
            ]
        elif not laws and len(unknowns) == 1:
            laws = [Law(row, (unknowns[0],)) for row in rows if len(row.parameters) == 1]
        for each in _meanings(laws, story):
            arguments = tuple(filled_in(part, story, unknowns) for part in each.arguments)
            yield model_of(replace(each, arguments=arguments), phrase.span("law"), _subject(phrase))
        if laws:
            return


def _subject(phrase: Phrase) -> Term | None:
    """The y of "each y is Poisson"."""
    is_said = phrase.sentence.text[: phrase.found.start()].rpartition(MATH)[2].split()[:1] in (
        ["is"],
        ["are"],
        ["has"],
        ["follows"],
    )
    before = phrase.sentence.statements_in(0, phrase.found.start())
    return before[-1].term if is_said and before and _is_observable(before[-1].term) else None


def _normal(phrase: Phrase) -> Law:
    given = {label: values[0] for label, values in labelled_values(phrase, "rest").items()}
    spread = power(given.get("standard deviation", sym("σ")), TWO)
    return law("normal", given.get("mean", sym("μ")), given.get("variance", spread))


def _by_formula(sentence: Sentence, story: Story, unknowns: Sequence[Term]) -> Iterator[Model]:
    for statement in sentence.statements:
        variable, discrete = _variable_of(statement, story)
        body = statement.last
        if variable is None or body is None or has_op(body, "prob", "int"):
            continue
        ranges = [each.term for each in sentence.statements if each.term]
        if body.op == "cases":
            if body.args[2::2] not in ((), (ZERO,)):
                continue
            body, ranges = body.args[0], [body.args[1]]
        low, high = bounds_on(variable, ranges)
        if variable in subterms(body) or letters(high) or letters(low):
            body = filled_in(body, story, [*unknowns, variable])
            ends = (low, high) if (low, high) != _WHOLE_LINE else (ZERO, INFINITY)
            yield Model(substitute(body, {variable: VALUE}), ends, discrete, statement.span)


def _variable_of(statement: Statement, story: Story) -> tuple[Term | None, bool]:
    """The x of a density `f(x; θ)` or of `P(X = x)`, and whether it is discrete."""
    if {relation.symbol for relation in statement.chain.relations} != {"="}:
        return None, False
    match statement.first:
        case Term("prob", (Term("rel", (_, Term("sym") as value), "="), *_)):
            return value, True
        case Term("call", (function, Term("sym") as value, *_)) if value.name.isascii():
            letter = function.args[0] if function.op == "index" else function
            if letter.name in ("f", "p") and story.says("a-density"):
                return value, letter.name == "p"
    return None, False
