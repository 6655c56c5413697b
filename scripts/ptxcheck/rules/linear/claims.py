"""What the rules about vectors and matrices share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ptxcheck.meaning.arrays import free_letters, has_array
from ptxcheck.meaning.context import Use, select
from ptxcheck.meaning.passage import Phrase, Statement, Voice
from ptxcheck.meaning.scope import Scope
from ptxcheck.model.claim import Basis, Claim, Route, Verdict
from ptxcheck.model.goal import Context, Goal
from ptxcheck.model.source import Span
from ptxcheck.model.term import Term
from ptxcheck.model.trees import subterms
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.routes import distinct

_ALL_KNOWN = Use.VALUES | Use.RESULTS | Use.GUESSES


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


def is_asserted(phrase: Phrase) -> bool:
    sentence = phrase.sentence
    before = sentence.text[: phrase.found.start()]
    hedged = has_cue("supposing", before) or has_cue("requiring", before)
    return sentence.voice == Voice.AUTHOR and not hedged and not sentence.text.endswith("?")


def is_given(term: Term, scope: Scope) -> bool:
    """It is a vector or a matrix whose entries are known numbers."""
    return has_array(term, scope) and not free_letters(term, scope)


def implied_matrix(phrase: Phrase) -> Term | None:
    """The only square matrix of the problem, for a phrase that names none."""
    scope, setting = scope_after(phrase), phrase.sentence.frame.setting
    given = (fact.definition for fact in scope.since(setting.scope) if scope.is_firm(fact))
    named = {each.head for each in given if each and _is_square(each.body)}
    return named.pop() if len(named) == 1 else None


def _is_square(term: Term) -> bool:
    matrices = (part for part in subterms(term) if part.op == "matrix")
    return any(len(each.args) == len(each.args[0].args) for each in matrices)


def claim_about(
    rule: str,
    message: str,
    said: Said,
    scope: Scope,
    terms: Sequence[Term],
    goal: Callable[[Context], Goal],
) -> Claim:
    """A claim that the values of letters can fail, since a matrix is never renamed silently."""
    stated, guessed = (select(scope, terms, use) for use in (Use.VALUES, _ALL_KNOWN))
    routes = distinct(
        [
            Route(goal(stated.context)),
            Route(goal(guessed.context), Basis.PREVIOUS, convicts=False),
        ]
    )
    in_other_field = bool(scope.firm_facts("other-arithmetic"))
    sides = said.statement.chain.sides if said.statement else ()
    return Claim(
        rule,
        said.span,
        message,
        routes,
        otherwise=Verdict.UNCHECKED if in_other_field else Verdict.WRONG,
        reason="other-arithmetic" if in_other_field else "",
        parts=((said.term, said.span), *(p for s in sides if s.span == said.span for p in s.parts)),
        premises=stated.premises,
        slip=f"{said.statement.span}" if said.statement else "",
    )
