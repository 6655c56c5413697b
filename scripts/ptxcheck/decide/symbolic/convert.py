"""Lowered terms as SymPy expressions.

To give another op a SymPy form, register a function in any module of `decide`:

    @converts("int")
    def _integral(term: Term, translator: Translator) -> Expr: ...

Building an expression evaluates it, so convert inside `guarded`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial, reduce
from typing import Any, TypeAlias

from ptxcheck.decide.errors import TooLarge, Undecided
from ptxcheck.decide.libraries import sympy
from ptxcheck.decide.numeric.arithmetic import numeral
from ptxcheck.decide.numeric.evaluate import Environment, evaluate
from ptxcheck.decide.numeric.numbers import MAX_EXACT_BITS
from ptxcheck.decide.terms import IMAGINARY, OTHERWISE, ZERO_VECTOR, is_closed, is_variable
from ptxcheck.model.discovery import modules_of
from ptxcheck.model.term import CIRCULAR_FUNCTIONS, EULER, PI, UNIT_VECTORS, Op, Term

Expr: TypeAlias = Any
Converter: TypeAlias = Callable[[Term, "Translator"], Expr]

# Our name and SymPy's, for functions that take the same arguments in both.
FUNCTION_NAMES = {
    **{name: name for name in (*CIRCULAR_FUNCTIONS, "exp", "floor", "factorial", "erf")},
    **{f"arc{name}": f"a{name}" for name in CIRCULAR_FUNCTIONS},
    "log": "log",
    "ln": "log",
    "ceil": "ceiling",
    "sgn": "sign",
    "abs": "Abs",
    "binom": "binomial",
    "perm": "ff",
    "Gamma": "gamma",
    "min": "Min",
    "max": "Max",
    "mod": "Mod",
    "Re": "re",
    "Im": "im",
}
CONSTANT_NAMES = {PI: "pi", EULER: "E", IMAGINARY: "I"}
_SYMPY_NAMES = FUNCTION_NAMES | {"=": "Eq", "≠": "Ne", "<": "Lt", "≤": "Le", ">": "Gt", "≥": "Ge"}
_GROW_FAST = ("factorial", "binom", "perm", "Gamma")
# For each op or function, its form in terms of those of its arguments.
_FORMS: dict[str, Callable[..., Expr]] = {
    "infinity": lambda: sympy.oo,
    "percent": lambda x: x / 100,
    "degrees": lambda x: x * sympy.pi / 180,
    "neg": lambda x: -x,
    "add": lambda x, *rest: sum(rest, x) if x.is_Matrix else sympy.Add(x, *rest),
    "div": lambda top, bottom: top / bottom,
    **dict.fromkeys(["vector", "tuple"], lambda *entries: sympy.ImmutableMatrix(entries)),
    "and": lambda *parts: sympy.And(*parts),
    "or": lambda *parts: sympy.Or(*parts),
    "not": lambda part: sympy.Not(part),
    "arccot()": lambda x: sympy.pi / 2 - sympy.atan(x),
    "Phi()": lambda z: (1 + sympy.erf(z / sympy.sqrt(2))) / 2,
}
_CONVERTERS: dict[Op, Converter] = {}


class Translator:
    """Converts terms, and remembers which term each SymPy symbol and function stands for.

    Symbols are real. With `principal`, odd roots are SymPy's own, which are easier to simplify
    but are not real for a negative number.
    """

    def __init__(
        self,
        *,
        positive: Iterable[Term] = (),
        integers: Iterable[Term] = (),
        principal: bool = False,
    ) -> None:
        # Converters register themselves, and the figures translate without deciding a goal.
        modules_of("ptxcheck.decide")
        self._principal = principal
        self.terms: dict[Expr, Term] = {}
        self._facts = {"positive": frozenset(positive), "integer": frozenset(integers)}
        self._made: dict[tuple[str, Term], Expr] = {}

    def convert(self, term: Term) -> Expr:
        if converter := _CONVERTERS.get(term.op):
            return converter(term, self)
        if term.op == "num":
            return sympy.Rational(*numeral(term.name).as_integer_ratio())
        if term in CONSTANT_NAMES:
            return getattr(sympy, CONSTANT_NAMES[term])
        if term in UNIT_VECTORS:
            return sympy.ImmutableMatrix([int(term == axis) for axis in UNIT_VECTORS])
        if is_variable(term) or term in (ZERO_VECTOR, OTHERWISE):
            return self.symbol(term)
        if form := _FORMS.get(f"{term.name}()" if term.op == "fn" else term.op):
            return form(*self.arguments(term))
        if (term.op == "pow" or term.name in _GROW_FAST) and is_closed(term):
            # This raises TooLarge before SymPy starts on a number that it would never finish.
            evaluate(term, Environment(allow_complex=True))
        return self._compound(term)

    def _compound(self, term: Term) -> Expr:
        match term:
            case Term("mul", _, sign):
                return reduce(partial(_times, sign), self.arguments(term))
            case Term("pow"):
                return self._raised(*self.arguments(term))
            case Term("fn", _, "sqrt" | "root"):
                radicand, *index = self.arguments(term)
                return self._raised(radicand, 1 / index[0] if index else sympy.S.Half)
            case Term("fn", (operand,), "abs" | "norm"):
                if not (value := self.convert(operand)).is_Matrix:
                    return sympy.Abs(value)
                return sympy.sqrt(value.dot(value)) if 1 in value.shape else value.det()
            case Term("fn", (operand,), "det" | "trace" | "transpose" as name):
                if not (value := self.convert(operand)).is_Matrix:
                    raise Undecided("mixed-kinds")
                return getattr(value, name)()
            case Term("fn" | "rel", _, name) if theirs := _SYMPY_NAMES.get(name):
                return getattr(sympy, theirs)(*self.arguments(term))
            case Term("index", (letter, *places)):
                return self.function(Term("index", (letter,)))(*map(self.convert, places))
            case Term("call", (Term("prime", (function, order)), argument)):
                value, dummy = self.convert(argument), sympy.Dummy(real=True)
                derivative = self.function(function)(dummy).diff((dummy, self.convert(order)))
                return derivative.subs(dummy, value)
            case Term("call", (function, *arguments)):
                return self.function(function)(*map(self.convert, arguments))
            case Term("matrix", rows):
                return sympy.ImmutableMatrix([self.arguments(row) for row in rows])
            case Term("cases", parts):
                forms = [True if part == OTHERWISE else self.convert(part) for part in parts]
                return sympy.Piecewise(*zip(forms[::2], forms[1::2], strict=True))
        raise Undecided("unsupported")

    def _raised(self, base: Expr, exponent: Expr) -> Expr:
        if exponent.is_Rational and abs(exponent) > MAX_EXACT_BITS:
            raise TooLarge
        odd_root = exponent.is_Rational and exponent.q > 1 and exponent.q % 2
        if not odd_root or base.is_nonnegative or (self._principal and not base.is_negative):
            return base**exponent
        return sympy.sign(base) ** (exponent.p % 2) * sympy.Abs(base) ** exponent

    def arguments(self, term: Term) -> list[Expr]:
        return [self.convert(part) for part in term.args]

    def symbol(self, term: Term) -> Expr:
        """The symbol for a term that is taken as one unknown."""
        facts = {fact: True for fact, terms in self._facts.items() if term in terms}
        return self._named("Symbol", term, facts)

    def function(self, term: Term) -> Expr:
        """The undefined function for the f of f(x), or the a of a_n."""
        return self._named("Function", term, {})

    def _named(self, kind: str, term: Term, facts: dict[str, bool]) -> Expr:
        if (kind, term) not in self._made:
            # The name is ours, so none of the document's text reaches SymPy's code printers.
            made = getattr(sympy, kind)(f"v{len(self._made)}", real=True, **facts)
            self._made[kind, term] = made
            self.terms[made] = term
        return self._made[kind, term]


def _times(sign: str, left: Expr, right: Expr) -> Expr:
    if left.is_Matrix and right.is_Matrix and left.cols != right.rows:
        return left.cross(right) if sign == "×" else left.dot(right)
    return left * right


def converts(op: Op) -> Callable[[Converter], Converter]:
    return lambda function: _CONVERTERS.setdefault(op, function)
