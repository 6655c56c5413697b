"""Guessing the general term of a sum or product from the terms that are written."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import gmpy2

from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.folding import minus, plus, raised, times
from ptxcheck.decide.numeric.evaluate import Environment, number
from ptxcheck.decide.numeric.generic import seeded
from ptxcheck.decide.numeric.numbers import Number, difference, inexact, is_exact, quotient, whole
from ptxcheck.decide.offsets import shifted
from ptxcheck.decide.terms import is_closed, variables
from ptxcheck.model.term import INFINITY, ONE, ZERO, Term, div, num, power, sub, sym
from ptxcheck.model.trees import differences, ops_in, rewrite, substitute, subterms

_INDEX_NAMES = tuple(map(sym, ("k", "j", "m", "k′", "k″")))
# Where an index may start and by how much it may move, the likeliest first.
_STARTS = (1, 0, 2, 3, 4, 5, 6, 7, 8, -1)
_STEPS = tuple(map(Fraction, (1, -1, 2, -2)))
_LINEAR_OPS = frozenset(["num", "sym", "add", "neg", "mul"])
_MINUS_ONE = num(-1)


class Pattern(NamedTuple):
    """The term before the dots is `general` at `before`, and the one after them at `after`."""

    general: Term
    before: int
    after: Term
    # The author wrote the general term, so it is no guess.
    written: bool = False


def fresh_index(terms: Sequence[Term]) -> Term:
    used = {part for term in terms for part in subterms(term)}
    return next(each for each in _INDEX_NAMES if each not in used or each == _INDEX_NAMES[-1])


def run_length(general: Term, index: Term, start: Term, step: int, terms: Sequence[Term]) -> int:
    """How many of the terms, from the first, are the general term at start, start + step, ..."""
    for count, term in enumerate(terms):
        if not _same(substitute(general, {index: shifted(start, Fraction(count * step))}), term):
            return count
    return len(terms)


@lru_cache(maxsize=1 << 10)
def _value(term: Term, seed: int = 0) -> Number | None:
    """The value with every letter a whole number, as those that count the terms are."""
    tidy = rewrite(term, _tidy_subscripts)
    # Far enough from 0 and 1, and from the other seed's, for no two formulas to meet by chance.
    point = {each: Fraction(9 + 30 * seed + seeded(each, seed) % 29) for each in variables([tidy])}
    try:
        return number(tidy, Environment(point))
    except Undecided:
        return None


def _tidy_subscripts(term: Term) -> Term:
    if term.op != "index":
        return term
    return term._replace(args=(term.args[0], *map(shifted, term.args[1:])))


def _same(first: Term, second: Term) -> bool:
    if rewrite(first, _tidy_subscripts) == rewrite(second, _tidy_subscripts):
        return True
    for seed in range(2):
        one, other = _value(first, seed), _value(second, seed)
        if one is None or other is None or difference(one, other):
            return False
    return True


def _constant(term: Term) -> Fraction | None:
    """The value of a term such as (n + 1) - n, whose letters cancel."""
    one, other = _value(term), _value(term, 1)
    return one if is_exact(one) and one == other else None


def patterns_across(leading: Sequence[Term], last: Term, index: Term) -> Iterator[Pattern]:
    """Candidates for the terms on both sides of the dots, which the caller must still try."""
    early = {part for term in leading for part in subterms(term)}
    for letter in sorted(part for part in set(subterms(last)) - early if part.op == "sym"):
        general = substitute(last, {letter: index})
        if general != last:
            yield from (Pattern(general, start, letter, written=True) for start in _STARTS)
    yield from _by_holes(leading, last, index)
    if len(leading) > 1:
        yield from _geometric(leading[-2], leading[-1], last, index)


def unsigned(term: Term) -> tuple[int, Term]:
    if term.op == "neg":
        return -1, term.args[0]
    return 1, term


def _by_holes(leading: Sequence[Term], last: Term, index: Term) -> Iterator[Pattern]:
    """Patterns in which the parts that differ across the dots move by equal steps."""
    sign, before = unsigned(leading[-1])
    earlier_sign, earlier = unsigned(leading[-2]) if len(leading) > 1 else (sign, before)
    after = unsigned(last)[1]
    for holes in (list(differences(before, after)), [(before, after)]):
        if not holes:
            continue
        start = holes[0][0]
        moved = dict(differences(before, earlier)) | {before: earlier}
        seen = _constant(sub(start, moved.get(start, start)))
        for step in dict.fromkeys([seen, *_STEPS] if seen else _STEPS):
            if found := _stepped(before, after, holes, step, index):
                general = found.general if sign > 0 else minus(found.general)
                if earlier_sign != sign:
                    flips = power(_MINUS_ONE, shifted(index, Fraction(found.before % 2)))
                    general = times(flips, general)
                yield found._replace(general=general)


def _filled(first: Term, second: Term, fillings: Mapping[tuple[Term, Term], Term]) -> Term:
    """What two terms have in common, with a filling for each pair of their `differences`."""
    if first == second or (first, second) in fillings:
        return fillings.get((first, second), first)
    pairs = zip(first.args, second.args, strict=True)
    return first._replace(args=tuple(_filled(*pair, fillings) for pair in pairs))


def _stepped(
    before: Term, after: Term, holes: list[tuple[Term, Term]], step: Fraction, index: Term
) -> Pattern | None:
    start, end = holes[0]
    if not all(_is_linear(each) for ends in holes for each in ends):
        return None
    count = div(sub(end, start), num(step))
    fixed = _constant(count)
    if fixed is not None and (fixed.denominator != 1 or fixed < 2):
        return None
    size = _value(count) if fixed is None else 0
    if size is None or size.imag or (size.real < 0 and is_closed(start)):
        return None
    # A hole that counts from a numeral by ones is the index itself, as in x_1 + ... + x_9.
    origin = whole(_constant(start)) if step == 1 and is_closed(start) else None
    fillings = {}
    for first, last in holes:
        rate = _constant(div(sub(last, first), count))
        if rate is None:
            return None
        offset = shifted(first, -rate * (origin or 0))
        fillings[first, last] = plus(offset, times(num(rate), index))
    general = _filled(before, after, fillings)
    if origin is not None:
        return Pattern(general, origin, end)
    return Pattern(general, 0, count if fixed is None else num(fixed))


def _is_linear(term: Term) -> bool:
    products = (part.args for part in subterms(term) if part.op == "mul")
    simple = all(sum(not is_closed(factor) for factor in each) < 2 for each in products)
    return simple and ops_in(term) <= _LINEAR_OPS


def _geometric(earlier: Term, before: Term, last: Term, index: Term) -> Iterator[Pattern]:
    ratio, whole_ratio = _constant(div(before, earlier)), _constant(div(last, before))
    if ratio and whole_ratio and abs(ratio) != 1:
        logs = (gmpy2.log(abs(inexact(each))) for each in (whole_ratio, ratio))
        count = whole(quotient(*logs))
        if count is not None and count > 1:
            yield Pattern(times(before, raised(num(ratio), index)), 0, num(count))


def endless_series(terms: Sequence[Term]) -> Term | None:
    """The series that three or more leading terms begin, if all of them follow one pattern."""
    if len(terms) < 3:
        return None
    index = fresh_index(terms)
    ratio = _constant(div(terms[1], terms[0]))
    candidates = [(times(terms[0], power(num(ratio), index)), 0)] if ratio else []
    sign, before = unsigned(terms[-2])
    last_sign, after = unsigned(terms[-1])
    fillings = {}
    for first, last in differences(before, after):
        rate = _constant(sub(last, first)) if first.op == last.op == "num" else None
        fillings[first, last] = plus(first, times(num(rate), index)) if rate else ZERO
    flips = power(_MINUS_ONE, index) if sign != last_sign else ONE
    candidates.append((times(num(sign), flips, _filled(before, after, fillings)), 2 - len(terms)))
    for general, start in candidates:
        if run_length(general, index, num(start), 1, terms) == len(terms):
            return Term("sum", (general, index, num(start), INFINITY))
    return None
