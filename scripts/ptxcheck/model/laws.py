"""A distribution with its parameters filled in, and reading one from `Bin(100, p)`."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias

from ptxcheck.model.distributions import DISTRIBUTIONS, VALUE, Distribution
from ptxcheck.model.settings import Conventions
from ptxcheck.model.term import TWO, Term, num, sym
from ptxcheck.model.trees import exact_value, letters, substitute, subterms

Spread: TypeAlias = Literal["variance", "sd"]

_SD = sym("σ")
_CHI = sym("χ")


@dataclass(frozen=True, slots=True)
class Law:
    distribution: Distribution
    arguments: tuple[Term, ...]

    def filled(self, formula: Term, value: Term = VALUE) -> Term:
        """One of the row's formulas, with these arguments."""
        values = dict(zip(self.distribution.parameters, self.arguments, strict=True))
        return substitute(formula, {**values, VALUE: value})

    def density(self, value: Term) -> Term:
        return self.filled(self.distribution.density, value)

    def cdf(self, value: Term) -> Term | None:
        return self.distribution.cdf and self.filled(self.distribution.cdf, value)

    @property
    def mean(self) -> Term:
        return self.filled(self.distribution.mean)

    @property
    def variance(self) -> Term:
        return self.filled(self.distribution.variance)

    @property
    def support(self) -> tuple[Term, Term]:
        low, high = self.distribution.support
        return self.filled(low), self.filled(high)

    @property
    def domain(self) -> tuple[Term, ...]:
        return tuple(map(self.filled, self.distribution.domain))

    @property
    def term(self) -> Term:
        """A term that `laws_named` reads as this law alone, whatever the conventions."""
        rows = rows_named(self.distribution.name)
        name = Term("word", (), self.distribution.name)
        row = Term("index", (name, num(rows.index(self.distribution))))
        return Term("call", (row if len(rows) > 1 else name, *self.arguments))


@lru_cache(maxsize=1 << 8)
def rows_named(name: str) -> list[Distribution]:
    """The rows with this name or symbol: "binomial", "Bin", "cal(N)"."""
    key = name.partition("(")[2].rstrip(")").lower() or name.lower()
    return [row for row in DISTRIBUTIONS if key in (row.name.lower(), *row.symbols.split())]


def law(name: str, *arguments: Term, row: int = 0) -> Law:
    """The usual meaning of a name, or a later row's."""
    return Law(rows_named(name)[row], arguments)


def laws_named(term: Term, conventions: Conventions) -> list[Law]:
    """Each thing that a term such as `Geom(0.3)` can mean, the likeliest first."""
    if term.op == "mul" and term.args[-1].op == "choice":
        term = term._replace(args=(*term.args[:-1], term.args[-1].args[0]))
    if term.op == "choice":
        return next(filter(None, (laws_named(each, conventions) for each in term.args)), [])
    name, written = _name_and_arguments(term)
    arguments = tuple(each.args[1] if each.name == "=" else each for each in written)
    if name.op == "index" and (place := exact_value(name.args[1])) is not None:
        rows = rows_named(name.args[0].name)[int(place) : int(place) + 1]
        conventions = Conventions()
    else:
        rows = rows_named(name.name) if name.op in ("sym", "word") else []
    rows = [row for row in rows if len(row.parameters) == len(arguments)]
    by_letter = {each.args[0]: each.args[1] for each in written if each.name == "="}
    if named := [
        row for row in rows if len(arguments) > 1 and set(row.parameters) == set(by_letter)
    ]:
        return [Law(row, tuple(by_letter[each] for each in row.parameters)) for row in named]
    if len(rows) > 1 and rows[0].name == "normal":
        spread = spread_shown(written[1]) or conventions.normal_parameter
        conventions = Conventions(normal_parameter=spread)
    return [Law(row, arguments) for row in rows if _is_allowed(row, conventions)]


def _name_and_arguments(term: Term) -> tuple[Term, tuple[Term, ...]]:
    match term:
        case Term("fn", (Term("tuple", arguments),) | arguments, "exp" | "Gamma"):
            return sym(term.name), arguments
        case Term("mul", (Term("pow", (base, exponent)), freedom)) | Term(
            "pow", (Term("index", (base, freedom)), exponent)
        ) if (base, exponent) == (_CHI, TWO):
            return sym("χ²"), (freedom,)
        case Term("mul", (name, Term("tuple", arguments))):
            return name, arguments
        case Term("mul", (*initials, Term("call", (last, *rest)))):
            # The name was typed as plain letters.
            return sym("".join(each.name or "?" for each in (*initials, last))), tuple(rest)
        case Term("call", (name, *rest)):
            return name, tuple(rest)
    return term, ()


def _is_allowed(row: Distribution, conventions: Conventions) -> bool:
    if row.convention is None:
        return True
    setting, value = row.convention
    return getattr(conventions, setting) in (None, value)


def spread_shown(second: Term) -> Spread | None:
    """What the way a normal's second parameter is written shows it to be."""
    label = second.args[0] if second.name == "=" else second
    parts = subterms(label)
    if any(part.name == "sqrt" for part in parts):
        return "sd"
    if any(part.op == "pow" and part.args[1] == TWO for part in parts):
        return "variance"
    return "sd" if any(_SD in subterms(letter) for letter in letters(label)) else None
