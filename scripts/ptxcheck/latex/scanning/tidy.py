"""Joins neighbouring atoms that are read as one: digits, spelled-out names, signs, spaces."""

from __future__ import annotations

import re

from ptxcheck.latex.atoms import GAP, THIN, WIDE, Atom, Atoms, at, either, has
from ptxcheck.latex.scanning.numerals import read_numeral
from ptxcheck.latex.scanning.symbols import FUNCTION_NAMES
from ptxcheck.latex.scanning.typed_brackets import with_true_brackets

_SPELLED_FUNCTION = re.compile(r"(?:arc)?(?:sin|cos|tan|sec|csc|cot)h?|log|exp|ln|gcd|lcm")
_SPELLED_WORDS = frozenset(
    """Var Cov Pr max min det lim mod and or SE SD SSE SSR SST RSS TSS MSE MSR IQR AIC BIC MLE
    LHS RHS DNE""".split()
)
# Letters that can only be a command that has lost its backslash.
_LOST_COMMANDS = frozenset(
    """pi alpha theta lambda infty cdot cdots ldots frac dfrac sqrt leq geq neq approx langle
    rangle""".split()
)
# Two signs typed for one.
_LIGATURES = {(":", "="): "=", ("<", "="): "≤", (">", "="): "≥"}
_WIDTHS = {"thin": THIN, "wide": WIDE}


def tidy(atoms: Atoms) -> list[Atom]:
    atoms = with_true_brackets(atoms)
    tidied: list[Atom] = []
    brackets: list[int] = []
    width = index = 0
    while index < len(atoms):
        atom = atoms[index]
        kind = atom.kind
        made, after = [atom], index + 1
        if kind == "space":
            width, index = width + _WIDTHS.get(atom.text, 0), after
            continue
        if kind == "digit" or (kind == "punct" and atom.text == "."):
            made, after = read_numeral(atoms, index, brackets[-1] if brackets else None)
        elif kind == "letter" and atom.text in "ΣΠ" and _is_big_operator(tidied, atoms, index):
            made = [atom._replace(kind="big", text="sum" if atom.text == "Σ" else "prod")]
        elif kind == "letter" and after < len(atoms) and atoms[after].kind == "letter":
            made, after = _letters(atoms, index)
        elif kind == "open":
            brackets.append(index)
        elif kind == "close":
            del brackets[-1:]
        elif atom.is_a("op", "×") and _stands_apart(tidied, at(atoms, after)):
            made = [atom._replace(kind="arrow", text="✗")]
        elif kind in ("separator", "rel", "dots", "text"):
            made = _after(tidied, atom)
        if width >= GAP:
            tidied.append(Atom("gap", "", atom.start, atom.start))
        if width:
            made[0] = made[0]._replace(spaced=width)
        tidied += made
        width, index = 0, after
    return tidied


def _is_big_operator(before: Atoms, atoms: Atoms, index: int) -> bool:
    """Whether a capital Σ or Π is typed for the sign of a sum or product."""
    following = at(atoms, index + 1)
    if following.kind == "sub":
        return has(following.args[0], "rel")
    is_factor = at(before, len(before) - 1).kind in ("letter", "sup") and before[-1].text != "n"
    return atoms[index].text == "Σ" and following.text in ("x", "y", "f", "(") and not is_factor


def _stands_apart(before: Atoms, following: Atom) -> bool:
    """Whether a cross is a verdict at the end of the row, and no product."""
    return at(before, len(before) - 1).kind == "gap" and following.kind in ("newline", "wall")


def _after(tidied: list[Atom], atom: Atom) -> list[Atom]:
    """The atom as it reads after those before it, the last of which it may take in."""
    last = at(tidied, len(tidied) - 1)
    if atom.kind == "separator":
        return [atom._replace(kind="punct")]
    if atom.kind == "rel" and (sign := _LIGATURES.get((last.text, atom.text))):
        return [Atom("rel", sign, tidied.pop().start, atom.end)]
    if atom.kind == last.kind == "dots":
        return [atom._replace(start=tidied.pop().start)]
    if last.kind == "letter" and re.fullmatch(r"-[a-z]+ ?", atom.text):
        return [Atom("word", last.text + atom.text.strip(), tidied.pop().start, atom.end)]
    if atom.text.strip() == "(mod":
        return [atom._replace(kind="open", text="("), atom._replace(kind="op", text="mod")]
    if atom.text.strip(" .,") == ")" and at(tidied, len(tidied) - 2).text == "mod":
        return [atom._replace(kind="close", text=")")]
    return [atom]


def _letters(atoms: Atoms, first: int) -> tuple[list[Atom], int]:
    """Letters side by side are factors, unless they spell a name: `sin`, `Var`, `Area`."""
    after = first + 1
    while _touches(atoms[after - 1], at(atoms, after)):
        after += 1
    run = list(atoms[first:after])
    if len(run) == 1:
        return run, after
    spelling = "".join([atom.text for atom in run])
    if spelling in _LOST_COMMANDS:
        return [Atom("unread", "unknown-command", run[0].start, run[-1].end, note=spelling)], after
    if spelling in _SPELLED_WORDS or _looks_like_a_word(spelling, at(atoms, after)):
        return [Atom("word", spelling, run[0].start, run[-1].end)], after
    if len(run) == 2 and spelling.isupper() and _is_square(at(atoms, after)):
        # AB² may be the square of a segment's length.
        segment = Atom("group", "..", run[0].start, run[-1].end, (run,))
        return [either("segment", run, [segment])], after
    if match := _SPELLED_FUNCTION.search(spelling):
        start, end = match.span()
        run[start:end] = [Atom("fn", FUNCTION_NAMES[match[0]], run[start].start, run[end - 1].end)]
    return run, after


def _is_square(script: Atom) -> bool:
    return script.kind == "sup" and [atom.text for atom in script.args[0]] == ["2"]


def _touches(letter: Atom, following: Atom) -> bool:
    """Whether both are plain letters, typed with nothing between them."""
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
