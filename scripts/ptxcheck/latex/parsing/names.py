"""Letters and words: a variable, a unit, or an operator that goes by that name."""

from __future__ import annotations

import re

from ptxcheck.latex.atoms import EDGE, ENDS_OPERAND, STARTS_OPERAND, Atom
from ptxcheck.latex.limits import Unread
from ptxcheck.latex.parsing import derivatives, functions, probability
from ptxcheck.latex.parsing.calls import after_name
from ptxcheck.latex.parsing.enclosures import arguments_of
from ptxcheck.latex.parsing.parser import Parser
from ptxcheck.latex.parsing.suffixes import with_suffixes
from ptxcheck.latex.scanning.symbols import FUNCTION_NAMES
from ptxcheck.latex.words import is_known_unit, may_be_unit
from ptxcheck.model.term import DOTS, Term, div, fn, mul, sym

_LETTER_FUNCTIONS = {"Φ": "Phi", "Γ": "Gamma"}
_AFTER_NABLA = {"": "grad", "·": "div", "×": "curl"}
_ORDERS_OF_GROWTH = ("O", "o", "cal(O)", "Θ")


def letter(parser: Parser, atom: Atom) -> Term:
    name, following = atom.text, parser.peek()
    if name == "d" and (differential := derivatives.differential(parser, atom)):
        return differential
    if name in ("∇", "vec(∇)"):
        sign = parser.accept("op", "·", "×")
        return _vector_derivative(parser, _AFTER_NABLA[sign.text if sign else ""])
    if name in ("∂", "⊤", "∁"):
        raise Unread("unsupported-notation")
    if name in _ORDERS_OF_GROWTH and following.is_a("group", "()"):
        return _remainder_term(parser)
    if name in _LETTER_FUNCTIONS and _bracket_follows(parser):
        return functions.function(parser, atom._replace(text=_LETTER_FUNCTIONS[name]))
    if moment := probability.operator(parser, atom):
        return moment
    if name == "Δ" and following.kind == "letter":
        name += parser.take().text
    return after_name(parser, sym(name))


def _remainder_term(parser: Parser) -> Term:
    """The + O(x⁵) that ends a series says what dots would. Other bounds are not read."""
    after_plus = parser.peek(-2).is_a("op", "+")
    *base, exponent = parser.take().args[0] or [EDGE]
    order = exponent.args[0] if exponent.kind == "sup" else ()
    is_high = len(order) == 1 and order[0].text.isdigit() and order[0].text not in ("0", "1")
    is_small = "".join(atom.text for atom in base) in ("x", "h", "t", "Δx", "()")
    if not (after_plus and is_high and is_small and parser.peek() is EDGE):
        raise Unread("big-o")
    return DOTS


def _vector_derivative(parser: Parser, name: str) -> Term:
    """The gradient, divergence or curl of a name or a bracket, perhaps taken at a point."""
    field = parser.peek()
    if field.kind == "letter" and field.text != "∇":
        end = parser.position + (2 if parser.peek(1).kind == "sub" else 1)
        term = fn(name, parser.value(parser.take_until(end)))
        if parser.peek().is_a("group", "()"):
            term = arguments_of(parser, term, parser.take())
    elif field.is_a("group", "()", "[]", "⟨⟩"):
        term = fn(name, parser.value([parser.take()]))
    else:
        raise Unread("unsupported-notation")
    if parser.peek().kind in ("letter", "sup", "suffix"):
        raise Unread("unsupported-notation")
    return term


def _bracket_follows(parser: Parser) -> bool:
    return parser.peek(parser.peek().kind == "sup").is_a("group", "()", "[]")


def word(parser: Parser, atom: Atom) -> Term:
    name = " ".join(atom.text.split())
    before = parser.peek(-2)
    after_value = before.kind in ENDS_OPERAND
    applied = parser.peek().kind in STARTS_OPERAND or _bracket_follows(parser)
    applied = applied or (name == "log" and parser.peek().kind == "sub")
    if name in FUNCTION_NAMES and applied and not (after_value and is_known_unit(name, False)):
        return functions.function(parser, atom._replace(text=FUNCTION_NAMES[name]))
    if name in _AFTER_NABLA.values() and applied:
        return _vector_derivative(parser, name)
    if moment := probability.operator(parser, atom._replace(text=name)):
        return moment
    if _is_unit(parser, atom, after_value):
        parser.reading.measured = True
        return _unit(parser, name.rstrip(".,;"))
    is_call = parser.peek().is_a("group", "()", "[]") and not atom.text.endswith(" ")
    if applied and not is_call and parser.peek().kind != "word":
        raise Unread("words")
    if after_value and atom.kind == "text" and not is_call and atom.text != name:
        raise Unread("words")
    return after_name(parser, Term("word", (), name))


def _is_unit(parser: Parser, atom: Atom, after_value: bool) -> bool:
    if not may_be_unit(atom.text) or parser.peek().kind == "sub":
        return False
    if parser.peek().kind in ("group", "num", "letter", "fn", "big", "root"):
        return after_value and is_known_unit(atom.text, False) and parser.peek().kind == "group"
    measured = parser.reading.measured
    if is_known_unit(atom.text, after_value or measured):
        return after_value or measured or len(parser.atoms) > 1 or parser.reading.depth > 1
    set_apart = bool(atom.spaced) or atom.text.startswith(" ")
    below = measured and (len(parser.atoms) == 1 or parser.peek(-2).text == "/")
    return (after_value and set_apart) or below


def _unit(parser: Parser, name: str) -> Term:
    """A power after "m/s" belongs to the last unit alone."""
    units = [Term("unit", (), part.strip()) for part in re.split("/| per ", name)]
    units[-1] = with_suffixes(parser, units[-1])
    return units[0] if len(units) == 1 else div(units[0], mul(*units[1:]))
