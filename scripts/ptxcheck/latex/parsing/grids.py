"""Matrices and piecewise values, and the conditions that the latter share with sets."""

from __future__ import annotations

from ptxcheck.latex.atoms import Atom, Atoms
from ptxcheck.latex.limits import Unread
from ptxcheck.latex.parsing.parser import PROPOSITIONS, Parser
from ptxcheck.latex.parsing.probability import proposition
from ptxcheck.latex.scanning.environments import cells_of
from ptxcheck.model.term import Term, all_of, rel

_LEADS_CONDITION = ("if", "for", "when", "where", "whenever")
_OTHERWISE = ("otherwise", "else", "elsewhere", "o.w", "o/w", "everywhere else")


def matrix(parser: Parser, grid: Atom) -> Term:
    rows = [[cell for cell in row if not _is_divider(cell)] for row in cells_of(grid)]
    if len({len(row) for row in rows}) != 1:
        raise Unread
    return Term("matrix", tuple(Term("vector", tuple(map(parser.value, row))) for row in rows))


def _is_divider(cell: Atoms) -> bool:
    """The bar of an augmented matrix, typed as a column of its own."""
    return len(cell) == 1 and cell[0].text in ("|", "∣")


def cases(parser: Parser, grid: Atom) -> Term:
    if grid.text != "cases":
        raise Unread("unsupported-notation")
    parts: list[Term] = []
    for row in cells_of(grid):
        value, *rest = [cell for cell in row if cell]
        if not rest:
            cut = next((i for i, a in enumerate(value) if a.kind in ("text", "punct")), len(value))
            value, rest = value[:cut], [value[cut:]]
        parts.append(parser.value(_trimmed(value)))
        parts.append(condition(parser, _trimmed([atom for cell in rest for atom in cell])))
        if parts[-1].op not in (*PROPOSITIONS, "word"):
            raise Unread
    if not parts:
        raise Unread("blank")
    return Term("cases", tuple(parts))


def _trimmed(atoms: list[Atom]) -> list[Atom]:
    """Without the punctuation and the "if" at its ends."""
    while atoms and (atoms[0].kind == "punct" or _phrase(atoms[0]) in _LEADS_CONDITION):
        atoms = atoms[1:]
    while atoms and (atoms[-1].kind == "punct" or _phrase(atoms[-1]) in _LEADS_CONDITION):
        atoms = atoms[:-1]
    return atoms


def _phrase(atom: Atom) -> str:
    return atom.text.strip(" ,.;").lower() if atom.kind in ("text", "word") else ""


def condition(parser: Parser, atoms: Atoms) -> Term:
    if len(atoms) == 1 and _phrase(atoms[0]) in _OTHERWISE:
        return Term("word", (), "otherwise")
    first, *rest = (proposition(parser, piece) for piece in parser.pieces(atoms, ","))
    if rest and first.op == "rel" and not any(part.op in PROPOSITIONS for part in rest):
        # k = 0, 1, 2 or x ≠ 1, -1
        if first.name not in ("=", "≠"):
            raise Unread
        values = Term("set", (first.args[1], *rest))
        return rel(first.args[0], "∈" if first.name == "=" else "∉", values)
    if rest and not all(part.op in (*PROPOSITIONS, "word") for part in (first, *rest)):
        raise Unread
    return all_of(first, *rest)
