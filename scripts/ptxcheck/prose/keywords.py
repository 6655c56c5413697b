"""Words without which a pattern cannot match.

Looking for these first spares compiling and running most of the cues on most sentences. A keyword
is a run of small letters, with a space at each end where the word must end there: " not ", " equa".
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, reduce
from operator import or_
from typing import TypeAlias

# A text meets a need if it holds any one of its keywords.
Need: TypeAlias = frozenset[str]

_TOKEN = re.compile(
    r"""(?P<words>(?:[a-zA-Z ]|\\b)+(?![?*+]|\{[\d,]))
    | (?P<open>\((?:\?(?::|P<\w+>|-i:|(?P<around><?[=!])))?)
    | (?P<close>\)(?P<optional>[?*]|\{0?,|\{0\})?)
    | (?P<bar>\|)
    | \\. | \[\^?\]?(?:\\.|[^\]\\])*\] | \{[^{}]*\} | .""",
    re.VERBOSE,
)
_WORD = re.compile("[a-z]+")
_LONGEST_KEYWORD = 10


class KeywordIndex:
    """The needs of some patterns. A set of needs is an integer, with one bit for each."""

    def __init__(self, patterns: Iterable[str]) -> None:
        bits: dict[Need, int] = {}
        self.needs = {
            pattern: _union(bits.setdefault(need, 1 << len(bits)) for need in needs_of(pattern))
            for pattern in patterns
        }
        self._met_by_keyword: dict[str, int] = defaultdict(int)
        for need, bit in bits.items():
            for keyword in need:
                self._met_by_keyword[keyword] |= bit
        self._met_by_word = lru_cache(1 << 14)(self._look_up)

    def met_by(self, text: str) -> int:
        return _union(map(self._met_by_word, set(_WORD.findall(text.lower()))))

    def _look_up(self, word: str) -> int:
        spaced, lengths = f" {word} ", range(1, _LONGEST_KEYWORD + 1)
        pieces = {spaced[start : start + n] for start in range(len(spaced)) for n in lengths}
        return _union(self._met_by_keyword.get(piece, 0) for piece in pieces)


def _union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def needs_of(pattern: str) -> list[Need]:
    """What every text that the pattern matches must meet."""
    return _group(_TOKEN.finditer(pattern))


def _group(tokens: Iterator[re.Match[str]]) -> list[Need]:
    """The needs of the alternatives up to the closing bracket, which is consumed."""
    alternatives: list[list[Need]] = [[]]
    for token in tokens:
        match token.lastgroup:
            case "words":
                alternatives[-1] += _keywords(token[0])
            case "open":
                inner = _group(tokens)
                alternatives[-1] += [] if token["around"] else inner
            case "bar":
                alternatives.append([])
            case "close":
                if token["optional"]:
                    return []
                break
    if len(alternatives) == 1:
        return alternatives[0]
    if not all(alternatives):
        return []
    return [frozenset[str]().union(*(max(needs, key=_rarity) for needs in alternatives))]


@cache
def _keywords(literal: str) -> list[Need]:
    text = literal.replace(r"\b", " ").lower()
    words = (text[max(0, word.start() - 1) : word.end() + 1] for word in _WORD.finditer(text))
    return [frozenset([word[:_LONGEST_KEYWORD]]) for word in words]


@cache
def _rarity(need: Need) -> int:
    return min(map(len, need))
