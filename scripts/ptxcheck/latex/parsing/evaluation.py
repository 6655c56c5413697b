"""How far back an evaluation bar reaches."""

from __future__ import annotations

from collections.abc import Callable

from ptxcheck.latex.atoms import Atom, Atoms, at, is_binary_sign, walk
from ptxcheck.latex.scanning.brackets import group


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
        if atom.kind == "big" or atom.is_a("group", ".|") or _is_evaluated(atoms, index):
            after = index + 1
            while at(atoms, after).kind in ("sub", "sup"):
                after += 1
            if atom.text != "int":
                return after
            ends = [i for i in range(after, len(atoms) - 2) if atoms[i].is_a("letter", "d")]
            return ends[-1] + 2 if ends else after
    return 0


def _is_evaluated(atoms: Atoms, index: int) -> bool:
    scripts = {at(atoms, index + 1).kind, at(atoms, index + 2).kind}
    return atoms[index].kind == "group" and scripts == {"sub", "sup"}
