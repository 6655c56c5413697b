"""The distribution that a problem gives one observation: by name, in words or by a formula."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ptxcheck.meaning.chance.laws_in_words import labelled_values, law_in_words
from ptxcheck.meaning.likelihood.definitions import filled_in
from ptxcheck.meaning.likelihood.names import estimated_by
from ptxcheck.meaning.likelihood.ranges import bounds_on
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Phrase, Sentence, Statement
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.model.distributions import VALUE
from ptxcheck.model.laws import Law, law, laws_named, rows_named
from ptxcheck.model.notation import undress
from ptxcheck.model.source import Span
from ptxcheck.model.term import TWO, ZERO, Term, add, power, sym
from ptxcheck.model.trees import has_op, letters, substitute, subterms
from ptxcheck.prose.cue import has_cue

_MEAN, _SPREAD = sym("μ"), sym("σ")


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
            model = model_of(_filled_in(each, story, unknowns), statement.span, subject)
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
    if model.law is None or model.family != "normal":
        return model
    bias, spread = model.law.arguments
    for statement in story.statements:
        match statement.term:
            case Term("rel", (response, Term("add", (*mean, noise))), "=") if (
                noise == model.subject
            ):
                shifted = replace(model.law, arguments=(add(*mean, bias), spread))
                return model_of(_filled_in(shifted, story, unknowns), model.span, response)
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
    is_rate = sym("λ") in laws[0].arguments or story.says("rate-of-events")
    return laws[:1] if family == "exponential" and is_rate else laws


def _in_words(story: Story, unknowns: Sequence[Term]) -> Iterator[Model]:
    """From the newest phrase that describes a distribution."""
    for phrase in story.cued("law-named"):
        if laws := _laws_described(phrase, unknowns):
            for each in _meanings(laws, story):
                filled = _filled_in(each, story, unknowns)
                yield model_of(filled, phrase.span("law"), _subject(phrase))
            return


def _laws_described(phrase: Phrase, unknowns: Sequence[Term]) -> list[Law]:
    """Where the words give the family alone, its parameter is the one that is estimated."""
    rows, rest = rows_named(phrase.words("law")), phrase.statements("rest")
    described = law_in_words(phrase)
    laws = laws_named(described, phrase.sentence.scope.conventions) if described else []
    # The value in "... the mean is λ̂ = 2" is a result, and no part of the model.
    has_results = any(estimated_by(each.first) for each in rest)
    if laws and (not has_results or any(map(letters, laws[0].arguments))):
        return laws
    if rows[0].name == "normal":
        return [law("normal", _MEAN, power(_SPREAD, TWO)) if has_results else _normal(phrase)]
    if rows[0].name == "uniform":
        ranges = (each.term for each in rest if each.term and each.term.op == "tuple")
        return [Law(rows[0], each.args) for each in ranges if len(each.args) == 2]
    return [Law(row, (*unknowns,)) for row in rows if len(row.parameters) == len(unknowns) == 1]


def _filled_in(named: Law, story: Story, unknowns: Sequence[Term]) -> Law:
    return replace(
        named, arguments=tuple(filled_in(each, story, unknowns) for each in named.arguments)
    )


def _subject(phrase: Phrase) -> Term | None:
    """The y of "each y is Poisson"."""
    start = phrase.found.start()
    if not has_cue("is-distributed", phrase.sentence.text[:start]):
        return None
    subject = phrase.sentence.statements_in(0, start)[-1].term
    return subject if _is_observable(subject) else None


def _normal(phrase: Phrase) -> Law:
    given = {label: values[0] for label, values in labelled_values(phrase, "rest").items()}
    spread = power(given.get("standard deviation", _SPREAD), TWO)
    return law("normal", given.get("mean", _MEAN), given.get("variance", spread))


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
            yield Model(substitute(body, {variable: VALUE}), (low, high), discrete, statement.span)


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
