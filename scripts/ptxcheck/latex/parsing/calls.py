"""What can follow a name: subscripts, primes, a power, and the bracket that may call it."""

from __future__ import annotations

from ptxcheck.latex.atoms import Atom, Atoms, has
from ptxcheck.latex.limits import Unread, check_size
from ptxcheck.latex.parsing.enclosures import arguments_of, content_of
from ptxcheck.latex.parsing.parser import Parser, operand, settled
from ptxcheck.latex.parsing.suffixes import count_primes, is_minus_one, raised, with_suffixes
from ptxcheck.model.term import EULER, PI, Term, call, mul, num, power
from ptxcheck.model.text import show

_USUAL_FUNCTIONS = ("f", "g", "h", "F", "G")


def after_name(parser: Parser, name: Term) -> Term:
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
    is_constant = raises_e or (name == PI and not _is_a_function(parser))
    is_applied_twice = _may_call(parser.peek(), plain) and parser.peek(1).is_a("group", "()")
    if plain.startswith("cal(") and (is_applied_twice or parser.peek().is_a("group", "{}")):
        return _transform(parser, name, exponent)
    if _may_call(parser.peek(), plain) and not is_constant:
        return _applied(parser, name, exponent)
    if exponent is None:
        return with_suffixes(parser, name)
    term = raised(parser, name, exponent)
    if is_minus_one(exponent) and plain in ("f", "g"):
        term = _call_or_product(parser, name, Term("inverse", (name,)), term)
    return with_suffixes(parser, term)


def _is_a_function(parser: Parser) -> bool:
    """Whether it is like π(θ | x), or all there is to read is like π(10), which counts primes."""
    content = parser.peek().args[0] if parser.peek().kind == "group" else ()
    is_a_count = len(parser.atoms) == 2 and len(content) == 1 and content[0].text.isdigit()
    return is_a_count or any(atom.is_a("rel", "∣") for atom in content)


def _transform(parser: Parser, name: Term, exponent: Atoms | None) -> Term:
    """A script letter before braces is an operator, as Laplace's is."""
    if (exponent and not is_minus_one(exponent)) or parser.peek(1).is_a("group", "()"):
        raise Unread("unsupported-notation")
    operator = Term("inverse", (name,)) if exponent else name
    return with_suffixes(parser, call(operator, parser.value(parser.take().args[0])))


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
    return [parser.statement(piece) for piece in parser.pieces(content, ",", ";")]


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
        is_factor = several and any(atom.is_a("letter", name.name) for atom in content)
        if not simple or is_factor or (parser.peek(1).kind == "sup" and not several):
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
    check_size(called)  # Calls inside calls double the size at each level.
    return Term("choice", (called, product), "call:" + show(name))
