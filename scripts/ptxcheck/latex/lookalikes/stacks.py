"""One entry over another in round brackets: a binomial coefficient, or a column vector."""

from __future__ import annotations

from ptxcheck.latex.atoms import Atom, Atoms, Sides, either, has, is_name, walk
from ptxcheck.latex.parsing.probability import OPERATORS
from ptxcheck.latex.scanning.environments import cells_of

_COUNTS = frozenset("ijkmnrN")
_VECTORS = frozenset("abcdpquvw")
# What else stands in a binomial probability.
_BESIDE_A_COUNT = _COUNTS | frozenset("pq")


def doubt_stacks(sides: Sides) -> Sides:
    values = [side for side in sides if not is_name(side)]
    atoms = [atom for side in values for atom in side]
    matrices = [atom for atom in atoms if atom.kind == "group" and has(atom.args[0], "grid")]
    has_vector = any(_names_a_vector(atom) for side in sides for atom in side)
    if not (matrices or has_vector):
        return _doubt_binomials(sides, values)
    numeric = (
        _as_column(a) for a in atoms if a.kind == "binom" and not has([*walk([a])], "letter")
    )
    if has_vector or not all(map(_could_count, [*matrices, *numeric])):
        return [[_as_column(atom) if atom.kind == "binom" else atom for atom in s] for s in sides]
    letters = {atom.text for atom in atoms if atom.kind == "letter"}
    if len(values) < 2 or not letters <= _BESIDE_A_COUNT:
        return sides
    has_scalar = not all(any(atom in matrices for atom in side) for side in values)
    return [[_doubted(a, has_scalar) if a in matrices else a for a in side] for side in sides]


def _names_a_vector(atom: Atom) -> bool:
    return atom.text.startswith("vec(") and atom.text not in OPERATORS


def _doubt_binomials(sides: Sides, values: Sides) -> Sides:
    """A \\binom of numbers may be a column, unless it stands alone and could count something."""
    binomials = [atom for side in sides for atom in side if atom.kind == "binom"]
    is_numeric = all(atom.kind in ("binom", "num", "op", "group") for atom in walk(binomials))
    if not is_numeric or not all(has(side, "binom") for side in values):
        return sides
    is_named = len(sides) == 2 and [atom.text in _VECTORS for atom in sides[0]] == [True]
    if len(values) < 2 and not is_named and all(map(_could_count, map(_as_column, binomials))):
        return sides
    doubted = {id(atom): either("stack", [atom], [_as_column(atom)]) for atom in binomials}
    return [[doubted.get(id(atom), atom) for atom in side] for side in sides]


def _entries(matrix: Atom) -> list[list[Atom]]:
    """The two entries of a column in round brackets, or none."""
    content = matrix.args[0]
    rows = cells_of(content[0]) if matrix.text == "()" and len(content) == 1 else []
    return [row[0] for row in rows] if [len(row) for row in rows] == [1, 1] else []


def _could_count(matrix: Atom) -> bool:
    entries = _entries(matrix)
    if not entries or not all(map(_is_count, entries)):
        return False
    numbers = [int(entry[0].text) for entry in entries if [a.kind for a in entry] == ["num"]]
    return numbers == sorted(numbers, reverse=True)


def _is_count(entry: Atoms) -> bool:
    allowed = (atom.text.isdecimal() or atom.text in {*_COUNTS, "+", "-"} for atom in walk(entry))
    return bool(entry) and entry[0].kind != "op" and all(allowed)


def _doubted(matrix: Atom, is_likelier_a_count: bool) -> Atom:
    count = Atom("binom", "", matrix.start, matrix.end, tuple(_entries(matrix)))
    likely, other = (count, matrix) if is_likelier_a_count else (matrix, count)
    return either("stack", [likely], [other])


def _as_column(binomial: Atom) -> Atom:
    top, bottom = binomial.args
    place = binomial.start, binomial.end
    grid = Atom("grid", "array", *place, ([*top, Atom("newline", "", *place), *bottom],))
    return Atom("group", "()", *place, ([grid],))
