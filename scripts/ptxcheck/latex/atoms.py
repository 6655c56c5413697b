"""Atoms: what a reader sees on the page, once commands, braces and styling are dealt with."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal[
    # Operands.
    "num",
    "letter",  # `text` is the symbol's name, with any accent: "x", "hat(p)"
    "word",  # an upright name, from \operatorname or \mathrm
    "text",  # from \text, with its spaces
    "constant",  # "∞", "∅"
    "dots",
    "frac",  # (top, bottom)
    "root",  # (radicand,) or (radicand, index)
    "binom",
    "overline",  # (content,), over more than a letter
    "group",  # (content,); `text` is its two brackets, with "." for an invisible one
    "grid",  # (content,), with its tabs and newlines; `text` is "matrix", "array" or "cases"
    "either",  # two readings of the same ink; `text` names the kind of doubt
    "unread",  # `text` is the reason, and `note` any command as it is spelt
    "unknown",  # stands in for atoms that are not understood; `text` spells them
    # Prefixes and suffixes.
    "fn",
    "big",  # "int", "sum", "prod", "lim"
    "sup",  # (content,)
    "sub",
    "suffix",  # "'", "!", "%", "°"
    # Between operands.
    "op",
    "rel",  # `note` holds the LaTeX of a label
    "bar",  # "|" or "‖"; `note` is "open" or "close" where the command says which
    "punct",
    "arrow",  # between statements: "⇒", "⇔"
    "modulus",  # (content,)
    # Layout.
    "gap",  # a quad or more
    "tab",  # `text` is the number of the cell that it begins
    "newline",
    "wall",  # the edge of an environment, which no chain crosses
    "intertext",
    # Gone once a list is tidied and its brackets are paired.
    "digit",
    "separator",  # the {,} of a numeral
    "space",
    "open",
    "close",
]


class Atom(NamedTuple):
    kind: Kind
    text: str
    start: int
    end: int
    args: tuple[Sequence[Atom], ...] = ()
    note: str = ""
    # The space that the author put before it, counted in thin ones.
    spaced: int = 0

    def is_a(self, kind: Kind, *texts: str) -> bool:
        return self.kind == kind and self.text in texts


Atoms: TypeAlias = Sequence[Atom]
Sides: TypeAlias = Sequence[Atoms]

# The widths of \, and \; and the least width that parts two statements.
THIN, WIDE, GAP = 1, 2, 4


class Flaw(NamedTuple):
    """A fault whose place is still a pair of offsets."""

    rule: str
    message: str
    start: int
    end: int
    certain: bool = True
    # No other bracket, in its formula or out of it, can account for it.
    stands_alone: bool = False


# Stands for whatever lies beyond either end of a list.
EDGE = Atom("wall", "", 0, 0)

_OPERANDS = """num letter word text constant dots frac root binom overline group grid either unread
    unknown"""
STARTS_OPERAND = frozenset([*_OPERANDS.split(), "fn", "big"])
ENDS_OPERAND = frozenset([*_OPERANDS.split(), "sup", "sub", "suffix"])
LAYOUT = frozenset(["gap", "tab", "newline", "wall", "intertext"])
SIGNS = ("+", "-", "±", "∓")


def at(atoms: Atoms, index: int) -> Atom:
    return atoms[index] if 0 <= index < len(atoms) else EDGE


def has(atoms: Atoms, kind: Kind) -> bool:
    return any(atom.kind == kind for atom in atoms)


def ink(atoms: Atoms) -> list[Atom]:
    """The atoms without their layout."""
    return [atom for atom in atoms if atom.kind not in LAYOUT]


def walk(atoms: Atoms) -> Iterator[Atom]:
    """The atoms and everything inside them."""
    for atom in atoms:
        yield atom
        for argument in atom.args:
            yield from walk(argument)


def extent(atoms: Atoms) -> tuple[int, int]:
    """A macro can put its arguments in any order, so the ends need not be first and last."""
    return min([atom.start for atom in atoms]), max([atom.end for atom in atoms])


def either(doubt: str, likely: Atoms, other: Atoms) -> Atom:
    return Atom("either", doubt, *extent([*likely, *other]), (likely, other))


def is_name(atoms: Atoms) -> bool:
    """Whether the atoms only name something, as `A`, `x_1`, `στ` and `P(X = 2)` do."""
    named = atoms[:-1] if len(atoms) > 1 and atoms[-1].is_a("group", "()") else atoms
    is_lettered = all(atom.kind in ("letter", "word", "text", "sub") for atom in named)
    return is_lettered and not has(atoms[-1].args[0] if named != atoms else (), "grid")


def split(atoms: Atoms, kind: Kind, *texts: str) -> list[list[Atom]]:
    """The stretches between atoms of one kind, and of these texts if any are given."""
    pieces: list[list[Atom]] = [[]]
    for atom in atoms:
        if atom.kind == kind and (not texts or atom.text in texts):
            pieces.append([])
        else:
            pieces[-1].append(atom)
    return pieces


def is_binary_sign(atoms: Atoms, index: int) -> bool:
    """Whether the atom is the + or - between two terms."""
    atom = atoms[index]
    return atom.kind == "op" and atom.text in SIGNS and at(atoms, index - 1).kind in ENDS_OPERAND


def spelling(atoms: Atoms) -> str:
    """What the atoms show, as text that is the same wherever they stand: `frac{a_{1}}{2}`."""
    return "".join(map(_spelt, atoms))


def _spelt(atom: Atom) -> str:
    parts = [spelling(each) for each in atom.args]
    if atom.kind == "group":
        return parts[0].join(atom.text)
    name = {"sub": "_", "sup": "^", "unread": f"{atom.note} "}.get(atom.kind, atom.text)
    return (name or atom.kind) + "".join(f"{{{part}}}" for part in parts)
