"""Turns of phrase, and finding them in a sentence."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from ptxcheck.model.discovery import modules_of
from ptxcheck.prose.keywords import KeywordIndex
from ptxcheck.prose.numbers import NUMBER

# Stands in a sentence's text for one expression or chain of relations.
MATH = "¤"

_LONG_TEXT = 4000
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
def _patterns() -> dict[str, list[str]]:
    patterns: dict[str, list[str]] = {}
    for module in modules_of("ptxcheck.prose.cues"):
        for cue in module.CUES:
            patterns.setdefault(cue.name, []).append(cue.pattern)
    return patterns


@cache
def cue_index() -> KeywordIndex:
    return KeywordIndex(pattern for row in _patterns().values() for pattern in row)


@cache
def _rows(name: str) -> list[tuple[int, str]]:
    """The needs and the pattern of each row."""
    return [(cue_index().needs[pattern], pattern) for pattern in _patterns()[name]]


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(_SLOT.sub(_slot, pattern), re.IGNORECASE)


class Matches(dict[str, tuple[re.Match[str], ...]]):
    """The matches of each cue in one text, found when the cue is first looked up.

    Those of the cue's first row come first, then those of its second, and so on.
    """

    def __init__(self, text: str) -> None:
        self._text, self._met = text, cue_index().met_by(text)

    def __missing__(self, name: str) -> tuple[re.Match[str], ...]:
        found: tuple[re.Match[str], ...] = ()
        for needs, pattern in _rows(name):
            if self._met & needs == needs:
                found += (*_compiled(pattern).finditer(self._text),)
        self[name] = found
        return found


_recent_matches = lru_cache(maxsize=1 << 13)(Matches)


def matches_in(text: str) -> Matches:
    """Short texts recur, within a group of exercises and from one edit of a section to the next."""
    return _recent_matches(text) if len(text) < _LONG_TEXT else Matches(text)


def find_cue(name: str, text: str) -> Iterator[re.Match[str]]:
    return iter(matches_in(text)[name])


def has_cue(name: str, text: str) -> bool:
    return bool(matches_in(text)[name])
