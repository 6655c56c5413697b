"""C(n, k) and P(n, k) as combinations and permutations, in a text about counting."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.learners import learns_from_sentence, notation
from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.scope import Fact, Scope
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
