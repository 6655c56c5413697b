"""What the rules about vectors and matrices share."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ptxcheck.meaning.arrays import free_letters, has_array, has_matrix, spelt_out
from ptxcheck.meaning.context import Use, select
from ptxcheck.meaning.facts.linear import OTHER_INNER_PRODUCT
from ptxcheck.meaning.known import values_of
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Phrase, Sentence, Statement
from ptxcheck.meaning.scope import Scope
from ptxcheck.meaning.stance.assertion import is_asserted
from ptxcheck.model.claim import Basis, Claim, Route, guess
from ptxcheck.model.doubt import Cause, doubt
from ptxcheck.model.goal import Context, Goal
from ptxcheck.model.source import Span
from ptxcheck.model.term import LETTER_I, Term
from ptxcheck.model.trees import has_op, letters, subterms
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.routes import distinct

_VALUES_TRIED = 6


class Said(NamedTuple):
    """A value in the text, and the statement that it ends, unless it is in words."""

    term: Term
    span: Span
    statement: Statement | None = None


def said_by(statement: Statement) -> Said | None:
    last = statement.chain.sides[-1]
    return Said(last.term, last.span, statement) if last.term is not None else None


def said_in(phrase: Phrase, slot: str) -> Said | None:
    if statements := phrase.statements(slot):
        return said_by(statements[-1])
    term = phrase.term(slot)
    return Said(term, phrase.span(slot)) if term is not None else None


def scope_after(phrase: Phrase) -> Scope:
    statements = phrase.statements()
    return statements[-1].scope if statements else phrase.sentence.scope


def is_stated(phrase: Phrase) -> bool:
    """It is asserted, of the arrays as they were given, and is no condition to be met."""
    sentence = phrase.sentence
    is_required = has_cue("requiring", sentence.text[: phrase.found.start()])
    return is_asserted(sentence, phrase) and not is_required and not follows_a_change(sentence)


def follows_a_change(sentence: Sentence) -> bool:
    """Since entries were last given a name, words have changed an array but not its name."""
    if sentence.says("another-case"):
        return True
    sentences = sentence.frame.setting.sentences
    for earlier in reversed(sentences[: sentences.index(sentence) + 1]):
        if earlier.says("changed-array"):
            return True
        if any(_names_entries(each) for each in earlier.statements):
            break
        if earlier.says("described-array"):
            return True
    return False


def _names_entries(statement: Statement) -> bool:
    name, value = statement.first, statement.last
    return bool(name and value and is_letter(name) and has_op(value, "matrix", "vector", "tuple"))


def is_given(term: Term, scope: Scope) -> bool:
    """It is a vector or a matrix whose entries are known numbers."""
    return has_array(term, scope) and not free_letters(term, scope)


def implied_matrix(phrase: Phrase) -> Term | None:
    """The only square matrix of the problem, for a phrase that names none."""
    scope, setting = scope_after(phrase), phrase.sentence.frame.setting
    given = (fact.definition for fact in scope.since(setting.scope) if scope.is_firm(fact))
    named = {
        each.head for each in given if each and any(map(_is_square, spelt_out(each.body, scope)))
    }
    asked = (each.first for part in setting.children("statement") for each in part.statements)
    is_about_another = any(each and _is_formed(each, scope) for each in asked)
    return named.pop() if len(named) == 1 and not is_about_another else None


def _is_formed(term: Term, scope: Scope) -> bool:
    """It makes a new matrix from a named one, as A^2 and 3A do."""
    return has_op(term, "pow", "mul", "add") and any(has_matrix(e, scope) for e in letters(term))


def _is_square(term: Term) -> bool:
    matrices = (part for part in subterms(term) if part.op == "matrix")
    return any(len(each.args) == len(each.args[0].args) for each in matrices)


def _is_measured_otherwise(terms: Sequence[Term], scope: Scope) -> bool:
    """The text has its own inner product, or complex entries, which a dot may conjugate."""
    parts = [part for term in terms for part in subterms(term)]
    if scope.firm_facts(OTHER_INNER_PRODUCT):
        return any(part.name in ("·", "norm", "abs") for part in parts)
    dots = (part for part in parts if part.name == "·")
    return any(LETTER_I in subterms(each) for dot in dots for each in spelt_out(dot, scope))


def _with_earlier_values(context: Context, scope: Scope) -> Iterator[Context]:
    """A letter such as v or λ stands for each eigenvector or eigenvalue in turn."""
    for newest in context.definitions:
        for value in sorted(values_of(scope, newest.head) - {newest.body}):
            earlier = replace(newest, body=value)
            kept = (earlier if each is newest else each for each in context.definitions)
            yield replace(context, definitions=tuple(kept))


def claim_about(
    rule: str,
    message: str,
    said: Said,
    scope: Scope,
    terms: Sequence[Term],
    goal: Callable[[Context], Goal],
) -> Claim:
    """A claim that the values of letters can fail, since a matrix is never renamed silently."""
    stated, guessed = (select(scope, terms, use) for use in (Use.VALUES, Use.ALL_KNOWN))
    others = (guessed.context, *islice(_with_earlier_values(stated.context, scope), _VALUES_TRIED))
    excuses = (guess(goal(each), Basis.PREVIOUS) for each in others)
    routes = distinct([Route(goal(stated.context)), *excuses])
    in_other_field = bool(scope.firm_facts("other-arithmetic")) or _is_measured_otherwise(
        terms, scope
    )
    sides = said.statement.chain.sides if said.statement else ()
    return Claim(
        rule,
        said.span,
        message,
        routes,
        doubts=doubt(Cause.OTHER_ARITHMETIC, when=in_other_field),
        parts=((said.term, said.span), *(p for s in sides if s.span == said.span for p in s.parts)),
        premises=stated.premises,
        slip=f"{said.statement.span}" if said.statement else "",
    )
