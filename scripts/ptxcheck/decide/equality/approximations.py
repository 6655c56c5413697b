"""When a ≈ between two formulas can only mean rounding, and so can be wrong."""

from __future__ import annotations

from ptxcheck.decide.numerals import as_numeral, decimals_in, places, rounded_decimals_in
from ptxcheck.decide.numeric.evaluate import constant
from ptxcheck.decide.numeric.numbers import inexact
from ptxcheck.decide.terms import is_closed, same_node, unknowns, variables
from ptxcheck.model.goal import Equal
from ptxcheck.model.term import Term, num
from ptxcheck.model.trees import substitute

# No rounding changes a coefficient by this share of it.
_FAR = 0.05


def means_rounding(goal: Equal) -> bool:
    if as_numeral(goal.left) and is_closed(goal.right):
        return True
    return _only_puts_decimals(goal.left, goal.right) or _is_another_line(goal)


def _only_puts_decimals(source: Term, shown: Term) -> bool:
    """Whether `shown` is `source` with long decimals in place of some of its numbers."""
    if source == shown:
        return True
    if as_numeral(shown):
        return is_closed(source) and bool(rounded_decimals_in(shown))
    return same_node(source, shown) and all(map(_only_puts_decimals, source.args, shown.args))


def _is_another_line(goal: Equal) -> bool:
    """Whether both sides are ax + b, the right in decimals, with a or b far from the left's."""
    letters = variables((goal.left, goal.right))
    if len(letters) != 1 or not decimals_in(goal.right):
        return False
    lines = []
    for side in (goal.left, goal.right):
        values = [constant(substitute(side, {letters[0]: num(x)})) for x in (0, 1, 7)]
        if unknowns(side) != {*letters} or any(each is None for each in values):
            return False
        start, one, seven = map(inexact, values)
        if abs(seven - start - 7 * (one - start)) > 1e-9 * abs(seven - start):
            return False
        lines.append((start, one - start))
    unit = max(10.0 ** -places(each) for each in decimals_in(goal.right))
    pairs = zip(*lines, strict=True)
    return any(b and abs(a - b) > max(_FAR * abs(a), unit) for a, b in pairs)
