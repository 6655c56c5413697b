"""Decides whether text, space, a sign or punctuation parts two statements or belongs to one."""

from __future__ import annotations

import re
from typing import Literal, TypeAlias

from ptxcheck.latex.atoms import (
    ENDS_OPERAND,
    SIGNS,
    STARTS_OPERAND,
    Atom,
    Atoms,
    at,
    has,
    ink,
    split,
    walk,
)
from ptxcheck.latex.layout.draft import Draft
from ptxcheck.latex.words import (
    CONNECTIVES,
    OPERATOR_WORDS,
    PREPOSITIONS,
    is_known_unit,
    may_be_unit,
    words_of,
)

# Text is part of a side, or parts two chains, or is the start of a phrase that runs on into the
# mathematics after it, as "the area of" does. That side then stays unread.
Role: TypeAlias = Literal["operand", "joiner", "phrase"]

LOGICAL = {"∧": "and", "∨": "or"}
_DIGIT_GROUPS = re.compile(r"\d{1,3},(?:\d{3}(?:\.\d+)?|0\d+)")
_DECIMAL_COMMA = re.compile(r"\d+(?:\.\d{3})?,\d+")
_BREAKS = ("punct", "arrow", "gap", "text")


def next_statement(atoms: Atoms, start: int) -> Atoms:
    """The atoms from here to the next thing that could end a statement."""
    for index in range(start, len(atoms)):
        if atoms[index].kind in _BREAKS:
            return atoms[start:index]
    return atoms[start:]


def text_role(text: Atom, side: Atoms, related: bool, rest: Atoms) -> Role:
    """`side` is what has been read of the current side; `related` says if a relation precedes."""
    words, following = words_of(text.text), at(rest, 0)
    if (side and side[-1].kind not in ENDS_OPERAND) or (related and not side):
        return "operand"
    if _names_points(text.text) or (following.kind in ("sub", "sup") and not side):
        return "operand"
    if side and related and _stands_between_statements(text, rest):
        return "joiner"
    if side:
        return _role_after_value(text, side, related, following)
    if _is_comment(text.text) or all(word in CONNECTIVES for word in words):
        return "joiner"
    if following.kind in ("rel", "sub", "sup", "suffix") or _is_binary(following, words):
        return "operand"
    if following.kind not in STARTS_OPERAND and following.kind not in ("bar", "op"):
        return "joiner"
    if len(words) == 1 and not text.text.endswith(" ") and not following.spaced:
        return "operand"
    opens_clause = words[-1] in CONNECTIVES and words[-1] not in PREPOSITIONS
    return "joiner" if opens_clause or words[0] in CONNECTIVES - PREPOSITIONS else "phrase"


def _names_points(text: str) -> bool:
    """The segments ON and AT only look like words."""
    return bool(re.fullmatch("[A-Z]{2}", text)) and text not in ("OR", "IF", "SO")


def _stands_between_statements(text: Atom, rest: Atoms) -> bool:
    """In any language, a word before a new left side is no unit of the value before it."""
    begins = at(rest, 0).kind in ("letter", "word", "fn") and has(next_statement(rest, 0), "rel")
    is_set_off = text.text.endswith(" ") or bool(at(rest, 0).spaced)
    is_operation = not OPERATOR_WORDS.isdisjoint(words_of(text.text))
    return begins and is_set_off and not is_operation and not is_known_unit(text.text, True)


def _is_comment(text: str) -> bool:
    """Whether punctuation sets it off: "(by parts)", "Check:", "A)"."""
    bare = text.strip()
    return bare[0] in "([,;.)" or bare[-1] in ":,;.!?" or bare.count(")") > bare.count("(")


def _is_binary(following: Atom, words: list[str]) -> bool:
    return following.kind == "op" and not (following.text in SIGNS and words[-1] in CONNECTIVES)


