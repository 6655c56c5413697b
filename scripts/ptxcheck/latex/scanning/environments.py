"""Constructs with two ends: \\left and \\right, \\begin and \\end, and the cells between."""

from __future__ import annotations

import re

from ptxcheck.latex.atoms import Atom, Atoms, Kind, has, ink, split
from ptxcheck.latex.scanning.brackets import group
from ptxcheck.latex.scanning.scanner import Handler, Scanner
from ptxcheck.latex.scanning.strays import MEANT
from ptxcheck.latex.scanning.symbols import SYMBOLS
from ptxcheck.latex.scanning.vocabulary import LATEX_COMMANDS
from ptxcheck.latex.tokens import Token, spell

_MATRIX_BRACKETS = {
    **dict.fromkeys(["matrix", "smallmatrix"], ""),
    **dict.fromkeys(["pmatrix", "psmallmatrix"], "()"),
    **dict.fromkeys(["bmatrix", "bsmallmatrix", "Bmatrix"], "[]"),
    "vmatrix": "||",
    "Vmatrix": "‖‖",
}
_ALIGNED = "aligned align alignat alignedat flalign split gather gathered multline equation".split()
_CASES = ("cases", "dcases", "rcases")
_ARRAYS = ("array", "eqnarray", "tabular")
_WITH_ARGUMENT = ("array", "tabular", "alignat", "alignedat", "subarray")
_OPENERS = {"}": "{", "\\right": "\\left", "\\end": "\\begin"}
# Doubled brackets, drawn close, count choices with repetition.
_SQUEEZES = ("\\!", "\\kern", "\\mkern", "\\hspace", "\\negthinspace")
WITH_REPETITION = "with repetition"
# The [t] of an array, or the [cc|c] of a matrix.
_PLACEMENT = re.compile(r"\[(?:[tb]|[clr|]+)\]")
_LONGEST_PLACEMENT = 16
_ANGLES: dict[str, tuple[Kind, str]] = {"<": ("open", "⟨"), ">": ("close", "⟩")}


def number_tabs(atoms: Atoms) -> list[Atom]:
    """Give each tab the number of the cell that it begins, before brackets swallow any."""
    numbered = []
    cell = 0
    for atom in atoms:
        if atom.kind == "tab" and not atom.text:
            cell += 1
            atom = atom._replace(text=str(cell))
        elif atom.kind == "newline":
            cell = 0
        numbered.append(atom)
    return numbered


def _delimiter(scanner: Scanner, command: Token) -> Atom | None:
    """The bracket after \\left or \\right. The invisible one is a full stop."""
    kind, text = SYMBOLS.get(scanner.stream.peek(), ("unread", ""))
    if text not in _ANGLES and text not in (".", "/", "∖") and kind not in ("open", "close", "bar"):
        if not _is_other_delimiter(scanner.stream.peek()):
            scanner.flag_lack(command, f"{command[0]} has no bracket after it")
        return None
    scanner.stream.argument()
    return Atom(*_ANGLES.get(text, (kind, text)), *scanner.reach(command))


def _is_other_delimiter(text: str) -> bool:
    """Whether the token is a bracket that we do not read, or a command that may be one."""
    if text.endswith(("arrow", "vert", "group", "moustache", "corner")) or not text.isascii():
        return True
    return text[1:].isalpha() and text not in (*LATEX_COMMANDS, *SYMBOLS)


