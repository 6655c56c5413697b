"""Mathematics as an immutable tree, with digits and grouping as the author wrote them.

A term has no position and nothing in it is evaluated, so it can be hashed, sent to a worker and
used as a cache key. Brackets leave no node, but a bracketed sum or product stays nested.
"""

from __future__ import annotations

from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

Op: TypeAlias = Literal[
    # Atoms, identified by `name`.
    "num",  # unsigned digits as written, without group separators: "0.50", "12500"
    "sym",  # "x", "λ", "π", "e", "ℓ", "Δx", "hat(p)", "bar(X)", "vec(u)", "cal(L)", "bb(R)"
    "word",  # an upright name or phrase: "AIC", "Bin", "avg time"
    "infinity",
    "dots",  # an ellipsis among the terms of a sum, product, tuple or set
    "sign",  # "+" or "-" alone in brackets, as in a sign chart
    "index",  # (base, *subscripts): x_1, a_{n+1}
    # Arithmetic. `a - b` is add(a, neg(b)).
    "add",
    "neg",
    "pm",  # (operand,) with name "±" or "∓"; `a ± b` is add(a, pm(b))
    "mul",  # name "" for juxtaposition, or the operator written: "·", "×", "*"
    "div",
    "pow",
    "fn",  # a built-in function, by `name`: see FUNCTIONS
    "truncated",  # (num,): 0.714...
    "percent",  # (operand,)
    "degrees",  # (operand,)
    "unit",  # a unit of measure used as a factor, by `name`: "ft", "$"
    # The author's functions.
    "call",  # (function, *arguments); name ";" where a semicolon parts them
    "prime",  # (function or expression, order): f', f^{(4)}, (x^2)'
    "inverse",  # (function,): the f^{-1} of f^{-1}(x)
    "compose",  # (outer, inner)
    # Calculus. The variable of int, lim, sum, prod, at and bar is bound in the body.
    "diff",  # (body, variable, order); name "partial" or ""
    "differential",  # (variable,): a dx that stands outside an integral or derivative
    "int",  # (body, variable) or (body, variable, lower, upper)
    "lim",  # (body, variable, point); name "+", "-" or ""
    "sum",  # (body, variable, lower, upper), (body, variable) or (body,)
    "prod",  # as sum
    "at",  # (body, variable, value): body|_{x=2}
    "bar",  # (body, variable, lower, upper), or (body, lower, upper) with no variable named
    # Collections.
    "tuple",  # name holds the brackets: "()", "[]", "[)", "(]". A pair may be an interval.
    "vector",  # in angle brackets
    "matrix",  # (*rows), each a vector
    "set",  # (*members)
    "setbuilder",  # (member, condition)
    "union",
    "intersection",
    "setminus",
    "complement",  # (set,)
    "cases",  # (value, condition, value, condition, ...); the last may be word("otherwise")
    # Propositions.
    "rel",  # (left, right); `name` is one of RELATIONS. `a < b < c` is an `and` of two.
    "and",
    "or",
    "not",
    "pred",  # something that the prose or a table states, by `name`: independent(X, Y)
    # Probability.
    "prob",  # (event,) or (event, condition); commas inside are an `and`
    "expect",  # (variable,) or (variable, condition)
    "variance",  # as expect
    "covariance",  # (first, second)
    # (*readings), the likeliest first. Choices that share a `name` are made together.
    # "call:f" is (the reading with f a function, the reading with f a factor).
    "choice",
]

RELATIONS = frozenset("= ≈ ≠ < ≤ > ≥ ≡ ~ ∝ ∈ ∉ ⊂ ⊆ ⊃ ⊇ → ∣ ∥ ⊥".split())

# The same relation with its sides exchanged.
MIRRORED = {"<": ">", "≤": "≥", ">": "<", "≥": "≤", "=": "=", "≠": "≠"}

ARRAY_OPS: tuple[Op, ...] = ("vector", "tuple", "matrix")
CHANCE_OPS: tuple[Op, ...] = ("prob", "expect", "variance", "covariance")

TRIGONOMETRIC = ("sin", "cos", "tan", "cot", "sec", "csc")
CIRCULAR_FUNCTIONS = (*TRIGONOMETRIC, *(f"{name}h" for name in TRIGONOMETRIC))

# `log` takes (argument,) or (argument, base); `root` (radicand, index); `binom` and `perm` (n, k).
# `abs` is whatever single bars mean: also a length, a determinant or a set's size.
FUNCTIONS = frozenset(
    [
        *CIRCULAR_FUNCTIONS,
        *(f"arc{name}" for name in CIRCULAR_FUNCTIONS),
        *"exp ln log sqrt root abs norm floor ceil sgn factorial binom perm Gamma erf".split(),
        *"grad div curl".split(),
        *"min max gcd lcm mod Re Im det trace rank nullity transpose rref Phi inverse_Phi".split(),
    ]
)


class Term(NamedTuple):
    op: Op
    args: tuple[Term, ...] = ()
    name: str = ""


def num(value: int | str | Fraction) -> Term:
    """A number, from digits as written or from an exact value."""
    if not isinstance(value, int | str) and value.denominator != 1:
        quotient = div(num(abs(value.numerator)), num(value.denominator))
        return neg(quotient) if value < 0 else quotient
    digits = str(value)
    return neg(num(digits[1:])) if digits.startswith("-") else Term("num", (), digits)


def sym(name: str) -> Term:
    return Term("sym", (), name)


def add(*terms: Term) -> Term:
    return Term("add", terms) if len(terms) > 1 else terms[0] if terms else ZERO


def neg(term: Term) -> Term:
    return Term("neg", (term,))


def sub(left: Term, right: Term) -> Term:
    return add(left, neg(right))


def mul(*factors: Term) -> Term:
    return Term("mul", factors) if len(factors) > 1 else factors[0] if factors else ONE


def div(numerator: Term, denominator: Term) -> Term:
    return Term("div", (numerator, denominator))


def power(base: Term, exponent: Term) -> Term:
    return Term("pow", (base, exponent))


def unsquared(term: Term) -> Term:
    """The σ of σ². Any other term is left as it is."""
    return term.args[0] if term.op == "pow" and term.args[1] == TWO else term


def fn(name: str, *arguments: Term) -> Term:
    return Term("fn", arguments, name)


def call(function: Term, *arguments: Term) -> Term:
    return Term("call", (function, *arguments))


def rel(left: Term, relation: str, right: Term) -> Term:
    return Term("rel", (left, right), relation)


def pred(name: str, *arguments: Term) -> Term:
    return Term("pred", arguments, name)


def all_of(*propositions: Term) -> Term:
    return propositions[0] if len(propositions) == 1 else Term("and", propositions)


def any_of(*propositions: Term) -> Term:
    return propositions[0] if len(propositions) == 1 else Term("or", propositions)


ZERO = num(0)
ONE = num(1)
TWO = num(2)
INFINITY = Term("infinity")
DOTS = Term("dots")
EULER = sym("e")
# The imaginary unit, or a letter like any other.
LETTER_I = sym("i")
PI = sym("π")
INTEGERS = sym("bb(Z)")
REALS = sym("bb(R)")
UNIT_VECTORS = (sym("vec(i)"), sym("vec(j)"), sym("vec(k)"))
