"""What follows a factor and binds to it: powers, factorials, percent and degree signs."""

from __future__ import annotations

from ptxcheck.latex.atoms import Atom, Atoms, has, walk
from ptxcheck.latex.limits import Unread
from ptxcheck.latex.parsing.parser import Parser, operand
from ptxcheck.model.term import EULER, Term, fn, mul, power, sym

_MAY_BE_MATRIX = ("sym", "index", "matrix", "vector", "tuple", "add", "mul", "pow", "choice", "fn")
_MAY_BE_SET = ("sym", "index", "add", "choice")
_SETS = ("set", "setbuilder", "union", "intersection", "setminus", "complement")


def with_suffixes(parser: Parser, term: Term) -> Term:
    while (atom := parser.peek()).kind in ("sup", "suffix"):
        if atom.text == "!" and parser.peek(-1).is_a("suffix", "!"):
            raise Unread("unsupported-notation")
        parser.take()
        term = _apply(parser, operand(term), atom)
    return term


def _apply(parser: Parser, term: Term, atom: Atom) -> Term:
    if atom.kind == "sup" and term.op == "num" and [a.text for a in atom.args[0]] == ["o"]:
        atom = atom._replace(kind="suffix", text="°")
    if atom.kind == "sup":
        return raised(parser, term, atom.args[0])
    if atom.text == "!":
        return fn("factorial", term)
    if atom.text == "%" and parser.peek().kind != "num":
        return Term("percent", (term,))
    if atom.text != "°":
        raise Unread
    if parser.peek().text.strip() in ("C", "F"):
        return mul(term, Term("unit", (), "°" + parser.take().text.strip()))
    return Term("degrees", (term,))


def raised(parser: Parser, base: Term, exponent: Atoms) -> Term:
    """A power, or the transpose or complement that is written like one."""
    mark = exponent[0].text.strip() if len(exponent) == 1 else ""
    upright = bool(mark) and exponent[0].kind != "letter"
    if mark == "⊤" or (mark == "T" and (upright or base.op == "matrix")):
        return fn("transpose", base)
    if mark == "∁" or (mark in ("c", "C") and (upright or base.op in _SETS)):
        return Term("complement", (base,))
    if (mark == "T" and base.op in _MAY_BE_MATRIX and base != EULER) or (
        mark == "t" and base.op == "matrix"
    ):
        return Term("choice", (fn("transpose", base), power(base, sym(mark))), "transpose")
    if mark in ("c", "C") and base.op in _MAY_BE_SET and _has_capital(parser):
        readings = (Term("complement", (base,)), power(base, sym(mark)))
        return Term("choice", readings, "complement")
    if has(exponent, "text") and len(exponent) == 1:
        raise Unread("words")
    return power(base, parser.value(exponent))


def _has_capital(parser: Parser) -> bool:
    """Whether the base of the power just taken could name a set."""
    base = parser.peek(-3) if parser.peek(-2).kind == "sub" else parser.peek(-2)
    return any(atom.kind == "letter" and not atom.text.islower() for atom in walk([base]))


def take_scripts(parser: Parser) -> tuple[Atoms | None, Atoms | None]:
    """The subscript and superscript that come next, in either order."""
    above = parser.accept("sup")
    below = parser.accept("sub")
    above = above or parser.accept("sup")
    return below.args[0] if below else None, above.args[0] if above else None


def is_minus_one(atoms: Atoms) -> bool:
    return [atom.text for atom in atoms] == ["-", "1"]


def count_primes(parser: Parser) -> int:
    order = 0
    while parser.accept("suffix", "'"):
        order += 1
    return order
