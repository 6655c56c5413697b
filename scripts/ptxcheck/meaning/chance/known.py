"""Making facts about chance, and looking them up."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from typing import TypeAlias

from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import PROBLEMS, REPLIES, Frame, Phrase, Sentence, Statement
from ptxcheck.meaning.scope import Fact, Scope
from ptxcheck.model.chance import ANY_MEMBER, LAW_KINDS, Kind, described, family_of, kind_of, word
from ptxcheck.model.laws import laws_named
from ptxcheck.model.source import Span
from ptxcheck.model.term import DOTS, Term, pred, rel
from ptxcheck.model.trees import exact_value
from ptxcheck.prose.cue import has_cue

# What phrases such as "the number of flips" refer to. An empty entry is one that is unclear.
Details: TypeAlias = dict[str, tuple[Term, ...]]

# The kind of fact which says that the text has been speaking of chance.
ABOUT_CHANCE = "about-chance"
# Blocks before a paragraph of running text that still bear on it.
_NEARBY_BLOCKS = 2


def law_fact(subject: Term, description: Term, span: Span) -> Fact:
    """It takes the place of the subject's earlier distribution."""
    return Fact(rel(subject, "~", description), span, topic=subject)


def lost_law(subject: Term, span: Span) -> Fact:
    """The subject no longer has its earlier distribution."""
    return law_fact(subject, pred(Kind.UNKNOWN.value), span)


def detail_fact(subject: Term, kind: Kind, span: Span, *details: Term) -> Fact:
    return Fact(described(subject, kind, *details), span, topic=described(subject, kind))


def firm_law(scope: Scope, subject: Term) -> Fact | None:
    """What gives the subject's distribution: alone, jointly, or as one of a family."""
    for fact in scope.firm_facts("~"):
        about, description = fact.term.args
        covered = (about, *about.args) if about.op == "tuple" else (about,)
        if kind_of(description) in LAW_KINDS and {subject, family_of(subject)} & set(covered):
            return fact
    return None


def is_poisson(fact: Fact, scope: Scope) -> bool:
    laws = laws_named(fact.term.args[1], scope.conventions)
    return bool(laws) and laws[0].distribution.name == "Poisson"


def firm_details(scope: Scope, kind: Kind) -> dict[Term, tuple[Term, ...]]:
    """The newest details of one kind, by their subject."""
    facts = (fact.term.args for fact in reversed(scope.firm_facts("~")))
    return {about: said.args for about, said in facts if kind_of(said) is kind}


def is_about_chance(scope: Scope, text: str) -> bool:
    """The section has spoken of chance or given a variable a law, or this sentence speaks of it."""
    if scope.facts(ABOUT_CHANCE) or has_cue("about-chance", text):
        return True
    return any(_is_a_law(fact.term.args[1], scope) for fact in scope.firm_facts("~"))


def _is_a_law(description: Term, scope: Scope) -> bool:
    """Matrices and sequences are also written with ~."""
    if description.op == "pred":
        return kind_of(description) in LAW_KINDS
    return bool(laws_named(description, scope.conventions))


def names_related(sentence: Sentence) -> set[Term | None]:
    """What the sentence's own formulas give a value or a law, which words do not override."""
    return {statement.first for statement in sentence.statements if statement.chain.relations}


def meanings(scope: Scope, *, firm: bool = True) -> Details:
    """What the phrases in force refer to, such as the number of flips."""
    facts = (
        fact.term.args for fact in reversed(scope.firm_facts("~") if firm else scope.facts("~"))
    )
    return {about.name: said.args for about, said in facts if kind_of(said) is Kind.MEANS}


def sole(values: Collection[Term | None]) -> tuple[Term, ...]:
    """The one value as a detail, which is unclear if there are several."""
    return tuple(filter(None, values)) if len(values) == 1 else ()


def without_clashes(told: Details, known: Details) -> Details:
    """A second value belongs to another experiment, and then it is not known which is meant."""
    return {name: terms if known.get(name, terms) == terms else () for name, terms in told.items()}


def meaning_facts(told: Details, span: Span) -> list[Fact]:
    return [detail_fact(word(name), Kind.MEANS, span, *terms) for name, terms in told.items()]


def subjects_listed(statements: Sequence[Statement]) -> list[Term]:
    """The variables or events that a list ends in. `X_1, ..., X_n` and `X_i` are a family."""
    firsts = (statement.first for statement in reversed(statements))
    # A formula before the list, as in "since ..., A and B", is no part of it.
    terms = list(takewhile(lambda term: term and (term == DOTS or is_letter(term)), firsts))
    whole = (
        family_of(term)
        if term.op == "index" and (DOTS in terms or term.args[1] in ANY_MEMBER)
        else term
        for term in reversed(terms)
        if term and term != DOTS
    )
    return list(dict.fromkeys(filter(None, whole)))


def named_value(phrase: Phrase, slot: str) -> Term | None:
    """The slot's number. For `n = 100` it is the letter, which may get another value later."""
    for statement in phrase.statements(slot)[:1]:
        if statement.chain.relations and statement.first and is_letter(statement.first):
            return statement.first
    return phrase.term(slot)


def is_chance(value: Term) -> bool:
    number = exact_value(value)
    return number is None or 0 <= number <= 1


def sentences_before(frame: Frame) -> list[Sentence]:
    """Those of its problem that come before this block, or those just before it."""
    items = reversed(list(_earlier_items(frame)))
    return [s for item in items for s in (item.sentences if isinstance(item, Frame) else [item])]


def earlier_sentences(sentence: Sentence) -> list[Sentence]:
    """Those before its block, and those of its block that come before it."""
    own = (each for each in sentence.frame.items if isinstance(each, Sentence))
    return [*sentences_before(sentence.frame), *(each for each in own if each.span < sentence.span)]


def follows_from_a_story(sentence: Sentence, statement: Statement) -> bool:
    """It concludes a law for a variable that had one from words alone, such as on coins."""
    known = statement.first and firm_law(sentence.scope, statement.first)
    if not known or not has_cue("law-follows", statement.before):
        return False
    # A solution that opens with a law for a coin may be under a null hypothesis.
    opens_on_arrivals = sentence.frame.within(REPLIES) and is_poisson(known, sentence.scope)
    if not (statement.before or opens_on_arrivals):
        return False
    written = (s.span for each in (*earlier_sentences(sentence), sentence) for s in each.statements)
    return known.span not in written


def text_before(frame: Frame) -> str:
    return " ".join(sentence.text for sentence in sentences_before(frame))


def _earlier_items(frame: Frame) -> Iterator[Sentence | Frame]:
    in_problem = frame.within(PROBLEMS) is not None
    for inner in frame.lineage():
        outer = inner.parent
        if outer is None or (inner.tag in PROBLEMS and outer.within(PROBLEMS) is None):
            return
        place = outer.items.index(inner) if inner in outer.items else len(outer.items)
        is_running = not in_problem and outer.tag not in ("p", "table", "sidebyside", "figure")
        earlier = outer.items[max(0, place - _NEARBY_BLOCKS) if is_running else 0 : place]
        yield from reversed(earlier)
        if is_running:
            return


def qualifies_independence(sentence: Sentence) -> bool:
    """It denies independence, asks about it, or states a weaker kind."""
    return sentence.says("qualified-independence") or sentence.says("dependent")
