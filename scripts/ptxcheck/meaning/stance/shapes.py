"""Shapes of term that tell, with no word around them, what a relation can be doing."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ptxcheck.meaning.names import is_letter
from ptxcheck.model.formula import Side
from ptxcheck.model.term import (
    ARRAY_OPS,
    CHANCE_OPS,
    EULER,
    LETTER_I,
    ONE,
    PI,
    UNIT_VECTORS,
    ZERO,
    Term,
    sym,
)
from ptxcheck.model.trees import has_decimals, has_op, letters, subterms

_MEAN = sym("μ")
_BRACKETED_MODULUS = re.compile(
    r"(?:\\[ ,;]|\\quad|~)\s*(?:\\left)?\[\d*\s*(?:\\pi|n)?\s*(?:\\right)?\]$"
)
_BRACKETED = re.compile(r"(?:\\left)?[(\[][^()\[\]]*[)\]]")


def _unsigned(term: Term) -> Term:
    return term.args[0] if term.op == "neg" else term


def is_integer(term: Term | None) -> bool:
    """A whole number, or a whole number of degrees, with nothing left to work out."""
    if term is None:
        return False
    digits = _unsigned(term)
    digits = _unsigned(digits.args[0]) if digits.op == "degrees" else digits
    return digits.op == "num" and digits.name.isdecimal()


def is_collected(term: Term) -> bool:
    """A polynomial with nothing to simplify, such as 3x² - xy + 1, or an array of them."""
    if term.op in ("matrix", "vector", "tuple"):
        return all(map(is_collected, term.args))
    parts = term.args if term.op == "add" else (term,)
    monomials = [_powers(_unsigned(part)) for part in parts]
    return None not in monomials and len(set(monomials)) == len(monomials)


def _powers(monomial: Term) -> frozenset[tuple[Term, Term]] | None:
    """Each letter with its exponent. None if a letter comes twice, or anything else is there."""
    first, *rest = monomial.args if monomial.op == "mul" else (monomial,)
    factors = rest if _unsigned(first).op == "num" else [_unsigned(first), *rest]
    powers = {(f.args[0], f.args[1]) if f.op == "pow" else (f, ONE) for f in factors}
    plain = all(
        is_letter(base) and base not in (EULER, LETTER_I) and is_integer(exponent)
        for base, exponent in powers
    )
    return frozenset(powers) if plain and len(dict(powers)) == len(factors) else None


def has_needless_brackets(side: Side) -> bool:
    """Brackets round a whole numeral or fraction are notation: a class [3], a symbol (2/7)."""
    is_atom = side.term is not None and side.term.op in ("num", "div", "sym")
    return is_atom and bool(_BRACKETED.fullmatch(side.latex))


def ends_in_a_modulus(side: Side) -> bool:
    """As in the French `-π/3 [2π]`."""
    return bool(_BRACKETED_MODULUS.search(side.latex))


def is_an_image(term: Term) -> bool:
    """`T(x^2)` is what an operator makes of a polynomial, whatever `T(x)` is."""
    match term:
        case Term("call", (Term("sym", (), "T" | "S" | "L"), Term("pow", (Term("sym"), _)))):
            return True
    return False


def has_error_bars(term: Term) -> bool:
    """The ± of several measurements, whose errors need not simply add."""
    return (
        has_decimals(term)
        and sum(part.op == "pm" for part in subterms(term)) > 1
        and not letters(term)
    )


def is_starred(term: Term) -> bool:
    """Between letters, a star is more often an operation of the author's than a product."""
    return any(part.name == "*" and all(map(letters, part.args)) for part in subterms(term))


def mixes_kinds(left: Term, right: Term) -> bool:
    """A vector or an antiderivative is set equal to a number, or a fixed vector is marked."""
    parts = (*subterms(left), *subterms(right))
    if any(part.op == "prime" and part.args[0] in UNIT_VECTORS for part in parts):
        return True
    # `‖1‖` is the norm of a function, `|π|` the order of a permutation, and `du dv` is an area.
    if any(part.name == "norm" and part.args[0].op == "num" for part in parts):
        return True
    if left.name in ("abs", "sgn") and left.args[0] == PI:
        return True
    if left.op == "mul" and sum(factor.op == "differential" for factor in left.args) > 1:
        return True
    if any(part.op == "index" and part.args[0].name == "vec(0)" for part in parts):
        return True
    if (
        left.op == "int"
        and len(left.args) == 2
        and right.op in ("num", "neg")
        and has_decimals(right)
    ):
        return True
    is_size = not letters(right) and not has_op(right, *ARRAY_OPS) and right != ZERO
    return is_size and _unsigned(left).name.startswith("vec(")


def has_opaque_part(term: Term) -> bool:
    """A part that may be made of the other letters: `x̂`, a word, or `E(X)` or `Σ x_k` beside μ."""
    if has_op(term, *CHANCE_OPS):
        return has_op(term, "dots") or _MEAN in letters(term)
    # Beside sums over a sample alone, x̄ is worked out.
    members = {part.args[0].name for part in subterms(term) if part.op == "index"}
    is_summed = has_op(term, "sum") and members <= set("xyXY")
    return any(
        part.op in ("word", "unit")
        or (part.op == "sym" and part.name.startswith("hat(" if is_summed else ("hat(", "bar(")))
        or (part.op == "lim" and any(e.name.startswith("Δ") for e in letters(part)))
        or (part.op == "index" and part.args[0].name.startswith("vec(") and has_op(term, "dots"))
        or (part.op == "sum" and has_op(part.args[0], "index") and _MEAN in letters(term))
        for part in subterms(term)
    )


def gains_limits(left: Term, right: Term) -> bool:
    """A bare `∫ dA` is short for the definite integral that follows it."""
    before, after = ({len(p.args) for p in subterms(t) if p.op == "int"} for t in (left, right))
    return before == {2} and after == {4}


def starts_over(left: Term, right: Term) -> bool:
    """A finished number is followed by an integral, which takes up an earlier chain."""
    is_finished = not letters(left) and not has_op(left, "int", "sum", "lim", "add", "bar")
    return is_finished and has_op(right, "int")


def is_run_on(left: Term, right: Term) -> bool:
    """The right side does something more to the number on the left: `144 = 144/2`."""
    return not letters(right) and right.op != "neg" and right.args[:1] == (left,)


def is_word(term: Term) -> bool:
    """Letters that are multiplied and raised to powers, with no sum and no coefficient."""
    if term.op in ("pow", "neg", "prime", "inverse", "differential"):
        return is_word(term.args[0])
    if term.op in ("mul", "call", "choice"):
        return all(map(is_word, term.args))
    return is_letter(term)


def keeps_letters_apart(term: Term) -> bool:
    """A letter returns after another, as in aba⁻¹. With numbers one would have collected it."""
    return any(
        letter != run[place + 1] and letter in run[place + 2 :]
        for run in _runs(term)
        for place, letter in enumerate(run[:-2])
    )


def _runs(term: Term) -> Iterator[list[Term]]:
    if term.op == "mul" and not term.name:
        bases = [each.args[0] if each.op == "pow" else each for each in term.args]
        yield [base for base in bases if is_letter(base)]
    for part in term.args:
        yield from _runs(part)
