"""Reads a side in every way that its notation allows, and merges the readings into one term."""

from __future__ import annotations

from itertools import islice
from typing import NamedTuple

from ptxcheck.latex.atoms import Atoms, walk
from ptxcheck.latex.limits import MAX_READINGS, MAX_SIDE_ATOMS, Unread, check_size
from ptxcheck.latex.parsing.factors import READERS
from ptxcheck.latex.parsing.parser import Parser, Reading
from ptxcheck.model.term import Term


class Parsed(NamedTuple):
    term: Term | None
    unread: str = ""
    parts: tuple[tuple[Term, int, int], ...] = ()
    sketch: Term | None = None


def parse(atoms: Atoms) -> Parsed:
    parts = [*islice(walk(atoms), MAX_SIDE_ATOMS + 1)]
    if reasons := [atom.text for atom in parts if atom.kind == "unread"]:
        # A blank explains whatever else is odd about a side.
        return Parsed(None, "blank" if "blank" in reasons else reasons[0])
    if len(parts) > MAX_SIDE_ATOMS:
        return Parsed(None, "too-large")
    attempts: list[Reading] = []
    try:
        term = _read(atoms, frozenset(), (), attempts)
    except Unread as failure:
        return Parsed(None, failure.reason)
    return Parsed(term, "", tuple(attempts[0].parts))


def _read(
    atoms: Atoms, flipped: frozenset[str], fixed: tuple[str, ...], attempts: list[Reading]
) -> Term:
    """The term with the `fixed` doubts settled as `flipped` says, and a choice for each other."""
    if len(attempts) >= MAX_READINGS:
        raise Unread("too-large")
    reading = Reading(READERS, flipped)
    attempts.append(reading)
    term = Parser(atoms, reading).whole()
    check_size(term)
    doubts = [kind for kind in reading.doubts if kind not in fixed]
    for index in reversed(range(len(doubts))):
        kind = doubts[index]
        try:
            other = _read(atoms, flipped | {kind}, (*fixed, *doubts[: index + 1]), attempts)
        except Unread as failure:
            if failure.reason == "too-large":
                raise
        else:
            term = _merge(kind, term, other)
            check_size(term)
    return term


def _merge(kind: str, likely: Term, other: Term) -> Term:
    """One term with a choice at each place where the two differ."""
    if likely == other:
        return likely
    if likely.op == other.op and likely.name == other.name:
        if likely.op in ("add", "mul") and len(likely.args) != len(other.args):
            return _merge_stretch(kind, likely, other)
        differing = sum(a != b for a, b in zip(likely.args, other.args, strict=False))
        # A choice must stay above two parts that differ, where one has moved into the other.
        if len(likely.args) == len(other.args) and (differing == 1 or likely.op in _SEPARATE):
            pairs = zip(likely.args, other.args, strict=True)
            return likely._replace(args=tuple(_merge(kind, a, b) for a, b in pairs))
    return Term("choice", (likely, other), kind)


_SEPARATE = ("add", "rel", "and", "tuple", "vector", "matrix", "set", "choice", "cases")


def _merge_stretch(kind: str, likely: Term, other: Term) -> Term:
    """Keep the terms or factors that both readings begin with outside the choice."""
    shared = 0
    most = min(len(likely.args), len(other.args)) - 1
    while shared < most and likely.args[shared] == other.args[shared]:
        shared += 1
    rests = [term.args[shared:] for term in (likely, other)]
    readings = tuple(rest[0] if len(rest) == 1 else likely._replace(args=rest) for rest in rests)
    choice = Term("choice", readings, kind)
    return likely._replace(args=(*likely.args[:shared], choice)) if shared else choice
