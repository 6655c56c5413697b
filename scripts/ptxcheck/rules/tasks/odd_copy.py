"""A formula that differs from its copies on either side, or from the one that the working uses."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import PROBLEMS, REPLIES, Frame, Statement, Voice
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.forms.tasks import NoMisprint
from ptxcheck.model.goal import Equal
from ptxcheck.model.term import ARRAY_OPS, ZERO, Term
from ptxcheck.model.text import show
from ptxcheck.model.trees import has_op, letters, size, subterms
from ptxcheck.rules.registry import frame_rule
from ptxcheck.rules.tasks.copies import is_miscopied, is_mistyped
from ptxcheck.rules.tasks.replies import comparison, equates

# Shorter formulas are often alike by chance.
_DISTINCTIVE = 9
_PARTS = PROBLEMS | REPLIES | {"li", "cell", "statement", "task"}


class _Formula(NamedTuple):
    """What stands in one element."""

    rows: list[Statement]
    frame: Frame


@frame_rule("odd-copy")
def odd_copy(frame: Frame) -> Iterator[Claim]:
    r"""A formula in the words agrees with the display or the caption next to it.

    Where the two differ in a numeral or a sign, the one that stands nowhere else is wrong. So is a
    displayed expression between two others that are equal to each other and not to it.

    Wrong:
        <p>Expand <m>(2x + 3)(x - 4)</m>: <me>2x^2 - 8x + 3x - 12</me> Collect:
        <me>2x^2 + (3 - 8) - 12</me> Simplify: <me>2x^2 - 5x - 12</me></p>

    Right:
        <p>Expand <m>(2x + 3)(x - 4)</m>: <me>2x^2 - 8x + 3x - 12</me> Collect:
        <me>2x^2 + (3 - 8)x - 12</me> Simplify: <me>2x^2 - 5x - 12</me></p>
    """
    if frame.parent is not None:
        return
    own = (each for each in frame.sentences if each.voice is Voice.AUTHOR)
    frames = {e: sentence.frame for sentence in own for e in sentence.statements if e.term}
    runs = (list(run) for _, run in groupby(frames, lambda each: id(each.math)))
    formulas = [_Formula(run, frames[run[0]]) for run in runs if (run[0].term or ZERO).args]
    for first, second in pairwise(formulas):
        yield from _quoted(first, second)
        yield from _quoted(second, first)
    for three in zip(formulas, formulas[1:], formulas[2:], strict=False):
        if all(e.rows[0].math.display and _is_beside(e, three[0]) for e in three):
            yield from _between(three[0].rows[-1], three[1].rows[0], three[2].rows[0])


def _is_beside(first: _Formula, second: _Formula) -> bool:
    return first.frame.within(_PARTS) is second.frame.within(_PARTS)


def _quoted(words: _Formula, other: _Formula) -> Iterator[Claim]:
    (quote, *more), term = words.rows, words.rows[0].last or ZERO
    is_named = len(quote.links) == 1 and equates(quote) and is_name(quote.first or ZERO)
    if more or quote.math.display or (quote.links and not is_named) or size(term) < _DISTINCTIVE:
        return
    parts = {part: row for row in other.rows for part in subterms(row.term or ZERO)}
    if term in parts or not letters(term) or has_op(term, "diff", "prime", *ARRAY_OPS):
        return
    is_a_caption = other.frame.within({"caption"}) and not words.frame.within({"caption"})
    for copy, row in parts.items():
        if is_a_caption and is_named and (row.first, row.last) == (quote.first, copy):
            if is_mistyped(copy, term) and _uses(term, words) == 1:
                yield _claim(row, copy, quote, term)
        elif row.math.display and _is_beside(words, other) and is_miscopied(term, copy):
            ours, theirs = _uses(term, words), _uses(copy, other)
            if ours == 1 < theirs:
                yield _claim(row, copy, quote, term)
            elif theirs == 1 < ours:
                yield _claim(quote, term, row, copy)


def _uses(term: Term, formula: _Formula) -> int:
    return sum(term in subterms(each.term or ZERO) for each in formula.frame.section.statements)


def _claim(source: Statement, original: Term, odd: Statement, copy: Term) -> Claim:
    old, new = (
        next(side for side in each.chain.sides if part in subterms(side.term or ZERO))
        for each, part in ((source, original), (odd, copy))
    )
    routes = [Route(Equal(original, copy, identity=True)).in_part()]
    claim = comparison("odd-copy", f"its other copies have {show(original)}", old, new, routes)
    return replace(claim, slip=f"{odd.span}").tentative()


def _between(before: Statement, middle: Statement, after: Statement) -> Iterator[Claim]:
    """With no = to join them, only the agreement of the outer two shows that all are one value."""
    old, odd, new = before.last or ZERO, middle.term or ZERO, after.first or ZERO
    is_alike = old != new and letters(odd) and letters(old) == letters(odd) == letters(new)
    if is_alike and not middle.links and size(odd) >= _DISTINCTIVE and not has_op(odd, *ARRAY_OPS):
        written, mended = (Equal(old, each, repair=False) for each in (odd, new))
        routes = [Route(NoMisprint(written, mended, "those above and below it are equal"))]
        sides = before.chain.sides[-1], middle.chain.sides[0]
        yield comparison(
            "odd-copy", "this does not equal the line above", *sides, routes
        ).tentative()
