"""How far an operator reaches: to a differential, to the end of a term, or back from a bar."""

from __future__ import annotations

from collections.abc import Callable

from ptxcheck.latex.atoms import Atom, Atoms, at, is_binary_sign, walk
from ptxcheck.latex.limits import Unread
from ptxcheck.latex.scanning.brackets import group

_NEVER_DIFFERENTIALS = ("d", "e", "i", "π", "∂")


def is_differential(atoms: Atoms, index: int) -> bool:
    variable = at(atoms, index + 1)
    return (
        at(atoms, index).is_a("letter", "d", "∂")
        and variable.kind == "letter"
        and variable.text not in _NEVER_DIFFERENTIALS
    )


def is_derivative(atom: Atom) -> bool:
    if atom.kind != "frac":
        return False
    return at(atom.args[0], 0).is_a("letter", "d", "∂") and is_differential(atom.args[1], 0)


def variable_end(atoms: Atoms, differential: int) -> int:
    return differential + (3 if at(atoms, differential + 2).kind == "sub" else 2)


def term_end(atoms: Atoms, start: int) -> int:
    """Where the term that begins here ends."""
    for index in range(start + 1, len(atoms)):
        atom = atoms[index]
        if atom.is_a("big", "int"):
            return term_end(atoms, find_differential(atoms, index + 1)[1] - 1)
        if is_binary_sign(atoms, index) and not follows_operator(atoms, index):
            return index
        if atom.kind in ("rel", "punct") or atom.is_a("op", "∪", "∩", "∧", "∨"):
            return index
    return len(atoms)


def follows_operator(atoms: Atoms, index: int) -> bool:
    while at(atoms, index - 1).kind in ("sub", "sup"):
        index -= 1
    return at(atoms, index - 1).kind in ("big", "fn")


def first_term_end(atoms: Atoms, start: int) -> int:
    return term_end(atoms, start - 1 if at(atoms, start).is_a("big", "int") else start)


def differential_in(numerator: Atoms) -> int:
    """Where the differential that ends a numerator begins, or -1."""
    index = len(numerator) - 2
    return index if is_differential(numerator, index) else -1


def find_differential(atoms: Atoms, start: int) -> tuple[int, int]:
    """The first atom and the end of the differential that closes an integral begun here."""
    inner = 0
    for index in range(start, len(atoms)):
        atom = atoms[index]
        in_fraction = (
            atom.kind == "frac" and differential_in(atom.args[0]) >= 0 and not is_derivative(atom)
        )
        if atom.is_a("big", "int"):
            inner += 1
        elif in_fraction or _closes_integrand(atoms, index):
            if not inner:
                return index, index + 1 if in_fraction else variable_end(atoms, index)
            inner -= 1
    raise Unread("no-differential")


def _closes_integrand(atoms: Atoms, index: int) -> bool:
    """Not the dx of dx², nor the dy of dy/dx."""
    if atoms[index].text != "d" or not is_differential(atoms, index):
        return False
    end = variable_end(atoms, index)
    if at(atoms, end).is_a("op", "/") and is_differential(atoms, end + 1):
        return False
    below = at(atoms, index - 1).is_a("op", "/")
    return at(atoms, end).kind != "sup" and not below


def enclose_evaluated(atoms: Atoms, doubt: Callable[[str, bool], bool]) -> Atoms:
    """Turn each bare bar and what it covers into a group, as \\left. and \\right| would."""
    enclosed: list[Atom] = []
    for atom in atoms:
        if atom.kind != "bar":
            enclosed.append(atom)
            continue
        first = _earliest_start(enclosed)
        signs = [i for i in range(first + 1, len(enclosed)) if is_binary_sign(enclosed, i)]
        if signs and not _covers_sum(enclosed[first : signs[-1]], enclosed[signs[-1] :], doubt):
            first = signs[-1]
        if first < len(enclosed) and is_binary_sign(enclosed, first):
            if signs and first < signs[-1]:
                enclosed.insert(first, enclosed[first]._replace(text="+"))
            first += 1
        covered = enclosed[first:]
        enclosed[first:] = [group(".|", covered, covered[0] if covered else atom, atom)]
    return enclosed


def _covers_sum(leading: Atoms, last: Atoms, doubt: Callable[[str, bool], bool]) -> bool:
    """Terms in the same variable are evaluated together. Others may stand outside."""
    before, after = ({a.text for a in walk(part) if a.kind == "letter"} for part in (leading, last))
    if before & after - {"π", "e"}:
        return True
    return doubt("bar-scope", bool(before) and last[-1].text not in ("()", "[]"))


def _earliest_start(atoms: Atoms) -> int:
    """After the last relation, limit, finished integral or other evaluation."""
    for index in reversed(range(len(atoms))):
        atom = atoms[index]
        if atom.kind in ("rel", "punct"):
            return index + 1
        has_limits = {part.kind for part in atoms[index + 1 : index + 3]} == {"sub", "sup"}
        if atom.kind == "big" or atom.is_a("group", ".|") or (atom.kind == "group" and has_limits):
            after = index + 1
            while at(atoms, after).kind in ("sub", "sup"):
                after += 1
            if atom.text != "int":
                return after
            ends = [i for i in range(after, len(atoms) - 2) if atoms[i].is_a("letter", "d")]
            return ends[-1] + 2 if ends else after
    return 0
