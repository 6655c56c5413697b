"""Joins digits into numerals, with their points and separators."""

from __future__ import annotations

import re

from ptxcheck.latex.atoms import ENDS_OPERAND, STARTS_OPERAND, Atom, Atoms, at
from ptxcheck.latex.limits import MAX_DIGITS

# These match a run's shape: its digits, with ";" for {,} and " " for a space.
_PLAIN = re.compile(r"\d*\.?\d+|\d+\.")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[,; ]\d{3})+(?:\.\d*)?|\d*\.(?:\d{3} )+\d{1,3}")
_DECIMAL_COMMA = re.compile(r"\d+;\d+")
_BLANK = ("space", "tab")


def read_numeral(atoms: Atoms, first: int, bracket: int | None) -> tuple[list[Atom], int]:
    """The numerals or full stops that begin at `first`, and the index after them.

    `bracket` is where the innermost open bracket stands, since there a comma may part a list.
    """
    shape, after = _shape(atoms, first)
    if not shape:
        return _stops(atoms, first)
    if bracket is None and _is_spaced_result(atoms, first, after):
        digits, after = _shape(atoms, after + 1)
        shape += "," + digits
    run = atoms[first:after]
    if len(shape) > MAX_DIGITS:
        return [Atom("unread", "too-large", run[0].start, run[-1].end)], after
    if _PLAIN.fullmatch(shape):
        return _with_exponent(_number(shape, run), atoms, after)
    if _DECIMAL_COMMA.fullmatch(shape) and not _GROUPED.fullmatch(shape):
        return [_number(shape.replace(";", "."), run)], after
    if not _GROUPED.fullmatch(shape):
        return _pieces(shape, run), after
    whole = _number(re.sub("[,; ]", "", shape), run)
    if bracket is None or "," not in shape or ",0" in shape:
        return [whole], after
    is_long_set = atoms[bracket].text == "{" and shape.count(",") > 1
    if is_long_set or _holds_a_list(atoms, bracket, after):
        return _pieces(shape, run), after
    readings = (_pieces(shape, run), [whole])
    if at(atoms, bracket - 1).kind == "digit" or at(atoms, after).kind == "op":
        readings = (readings[1], readings[0])
    return [Atom("either", "digit-groups", whole.start, whole.end, readings)], after


def _is_spaced_result(atoms: Atoms, first: int, comma: int) -> bool:
    """Whether it is the 12 of `40·314 = 12, 560`. After `x =` that would be a list."""
    if not at(atoms, comma).is_a("punct", ",") or comma - first > 3:
        return False
    digits, after = _shape(atoms, comma + 1)
    before = [atom for atom in atoms[max(first - 4, 0) : first] if atom.kind not in _BLANK]
    sign, last = at(before, len(before) - 1), at(before, len(before) - 2)
    is_result = sign.is_a("rel", "=", "≈") and last.kind not in ("letter", "sub", "close")
    ends = at(atoms, after).kind in (*_BLANK, "text", "newline", "wall")
    return is_result and ends and bool(re.fullmatch(r"\d{3}(?:\.\d+)?", digits))


def _shape(atoms: Atoms, first: int) -> tuple[str, int]:
    shape = ""
    for index in range(first, len(atoms)):
        mark = _mark(atoms[index], at(atoms, index + 1), shape)
        if not mark:
            break
        shape += mark
    return shape, first + len(shape)


def _mark(atom: Atom, following: Atom, shape: str) -> str:
    """The atom's character in the shape of a numeral, or "" if it ends the numeral."""
    if atom.kind == "digit":
        return atom.text
    if atom.is_a("punct", "."):
        bare_point = (
            following.kind in ("overline", "op", "close", "unread") and shape and "." not in shape
        )
        return "." if following.kind == "digit" or bare_point else ""
    if following.kind != "digit":
        return ""
    if atom.kind == "separator":
        return ";"
    if atom.kind == "space":
        return " " if atom.text else ""
    return "," if atom.is_a("punct", ",") and following.start <= atom.end else ""


def _holds_a_list(atoms: Atoms, bracket: int, after: int) -> bool:
    """Whether the bracket is a point's, an interval's, a vector's or a named function's."""
    before, beyond = at(atoms, bracket - 1), at(atoms, after + 1)
    if before.kind == "word" or before.is_a("fn", "gcd", "lcm", "min", "max"):
        return True
    in_arithmetic = (
        before.kind in (*ENDS_OPERAND, "digit", "close", "fn")
        or beyond.kind in (*STARTS_OPERAND, "digit", "open", "sup")
        or any(atom.kind == "op" and atom.text not in "∪∩" for atom in (before, beyond))
    )
    is_point = at(atoms, after).text in (")", "]") and not in_arithmetic
    return is_point or atoms[bracket].text in "[⟨"


def _number(digits: str, run: Atoms) -> Atom:
    return Atom("num", digits, run[0].start, max(run[0].end, run[-1].end))


def _with_exponent(number: Atom, atoms: Atoms, after: int) -> tuple[list[Atom], int]:
    """1.5e-3 is a calculator's way with powers of ten, though it may be 1.5e minus 3."""
    letter = at(atoms, after)
    if not letter.is_a("letter", "e", "E") or letter.start != number.end:
        return [number], after
    sign = [atom for atom in atoms[after + 1 : after + 2] if atom.is_a("op", "+", "-")]
    first = after + 1 + len(sign)
    digits, end = _shape(atoms, first)
    if not digits.isdigit() or len(digits) > 3 or (sign and "." not in number.text):
        return [number], after
    exponent = [*sign, _number(digits, atoms[first:end])]
    place = letter.start, exponent[-1].end
    power = [
        Atom("op", "×", *place),
        Atom("num", "10", *place),
        Atom("sup", "", *place, (exponent,)),
    ]
    scientific = Atom("group", "..", number.start, place[1], ([number, *power],))
    readings = ([scientific], [number, letter, *exponent])
    return [Atom("either", "scientific", number.start, place[1], readings)], end


def _pieces(shape: str, run: Atoms) -> list[Atom]:
    """The run as separate numerals, with the commas between them."""
    pieces = []
    for match in re.finditer(r",|[^, ]+", shape):
        text, part = match[0], run[match.start() : match.end()]
        if text == ",":
            pieces.append(part[0])
        elif _PLAIN.fullmatch(text) or _GROUPED.fullmatch(text):
            pieces.append(_number(text.replace(";", ""), part))
        else:
            pieces.append(Atom("unread", "unparsed", part[0].start, part[-1].end))
    return pieces


def _stops(atoms: Atoms, first: int) -> tuple[list[Atom], int]:
    after = first
    while at(atoms, after).is_a("punct", "."):
        after += 1
    if after - first == 1:
        return [atoms[first]], after
    return [Atom("dots", "…", atoms[first].start, atoms[after - 1].end)], after
