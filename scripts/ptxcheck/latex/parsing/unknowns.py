"""A side that cannot be read whole, with an unknown in place of each part that is not understood.

Parts that are written alike become the same unknown, so `2(\\dim V + 1)` and `2\\dim V + 2` can
be compared. A sum or integral over a set is linear, so it becomes an unknown factor of its body.
"""

from __future__ import annotations

from contextlib import suppress

from ptxcheck.latex.atoms import Atom, Atoms, at, extent, spelling, split, walk
from ptxcheck.latex.limits import MAX_ATOMS_WITH_UNKNOWNS, Unread
from ptxcheck.latex.parsing.extents import is_differential, term_end
from ptxcheck.latex.parsing.readings import Parsed, parse

_LINEAR = r"sum int \iint \iiint \oint \oiint".split()
# Any other command that is not read may stand between two operands, as \oplus does.
_PREFIXES = r"\dim \deg \arg \sup \inf \limsup \liminf \angle \#".split()
_SCRIPTS = ("sub", "sup")


def parse_or_sketch(atoms: Atoms) -> Parsed:
    parsed = parse(atoms)
    if parsed.term is None and 0 < len(list(walk(atoms))) <= MAX_ATOMS_WITH_UNKNOWNS:
        with suppress(Unread):
            sketch = parse(_replaced(atoms))
            return parsed._replace(parts=sketch.parts, sketch=sketch.term)
    return parsed


def _replaced(atoms: Atoms) -> list[Atom]:
    """An unknown runs to the end of its term, since two of them might not commute."""
    kept: list[Atom] = []
    while atoms:
        atom = atoms[0]
        scripts = next(i for i in range(1, len(atoms) + 1) if at(atoms, i).kind not in _SCRIPTS)
        if atom.is_a("unread", "blank") and at(atoms, 1).kind == "sub":
            # A generated value, with its name.
            made, end = [_unknown([atom._replace(kind="letter", text="□"), atoms[1]])], 2
        elif (atom.note or atom.text) in _LINEAR and not _is_read(atoms[: _end(atoms, scripts)]):
            end = _end(atoms, scripts)
            made = _linear(atoms[:scripts], atoms[scripts:end], kept)
        elif _is_understood(inner := _inside(atom), atoms[1:], kept):
            made, end = [inner], 1
        else:
            end = _end(atoms, scripts if atom.kind == "unread" else 0)
            made = [_unknown(atoms[:end])]
        kept, atoms = kept + made, atoms[end:]
    return kept


def _end(atoms: Atoms, start: int) -> int:
    """Where a term ends. An integrand runs on to its differential."""
    is_integral = "int" in (atoms[0].note or atoms[0].text)
    first = next((i for i in range(len(atoms)) if is_integral and is_differential(atoms, i)), start)
    return term_end(atoms, first)


def _is_read(atoms: Atoms) -> bool:
    return parse(atoms).term is not None


def _inside(atom: Atom) -> Atom:
    return atom._replace(args=tuple(map(_replaced, atom.args))) if atom.kind != "grid" else atom


def _is_understood(atom: Atom, rest: Atoms, before: Atoms) -> bool:
    """Whether the atom stays as it is. A bracket after a name may hold arguments."""
    if atom.kind == "unread":
        has_arguments = atom.text == "unknown-command" and "{" in atom.note
        return not has_arguments and atom.note not in _PREFIXES
    follows_name = at(before, len(before) - 1).kind in ("letter", "word")
    if atom.kind in ("overline", "group") and not follows_name:
        return _is_read([atom, *(each for each in rest[:2] if each.kind in _SCRIPTS)])
    return atom.kind != "word" or parse([atom, *rest[:1]]).unread != "words"


def _linear(operator: Atoms, rest: Atoms, before: Atoms) -> list[Atom]:
    """Refused where one of its variables stands before it too, and could pass for a constant."""
    is_sum = operator[0].text == "sum"
    scripts = [each.text for each in walk(operator) if each.kind == "letter"]
    factors = walk(split(before, "op", "+", "-")[-1])
    if any(each.is_a("letter", *(scripts[:1] if is_sum else "xyz")) for each in factors):
        raise Unread
    cut = next((i for i in range(len(rest)) if not is_sum and is_differential(rest, i)), len(rest))
    body = _replaced(rest[:cut]) or [Atom("num", "1", *extent(operator))]
    return [_unknown([*operator, *rest[cut:]]), Atom("group", "()", *extent(body), (body,))]


def _unknown(atoms: Atoms) -> Atom:
    """Refused for a blank, which may be anything each time, and for a matrix."""
    if any(e.kind == "grid" or (e.kind == "unread" and not e.note) for e in walk(atoms)):
        raise Unread
    return Atom("unknown", spelling(atoms), *extent(atoms))
