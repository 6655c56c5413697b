"""Sums and products written with dots, as Σ and Π, where the written terms show the pattern."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from ptxcheck.decide.calculus.series.patterns import (
    Pattern,
    fresh_index,
    patterns_across,
    run_length,
    unsigned,
)
from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.folding import minus
from ptxcheck.decide.offsets import shifted
from ptxcheck.model.goal import Context
from ptxcheck.model.term import DOTS, INFINITY, Op, Term, mul, neg, num
from ptxcheck.model.trees import letters, ops_in, rewrite, subterms

_TOO_COSTLY = frozenset(["lim", "prime", "diff"])

# The terms on one side of the dots, going away from them, and how many of them fit a pattern.
_Run = tuple[Sequence[Term], int]


def is_dots(term: Term) -> bool:
    return (term.args[0] if term.op in ("neg", "pm") else term).op == "dots"


# Once as written, and once more for the dots that definitions bring in.
def read_dots(term: Term, context: Context) -> Term:
    if any(_has_a_stray_minus(part.args) for part in subterms(term) if part.op == "add"):
        raise Undecided("ellipsis")
    return with_patterns(term)


def _has_a_stray_minus(terms: Sequence[Term]) -> bool:
    """Whether or not signs alternate, `- ⋯` repeats the last but one. Any sum may end `+ ⋯`."""
    places = (at for at, each in enumerate(terms) if at > 1 and each == neg(DOTS))
    return any(
        terms[1 if at == 2 and terms[0].op != "neg" else at - 2].op != "neg" for at in places
    )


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
        sign, product = unsigned(part)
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
    for pattern in patterns_across(leading, trailing[0], index):
        back = run_length(pattern.general, index, num(pattern.before), -1, leading[::-1])
        ahead = back and run_length(pattern.general, index, pattern.after, 1, trailing)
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
