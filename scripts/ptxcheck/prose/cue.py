"""Turns of phrase, and finding them in a sentence."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from ptxcheck.model.discovery import modules_of
from ptxcheck.prose.keywords import keywords
from ptxcheck.prose.numbers import NUMBER

# Stands in a sentence's text for one expression or chain of relations.
MATH = "¤"

_SEPARATOR = r"(?: ?,(?: and| or)? ?| and | or )"
_SLOT_KINDS = {
    "math": MATH,
    "maths": f"{MATH}(?:{_SEPARATOR}{MATH})*",
    "number": f"(?:{MATH}|{NUMBER})",
    "numbers": f"(?:{MATH}|{NUMBER})(?:{_SEPARATOR}(?:{MATH}|{NUMBER}))*",
}
_SLOT = re.compile(r"\{(\w*):(\w+)\}")


@dataclass(frozen=True, slots=True)
class Cue:
    """A general turn of phrase. Rows that share a name are alternatives.

    The pattern is a regular expression that ignores case, over text with single spaces.
    `{k:number}` is a slot named k for a number in words, digits or mathematics, and `{f:math}` one
    for any formula. `numbers` and `maths` take a list. A slot's name may be left out.
    """

    name: str
    pattern: str


def _slot(found: re.Match[str]) -> str:
    name, kind = found.groups()
    return f"(?P<{name}>{_SLOT_KINDS[kind]})" if name else f"(?:{_SLOT_KINDS[kind]})"


@cache
def _table() -> dict[str, list[Cue]]:
    rows: dict[str, list[Cue]] = {}
    for module in modules_of("ptxcheck.prose.cues"):
        for cue in module.CUES:
            rows.setdefault(cue.name, []).append(cue)
    return rows


@cache
def _rows(name: str) -> tuple[tuple[tuple[str, ...], str], ...]:
    return tuple((keywords(cue.pattern), cue.pattern) for cue in _table()[name])


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(_SLOT.sub(_slot, pattern), re.IGNORECASE)


def _promising(name: str, text: str) -> Iterator[re.Pattern[str]]:
    is_in_text = text.lower().__contains__
    for words, pattern in _rows(name):
        if any(map(is_in_text, words)):
            yield _compiled(pattern)


def find_cue(name: str, text: str) -> Iterator[re.Match[str]]:
    """Every match of the cue's first row, then of its second, and so on."""
    for pattern in _promising(name, text):
        yield from pattern.finditer(text)


def has_cue(name: str, text: str) -> bool:
    return any(pattern.search(text) for pattern in _promising(name, text))
