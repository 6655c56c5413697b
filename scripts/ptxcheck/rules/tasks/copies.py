"""Telling a faulty copy of a formula or a number from a new one."""

from __future__ import annotations

import re
from difflib import SequenceMatcher
from fractions import Fraction

from ptxcheck.meaning.passage import Sentence
from ptxcheck.model.formula import Side
from ptxcheck.model.term import Term
from ptxcheck.model.text import show
from ptxcheck.model.trees import (
    differences,
    exact_value,
    has_op,
    is_small_change,
    letters,
    size,
    subterms,
)
from ptxcheck.rules.tasks.replies import values_in

# Doubling and the like, and the factors between everyday units.
_FACTORS = (2, 3, 4, 7, 12, 16, 24, 52, 60, 100, 365, 1000, 3600, 5280, 10**6, 10**9)
_PLACES = tuple(Fraction(10) ** exponent for exponent in range(9, -10, -1))
# A time is often reported as a date.
_YEARS = range(1800, 2200)
# A formula with this many parts is still known again after two changes.
_LONG = 12
_TOKEN = re.compile(r"[\d.]+|[a-z]{3,}|[^\s()·]")
_MOST_TOKENS = 4


def is_miscopied(original: Term, copy: Term) -> bool:
    """The two differ in one or two numerals or signs, and in nothing else."""
    pairs = list(differences(original, copy))
    # A numeral that is changed wherever it stands is one slip, but each sign is its own.
    numerals = {pair for pair in pairs if pair[0].op == pair[1].op}
    changed = [*numerals, *(pair for pair in pairs if pair not in numerals)]
    allowed = 1 if size(original) < _LONG else 2
    return 0 < len(changed) <= allowed and all(is_small_change(*pair) for pair in changed)


def is_mistyped(original: Term, copy: Term) -> bool:
    """A few characters differ, such as a lost exponent. No letter has been given a value."""
    old, new = (_TOKEN.findall(show(each)) for each in (original, copy))
    if abs(len(old) - len(new)) > _MOST_TOKENS or original.op in ("lim", "sum", "int", "matrix"):
        return False
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    edits = [(old[i:j], new[k:m]) for kind, i, j, k, m in steps if kind != "equal"]
    changed = sum(max(map(len, each)) for each in edits)
    is_alike = letters(original) == letters(copy) and _functions(original) == _functions(copy)
    return is_alike and 0 < changed <= min(_MOST_TOKENS, len(old) // 4)


def _functions(term: Term) -> set[str]:
    return {part.name for part in subterms(term) if part.op == "fn"}


def is_misprint(meant: Fraction, value: Fraction, givens: set[Fraction]) -> bool:
    """A digit is changed or two have changed places, and no easy step leads to the new value."""
    old, new = (f"{float(each):g}" for each in (meant, value))
    changed = sum(before != after for before, after in zip(old, new, strict=False))
    is_near = changed == 1 or (changed == 2 and sorted(old) == sorted(new))
    return len(old) == len(new) > 1 and is_near and not is_made_from(value, meant, givens)


def magnitude(term: Term | None) -> Fraction | None:
    """The size of a numeral, with or without a unit."""
    while term is not None and term.op == "mul" and all(has_op(f, "unit") for f in term.args[1:]):
        term = term.args[0]
    value = None if term is None else exact_value(term)
    return None if value is None else abs(value)


def quoted_in(sentence: Sentence) -> list[Side]:
    """Its formulas, and its numbers in plain text."""
    return [side for phrase in sentence.cued("numeral") for side in values_in(phrase, "value")]


def is_made_from(value: Fraction, source: Fraction, givens: set[Fraction]) -> bool:
    """An author may get it from the source, and perhaps one given, without showing a step."""
    made = [source + 1, abs(source - 1), 100 - source, source**2]
    made += [each for factor in _FACTORS for each in (source * factor, source / factor)]
    for given in givens - {Fraction(0)}:
        made += [source + given, abs(source - given), source * given, source / given]
    last_place = next((unit for unit in _PLACES if value % unit == 0), _PLACES[-1])
    is_rounded = abs(value - source) < min(last_place, max(value / 10, Fraction(1)))
    is_year = value.denominator == 1 and int(value) in _YEARS
    tolerance = min(last_place, Fraction(1))
    return is_rounded or is_year or any(abs(value - each) < tolerance for each in made)
