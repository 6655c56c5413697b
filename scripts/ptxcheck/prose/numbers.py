"""Numbers as they are written in prose and in table cells."""

from __future__ import annotations

import re

from ptxcheck.model.term import Term, div, neg, num

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_WORDS = {
    **{word: value for value, word in enumerate(_SMALL)},
    **{word: 20 + 10 * place for place, word in enumerate(_TENS)},
    "once": 1,
    "twice": 2,
    "a dozen": 12,
    "a hundred": 100,
    "one hundred": 100,
    "a thousand": 1000,
    "one thousand": 1000,
}
_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,9}(?!\d)|\d{1,60})(?:\.\d{1,60})?|\.\d{1,60}"
_NUMERAL = re.compile(rf"([-−–+]?)\$?({_DIGITS})(?:/(\d{{1,60}}))?(?: ?(%|percent\b))?")

# Matches what `read_number` reads, and captures nothing.
NUMBER = (
    rf"(?<![\w.])(?:[-−]?\$?(?:{_DIGITS})(?:/\d{{1,60}})?(?!\.?\d)(?: ?(?:%|percent\b))?"
    rf"|(?:{'|'.join(_TENS)})-(?:{'|'.join(_SMALL[1:10])})\b"
    rf"|(?:{'|'.join(sorted(_WORDS, key=len, reverse=True))})\b)"
)


def read_number(text: str) -> Term | None:
    """The number that the whole text spells: `1,200`, `−0.5`, `2/5`, `80%` or `three`."""
    text = text.strip().lower()
    if text in _WORDS:
        return num(_WORDS[text])
    tens, _, ones = text.partition("-")
    if tens in _TENS and ones in _SMALL[1:10]:
        return num(_WORDS[tens] + _WORDS[ones])
    found = _NUMERAL.fullmatch(text)
    if found is None:
        return None
    sign, digits, denominator, percent = found.groups()
    value = num(("0" if digits.startswith(".") else "") + digits.replace(",", ""))
    if denominator:
        value = div(value, num(denominator))
    if percent:
        value = Term("percent", (value,))
    return neg(value) if sign and sign != "+" else value
