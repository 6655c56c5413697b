"""The reader for each kind of factor, and those for numerals, fractions and roots."""

from __future__ import annotations

from fractions import Fraction

from ptxcheck.latex.atoms import Atom, Kind, at
from ptxcheck.latex.limits import Unread
from ptxcheck.latex.parsing import big_operators, derivatives, enclosures, functions, grids, names
from ptxcheck.latex.parsing.parser import FactorReader, Parser
from ptxcheck.latex.parsing.suffixes import with_suffixes
from ptxcheck.latex.scanning.environments import WITH_REPETITION
from ptxcheck.model.term import DOTS, INFINITY, ONE, Term, add, div, fn, mul, neg, num


def _numeral(parser: Parser, atom: Atom) -> Term:
    if atom.text[0] == "." and parser.peek(-2).kind in ("sup", "group"):
        # The point of `2^2.3^2` multiplies.
        raise Unread
    term = Term("num", (), ("0" + atom.text if atom.text[0] == "." else atom.text).rstrip("."))
    parser.reading.parts.append((term, atom.start, atom.end))
    following = parser.peek()
    is_decimal = "." in atom.text
    if following.kind == "dots" and is_decimal:
        parser.take()
        term = Term("truncated", (term,))
    elif following.kind == "overline" and is_decimal:
        term = _repeating(term.name, parser.take())
    elif following.kind == "sub" and not is_decimal and not _is_counting(parser, 0):
        term = _in_base(atom.text, parser.take())
    elif not is_decimal and _is_mixed(parser):
        top, bottom = parser.take().args
        term = add(term, div(parser.value(top), parser.value(bottom)))
    elif _is_percentage(following) and len(parser.atoms) == 2 and parser.doubt("restated"):
        parser.take()
    return with_suffixes(parser, term)


def _whole_number(atom: Atom, argument: int = 0) -> str:
    """The digits, if they are all that this argument of the atom holds."""
    content = atom.args[argument]
    is_whole = len(content) == 1 and content[0].kind == "num" and content[0].text.isdigit()
    return content[0].text if is_whole else ""


def _is_percentage(atom: Atom) -> bool:
    """The bracket of `0.25 (25%)`, which may only restate the number."""
    return atom.is_a("group", "()") and [part.text for part in atom.args[0][1:]] == ["%"]


def _is_mixed(parser: Parser) -> bool:
    fraction = parser.peek()
    if fraction.kind != "frac" or parser.peek(1).kind == "sup":
        return False
    top, bottom = _whole_number(fraction, 0), _whole_number(fraction, 1)
    if not (top and bottom) or int(top) >= 2 * int(bottom):
        return False
    # Borrowing leaves a fraction between 1 and 2, though a product is likelier there.
    is_proper = int(top) < int(bottom)
    return parser.doubt("mixed-number" if is_proper else "borrowed", is_proper)


def _repeating(digits: str, overline: Atom) -> Term:
    if not (period := _whole_number(overline)):
        raise Unread
    places = len(digits.partition(".")[2])
    return num(Fraction(digits) + Fraction(int(period), (10 ** len(period) - 1) * 10**places))


def _in_base(digits: str, subscript: Atom) -> Term:
    base = int(_whole_number(subscript) or 0)
    if not 2 <= base <= 16 or int(max(digits)) >= base:
        raise Unread
    return num(int(digits, base))


def _is_counting(parser: Parser, ahead: int) -> bool:
    """Whether ₙCₖ or ₙPₖ begins here."""
    letter = parser.peek(ahead + 1)
    named = letter.kind in ("letter", "word", "text") and letter.text in ("C", "P")
    return named and parser.peek(ahead + 2).kind == "sub"


def _counting(parser: Parser, atom: Atom) -> Term:
    if not _is_counting(parser, -1):
        raise Unread
    name = "binom" if parser.take().text == "C" else "perm"
    return fn(name, parser.value(atom.args[0]), parser.value(parser.take().args[0]))


def _constant(parser: Parser, atom: Atom) -> Term:
    if atom.text in ("∞", "∅"):
        return with_suffixes(parser, INFINITY if atom.text == "∞" else Term("set"))
    parser.reading.measured = True
    currency = Term("unit", (), atom.text)
    return mul(parser.factor(), currency) if parser.peek().kind in ("num", "frac") else currency


def _fraction(parser: Parser, atom: Atom) -> Term:
    top, bottom = atom.args
    if derivative := derivatives.leibniz(parser, top, bottom):
        return derivative
    if parser.peek(-2).kind in ("num", "frac") and at(top, 0).kind in ("text", "word"):
        parser.reading.measured = True
    return with_suffixes(parser, div(parser.value(top), parser.value(bottom)))


def _root(parser: Parser, atom: Atom) -> Term:
    name = "sqrt" if len(atom.args) == 1 else "root"
    return with_suffixes(parser, fn(name, *map(parser.value, atom.args)))


def _binomial(parser: Parser, atom: Atom) -> Term:
    top = parser.value(atom.args[0])
    parts = [parser.value(piece) for piece in parser.pieces(atom.args[1], ",")]
    if len(parts) > 1:
        if DOTS in parts:
            raise Unread("unsupported-notation")
        term = div(fn("factorial", top), mul(*(fn("factorial", part) for part in parts)))
    elif atom.note == WITH_REPETITION:
        term = fn("binom", add(top, parts[0], neg(ONE)), parts[0])
    else:
        term = fn("binom", top, parts[0])
    return with_suffixes(parser, term)


def _overline(parser: Parser, atom: Atom) -> Term:
    """Over a union or an intersection it is the complement. Elsewhere it has many meanings."""
    term = parser.value(atom.args[0])
    if term.op not in ("union", "intersection", "setminus"):
        raise Unread("unsupported-notation")
    return Term("complement", (term,))


READERS: dict[Kind, FactorReader] = {
    "num": _numeral,
    "letter": names.letter,
    "word": names.word,
    "text": names.word,
    "constant": _constant,
    "dots": lambda parser, atom: DOTS,
    "unknown": lambda parser, atom: with_suffixes(parser, Term("word", (), atom.text)),
    "frac": _fraction,
    "root": _root,
    "binom": _binomial,
    "overline": _overline,
    "group": enclosures.group,
    "grid": grids.cases,
    "fn": functions.function,
    "big": big_operators.big_operator,
    "sub": _counting,
    "sup": _counting,
}
