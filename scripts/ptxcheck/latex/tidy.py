"""Joins neighbouring atoms that are read as one: digits, dots, spelled-out names, spaces."""

from __future__ import annotations

import re

from ptxcheck.latex.atoms import Atom, Atoms, at
from ptxcheck.latex.limits import MAX_DIGITS
from ptxcheck.latex.symbols import FUNCTION_NAMES

_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[,; ]\d{3})+(?:\.\d+)?|\d*\.(?:\d{3} )+\d{1,3}")
_PLAIN = re.compile(r"\d*\.?\d+")
_DECIMAL_COMMA = re.compile(r"\d+;\d+")
_SPELLED_FUNCTION = re.compile(r"(?:arc)?(?:sin|cos|tan|sec|csc|cot)h?|sqrt|log|exp|ln|gcd|lcm")
_SPELLED_WORDS = frozenset("Var Cov Pr max min det lim mod and or".split())
# Two signs typed for one.
_LIGATURES = {(":", "="): "=", ("<", "="): "≤", (">", "="): "≥"}


def tidy(atoms: Atoms) -> list[Atom]:
    tidied: list[Atom] = []
    brackets: list[int] = []
    spaces = index = 0
    while index < len(atoms):
        atom = atoms[index]
        kind = atom.kind
        made, after = [atom], index + 1
        if kind == "space":
            spaces += {"thin": 1, "wide": 2}.get(atom.text, 0)
            index = after
            continue
        if kind == "digit" or (kind == "punct" and atom.text == "."):
            made, after = _numeral(atoms, index, brackets[-1] if brackets else None)
        elif kind == "letter" and after < len(atoms) and atoms[after].kind == "letter":
            made, after = _letters(atoms, index)
        elif kind == "open":
            brackets.append(index)
        elif kind == "close":
            del brackets[-1:]
        elif kind == "separator":
            made = [atom._replace(kind="punct")]
        elif kind == "rel" and tidied and (sign := _LIGATURES.get((tidied[-1].text, atom.text))):
            made = [Atom("rel", sign, tidied.pop().start, atom.end)]
        if spaces:
            if spaces >= 4:
                tidied.append(Atom("gap", "", atom.start, atom.start))
            made[0] = made[0]._replace(spaced=True)
        tidied += made
        spaces, index = 0, after
    return tidied


def _numeral(atoms: Atoms, first: int, bracket: int | None) -> tuple[list[Atom], int]:
    """Read a run of digits and separators, or else the full stops that begin here."""
    shape, after = _shape(atoms, first)
    if not shape:
        return _stops(atoms, first)
    run = atoms[first:after]
    if len(shape) > MAX_DIGITS:
        return [Atom("unread", "too-large", run[0].start, run[-1].end)], after
    if _PLAIN.fullmatch(shape):
        return [_number(shape, run)], after
    if _GROUPED.fullmatch(shape):
        whole = _number(re.sub("[,; ]", "", shape), run)
        if bracket is None or "," not in shape or ",0" in shape:
            return [whole], after
        if _holds_a_list(atoms, bracket):
            return _pieces(shape, run), after
        readings = (_pieces(shape, run), [whole])
        return [Atom("either", "digit-groups", whole.start, whole.end, readings)], after
    if _DECIMAL_COMMA.fullmatch(shape):
        return [_number(shape.replace(";", "."), run)], after
    return _pieces(shape, run), after


def _shape(atoms: Atoms, first: int) -> tuple[str, int]:
    """One character for each atom of a numeral, with ";" for {,} and " " for a space."""
    shape = ""
    index = first
    while index < len(atoms):
        atom = atoms[index]
        if atom.kind == "digit":
            shape += atom.text
        elif (following := at(atoms, index + 1)).kind != "digit":
            break
        elif atom.kind == "separator":
            shape += ";"
        elif atom.kind == "space" and atom.text:
            shape += " "
        elif atom.is_a("punct", ".") or (atom.is_a("punct", ",") and following.start <= atom.end):
            shape += atom.text
        else:
            break
        index += 1
    return shape, index


def _holds_a_list(atoms: Atoms, bracket: int) -> bool:
    """Whether the bracket is an interval's, a vector's or a named function's."""
    before = at(atoms, bracket - 1)
    takes_several = before.kind == "word" or before.is_a("fn", "gcd", "lcm", "min", "max")
    return takes_several or atoms[bracket].text in "[⟨"


def _number(digits: str, run: Atoms) -> Atom:
    return Atom("num", digits, run[0].start, max(run[0].end, run[-1].end))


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


def _letters(atoms: Atoms, first: int) -> tuple[list[Atom], int]:
    """Letters side by side are factors, unless they spell a name: `sin`, `Var`, `Area`."""
    after = first + 1
    while _touches(atoms[after - 1], at(atoms, after)):
        after += 1
    run = list(atoms[first:after])
    spelling = "".join([atom.text for atom in run])
    if len(run) == 1:
        return run, after
    if spelling in _SPELLED_WORDS or _looks_like_a_word(spelling, at(atoms, after)):
        return [Atom("word", spelling, run[0].start, run[-1].end)], after
    if match := _SPELLED_FUNCTION.search(spelling):
        start, end = match.span()
        run[start:end] = [Atom("fn", FUNCTION_NAMES[match[0]], run[start].start, run[end - 1].end)]
    return run, after


def _touches(letter: Atom, following: Atom) -> bool:
    return (
        following.kind == "letter"
        and following.start == letter.end == letter.start + 1 == following.end - 1
        and len(letter.text + following.text) == 2
    )


def _looks_like_a_word(spelling: str, following: Atom) -> bool:
    """Products run in alphabetical order, or lack vowels, or end in a power or a differential."""
    return (
        len(spelling) >= 4
        and spelling[1:].islower()
        and any(vowel in spelling[1:] for vowel in "aeiou")
        and list(spelling) != sorted(spelling)
        and following.kind != "sup"
        and not re.search(r"d[a-z]$|[xyz]{2}", spelling)
        and not _SPELLED_FUNCTION.fullmatch(spelling.strip("xyt"))
        and spelling not in FUNCTION_NAMES
    )