def _role_after_value(text: Atom, side: Atoms, related: bool, following: Atom) -> Role:
    words = words_of(text.text)
    runs_on = following.kind in STARTS_OPERAND and following.kind != "text"
    after_letter = side[-1].kind == "letter" and side[-1].text != "π"
    preposition = words == ["in"] and (runs_on or after_letter)
    measures = not after_letter or is_known_unit(text.text, True)
    if may_be_unit(text.text) and measures and not preposition:
        return "operand"
    in_phrase = not related and any(atom.is_a("unread", "words") for atom in side)
    if words[0] in OPERATOR_WORDS or (in_phrase and not _is_comment(text.text)):
        return "operand"
    if following.kind in ("rel", "sub", "sup") or _is_binary(following, words):
        return "joiner" if words[-1] in CONNECTIVES or _is_comment(text.text) else "operand"
    if runs_on and not _is_comment(text.text):
        if len(words) == 1 and not text.text.endswith(" ") and words[0] not in CONNECTIVES:
            return "operand"
        if words[-1] in OPERATOR_WORDS:
            return "phrase"
        if not related and not CONNECTIVES.intersection([words[0], words[-1]]):
            return "operand"
    return "joiner"


def gap_parts(side: Atoms, related: bool, rest: Atoms) -> bool:
    """Whether a wide space ends the statement. `rest` is the next stretch of the row."""
    following = at(rest, 0)
    if not side or side[-1].kind not in ENDS_OPERAND or following.kind in ("rel", "modulus"):
        return False
    if following.kind == "op":
        return following.text in SIGNS[1:] and (has(rest, "rel") if related else True)
    if following.is_a("group", "()") and at(following.args[0], 0).text == "mod":
        return False
    return not (following.is_a("letter", "d") and has(side, "big"))


def colon_parts(side: Atoms, related: bool, rest: Atoms) -> bool:
    """Whether a colon follows a label or a statement. Otherwise it makes a ratio."""
    if not rest or not side:
        return True
    if any(atom.is_a("punct", ":") for atom in rest) or not has(rest, "rel"):
        return False
    is_label = side[0].kind in ("letter", "word", "text") and not has(side, "op")
    ratio_of_letters = len(side) == 1 and rest[0].kind == "letter" and rest[1].text == "="
    return related or (is_label and not (ratio_of_letters and side[0].text.islower()))


def is_remark(atom: Atom) -> bool:
    """Whether a bracket holds a comment or a condition: (x > 0), (by symmetry)."""
    if not atom.is_a("group", "()", "[]"):
        return False
    content = atom.args[0]
    wordy = any(part.kind == "text" and not may_be_unit(part.text) for part in content)
    return wordy or any(part.kind == "rel" and part.text != "∣" for part in content)


def may_be_in_numeral(atoms: Atoms, index: int, chain: Draft) -> bool:
    """Whether a comma between two numerals stands in arithmetic, where a list has no place."""
    before, comma, after, beyond = (at(atoms, index + step) for step in range(-1, 3))
    if (before.kind, comma.text, after.kind) != ("num", ",", "num"):
        return False
    shown = [atom for side in chain.sides for atom in walk(side)]
    is_numeric = chain.is_related and not any(a.kind == "letter" or a.text == "±" for a in shown)
    runs_on = beyond.kind in ("op", "rel")
    if is_numeric and not runs_on and _DIGIT_GROUPS.fullmatch(f"{before.text},{after.text}"):
        return True
    if after.start > comma.end or "," in (beyond.text, at(atoms, index - 2).text):
        return False
    return bool(_DECIMAL_COMMA.fullmatch(f"{before.text},{after.text}")) and (is_numeric or runs_on)


def means_implies(atoms: Atoms, index: int, chain: Draft | None) -> bool:
    """Whether a plain arrow stands between two equations."""
    if atoms[index].text != "→" or atoms[index].note:
        return False
    after = next_statement(ink(atoms[index + 1 :]), 0)
    if not any(atom.kind == "rel" and atom.text != "→" for atom in after[1:]):
        return False
    if any(has(atom.args[0], "grid") for atom in after if atom.kind == "group"):
        return False
    return chain is None or any(relation.text != "→" for relation in chain.relations)


def connects(atoms: Atoms, index: int, chain: Draft | None) -> bool:
    """Whether a ∧ or ∨ joins two statements, and is no meet, join or wedge inside one."""
    if chain is None or not chain.relations or not chain.sides[-1]:
        return False
    rest = next_statement(ink(atoms[index + 1 :]), 0)
    signs = [atom.text for atom in (*chain.relations, *rest) if atom.kind == "rel"]
    left, *right = split(rest, "rel")
    is_operation = any(atom.text in LOGICAL for atom in chain.sides[0])
    return bool(right) and "≡" not in signs and has(left, "letter") and not is_operation
