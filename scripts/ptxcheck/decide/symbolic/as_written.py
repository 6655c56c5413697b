"""Terms as SymPy objects for a person to use: plain symbols, and calculus left undone."""

from __future__ import annotations

import builtins
import re
import unicodedata

from ptxcheck.decide.libraries import sympy
from ptxcheck.decide.readings import likeliest
from ptxcheck.decide.symbolic.convert import Expr, Translator
from ptxcheck.decide.symbolic.guard import guarded
from ptxcheck.model.goal import Context, Holds
from ptxcheck.model.notation import undress
from ptxcheck.model.settings import Conventions
from ptxcheck.model.term import Term, sym
from ptxcheck.model.text import show

_OPERATORS = {"int": "Integral", "sum": "Sum", "prod": "Product"}
_CHANCES = {"prob": "Pr", "expect": "E", "variance": "Var", "covariance": "Cov"}


def as_written(term: Term, conventions: Conventions, *, is_a_set: bool = False) -> Expr | None:
    """The likeliest reading: `λ^2 e^{-0.8λ}` is `lambda**2*exp(-4*lambda/5)`.

    None if SymPy has no form for it, or would take too long to build one. `(0, 1)` is a point,
    unless it `is_a_set`.
    """
    plain = likeliest(Holds(term, Context(conventions=conventions))).proposition
    translator = _Plain(is_a_set)
    return guarded(lambda: translator.convert(plain))


class _Plain(Translator):
    def __init__(self, is_a_set: bool) -> None:
        super().__init__()
        self.is_a_set = is_a_set

    def convert(self, term: Term) -> Expr:
        match term:
            case Term("int" | "sum" | "prod" as op, (body, *limits)) if limits:
                operator = getattr(sympy, _OPERATORS[op])
                return operator(self.convert(body), tuple(map(self.convert, limits)))
            case Term("diff", (body, variable, order)):
                by = self.convert(variable), self.convert(order)
                return sympy.Derivative(self.convert(body), by)
            case Term("lim", _, "" | "+" | "-" as side):
                return sympy.Limit(*self.arguments(term), side or "+-")
            case Term("tuple", (_, _), ends) if ends != "()" or self.is_a_set:
                return sympy.Interval(*self.arguments(term), ends[:1] == "(", ends[1:] == ")")
            case Term(op) if op in _CHANCES:
                return self.function(sym(_CHANCES[op]))(*self.arguments(term))
        return super().convert(term)

    def symbol(self, term: Term) -> Expr:
        return sympy.Symbol(_name(term))

    def function(self, term: Term) -> Expr:
        return sympy.Function(_name(term))


def _name(term: Term) -> str:
    """As SymPy spells it: "lambda", "phat", "t_1". It is no code, even to `lambdify`."""
    if term.op == "index":
        return "_".join(map(_name, term.args))
    accent, letter = undress(term.name if term.op == "sym" else show(term))
    name = _name(sym(letter)) + accent if accent else "".join(map(_spelt, letter))
    name = re.sub(r"[^A-Za-z0-9_]", "_", name.replace("'", "prime"))
    return f"{name}_" if hasattr(builtins, name) else name


def _spelt(character: str) -> str:
    *_, word = words = unicodedata.name(character, "_").replace("LAMDA", "LAMBDA").split()
    if words[0] == "GREEK":
        return word.title() if character.isupper() else word.lower()
    return "ell" if character == "ℓ" else character
