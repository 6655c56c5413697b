"""Sums and products written with dots, as Σ and Π, where the written terms show the pattern."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import mpmath

from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.folding import minus, plus, raised, times
from ptxcheck.decide.lowering import lowering
from ptxcheck.decide.numeric.evaluate import Scope, number
from ptxcheck.decide.numeric.generic import seeded
from ptxcheck.decide.numeric.numbers import Number, difference, inexact, is_exact, quotient, whole
from ptxcheck.decide.patterns import shifted
from ptxcheck.decide.terms import is_closed, ops_in, variables
from ptxcheck.model.goal import Context
from ptxcheck.model.term import DOTS, INFINITY, ONE, ZERO, Op, Term, div, mul, num, power, sub, sym
from ptxcheck.model.trees import letters, rewrite, substitute, subterms

_INDEX_NAMES = tuple(map(sym, ("k", "j", "m", "k′", "k″")))
_STARTS = (1, 0, 2, 3, 4, 5, 6, 7, 8, -1)
_STEPS = tuple(map(Fraction, (1, -1, 2, -2)))
_LINEAR_OPS = frozenset(["num", "sym", "add", "neg", "mul"])
_TOO_COSTLY = frozenset(["lim", "prime", "diff"])
_MINUS_ONE = num(-1)

# The terms on one side of the dots, going away from them, and how many of them fit a pattern.
_Run = tuple[Sequence[Term], int]
# The path to a part of a term, and what stands there before and after the dots.
_Hole = tuple[tuple[int, ...], Term, Term]


class Pattern(NamedTuple):
    """The term before the dots is `general` at `before`, and the one after them at `after`."""

    general: Term
    before: int
    after: Term
    # The author wrote the general term, so it is no guess.
    written: bool = False


def is_dots(term: Term) -> bool:
    return (term.args[0] if term.op in ("neg", "pm") else term).op == "dots"


# Once as written, and once more for the dots that definitions bring in.
@lowering("dots", order=-30)
@lowering("dots", order=0)
def _read_dots(term: Term, context: Context) -> Term:
    return with_patterns(term)


@lru_cache(maxsize=1 << 8)
def with_patterns(term: Term) -> Term:
    """Dots between terms are replaced where possible. Dots after the last term are left."""
    return rewrite(rewrite(term, _with_sign_before_dots), _filled)


def _with_sign_before_dots(term: Term) -> Term:
    """In 1 + x + x^2 ..., the dots are further terms and not a factor of the last."""
    if term.op != "add":
        return term
    parts = list(term.args[:1])
    for part in term.args[1:]:
        sign, product = _unsigned(part)
        if product.op == "mul" and product.args[-1] == DOTS:
            shorter = mul(*product.args[:-1])
            parts += [shorter if sign > 0 else minus(shorter), DOTS]
        else:
            parts.append(part)
    return term._replace(args=tuple(parts))


def _filled(term: Term, start: int = 1) -> Term:
    if term.op not in ("add", "mul"):
        return term
    parts = term.args
    gap = next((at for at in range(start, len(parts) - 1) if is_dots(parts[at])), None)
    if gap is None:
        return term
    stop = next((at for at in range(gap + 1, len(parts)) if is_dots(parts[at])), len(parts))
    endless = stop == len(parts) - 1
    op: Op = "sum" if term.op == "add" else "prod"
    found = _read(op, parts[:gap], parts[gap + 1 : stop], endless)
    if found is None:
        flat = _flattened(term)
        return _filled(term, gap + 1) if flat == term else _filled(flat)
    filled = (*found, *parts[stop + endless :])
    return _filled(term._replace(args=filled)) if len(filled) > 1 else filled[0]


def _flattened(term: Term) -> Term:
    """The factors of n(n - 1) among those of the longer product that it stands in."""
    if term.op != "mul":
        return term
    factors = (part.args if part.op == "mul" else (part,) for part in term.args)
    return term._replace(args=tuple(each for group in factors for each in group))


def _read(
    op: Op, leading: Sequence[Term], trailing: Sequence[Term], endless: bool
) -> list[Term] | None:
    """The same terms, with those that follow the pattern gathered under one sign."""
    if not trailing or any(map(is_dots, leading)):
        return None
    found = _gathered(op, leading, trailing, endless)
    if found is None and not endless:
        backwards = _gathered(op, trailing[::-1], leading[::-1], endless)
        return backwards and backwards[::-1]
    return found


def _gathered(
    op: Op, leading: Sequence[Term], trailing: Sequence[Term], endless: bool
) -> list[Term] | None:
    index = fresh_index([*leading, *trailing])
    best: tuple[int, int, Pattern] | None = None
    if any(ops_in(each) & _TOO_COSTLY for each in (leading[-1], trailing[0])):
        return None
    for pattern in _patterns(leading, trailing[0], index):
        back = _run(pattern.general, index, num(pattern.before), -1, leading[::-1])
        ahead = back and _run(pattern.general, index, pattern.after, 1, trailing)
        better = best is None or back + ahead > best[0] + best[1]
        if (
            ahead
            and better
            and _is_evident(pattern, (leading[::-1], back), (trailing, ahead), index)
        ):
            best = back, ahead, pattern
            if back + ahead == len(leading) + len(trailing):
                break
    if best is None:
        return None
    back, ahead, pattern = best
    if endless and (not pattern.written or ahead < len(trailing)):
        return None
    last = INFINITY if endless else shifted(pattern.after, Fraction(ahead - 1))
    whole_run = Term(op, (pattern.general, index, num(pattern.before - back + 1), last))
    return [*leading[: len(leading) - back], whole_run, *trailing[ahead:]]


def fresh_index(terms: Sequence[Term]) -> Term:
    used = {part for term in terms for part in subterms(term)}
    return next(each for each in _INDEX_NAMES if each not in used or each == _INDEX_NAMES[-1])


def _is_evident(pattern: Pattern, leading: _Run, trailing: _Run, index: Term) -> bool:
    in_subscript = any(
        part.op == "index" and index in subterms(part) for part in subterms(pattern.general)
    )
    if in_subscript:
        return True
    # A like term next to the run that does not fit it, as in 1 + 2 + 4 + ... + n, belies it.
    for terms, count in (leading, trailing):
        if count < len(terms) and letters(terms[count]) <= letters(terms[count - 1]):
            return pattern.written and leading[1] >= 2
    return leading[1] + trailing[1] >= 3 or (pattern.written and pattern.before in (0, 1))


def _run(general: Term, index: Term, start: Term, step: int, terms: Sequence[Term]) -> int:
    """How many of the terms, from the first, are the general term at start, start + step, ..."""
    for count, term in enumerate(terms):
        if not _same(substitute(general, {index: shifted(start, Fraction(count * step))}), term):
            return count
    return len(terms)


def _value(term: Term, seed: int = 0) -> Number | None:
    """The value with every letter a whole number, as those that count the terms are."""
    tidy = rewrite(term, _tidy_subscripts)
    point = {each: Fraction(9 + 30 * seed + seeded(each, seed) % 29) for each in variables([tidy])}
    try:
        return number(tidy, Scope(point))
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


def _patterns(leading: Sequence[Term], last: Term, index: Term) -> Iterator[Pattern]:
    early = {part for term in leading for part in subterms(term)}
    for letter in sorted(part for part in set(subterms(last)) - early if part.op == "sym"):
        general = substitute(last, {letter: index})
        if general != last:
            yield from (Pattern(general, start, letter, written=True) for start in _STARTS)
    yield from _by_holes(leading, last, index)
    if len(leading) > 1:
        yield from _geometric(leading[-2], leading[-1], last, index)


def _unsigned(term: Term) -> tuple[int, Term]:
    if term.op == "neg":
        return -1, term.args[0]
    return 1, term


def _by_holes(leading: Sequence[Term], last: Term, index: Term) -> Iterator[Pattern]:
    """Patterns in which the parts that differ across the dots move by equal steps."""
    sign, before = _unsigned(leading[-1])
    earlier_sign, earlier = _unsigned(leading[-2]) if len(leading) > 1 else (sign, before)
    after = _unsigned(last)[1]
    whole_term: list[_Hole] = [((), before, after)]
    for holes in (_holes(before, after), whole_term):
        if not holes:
            continue
        path, start, _ = holes[0]
        seen = _constant(sub(start, _part_at(earlier, path)))
        for step in dict.fromkeys([seen, *_STEPS] if seen else _STEPS):
            if found := _stepped(before, holes, step, index):
                general = found.general if sign > 0 else minus(found.general)
                if earlier_sign != sign:
                    flips = power(_MINUS_ONE, shifted(index, Fraction(found.before % 2)))
                    general = times(flips, general)
                yield found._replace(general=general)


def _holes(first: Term, second: Term, path: tuple[int, ...] = ()) -> list[_Hole]:
    """Where two terms differ: the place of each part, and what stands there in each."""
    if first == second:
        return []
    alike = first.args and (first.op, first.name) == (second.op, second.name)
    if not alike or len(first.args) != len(second.args):
        return [(path, first, second)]
    pairs = enumerate(zip(first.args, second.args, strict=True))
    return [hole for place, pair in pairs for hole in _holes(*pair, (*path, place))]


def _part_at(term: Term, path: tuple[int, ...]) -> Term:
    for place in path:
        term = term.args[place] if place < len(term.args) else term
    return term


def _put(term: Term, path: tuple[int, ...], new: Term) -> Term:
    if not path:
        return new
    place, parts = path[0], list(term.args)
    parts[place] = _put(parts[place], path[1:], new)
    return term._replace(args=tuple(parts))


def _stepped(before: Term, holes: list[_Hole], step: Fraction, index: Term) -> Pattern | None:
    _, start, end = holes[0]
    if not all(_is_linear(each) for _, *ends in holes for each in ends):
        return None
    count = div(sub(end, start), num(step))
    fixed = _constant(count)
    if fixed is not None and (fixed.denominator != 1 or fixed < 2):
        return None
    if fixed is None and ((size := _value(count)) is None or (size < 0 and is_closed(start))):
        return None
    # A hole that counts from a numeral by ones is the index itself, as in x_1 + ... + x_9.
    origin = whole(_constant(start)) if step == 1 and is_closed(start) else None
    general = before
    for path, first, last in holes:
        rate = _constant(div(sub(last, first), count))
        if rate is None:
            return None
        offset = shifted(first, -rate * (origin or 0))
        general = _put(general, path, plus(offset, times(num(rate), index)))
    return Pattern(general, origin or 0, end if origin is not None else _folded(count, fixed))


def _is_linear(term: Term) -> bool:
    products = (part.args for part in subterms(term) if part.op == "mul")
    simple = all(sum(not is_closed(factor) for factor in each) < 2 for each in products)
    return simple and ops_in(term) <= _LINEAR_OPS


def _folded(term: Term, value: Fraction | None) -> Term:
    return term if value is None else num(value)


def _geometric(earlier: Term, before: Term, last: Term, index: Term) -> Iterator[Pattern]:
    ratio, whole_ratio = _constant(div(before, earlier)), _constant(div(last, before))
    if ratio and whole_ratio and abs(ratio) != 1:
        logs = (mpmath.log(abs(inexact(each))) for each in (whole_ratio, ratio))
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
    sign, before = _unsigned(terms[-2])
    last_sign, after = _unsigned(terms[-1])
    general = before
    for path, first, last in _holes(before, after):
        rate = _constant(sub(last, first)) if first.op == last.op == "num" else None
        general = _put(general, path, plus(first, times(num(rate), index)) if rate else ZERO)
    flips = power(_MINUS_ONE, index) if sign != last_sign else ONE
    candidates.append((times(num(sign), flips, general), 2 - len(terms)))
    for general, start in candidates:
        if _run(general, index, num(start), 1, terms) == len(terms):
            return Term("sum", (general, index, num(start), INFINITY))
    return None
