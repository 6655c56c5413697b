"""Letters and words, with their subscripts and primes, and the brackets that may call them."""

from __future__ import annotations

import re

from ptxcheck.latex.atoms import EDGE, ENDS_OPERAND, STARTS_OPERAND, Atom, Atoms, has
from ptxcheck.latex.limits import Unread, check_size
from ptxcheck.latex.parsing import derivatives, functions, probability
from ptxcheck.latex.parsing.enclosures import arguments_of, content_of
from ptxcheck.latex.parsing.parser import Parser, operand, settled
from ptxcheck.latex.parsing.suffixes import count_primes, is_minus_one, raised, with_suffixes
from ptxcheck.latex.scanning.symbols import FUNCTION_NAMES
from ptxcheck.latex.words import is_known_unit, may_be_unit
from ptxcheck.model.term import DOTS, EULER, PI, Term, call, div, fn, mul, num, power, sym
from ptxcheck.model.text import show

_USUAL_FUNCTIONS = ("f", "g", "h", "F", "G")
_LETTER_FUNCTIONS = {"Φ": "Phi", "Γ": "Gamma"}
_VECTOR_DERIVATIVES = ("grad", "div", "curl")
_ORDERS_OF_GROWTH = ("O", "o", "cal(O)", "Θ")
# Calls inside calls double a term's size at each level, so beyond a few it is measured.
_FEW_CALLS = 4


def letter(parser: Parser, atom: Atom) -> Term:
    name, following = atom.text, parser.peek()
    if name == "d" and (differential := derivatives.differential(parser, atom)):
        return differential
    if name in ("∇", "vec(∇)"):
        return _vector_derivative(parser, _nabla(parser))
    if name == "∂" and following.kind == "sub":
        return derivatives.by_subscript(parser)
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
    return _named(parser, sym(name))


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


def _nabla(parser: Parser) -> str:
    sign = parser.accept("op", "·", "×")
    return "grad" if sign is None else "div" if sign.text == "·" else "curl"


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
    if name in FUNCTION_NAMES and applied and not (after_value and is_known_unit(name, False)):
        return functions.function(parser, atom._replace(text=FUNCTION_NAMES[name]))
    if name in _VECTOR_DERIVATIVES and applied:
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
    return _named(parser, Term("word", (), name))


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


def _named(parser: Parser, name: Term) -> Term:
    """Everything that can follow a name."""
    following = parser.peek()
    if following.kind not in ("sub", "sup", "suffix", "group"):
        return name
    plain = name.name
    order = count_primes(parser)
    above = parser.accept("sup")
    below = parser.accept("sub")
    order += count_primes(parser) if above is None else 0
    above = above or parser.accept("sup")
    exponent = above.args[0] if above else None
    if exponent is not None and len(exponent) == 1 and exponent[0].is_a("op", "*"):
        name, exponent = name._replace(name=f"star({plain})"), None
    if below:
        name = Term("index", (name, *_subscripts(parser, below.args[0])))
    if order:
        return _derivative(parser, Term("prime", (name, num(order))), exponent, plain)
    if exponent is not None and _is_order(parser, name, exponent, plain):
        derivative = Term("prime", (name, parser.value(exponent[0].args[0])))
        return _derivative(parser, derivative, None, plain)
    raises_e = name == EULER and (above or parser.peek(1).kind == "sup")
    is_constant = raises_e or (name == PI and not _is_lone_value(parser))
    if plain.startswith("cal(") and parser.peek().is_a("group", "{}"):
        return _transform(parser, name, exponent)
    if _may_call(parser.peek(), plain) and not is_constant:
        return _applied(parser, name, exponent)
    if exponent is None:
        return with_suffixes(parser, name)
    term = raised(parser, name, exponent)
    if is_minus_one(exponent) and plain in ("f", "g"):
        term = _call_or_product(parser, name, Term("inverse", (name,)), term)
    return with_suffixes(parser, term)


def _is_lone_value(parser: Parser) -> bool:
    """Whether all there is to read is like π(10), which may count primes."""
    content = parser.peek().args[0] if parser.peek().kind == "group" else ()
    return len(parser.atoms) == 2 and len(content) == 1 and content[0].text.isdigit()


