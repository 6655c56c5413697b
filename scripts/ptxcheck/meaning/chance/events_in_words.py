"""Events that are put in words: "the sum is even", "at least two heads"."""

from __future__ import annotations

import re

from ptxcheck.model.chance import TALLIES
from ptxcheck.model.term import ONE, TWO, ZERO, Term, fn, rel
from ptxcheck.prose.cue import find_cue
from ptxcheck.prose.numbers import read_number

_SIGNS = {
    **dict.fromkeys(["at least", "or more", "or greater"], "≥"),
    **dict.fromkeys(["at most", "or less", "or fewer"], "≤"),
    **dict.fromkeys(
        ["above", "over", "exceeds", "more than", "greater than", "higher than", "larger than"], ">"
    ),
    **dict.fromkeys(
        ["below", "under", "less than", "fewer than", "lower than", "smaller than"], "<"
    ),
    **{sign: sign for sign in "<≤>≥"},
}
_SYNONYMS = {"total": "sum", "1st": "first", "2nd": "second", "head": "heads", "tail": "tails"}


def _tally(name: str) -> Term:
    return TALLIES[_SYNONYMS.get(name, name)]


def _sign_in(found: re.Match[str]) -> str:
    """The relation that "at least" or "or fewer" puts between a quantity and a number."""
    said = found.groupdict()
    return _SIGNS.get((said.get("sign") or said.get("or") or "").lower(), "=")


def event_in_words(text: str) -> Term | None:
    for found in find_cue("tally-event", text.strip().lower()):
        said = {name: words for name, words in found.groupdict().items() if words}
        tally = _tally(said["tally"])
        if "parity" in said:
            return rel(fn("mod", tally, TWO), "=", ONE if said["parity"] == "odd" else ZERO)
        value = _tally(said["other"]) if "other" in said else read_number(said.get("value", "0"))
        return value and rel(tally, _sign_in(found), value)
    return None
