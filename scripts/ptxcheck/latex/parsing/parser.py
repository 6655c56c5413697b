"""The atoms of one side to a term, by precedence.

Where notation has two readings the parser asks `doubt`, which gives the likelier one first.
`readings` then parses the side again the other way, and merges the results into a choice.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from ptxcheck.latex.atoms import EDGE, SIGNS, STARTS_OPERAND, Atom, Atoms, Kind, split
from ptxcheck.latex.limits import MAX_FACTORS, MAX_NESTING, Unread
from ptxcheck.latex.parsing.extents import enclose_evaluated
from ptxcheck.latex.scanning.bars import pair_bars
from ptxcheck.model.term import DOTS, RELATIONS, Op, Term, add, all_of, call, div, fn, mul, neg, rel
from ptxcheck.model.trees import has_op

# Reads one factor, whose first atom has just been taken.
FactorReader: TypeAlias = Callable[["Parser", Atom], Term]

PROPOSITIONS = ("rel", "and", "or", "not")
_LOGIC: tuple[tuple[Op, str], ...] = (("or", "∨"), ("and", "∧"))
_SET_OPERATORS: dict[str, Op] = {"∪": "union", "∩": "intersection", "∖": "setminus"}


@dataclass(slots=True)
class Reading:
    """One way through a side."""

    readers: Mapping[Kind, FactorReader]
    # The kinds of doubt that are settled the less likely way.
    flipped: frozenset[str] = frozenset()
    doubts: list[str] = field(default_factory=list)
    parts: list[tuple[Term, int, int]] = field(default_factory=list)
    depth: int = 0
    factors: int = 0
    # A unit has been read, so "m" or "s" further on is one too.
    measured: bool = False

    def doubt(self, kind: str, likely: bool = True) -> bool:
        """Answer a question that the notation leaves open: `likely`, or else its opposite."""
        if kind not in self.doubts:
            self.doubts.append(kind)
        return likely != (kind in self.flipped)


class Parser:
    def __init__(self, atoms: Atoms, reading: Reading) -> None:
        self.reading = reading
        self.doubt = reading.doubt
        self.atoms = settled(atoms, reading)
        self.position = 0

    def peek(self, ahead: int = 0) -> Atom:
        index = self.position + ahead
        return self.atoms[index] if 0 <= index < len(self.atoms) else EDGE

    def take(self) -> Atom:
        atom = self.peek()
        self.position += 1
        return atom

    def take_until(self, end: int) -> Atoms:
        taken, self.position = self.atoms[self.position : end], end
        return taken

    def accept(self, kind: Kind, *texts: str) -> Atom | None:
        atom = self.peek()
        if atom.kind != kind or (texts and atom.text not in texts):
            return None
        self.position += 1
        return atom

    def statement(self, atoms: Atoms) -> Term:
        """Read other atoms, all of them, as a value or a proposition."""
        return Parser(atoms, self.reading).whole()

    def value(self, atoms: Atoms) -> Term:
        return operand(self.statement(atoms))

    def pieces(self, atoms: Atoms, *separators: str) -> list[list[Atom]]:
        return split(settled(atoms, self.reading), "punct", *separators)

    def whole(self) -> Term:
        if not self.atoms:
            raise Unread("blank")
        term = self._logic()
        if self.position < len(self.atoms):
            raise Unread("words" if self.peek().kind == "text" else "unparsed")
        return term

    def _logic(self, level: int = 0) -> Term:
        if len(self.atoms) == 1:
            return self.factor()
        op, sign = _LOGIC[level]
        parts = [self._relation() if level else self._logic(1)]
        while self.accept("op", sign):
            parts.append(self._relation() if level else self._logic(1))
        return parts[0] if len(parts) == 1 else Term(op, tuple(parts))

    def _relation(self) -> Term:
        if self.accept("op", "¬"):
            return Term("not", (self._sets(),))
        left = self._sets()
        links = []
        while sign := self.accept("rel"):
            if sign.text not in RELATIONS or sign.note:
                raise Unread("unsupported-notation")
            right = self._sets()
            links.append(rel(left, sign.text, right))
            left = right
        return all_of(*links) if links else left

    def _sets(self) -> Term:
        parts = [self._sum()]
        first = self.peek()
        if first.kind != "op" or first.text not in _SET_OPERATORS:
            return parts[0]
        while self.accept("op", first.text):
            parts.append(self._sum())
        if first.text == "∖" and len(parts) > 2:
            raise Unread
        return Term(_SET_OPERATORS[first.text], tuple(parts))

    def _sum(self) -> Term:
        terms = [self._signed(self._product)]
        while (sign := self.peek()).kind == "op" and sign.text in SIGNS:
            terms.append(self._signed(self._product))
        if len(terms) == 1:
            return terms[0]
        if self.peek(-1).kind == "dots" and len(terms) > 2:
            terms[-1:] = _without_trailing_dots(terms[-1])
        if not any(term.op in ("neg", "pm") for term in terms):
            terms[1:] = [part for term in terms[1:] for part in _without_leading_dots(term)]
        if any(_is_open_product(term) for term in terms):
            raise Unread  # A sign is missing beside the dots.
        return add(*map(operand, terms))

    def _signed(self, read: Callable[[], Term]) -> Term:
        signs = []
        while (sign := self.peek()).kind == "op" and sign.text in SIGNS:
            signs.append(self.take().text)
        if len(signs) > 2 or signs[1:] == ["+"]:
            raise Unread
        term = read()
        for text in reversed(signs):
            if text != "+":
                term = neg(operand(term)) if text == "-" else Term("pm", (operand(term),), text)
        return term

    def _product(self) -> Term:
        factors = [mul(*self.run())]
        written = ""
        while sign := self.accept("op", "·", "×", "*", "/", "÷", "∘", "mod"):
            if sign.text in "·×*":
                if written not in ("", sign.text):
                    factors = [_explicit_product(factors, written)]
                written = sign.text
                factors.append(self._signed(lambda: mul(*self.run())))
                continue
            left = operand(_explicit_product(factors, written))
            if sign.text in "/÷":
                factors = [self._quotient(left, sign)]
            elif sign.text == "∘":
                factors = [_composed(left, mul(*self.run()))]
            else:
                factors = [self._remainder(left)]
            written = ""
        return _explicit_product(factors, written)

    def _quotient(self, top: Term, sign: Atom) -> Term:
        negative = self.accept("op", "-")
        first, *rest = map(operand, self.run())
        first = neg(first) if negative else first
        if not rest:
            return div(top, first)
        head = rest[0]
        while head.op in ("pow", "div"):
            head = head.args[0]
        if head.op == "unit" or rest[0].op == "differential":
            below = head.op == "unit" and has_op(top, "unit")
        else:
            coefficient = sign.text == "/" and top.op == first.op == "num"
            below = self.doubt("slash-scope", not coefficient)
        return div(top, mul(first, *rest)) if below else mul(div(top, first), *rest)

    def _remainder(self, dividend: Term) -> Term:
        """In `a + b mod n` the remainder may be of the whole sum, which we leave unread."""
        if any(atom.is_a("op", *SIGNS) for atom in self.atoms):
            raise Unread
        return fn("mod", dividend, mul(*self.run()))

    def run(self) -> list[Term]:
        """Factors side by side."""
        factors = [self.factor()]
        while (following := self.peek()).kind in STARTS_OPERAND:
            if following.kind == "num" and self.peek(-1).kind == "num":
                raise Unread
            factors.append(self.factor())
        return factors if len(factors) == 1 else [operand(factor) for factor in factors]

    def factor(self) -> Term:
        atom = self.take()
        reader = self.reading.readers.get(atom.kind)
        if reader is None:
            raise Unread
        self.reading.depth += 1
        self.reading.factors += 1
        if self.reading.depth > MAX_NESTING or self.reading.factors > MAX_FACTORS:
            raise Unread("too-large")
        term = reader(self, atom)
        self.reading.depth -= 1
        return term


def settled(atoms: Atoms, reading: Reading) -> Atoms:
    """The atoms with one reading taken of each `either`, and their bars paired."""
    kinds = {atom.kind for atom in atoms}
    if "either" in kinds:
        chosen: list[Atom] = []
        for atom in atoms:
            chosen += atom.args[not reading.doubt(atom.text)] if atom.kind == "either" else [atom]
        return settled(chosen, reading)
    return enclose_evaluated(pair_bars(atoms), reading.doubt) if "bar" in kinds else atoms


def operand(term: Term) -> Term:
    """Refuse a proposition where a value must stand."""
    if term.op in PROPOSITIONS:
        raise Unread
    return term


def _is_open_product(term: Term) -> bool:
    product = term.args[0] if term.op == "neg" else term
    return product.op == "mul" and DOTS in (product.args[0], product.args[-1])


def _without_leading_dots(term: Term) -> list[Term]:
    """Where every sign is +, the one after the dots goes without saying: 1 + 2 + ⋯ n."""
    if term.op != "mul" or term.args[0] != DOTS or DOTS in term.args[1:]:
        return [term]
    return [DOTS, term._replace(args=term.args[1:]) if term.args[2:] else term.args[1]]


def _without_trailing_dots(last: Term) -> list[Term]:
    """A series may trail off with no sign before its dots: 1 - x + x²⋯"""
    product = last.args[0] if last.op == "neg" else last
    if product.op != "mul" or product.name or product.args[-1] != DOTS:
        return [last]
    term = mul(*product.args[:-1])
    return [neg(term) if last.op == "neg" else term, DOTS]


def _composed(outer: Term, inner: Term) -> Term:
    """The bracket of f∘g(x) applies to the whole composite."""
    applied = inner.args[0] if inner.op == "choice" else inner
    if applied.op != "call":
        return Term("compose", (outer, inner))
    return call(Term("compose", (outer, applied.args[0])), *applied.args[1:])


def _explicit_product(factors: list[Term], written: str) -> Term:
    """Dots part factors as the written sign does: 9·8⋯2 has 9, 8, the dots and 2."""
    if len(factors) == 1:
        return factors[0]
    flat: list[Term] = []
    for factor in map(operand, factors):
        if factor.op == "mul" and not factor.name and DOTS in factor.args:
            cut = factor.args.index(DOTS)
            before, after = factor.args[:cut], factor.args[cut + 1 :]
            flat += [mul(*part) for part in (before, (DOTS,), after) if part]
        else:
            flat.append(factor)
    return Term("mul", tuple(flat), written)