def _transform(parser: Parser, name: Term, exponent: Atoms | None) -> Term:
    """A script letter before braces is an operator, as Laplace's is."""
    if exponent is not None and not is_minus_one(exponent):
        raise Unread("unsupported-notation")
    operator = name if exponent is None else Term("inverse", (name,))
    term = call(operator, parser.value(parser.take().args[0]))
    if parser.peek().is_a("group", "()"):
        raise Unread("unsupported-notation")
    return with_suffixes(parser, term)


def _may_call(bracket: Atom, plain: str) -> bool:
    """A square bracket after a small letter is a factor, unless it is like x[n] or f[g(x)]."""
    if bracket.is_a("group", "[]"):
        is_variable = len(plain) == 1 and plain.islower() and plain not in _USUAL_FUNCTIONS
        return not is_variable or len(bracket.args[0]) == 1
    return bracket.is_a("group", "()")


def _subscripts(parser: Parser, content: Atoms) -> list[Term]:
    if len(content) > 2 and all(atom.kind == "letter" for atom in content):
        spelling = "".join(atom.text for atom in content)
        if not set(spelling) <= set("ijklmnxyzt"):
            return [Term("word", (), spelling)]
    if len(content) == 1 and content[0].is_a("group", "()") and len(content[0].args[0]) == 1:
        # The order statistic X₍₁₎ is not X₁.
        return [Term("word", (), f"({show(parser.value(content))})")]
    if len(content) == 1 and content[0].kind in ("text", "word", "fn"):
        return [Term("word", (), content[0].text.strip())]
    return [parser.statement(piece) for piece in parser.pieces(content, ",")]


def _is_order(parser: Parser, name: Term, exponent: Atoms, plain: str) -> bool:
    """Whether the exponent is the (4) of a fourth derivative."""
    if len(exponent) != 1 or not exponent[0].is_a("group", "()") or name == EULER:
        return False
    if any(atom.kind == "frac" or atom.text == "/" for atom in exponent[0].args[0]):
        return False
    applied = parser.peek().is_a("group", "()") and len(parser.peek().args[0]) == 1
    return applied or plain in _USUAL_FUNCTIONS or parser.doubt("derivative-order", plain == "y")


def _derivative(parser: Parser, derivative: Term, exponent: Atoms | None, plain: str) -> Term:
    if exponent is not None:
        return with_suffixes(parser, raised(parser, derivative, exponent))
    if not parser.peek().is_a("group", "()"):
        return with_suffixes(parser, derivative)
    # In implicit differentiation y'(2y + x) is a product.
    content = parser.peek().args[0]
    compound = len(content) > 1 and any(atom.kind == "letter" for atom in content)
    if compound and plain in ("x", "y", "z", "u", "v", "w"):
        return _applied(parser, derivative, None)
    return with_suffixes(parser, arguments_of(parser, derivative, parser.take()))


def _applied(parser: Parser, name: Term, exponent: Atoms | None) -> Term:
    """A name before a bracket: a call, a product, or a choice between the two."""
    bracket = parser.peek()
    content = settled(bracket.args[0], parser.reading)
    inverted = exponent is not None and is_minus_one(exponent)
    function = Term("inverse", (name,)) if inverted else name
    several = len(parser.pieces(content, ",", ";")) > 1 or has(content, "rel")
    if exponent is not None and not inverted:
        simple = len(exponent) == 1 and exponent[0].text.isalnum() and exponent[0].text != "T"
        if not simple or (parser.peek(1).kind == "sup" and not several):
            return raised(parser, name, exponent)
    if not several and (has(content, "grid") or [atom.kind for atom in content] == ["op"]):
        return name if exponent is None else raised(parser, name, exponent)
    parser.take()
    if several or name.op == "word":
        called = arguments_of(parser, function, bracket)
        if exponent is not None and not inverted:
            called = power(called, parser.value(exponent))
        return with_suffixes(parser, called)
    argument = operand(content_of(parser, bracket))
    called, factor = call(function, argument), name
    if exponent is not None:
        factor = power(name, parser.value(exponent))
        called = called if inverted else power(called, factor.args[1])
    suffixes = parser.position
    called = with_suffixes(parser, called)
    parser.position = suffixes
    return _call_or_product(parser, name, called, mul(factor, with_suffixes(parser, argument)))


def _call_or_product(parser: Parser, name: Term, called: Term, product: Term) -> Term:
    parser.reading.calls += 1
    if parser.reading.calls > _FEW_CALLS:
        check_size(called)
    return Term("choice", (called, product), "call:" + show(name))
