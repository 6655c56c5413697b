"""The distribution that a sentence gives one observation, and the ranges that it gives letters."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise, takewhile

from ptxcheck.meaning.chance.laws_in_words import law_in_words
from ptxcheck.meaning.likelihood.names import UNNAMED, estimated_by
from ptxcheck.meaning.likelihood.ranges import bounds_on
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Phrase, Sentence, Statement
from ptxcheck.meaning.statistics.givens import Condition, Modelled
from ptxcheck.meaning.statistics.quantities import spelling
from ptxcheck.model.distributions import VALUE
from ptxcheck.model.forms.likelihood import Model
from ptxcheck.model.laws import Law, law, laws_named, rows_named
from ptxcheck.model.notation import undress
from ptxcheck.model.term import TWO, ZERO, Term, power, rel, sym
from ptxcheck.model.trees import has_op, letters, substitute, subterms
from ptxcheck.prose.cue import has_cue


def models_in(sentence: Sentence) -> Iterator[Modelled]:
    """By its symbol, by its density, or in words."""
    for each in sentence.statements:
        symbols = [relation.symbol for relation in each.chain.relations]
        subject = each.first if symbols else None
        if each.last and symbols in ([], ["~"]) and _is_observable(subject):
            if laws := laws_named(each.last, sentence.scope.conventions):
                yield Modelled(each.span, tuple(map(Model.of, laws)), subject)
        elif set(symbols) == {"="} and (model := _by_formula(each, sentence)):
            yield Modelled(each.span, (model,))
    for phrase in sentence.cued("law-named")[:1]:
        start = phrase.found.start()
        is_named = has_cue("is-distributed", sentence.text[:start])
        subject = sentence.statements_in(0, start)[-1].term if is_named else None
        if laws := _described(phrase):
            yield Modelled(phrase.span("law"), tuple(map(Model.of, laws)), subject, is_worded=True)


def _is_observable(subject: Term | None) -> bool:
    """An estimator or a mean has a distribution too, but it is not the model."""
    letter = subject.args[0] if subject and subject.op == "index" else subject
    return letter is None or (is_letter(letter) and not undress(letter.name)[0])


def _described(phrase: Phrase) -> list[Law]:
    """Where the words give the family alone, its parameter is the one that is estimated."""
    rows, rest = rows_named(phrase.words("law")), phrase.statements("rest")
    described = law_in_words(phrase)
    laws = laws_named(described, phrase.sentence.scope.conventions) if described else []
    # The value in "... the mean is λ̂ = 2" is a result, and no part of the model.
    has_results = any(estimated_by(each.first) for each in rest)
    if laws and (not has_results or any(map(letters, laws[0].arguments))):
        return laws
    if rows[0].name == "normal":
        # A number may be a known mean or spread.
        is_bare = has_results or not has_cue("numeral", phrase.words("rest"))
        return [law("normal", sym("μ"), power(sym("σ"), TWO))] if is_bare else []
    if rows[0].name == "uniform":
        ranges = (each.term for each in rest if each.term and each.term.op == "tuple")
        return [Law(rows[0], each.args) for each in ranges if len(each.args) == 2]
    return [Law(row, (UNNAMED,)) for row in rows if len(row.parameters) == 1]


def _by_formula(statement: Statement, sentence: Sentence) -> Model | None:
    """A density `f(x; θ)` or `P(X = x)`, on the range that its sentence gives x."""
    match statement.first:
        case Term("prob", (Term("rel", (_, Term("sym") as value), "="), *_)):
            discrete = True
        case Term("call", (Term("sym", _, "f" | "p" as name), Term("sym") as value, *_)):
            discrete = name == "p"
        case _:
            return None
    body, ranges = statement.last, [each.term for each in sentence.statements if each.term]
    if body and body.op == "cases" and body.args[2::2] in ((), (ZERO,)):
        body, ranges = body.args[0], [body.args[1]]
    if body is None or has_op(body, "prob", "int", "cases") or not value.name.isascii():
        return None
    low, high = bounds_on(value, ranges)
    is_density = value in subterms(body) or letters(high) or letters(low)
    return Model(substitute(body, {value: VALUE}), (low, high), discrete) if is_density else None


def conditions_in(sentence: Sentence) -> Iterator[Condition]:
    """Hypotheses, and ranges. Those on which a slope has some sign bound no parameter."""
    tested = []
    for label, each in pairwise(sentence.statements):
        name = spelling(label.term) if label.term else ""
        # An α that follows is the level at which the hypothesis is tested.
        if name[:2] == "H_" and each.term and each.term.op == "rel" and each.first != sym("α"):
            tested.append(each)
            yield Condition(each.span, each.term, name)
    if sentence.says("about-slopes"):
        return
    read = (each for each in sentence.statements if each.term and each not in tested)
    for each in takewhile(lambda it: not (it.first and has_op(it.first, "prime", "diff")), read):
        yield from [Condition(each.span, each.term)] if each.links and each.term else ()
    for phrase in sentence.cued("function-range"):
        match phrase.statements()[0].first, phrase.term("range"):
            case Term("call", (Term("sym"), letter)), Term("tuple") as interval:
                yield Condition(phrase.span("range"), rel(letter, "∈", interval))
