"""Notation that looks like ordinary arithmetic and is not."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Frame, Link
from ptxcheck.meaning.scope import Scope
from ptxcheck.meaning.stance.shapes import is_integer, is_word, keeps_letters_apart
from ptxcheck.meaning.stance.topics import Topic, is_about
from ptxcheck.model.customary_letters import T, X
from ptxcheck.model.goal import ANY_MATRIX
from ptxcheck.model.term import EULER, ZERO, Term, sym
from ptxcheck.model.trees import letters, ops_in, subterms

_BORROWED_SIGNS = {"*": "convolution", "binom": "multisets"}
_DIFFERENTIATION = sym("D")
_CONSTANTS = frozenset(map(sym, "BCD"))
# A term keeps no brackets. The one after `\sqrt` holds an index.
_SQUARE_BRACKET = re.compile(r"(?<!sqrt)\[")


def is_lookalike(link: Link, frame: Frame, scope: Scope) -> bool:
    """The link cannot be judged as one between real numbers."""
    left, right = link.left.term or ZERO, link.right.term or ZERO
    if scope.firm_facts("other-arithmetic"):
        in_a_structure = bool(letters(left)) and is_about(frame, Topic.STRUCTURES)
        if in_a_structure or scope.firm_facts("other-operations"):
            return True
    if _SQUARE_BRACKET.search(link.left.latex) and is_about(frame, Topic.CLASSES):
        return True
    matrices = {fact.term.args[0] for fact in scope.firm_facts(ANY_MATRIX)}
    if letters(left) and letters(left) <= matrices and not is_about(frame, Topic.STRUCTURES):
        return False
    tests = _IN_LETTERS if letters(left) else _IN_NUMERALS
    return any(test(left, right, frame) for test in (*tests, *_IN_EITHER))


def may_not_commute(left: Term, right: Term, frame: Frame) -> bool:
    return bool(letters(left)) and (
        _are_words(left, right, frame) or _has_an_operator(left, right, frame)
    )


def _parts(left: Term, right: Term) -> tuple[Term, ...]:
    return (*subterms(left), *subterms(right))


def _are_points(left: Term, right: Term, frame: Frame) -> bool:
    """(12, 18) may be a greatest common divisor, and a point has many polar coordinates."""
    if left.op != "tuple":
        return False
    is_plain = all(entry.name.isdecimal() for entry in left.args) and not letters(right)
    return (is_plain and left != right) or frame.setting.says("other-coordinates")


def _has_borrowed_sign(left: Term, right: Term, frame: Frame) -> bool:
    """A star may be a convolution, and a binomial in a second pair of brackets counts multisets."""
    names = {part.name for part in subterms(left)}
    return any(name in names and frame.setting.says(cue) for name, cue in _BORROWED_SIGNS.items())


def _has_inner_products(left: Term, right: Term, frame: Frame) -> bool:
    pairs = [p.args for p in _parts(left, right) if p.op == "vector" and len(p.args) == 2]
    if not any(letters(entry) for pair in pairs for entry in pair):
        return False
    is_plain = any(first == second and is_letter(first) for first, second in pairs)
    return is_plain or is_about(frame, Topic.INNER_PRODUCTS)


def _is_about_an_element(left: Term, right: Term, frame: Frame) -> bool:
    """⟨4⟩ is the subgroup that 4 generates, |4| is its order, and e is the identity."""
    is_order = left.name == "abs" and left.args[0].op in ("num", "tuple")
    has_identity = EULER in subterms(left) and not letters(left)
    return (is_order or has_identity or left.op == "vector") and is_about(frame, Topic.STRUCTURES)


def _are_words(left: Term, right: Term, frame: Frame) -> bool:
    """Products of letters that need not commute."""
    if not (is_word(left) and is_word(right)):
        return False
    is_plain = keeps_letters_apart(left) or keeps_letters_apart(right)
    return is_plain or is_about(frame, Topic.STRUCTURES)


def _has_an_operator(left: Term, right: Term, frame: Frame) -> bool:
    """(D - 2) before a function of another letter differentiates it."""
    # After B or C, a D is the next of some constants.
    if letters(left) & _CONSTANTS == {_DIFFERENTIATION} and is_about(frame, Topic.OPERATORS):
        return True
    products = (part.args for part in _parts(left, right) if part.op == "mul")
    return any(
        part.op == "add"
        and _DIFFERENTIATION in letters(part)
        and letters(part) <= {_DIFFERENTIATION, X, T}
        for *factors, last in products
        if letters(last) - {_DIFFERENTIATION}
        for factor in factors
        for part in subterms(factor)
    )


def _are_digit_strings(left: Term, right: Term, frame: Frame) -> bool:
    """No number is written 0110, and 101 + 11 = 1000 is right in binary."""
    numerals = [part.name for part in _parts(left, right) if part.op == "num"]
    if any(digits.startswith("0") and digits[1:2].isdecimal() for digits in numerals):
        return True
    are_bits = not letters(left) and set("".join(numerals)) <= {"0", "1"}
    return are_bits and (is_about(frame, Topic.BITS) or is_about(frame, Topic.RESIDUES))


def _are_cycles(left: Term, right: Term, frame: Frame) -> bool:
    """(123)(34) = (1234) multiplies permutations."""
    before, after = list(_cycles(left)), list(_cycles(right))
    if not all([*before, *after]) or len(before) + len(after) < 3:
        return False
    fewer, more = sorted((set("".join(before)), set("".join(after))), key=len)
    return fewer <= more or is_about(frame, Topic.STRUCTURES)


def _cycles(term: Term) -> Iterator[str]:
    """The digits of each factor, or "" for one that cannot be a cycle."""
    for factor in term.args if term.op == "mul" and not term.name else (term,):
        digits = factor.name if factor.op == "num" else ""
        yield digits if 1 < len(digits) == len(set(digits) - {"0", "."}) else ""


def _are_sizes(left: Term, right: Term, frame: Frame) -> bool:
    """(3 × 5)(5 × 2) = 3 × 2 gives the size of a product of matrices."""
    sizes = [each.args for each in (*left.args, right) if each.name == "×" and len(each.args) == 2]
    is_shaped = left.op == "mul" and len(sizes) == len(left.args) + 1
    return is_shaped and sizes[-1] == (sizes[0][0], sizes[-2][1])


def _are_legendre_symbols(left: Term, right: Term, frame: Frame) -> bool:
    is_shaped = "div" in ops_in(left) and "add" not in ops_in(left)
    is_sign = is_integer(right) and subterms(right)[-1].name in ("0", "1")
    return (
        is_shaped and (is_sign or "div" in ops_in(right)) and is_about(frame, Topic.SQUARE_RESIDUES)
    )


_IN_LETTERS = (_are_words, _has_inner_products, _has_an_operator)
_IN_NUMERALS = (_are_cycles, _are_sizes, _are_legendre_symbols)
_IN_EITHER = (_are_digit_strings, _are_points, _has_borrowed_sign, _is_about_an_element)
