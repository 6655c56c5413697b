"""Signs, in their shapes alone, that one line was made from another."""

from __future__ import annotations

from math import gcd

from ptxcheck.meaning.names import is_letter, is_name
from ptxcheck.model.term import ONE, Term
from ptxcheck.model.trees import (
    differences,
    exact_value,
    is_small_change,
    letters,
    map_args,
    substitute,
    subterms,
)


def is_changed_alike(above: Term, below: Term) -> bool:
    """Each side is the one above with something done to it, or the reverse."""
    if above.op != "rel" or below.op != "rel":
        return False
    pairs = list(zip(above.args, below.args, strict=True))
    if any(_wraps(new, old) and letters(old) and not is_name(old) for old, new in pairs):
        return True
    return has_work_left(above) and _same_operation(*above.args)


def _wraps(outer: Term, inner: Term) -> bool:
    if outer.op == inner.op == "add":
        return len(inner.args) < len(outer.args) and set(inner.args) <= set(outer.args)
    return inner in outer.args and outer.op in ("mul", "div", "pow", "fn")


def _same_operation(left: Term, right: Term) -> bool:
    if left.op != right.op or left.op not in ("add", "mul", "div", "pow"):
        return False
    return left.args[-1] == right.args[-1] or (left.op == "mul" and left.args[0] == right.args[0])


def has_work_left(term: Term) -> bool:
    """It has arithmetic that nobody would leave undone in a result."""
    return any(map(_is_undone, subterms(term)))


def _is_undone(term: Term) -> bool:
    numbers = [value for part in term.args if (value := exact_value(part)) is not None]
    match term:
        case Term("add", parts):
            return len(numbers) > 1 or any(Term("neg", (part,)) in parts for part in parts)
        case Term("mul", parts):
            return len(numbers) > 1 or bool(numbers and any(part.op == "add" for part in parts))
        case Term("pow"):
            return len(numbers) > 1
        case Term("div") if len(numbers) == 2:
            top, bottom = numbers
            is_whole = top.denominator == bottom.denominator == 1
            return not is_whole or bottom < 0 or gcd(top.numerator, bottom.numerator) > 1
        case Term("div", (top, bottom)):
            return top.op == "mul" and bottom in top.args
        case Term("neg", (operand,)):
            return operand.op == "neg"
    return False


def with_values_of(formula: Term, instance: Term) -> Term | None:
    """The formula with the numbers that `instance` puts for its letters.

    None unless the two are otherwise the same, or differ in just one number or sign.
    """
    values: dict[Term, Term] = {}
    for old, new in differences(formula, instance):
        if is_letter(old) and not letters(new):
            values.setdefault(old, new)
    filled = substitute(formula, values)
    rest = list(differences(filled, instance))
    if not values or len(rest) > 1 or not all(is_small_change(*pair) for pair in rest):
        return None
    return filled


def is_parallel(above: Term, below: Term) -> bool:
    """They differ only in numbers and signs, as the items of a list do, or in swapped letters."""
    names = sorted(letters(above))
    swapped = substitute(above, dict(zip(names, reversed(names), strict=True)))
    return _skeleton(above) == _skeleton(below) or (len(names) == 2 and swapped == below)


def _skeleton(term: Term) -> Term:
    if exact_value(term) is not None:
        return ONE
    return _skeleton(term.args[0]) if term.op == "neg" else map_args(term, _skeleton)
