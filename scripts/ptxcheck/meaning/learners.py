"""The registries of what the text teaches. The modules of `meaning.facts` fill them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeAlias

from ptxcheck.meaning.passage import Sentence, Statement, Table
from ptxcheck.meaning.scope import Fact, Scope
from ptxcheck.model.discovery import modules_of
from ptxcheck.model.formula import Chain
from ptxcheck.model.term import Term

Notation: TypeAlias = Callable[[Term, Scope], Term]
ChainNotation: TypeAlias = Callable[[Chain, Scope, str], Chain]
StatementLearner: TypeAlias = Callable[[Statement], Iterable[Fact]]
SentenceLearner: TypeAlias = Callable[[Sentence], Iterable[Fact]]
TableLearner: TypeAlias = Callable[[Table], Iterable[Fact]]

NOTATIONS: list[Notation] = []
CHAIN_NOTATIONS: list[ChainNotation] = []
STATEMENT_LEARNERS: list[StatementLearner] = []
SENTENCE_LEARNERS: list[SentenceLearner] = []
TABLE_LEARNERS: list[TableLearner] = []


def notation(rewrite: Notation) -> Notation:
    """Rewrite each side once its calls are resolved, for notation whose meaning needs the scope."""
    NOTATIONS.append(rewrite)
    return rewrite


def chain_notation(rewrite: ChainNotation) -> ChainNotation:
    """Rewrite a whole chain after its sides, given also the text of its sentence."""
    CHAIN_NOTATIONS.append(rewrite)
    return rewrite


def learns_from_statement(learner: StatementLearner) -> StatementLearner:
    """Its facts hold from the next statement on."""
    STATEMENT_LEARNERS.append(learner)
    return learner


def learns_from_sentence(learner: SentenceLearner) -> SentenceLearner:
    """Its facts hold for the sentence's own statements too.

    The sentence's frame is still being filled: look at its items, not at its cached text.
    """
    SENTENCE_LEARNERS.append(learner)
    return learner


def learns_from_table(learner: TableLearner) -> TableLearner:
    TABLE_LEARNERS.append(learner)
    return learner


def load_learners() -> None:
    modules_of("ptxcheck.meaning.facts")
