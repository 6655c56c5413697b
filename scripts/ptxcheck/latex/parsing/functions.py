"""Built-in functions, and how far an argument without brackets reaches."""

from __future__ import annotations

from ptxcheck.latex.atoms import STARTS_OPERAND, Atom, Atoms, at, has, walk
from ptxcheck.latex.limits import Unread
from ptxcheck.latex.parsing.enclosures import content_of
from ptxcheck.latex.parsing.extents import is_derivative, is_differential
from ptxcheck.latex.parsing.parser import Parser, operand
from ptxcheck.latex.parsing.suffixes import is_minus_one, take_scripts, with_suffixes
from ptxcheck.model.term import FUNCTIONS, Term, fn, num, power

_SEVERAL_ARGUMENTS = ("min", "max", "gcd", "lcm")
_LOGARITHMS = ("ln", "log", "lg")
# Letters that are usually the whole of an argument, where others may be its coefficient.
_VARIABLES = ("x", "y", "z", "t", "u", "v", "w", "θ", "φ")


def function(parser: Parser, atom: Atom) -> Term:
    name = atom.text
    base, exponent = take_scripts(parser)
    if name in ("min", "max") and exponent is None and parser.peek().kind == "letter":
        return _extreme_member(parser, name, base)
    if exponent is not None and is_minus_one(exponent):
        name, exponent = "inverse_Phi" if name == "Phi" else f"arc{name}", None
    if (base is not None and name != "log") or (name not in FUNCTIONS and name != "lg"):
        raise Unread("unsupported-notation")
    arguments = _several(parser) if name in _SEVERAL_ARGUMENTS else [_argument(parser, name)]
    if base is not None:
        arguments.append(parser.value(base))
    if name == "lg":
        name, arguments = "log", [*arguments, num(2 if parser.doubt("log-base") else 10)]
    term = fn(name, *arguments)
    if exponent is not None:
        term = power(term, parser.value(exponent))
    return with_suffixes(parser, term)


def _extreme_member(parser: Parser, name: str, over: Atoms | None) -> Term:
    """The largest or smallest of a family, as in `\\max_i x_i`."""
    member = parser.factor()
    if member.op != "index" or member.args[1].op != "sym" or parser.peek().kind in STARTS_OPERAND:
        raise Unread("unsupported-notation")
    if over is not None and not any(atom.text == member.args[1].name for atom in over):
        raise Unread("unsupported-notation")
    return fn(name, member)


def _several(parser: Parser) -> list[Term]:
    bracket = parser.take()
    if not bracket.is_a("group", "()", "{}", "[]"):
        raise Unread("unsupported-notation")
    pieces = parser.pieces(bracket.args[0], ",")
    if len(pieces) < 2:
        raise Unread("unsupported-notation")
    return [parser.value(piece) for piece in pieces]


def _argument(parser: Parser, name: str) -> Term:
    first = parser.peek()
    if first.kind in ("fn", "big"):
        return parser.factor()
    if first.is_a("group", "()", "[]", "{}", "||"):
        end = _bracketed_end(parser, name)
        if end == parser.position + 1 and first.text != "||":
            return operand(content_of(parser, parser.take()))
    else:
        end = _bare_end(parser, name)
    return parser.value(parser.take_until(end))


def _bracketed_end(parser: Parser, name: str) -> int:
    """The argument is the bracket, though in ln(x)² or cos(n + 1)π it may be more."""
    bracket, following = parser.peek(), parser.peek(1)
    end = parser.position + 1
    is_logarithm = name in _LOGARITHMS
    if following.kind == "sup" or following.is_a("suffix", "!"):
        if not _is_inside(parser, "function-power", name, bracket.text == "||"):
            return end
        return _factor_end(parser.atoms, parser.position)
    if following.is_a("suffix", "°"):
        return end + 1
    if has(bracket.args[0], "op") and not following.spaced:
        as_coefficient = following.is_a("letter", "π", *_VARIABLES) and not is_logarithm
        more = following.is_a("group", "()") if is_logarithm else as_coefficient
        unknowns = {atom.text for atom in walk([bracket])}.intersection(_VARIABLES)
        doubtful = more and (is_logarithm or not unknowns)
        if doubtful and _is_inside(parser, "function-scope", name, False):
            return _factor_end(parser.atoms, end)
    return end


def _is_inside(parser: Parser, kind: str, name: str, likely: bool) -> bool:
    return name not in ("Phi", "inverse_Phi", "Gamma") and parser.doubt(kind, likely)


def _bare_end(parser: Parser, name: str) -> int:
    atoms, start = parser.atoms, parser.position
    start += at(atoms, start).is_a("op", "-")
    end = _factor_end(atoms, start)
    while _surely_continues(atoms, start, end, name):
        end = _factor_end(atoms, end)
    furthest = end
    while _may_continue(atoms, furthest):
        furthest = _factor_end(atoms, furthest)
    if furthest > end:
        following = atoms[end]
        plain = following.kind == "letter" and following.text != "e" and not following.spaced
        scaled = end == start + 1 and atoms[start].kind == "num" and name not in _LOGARITHMS
        if not parser.doubt("function-scope", scaled or (plain and at(atoms, end + 1).text != "'")):
            return end
        end = furthest
    if at(atoms, end).is_a("op", "/") and at(atoms, end + 1).kind in ("num", "letter", "group"):
        has_pi = any(atom.text == "π" for atom in atoms[start:end])
        if parser.doubt("function-slash", has_pi):
            return _factor_end(atoms, end + 1)
    return end


def _factor_end(atoms: Atoms, start: int) -> int:
    end = start + 1 + (at(atoms, start).text == "Δ" and at(atoms, start + 1).kind == "letter")
    while at(atoms, end).kind in ("sub", "sup", "suffix"):
        end += 1
    return min(end, len(atoms))


def _surely_continues(atoms: Atoms, start: int, end: int, name: str) -> bool:
    """The x of sin 2x, the t of cos ωt, and the bracket of ln f(x)."""
    following, last = at(atoms, end), at(atoms, end - 1)
    if following.is_a("group", "()"):
        named = at(atoms, start).kind in ("letter", "word") and atoms[start].text not in _VARIABLES
        return named and last.kind not in ("group", "sup") and atoms[start].text != "π"
    if following.kind != "letter" or following.text == "e" or is_differential(atoms, end):
        return False
    if name in _LOGARITHMS and following.start > last.end:
        return False
    coefficients = atoms[start:end]
    return not following.spaced and not any(a.text in _VARIABLES for a in walk(coefficients))


def _may_continue(atoms: Atoms, index: int) -> bool:
    atom = at(atoms, index)
    if atom.kind not in STARTS_OPERAND or atom.kind in ("fn", "big", "text", "word", "dots"):
        return False
    if atom.text.startswith(("vec(", "hat(")) or atom.text == "⟨⟩":
        return False
    return not is_differential(atoms, index) and not is_derivative(atom)
