"""Lowered terms as SymPy expressions.

To give an op a SymPy form, register a function in any module of `decide`:

    @converts("percent")
    def _percent(term: Term, translator: Translator) -> Expr:
        return translator.convert(term.args[0]) / 100

Building an expression evaluates it, so convert inside `guarded`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from ptxcheck.decide.errors import Undecided
from ptxcheck.decide.libraries import sympy
from ptxcheck.model.discovery import modules_of
from ptxcheck.model.term import Op, Term

Expr: TypeAlias = Any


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
        self.principal = principal
        self.terms: dict[Expr, Term] = {}
        self._facts = {"positive": frozenset(positive), "integer": frozenset(integers)}
        self._made: dict[tuple[str, Term], Expr] = {}

    def convert(self, term: Term) -> Expr:
        converter = _CONVERTERS.get((term.op, term.name)) or _CONVERTERS.get((term.op, None))
        if converter is None:
            raise Undecided("unsupported")
        return converter(term, self)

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


Converter = Callable[[Term, Translator], Expr]

_CONVERTERS: dict[tuple[Op, str | None], Converter] = {}


def converts(op: Op, *names: str) -> Callable[[Converter], Converter]:
    """Register the converter of an op, or of those of its nodes that have one of `names`."""

    def register(function: Converter) -> Converter:
        for name in names or (None,):
            _CONVERTERS[op, name] = function
        return function

    return register
