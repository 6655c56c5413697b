"""The habits of a text on counting: C(n, k) and P(n, k), and a_n for one sequence after another."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.learners import learns_from_sentence, notation
from ptxcheck.meaning.names import subject_of
from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.scope import FRESH, Fact, Scope
from ptxcheck.model.term import Term, fn, pred, sym
from ptxcheck.model.trees import has_op, letters, rewrite, whole_number

_SELECTIONS = {sym("C"): "binom", sym("P"): "perm"}
_COUNTING = "counting"
_COUNTERS = frozenset(map(sym, "ijkmnrN"))


@learns_from_sentence
def about_counting(sentence: Sentence) -> Iterator[Fact]:
    if not sentence.scope.facts(_COUNTING) and sentence.says("about-counting"):
        yield Fact(pred(_COUNTING), sentence.span, stated=False)


@notation
def selections(term: Term, scope: Scope) -> Term:
    def read(part: Term) -> Term:
        match part:
            case Term("call", (letter, size, count), "") if letter in _SELECTIONS:
                if _could_select(size, count) and not scope.firm_definitions(letter):
                    return fn(_SELECTIONS[letter], size, count)
        return part

    return rewrite(term, read) if scope.facts(_COUNTING) and has_op(term, "call") else term


def _could_select(size: Term, count: Term) -> bool:
    if used := letters(size) | letters(count):
        return used <= _COUNTERS
    whole, part = whole_number(size), whole_number(count)
    return whole is None or part is None or 0 <= part <= whole


@learns_from_sentence
def another_sequence(sentence: Sentence) -> Iterator[Fact]:
    """Once the prose turns to a sequence by its terms or its name, what was known of a_n lapses."""
    if not sentence.says("another-sequence"):
        return
    defined = (fact.definition.head for fact in sentence.scope.firm_formulas() if fact.definition)
    named = (statement.first for statement in sentence.statements if statement.first)
    members = (each for each in (*defined, *named) if each.op == "index")
    for letter in dict.fromkeys(map(subject_of, members)):
        yield Fact(pred(FRESH, letter), sentence.span)
