"""Measuring what a file's internal entities expand to, without expanding them."""

from __future__ import annotations

import re
from collections import Counter

from ptxcheck.model import limits

_REFERENCE = re.compile(r"&([^\s&;#<]+);")


def expanded_size(text: str, entities: dict[str, str]) -> int | None:
    """The characters that the references in `text` come to, or None for a bomb or a loop."""
    references = _references(text, entities)
    inner = {name: _references(value, entities) for name, value in entities.items()}
    size = 0
    for _ in range(limits.ENTITY_DEPTH):
        size += sum(count * len(entities[name]) for name, count in references.items())
        if size > limits.ENTITY_CHARACTERS:
            return None
        deeper: Counter[str] = Counter()
        for name, count in references.items():
            deeper.update({each: count * times for each, times in inner[name].items()})
        references = deeper
    return None if references else size


def _references(text: str, entities: dict[str, str]) -> Counter[str]:
    return Counter(name for name in _REFERENCE.findall(text) if name in entities)
