"""What the digits of a printed number say about its precision."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from ptxcheck.model.term import Term, num
from ptxcheck.model.trees import substitute, subterms

# A decimal inside a formula is taken as exact unless it has this many significant digits.
ROUNDED_DIGITS = 3

_TEN = num(10)


@dataclass(frozen=True, slots=True)
class Numeral:
    """A printed number, with any sign, percent or degree sign, or power of ten."""

    term: Term
    digits: Term
    # Written with dots after it.
    is_truncated: bool

    @property
    def is_decimal(self) -> bool:
        return "." in self.digits.name

    @property
    def last_place(self) -> Fraction:
        """The unit of the last digit that counts. An integer's trailing zeros may not."""
        text = self.digits.name
        if self.is_decimal:
            return Fraction(1, 10 ** places(self.digits))
        return (
            Fraction(10 ** (len(text) - len(text.rstrip("0")))) if text.strip("0") else Fraction(1)
        )

    def with_digits(self, digits: Term) -> Term:
        if self.term.op == "mul":
            first, *rest = self.term.args
            return self.term._replace(args=(substitute(first, {self.digits: digits}), *rest))
        return substitute(self.term, {self.digits: digits})


def as_numeral(term: Term) -> Numeral | None:
    inner, is_truncated = term, False
    while True:
        match inner:
            case Term("num"):
                return Numeral(term, inner, is_truncated)
            case Term("neg" | "percent" | "degrees" | "truncated", (operand,)):
                inner, is_truncated = operand, is_truncated or inner.op == "truncated"
            case Term("mul", (operand, Term("pow", (base, exponent)))) if (
                base == _TEN and as_numeral(exponent)
            ):
                inner = operand
            case _:
                return None


def places(digits: Term) -> int:
    return len(digits.name.partition(".")[2])


def significant_digits(digits: Term) -> int:
    return len(digits.name.replace(".", "").lstrip("0"))


def decimals_in(term: Term) -> list[Term]:
    return sorted({part for part in subterms(term) if part.op == "num" and "." in part.name})


def rounded_decimals_in(term: Term) -> list[Term]:
    """The decimals that are long enough to be rounded values."""
    return [each for each in decimals_in(term) if significant_digits(each) >= ROUNDED_DIGITS]
