"""What a problem says of the arithmetic that it works in."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.learners import learns_from_sentence
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Sentence, Statement
from ptxcheck.meaning.scope import Fact
from ptxcheck.meaning.stance.topics import names_a_finite_ring
from ptxcheck.model.term import Term, add, pred


@learns_from_sentence
def other_arithmetic(sentence: Sentence) -> Iterator[Fact]:
    """Sums in another base, or in the integers modulo n, are written with a plain `=`."""
    redefined = sentence.says("other-operations") or any(map(_redefines_sum, sentence.statements))
    if redefined:
        yield Fact(pred("other-operations"), sentence.span)
    in_a_ring = any(map(names_a_finite_ring, sentence.statements))
    if redefined or in_a_ring or sentence.says("other-arithmetic"):
        yield Fact(pred("other-arithmetic"), sentence.span)


def _redefines_sum(statement: Statement) -> bool:
    """`(a, b) + (c, d) = (a + c + 1, b + d)` is said of any two pairs, so it is a definition."""
    match statement.term:
        case Term("rel", (Term("add", (Term("tuple", first), Term("tuple", second))), total), "="):
            entries = {entry for entry in (*first, *second) if is_letter(entry)}
            usual = tuple(map(add, first, second))
            return len(entries) == 2 * len(total.args) > 0 and total.args != usual
    return False