def _left(scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    opener = _delimiter(scanner, token)
    if opener and opener.text == "(" and scanner.stream.accept(")"):
        scanner.flag("bracket", "this \\left( is closed before it holds anything", token)
    squeezed = scanner.stream.peek() in _SQUEEZES
    content = scanner.until(("\\right", "}", "\\end"))
    if squeezed and [atom.kind for atom in content] == ["binom"]:
        content = [content[0]._replace(note=WITH_REPETITION)]
    closer = None
    if scanner.stream.peek() == "\\right":
        closer = _delimiter(scanner, scanner.stream.take())
    else:
        end = opener.end if opener else token[2]
        scanner.flag("bracket", "this \\left has no \\right", (token[0], token[1], end))
    if closer is not None and any(atom.kind == "newline" for atom in content):
        message = "this \\left closes on a later row, which LaTeX refuses; use \\big or \\right."
        scanner.flag("bracket", message, token, certain=False)
    if opener is None or closer is None:
        broken = Atom("unread", "unbalanced", token[1], token[2])
        end = scanner.stream.end
        atoms += [broken, *content, broken._replace(start=end, end=end)]
    else:
        scanner.wrappers.append(scanner.reach(token))
        atoms += _fenced(scanner, opener, content, closer)


def _fenced(scanner: Scanner, opener: Atom, content: Atoms, closer: Atom) -> Atoms:
    brackets = opener.text + closer.text
    shown = [atom for atom in ink(content) if atom.kind != "space"]
    lone_grid = len(shown) == 1 and shown[0].kind == "grid"
    if brackets in ("{.", ".}", "[.") and lone_grid:
        return [shown[0]._replace(text="cases", start=opener.start, end=closer.end)]
    evaluated = brackets in (".|", ".]") and scanner.stream.peek() in ("_", "^")
    depth = sum((atom.kind == "open") - (atom.kind == "close") for atom in content)
    if shown and (evaluated or brackets in ("||", "‖‖")) and not depth:
        return [group(".|" if evaluated else brackets, scanner.finish(content), opener, closer)]
    # An invisible bracket leaves its partner to be paired with one on another row.
    if opener.text == ".":
        return content if closer.text == "." else [*content, closer._replace(note=MEANT)]
    if closer.text == ".":
        return [opener._replace(note=MEANT), *content]
    return [opener, *content, closer]


def _begin(scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    stream = scanner.stream
    written = spell(stream.argument())
    name = written.rstrip("*")
    heading = (token[0], *scanner.reach(token))
    if _PLACEMENT.match("".join(stream.upcoming(_LONGEST_PLACEMENT))):
        stream.optional()
    if name in _WITH_ARGUMENT:
        stream.argument()
    content = scanner.until(("\\end", "}"))
    if not stream.accept("\\end"):
        scanner.flag("bracket", f"\\begin{{{written}}} has no \\end", heading)
    elif (ending := spell(stream.argument())) != written:
        scanner.flag("bracket", f"\\begin{{{written}}} is ended by \\end{{{ending}}}", heading)
    start, end = scanner.reach(token)
    if name in _CASES and not has(content, "tab"):
        content = [
            atom._replace(kind="tab", text="") if atom.kind == "gap" else atom for atom in content
        ]
    grid = Atom("grid", "array", start, end, (scanner.finish(number_tabs(content)),))
    if brackets := _MATRIX_BRACKETS.get(name):
        atoms.append(Atom("group", brackets, start, end, ([grid],)))
    elif name in _CASES or name in _ALIGNED:
        atoms.append(grid._replace(text="cases" if name in _CASES else "aligned"))
    elif name in _ARRAYS or name in _MATRIX_BRACKETS:
        atoms.append(grid)
    else:
        atoms.append(Atom("unread", "unsupported-notation", start, end))


def _stray(scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    name = "" if token[0] == "}" else spell(scanner.stream.argument())
    shown = f"\\end{{{name}}}" if token[0] == "\\end" else f"this {token[0]}"
    message = f"{shown} has no {_OPENERS[token[0]]}"
    scanner.flag("bracket", message, (token[0], *scanner.reach(token)))
    atoms.append(Atom("unread", "unbalanced", *scanner.reach(token)))


def _newline(scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    if scanner.stream.upcoming(1) == ["["]:
        scanner.stream.optional()
    atoms.append(Atom("newline", "", *scanner.reach(token)))


def _rule(scanner: Scanner, token: Token, atoms: list[Atom]) -> None:
    """A line across an array. The row below it does not carry on the row above."""
    if token[0] == "\\cline":
        scanner.stream.argument()
    atoms.append(Atom("wall", "", *scanner.reach(token)))


def cells_of(grid: Atom) -> list[list[list[Atom]]]:
    """The grid's cells by row, without its empty rows."""
    rows = [row for row in split(grid.args[0], "newline") if ink(row)]
    return [[ink(cell) for cell in split(row, "tab")] for row in rows]


def is_system(grid: Atom) -> bool:
    """Whether the grid holds statements, as opposed to values and their conditions."""
    rows = cells_of(grid)
    if grid.text != "cases":
        return grid.text == "aligned" or any(has(cell, "rel") for row in rows for cell in row)
    return bool(rows) and all(_is_statement(row) for row in rows)


def _is_statement(row: list[list[Atom]]) -> bool:
    """A relation comes before any break between one cell and the next."""
    seen: list[Atom] = []
    for cell in row:
        if seen and cell and "op" not in (seen[-1].kind, cell[0].kind) and cell[0].kind != "rel":
            return False
        for atom in cell:
            if atom.kind in ("rel", "punct", "text"):
                return atom.kind == "rel"
            seen.append(atom)
    return False


ROWS: list[tuple[str, Handler]] = [
    (r"\left", _left),
    (r"\begin", _begin),
    (" ".join(_OPENERS), _stray),
    (r"\\ \cr \newline", _newline),
    (r"\hline \hdashline \cline", _rule),
]
