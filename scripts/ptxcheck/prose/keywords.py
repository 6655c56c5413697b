"""Words without which a pattern cannot match.

Looking for these first spares compiling and running most of the cues on most sentences.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

_TOKEN = re.compile(
    r"""(?P<words>[a-zA-Z ]+(?![?*]|\{[\d,]))
    | (?P<open>\((?:\?(?::|P<\w+>|-i:|(?P<around><?[=!])))?)
    | (?P<close>\)(?P<optional>[?*]|\{0?,|\{0\})?)
    | (?P<bar>\|)
    | \\. | \[\^?\]?(?:\\.|[^\]\\])*\] | \{[^{}]*\} | .""",
    re.VERBOSE,
)
# Stands for "any text may match".
_ANY: tuple[str, ...] = ("",)


def keywords(pattern: str) -> tuple[str, ...]:
    """Every text that the pattern matches holds one of these, once it is in lower case."""
    return _group(_TOKEN.finditer(pattern))


def _group(tokens: Iterator[re.Match[str]]) -> tuple[str, ...]:
    """The keywords of the alternatives up to the closing bracket, which is consumed."""
    found: list[str] = []
    best = _ANY
    for token in tokens:
        if token["words"]:
            best = max(best, (token["words"].lower(),), key=_shortest)
        elif token["open"]:
            inner = _group(tokens)
            best = best if token["around"] else max(best, inner, key=_shortest)
        elif token["bar"]:
            found, best = [*found, *best], _ANY
        elif token["optional"]:
            return _ANY
        elif token["close"]:
            break
    return (*found, *best)


def _shortest(words: tuple[str, ...]) -> int:
    return min(len(word.strip()) for word in words)
