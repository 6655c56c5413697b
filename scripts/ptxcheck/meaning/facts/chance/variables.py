"""What the text says of its random variables: their laws and their moments."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from ptxcheck.meaning.chance.known import (
    detail_fact,
    firm_law,
    follows_from_a_story,
    is_about_chance,
    law_fact,
    lost_law,
    qualifies_independence,
    subjects_listed,
)
from ptxcheck.meaning.chance.laws_in_words import as_meant, law_in_words, stated_moments
from ptxcheck.meaning.chance.ranges import variables_named
from ptxcheck.meaning.learners import learns_from_sentence, learns_from_statement
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Phrase, Sentence, Statement
from ptxcheck.meaning.scope import Fact
from ptxcheck.model.chance import Kind, expect, family_of, group, is_capital, prob
from ptxcheck.model.goal import Definition
from ptxcheck.model.laws import law, laws_named
from ptxcheck.model.source import Span
from ptxcheck.model.term import DOTS, ONE, TWO, ZERO, Term, power, rel, sym
from ptxcheck.model.trees import has_op, letters
from ptxcheck.prose.cue import has_cue


def _lists(sentence: Sentence) -> Iterator[list[Statement]]:
    """The runs of one formula that end at its first relation, as `X_1, ..., X_n ~ law` does."""
    for _, statements in groupby(sentence.statements, lambda each: each.math.span):
        run = []
        for statement in statements:
            run.append(statement)
            if statement.chain.relations:
                yield run
                run = []
        yield from [run] if run else []


@learns_from_sentence
def lists_of_variables(sentence: Sentence) -> Iterator[Fact]:
    with_laws = []
    for run in _lists(sentence):
        subjects, last = subjects_listed(run), run[-1]
        terms = [statement.first for statement in run]
        from_one = DOTS in terms and terms[0] is not None and terms[0].args[1:] == (ONE,)
        if from_one and last.first and [family_of(last.first)] == subjects:
            yield from _members(sentence, subjects[0], last.first.args[1], last.span)
        if len(last.chain.relations) == 1 and last.chain.relations[0].symbol == "~" and last.last:
            label = last.chain.relations[0].label
            if label == Kind.APPROXIMATELY and last.first:
                meant = as_meant(last.last, sentence)
                yield detail_fact(last.first, Kind.APPROXIMATELY, last.span, meant)
            elif follows_from_a_story(sentence, last):
                # It is to be checked against that law, and takes its place only afterwards.
                continue
            elif laws_named(last.last, sentence.scope.conventions):
                with_laws += subjects
                yield from _sharing(subjects, as_meant(last.last, sentence), last.span)
                if has_cue("independent-laws", label) or "ind" in label:
                    yield detail_fact(group(*subjects), Kind.INDEPENDENT, last.span)
    are_several = len(with_laws) > 1 or any(family_of(each) == each for each in with_laws)
    if are_several and sentence.says("independent-laws") and not qualifies_independence(sentence):
        yield detail_fact(group(*with_laws), Kind.INDEPENDENT, sentence.span)


def _members(sentence: Sentence, whole: Term, count: Term, span: Span) -> Iterator[Fact]:
    if is_about_chance(sentence.scope, sentence.text) or sentence.says("independent-laws"):
        yield detail_fact(whole, Kind.MEMBERS, span, count)
    if sentence.says("identical") and not qualifies_independence(sentence):
        yield detail_fact(whole, Kind.IDENTICAL, span)


def _sharing(subjects: Sequence[Term], description: Term, span: Span) -> Iterator[Fact]:
    """`X_i ~ Ber(p_i)` gives the members no common law."""
    varies = any(each.op == "index" and letters(each.args[1]) for each in letters(description))
    for subject in subjects:
        if not (family_of(subject) == subject and (varies or sym("i") in letters(description))):
            yield law_fact(subject, description, span)


@learns_from_statement
def usual_parameters(statement: Statement) -> Iterator[Fact]:
    """After `S ~ Bin(40, 0.3)` an n is probably 40. So it is after words that said as much."""
    term, scope = statement.term, statement.scope
    if term is None or (term.op, term.name) != ("rel", "~"):
        return
    for new in laws_named(term.args[1], scope.conventions)[:1]:
        earlier = firm_law(scope, term.args[0])
        olds = laws_named(earlier.term.args[1], scope.conventions) if earlier else []
        known = next((old for old in olds if old.distribution == new.distribution), None)
        pairs = (
            zip(new.arguments, known.arguments, strict=True)
            if known
            else zip(new.distribution.parameters, new.arguments, strict=True)
        )
        for letter, value in pairs:
            if is_letter(letter) and not letters(value) and not scope.firm_definitions(letter):
                yield Fact(
                    rel(letter, "=", value), statement.span, bool(known), Definition(letter, value)
                )


@learns_from_statement
def standard_deviations(statement: Statement) -> Iterator[Fact]:
    """`σ_X = 2` gives the variance."""
    match statement.term:
        case Term("rel", (Term("fn", (Term("variance") as head,), "sqrt"), value), "="):
            square = power(value, TWO)
            yield Fact(rel(head, "=", square), statement.span, definition=Definition(head, square))


@learns_from_sentence
def laws_in_words(sentence: Sentence) -> Iterator[Fact]:
    if not sentence.statements or (sentence.text.endswith("?") and sentence.says("to-judge")):
        return
    for phrase in sentence.cued("has-law"):
        yield from _described(phrase, law_in_words(phrase))
    for phrase in sentence.cued("has-written-law"):
        written = phrase.term("law")
        if written is not None and laws_named(written, sentence.scope.conventions):
            yield from _described(phrase, written)
    for phrase in sentence.cued("indicates"):
        name, event = phrase.term("name"), phrase.term("event")
        if name and event and is_capital(name) and is_capital(event):
            yield law_fact(name, law("Bernoulli", prob(event)).term, phrase.span())
    for phrase in sentence.cued("picked-uniformly"):
        for statement in phrase.statements("range"):
            match statement.term:
                case Term("rel", (name, Term("tuple", (low, high))), "∈") if is_capital(name):
                    yield law_fact(name, law("uniform", low, high).term, phrase.span())


def _described(phrase: Phrase, description: Term | None) -> Iterator[Fact]:
    names = phrase.statements("names")
    subjects = subjects_listed(names)
    if description is None or any(each.chain.relations for each in names):
        return
    if phrase.words("roughly"):
        yield from (
            detail_fact(each, Kind.APPROXIMATELY, phrase.span(), description) for each in subjects
        )
    else:
        yield from _sharing(subjects, as_meant(description, phrase.sentence), phrase.span())


@learns_from_sentence
def moments(sentence: Sentence) -> Iterator[Fact]:
    for phrase in sentence.cued("has-moments") if sentence.statements else ():
        for moment, value in stated_moments(phrase):
            yield detail_fact(moment, Kind.GIVEN, phrase.span(), value)


@learns_from_sentence
def generated_moments(sentence: Sentence) -> Iterator[Fact]:
    """A variable that is known by its `M(t)` has the derivatives at 0 as its moments."""
    for each in sentence.statements if sentence.says("about-mgf") else ():
        match each.first, each.last:
            case Term("call", (function, Term("sym") as t)), Term() as body if t in letters(body):
                (variable, *_) = *function.args[1:], *variables_named(sentence), sym("X")
                is_known = firm_law(each.scope, variable) or has_op(body, "call", "expect")
                for order in () if is_known or not is_capital(variable) else (ONE, TWO):
                    value = Term("at", (Term("diff", (body, t, order)), t, ZERO))
                    yield detail_fact(expect(power(variable, order)), Kind.GIVEN, each.span, value)


@learns_from_sentence
def altered_laws(sentence: Sentence) -> Iterator[Fact]:
    """A law that is shifted or cut short, or follows "given X = 3", is not the variable's own.

    It comes last, to overrule whatever the other learners made of the sentence.
    """
    if not sentence.statements:
        return
    given = sentence.statements[0].term if sentence.says("conditional-law") else None
    is_conditional = given is not None and given.name == "=" and is_capital(given.args[0])
    if is_conditional or sentence.says("altered-law"):
        for name in (each.first for each in sentence.statements):
            if name and is_capital(name) and not firm_law(sentence.scope, name):
                yield lost_law(name, sentence.span)
