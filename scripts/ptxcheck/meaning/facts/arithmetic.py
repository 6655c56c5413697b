"""What a problem says of the arithmetic that it works in."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from ptxcheck.meaning.learners import learns_from_sentence
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import PROBLEMS, Sentence, Statement
from ptxcheck.meaning.scope import ANGLE_UNIT, LOG_BASE, Fact
from ptxcheck.meaning.stance.topics import names_a_finite_ring
from ptxcheck.model.term import ONE, ZERO, Term, add, pred
from ptxcheck.prose.cue import has_cue

_ARITHMETIC_SIGNS = frozenset("+-")
_PLAIN_LOG = re.compile(r"\\log(?!\s*_)")


@learns_from_sentence
def other_arithmetic(sentence: Sentence) -> Iterator[Fact]:
    """Sums in another base, or in the integers modulo n, are written with a plain `=`."""
    redefined = sentence.says("other-operations") or any(map(_redefines_sum, sentence.statements))
    signs = (each.statements("sign")[0].latex for each in sentence.cued("defining-a-sign"))
    redefined = redefined or not _ARITHMETIC_SIGNS.isdisjoint(signs)
    if redefined:
        yield Fact(pred("other-operations"), sentence.span)
    in_a_ring = any(map(names_a_finite_ring, sentence.statements))
    if redefined or in_a_ring or sentence.says("other-arithmetic"):
        yield Fact(pred("other-arithmetic"), sentence.span)


@learns_from_sentence
def conventions(sentence: Sentence) -> Iterator[Fact]:
    """The unit of angle, and the base of a plain `log` if the sentence has one or speaks of all."""
    says = partial(has_cue, text=_affirmed(sentence))
    if len(units := [unit for unit in ("radians", "degrees") if says(unit)]) == 1:
        # A mere mention of a unit ends what was stated before.
        unit = units[0] if says(f"working-in-{units[0]}") else ""
        is_general = sentence.says("all-angles") and not says("others-do")
        lasts = unit and is_general and not sentence.frame.within(PROBLEMS)
        yield Fact(pred(ANGLE_UNIT, Term("word", (), unit), ONE if lasts else ZERO), sentence.span)
    named = {phrase.statements("base")[0].latex for phrase in sentence.cued("log-base")}
    bases = [e for e in ("e", "10", "2") if e in named or says(f"log-base-{e}")]
    formulas = "".join(statement.latex for statement in sentence.statements)
    has_plain_log = _PLAIN_LOG.search(formulas) and sentence.says("defining-log")
    if r"\ln" in formulas:
        # It is the natural one, and `log` is then the other.
        bases = [each for each in bases if each != "e"]
    is_stated = (has_plain_log or sentence.says("all-logarithms")) and len(bases) == 1
    if is_stated and not says("others-do"):
        yield Fact(pred(LOG_BASE, Term("word", (), bases[0])), sentence.span)


def _affirmed(sentence: Sentence) -> str:
    """The sentence without its clauses that rule a convention out: "…, never in degrees"."""
    text = sentence.text
    for phrase in sentence.cued("ruling-out"):
        text = text.replace(phrase.found[0], "")
    return text


def _redefines_sum(statement: Statement) -> bool:
    """`(a, b) + (c, d) = (a + c + 1, b + d)` is said of any two pairs, so it is a definition."""
    match statement.term:
        case Term("rel", (Term("add", (Term("tuple", first), Term("tuple", second))), total), "="):
            entries = {entry for entry in (*first, *second) if is_letter(entry)}
            usual = tuple(map(add, first, second))
            return len(entries) == 2 * len(total.args) > 0 and total.args != usual
    return False
