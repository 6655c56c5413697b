"""What prose says of letters: their sign, their range, and that they are functions."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.learners import learns_from_sentence
from ptxcheck.meaning.names import is_application, is_derived_name, is_letter, subject_of
from ptxcheck.meaning.passage import RESULTS, Phrase, Role, Sentence
from ptxcheck.meaning.scope import FRESH, Fact
from ptxcheck.model.goal import ANY_COMPLEX, ANY_MATRIX, ANY_VECTOR, SQUARE_MATRIX
from ptxcheck.model.term import INTEGERS, PI, REALS, ZERO, Term, pred, rel, sym
from ptxcheck.model.trees import letters, subterms

_PROVING = RESULTS | {"proof"}
_COMPLEX_NUMBERS = sym("bb(C)")
_COUNTERS = frozenset(map(sym, "kmn"))


def _named(phrase: Phrase) -> list[Term]:
    """The letters that the phrase lists, where each stands alone or as `f(x)`."""
    lone = (s.first for s in phrase.statements("names") if not s.chain.relations)
    return [term for term in lone if term and (is_letter(term) or is_application(term))]


def signed(letter: Term, sign: str) -> Term:
    return rel(letter, {"positive": ">", "negative": "<"}.get(sign, "≥"), ZERO)


@learns_from_sentence
def ranges(sentence: Sentence) -> Iterator[Fact]:
    for phrase in sentence.cued("all-signed"):
        yield Fact(pred("all-signed", Term("word", (), phrase.words("sign"))), phrase.span())
    if not sentence.statements:
        return
    for phrase in sentence.cued("signed"):
        for letter in filter(is_letter, _named(phrase)):
            yield Fact(signed(letter, phrase.words("sign")), phrase.span())
    for phrase in sentence.cued("whole"):
        for letter in filter(is_letter, _named(phrase)):
            yield Fact(rel(letter, "∈", INTEGERS), phrase.span())
    for phrase in sentence.cued("on-interval"):
        interval = phrase.term("interval")
        if interval is not None and interval.op == "tuple" and len(interval.args) == 2:
            yield Fact(pred("interval", interval), phrase.span())


@learns_from_sentence
def hypotheses(sentence: Sentence) -> Iterator[Fact]:
    """Properties in words. In a result or its proof, any word for a letter may be one."""
    if not sentence.statements:
        return
    for kind in ("special", "described") if sentence.frame.within(_PROVING) else ("special",):
        for phrase in sentence.cued(kind):
            for letter in filter(is_letter, _named(phrase)):
                yield Fact(pred(kind, letter), phrase.span())
    if sentence.says("confined"):
        terms = (s.term for s in sentence.statements if s.term)
        for letter in sorted(frozenset[Term]().union(*map(letters, terms))):
            yield Fact(pred("described", letter), sentence.span)


@learns_from_sentence
def multiples_of_pi(sentence: Sentence) -> Iterator[Fact]:
    """The n of cos(nπ) is an integer without saying."""
    terms = (side.term for s in sentence.statements for side in s.chain.sides if side.term)
    products = (part for term in terms for part in subterms(term) if part.op == "mul")
    factors = {factor for product in products if PI in product.args for factor in product.args}
    for counter in sorted(factors & _COUNTERS):
        yield Fact(rel(counter, "∈", INTEGERS), sentence.span, stated=False)


@learns_from_sentence
def functions(sentence: Sentence) -> Iterator[Fact]:
    if not sentence.statements:
        return
    for phrase in sentence.cued("function"):
        for name in _named(phrase):
            yield Fact(pred("function", name if is_letter(name) else name.args[0]), phrase.span())


@learns_from_sentence
def kinds(sentence: Sentence) -> Iterator[Fact]:
    """Letters that stand for matrices, vectors or complex numbers, and so obey other laws."""
    for phrase in sentence.cued("list") if sentence.statements else ():
        yield from _members(phrase)
    for kind in (ANY_MATRIX, ANY_VECTOR, ANY_COMPLEX) if sentence.statements else ():
        for phrase in sentence.cued(kind):
            for letter in filter(is_letter, _named(phrase)):
                yield Fact(pred(kind, letter), phrase.span())
    for phrase in sentence.cued(SQUARE_MATRIX) if sentence.statements else ():
        match phrase.term("size"), _named(phrase):
            case Term("mul", (Term("num") as side, other)), [letter] if side == other:
                yield Fact(pred(SQUARE_MATRIX, letter, side), phrase.span(), topic=letter)


def _members(phrase: Phrase) -> Iterator[Fact]:
    """The letters of `u, v ∈ ℝ^3`, `A ∈ ℝ^{n×n}` and `z ∈ ℂ`."""
    names: list[Term] = []
    for term in (each.term or ZERO for each in phrase.statements("answer")):
        if term.name == "∈" and (kind := _kind_of_member(term.args[1])):
            members = filter(is_letter, (*names, term.args[0]))
            yield from (Fact(pred(kind, letter), phrase.span()) for letter in members)
        names = [*names, term] if is_letter(term) else []


def _kind_of_member(space: Term) -> str:
    if space.op == "pow" and space.args[0] == REALS:
        return ANY_MATRIX if space.args[1].name == "×" else ANY_VECTOR
    return ANY_COMPLEX if space == _COMPLEX_NUMBERS else ""


@learns_from_sentence
def functions_in_pieces(sentence: Sentence) -> Iterator[Fact]:
    """One formula does not fix a function that the sentence defines piece by piece."""
    heads = [
        s.first for s in sentence.statements if s.first and s.roles and is_application(s.first)
    ]
    functions = [head.args[0] for head in heads if not is_derived_name(head)]
    for function in dict.fromkeys(functions):
        several = functions.count(function) > 1 and sentence.says("in-pieces")
        if several or sentence.says("extended"):
            yield Fact(pred(FRESH, function), sentence.span)


@learns_from_sentence
def by_parts(sentence: Sentence) -> Iterator[Fact]:
    if sentence.says("integrating-by-parts"):
        yield Fact(pred("by-parts"), sentence.span)


@learns_from_sentence
def changes(sentence: Sentence) -> Iterator[Fact]:
    """A change in words alone. One that is spelt out in formulas replaces the old ones anyway."""
    lone = (statement.roles for statement in sentence.statements)
    if sentence.says("changing") and (Role.DEFINITION,) not in lone:
        yield Fact(pred("changed"), sentence.span)


def introductions(sentence: Sentence) -> Iterator[Fact]:
    """Letters that the sentence brings in afresh, though a formula for them is in force."""
    for phrase in sentence.cued("introducing") if sentence.statements else ():
        for name in _named(phrase):
            if name.op != "index" and sentence.scope.firm_definitions(subject_of(name)):
                yield Fact(pred(FRESH, name), phrase.span())
