"""A document's text made safe to print, and the measuring and counting of words."""

from __future__ import annotations

import unicodedata

# Controls, direction overrides and line separators: each can move or disguise what is printed.
UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def printable(text: str) -> str:
    """The text on one line, character for character, with nothing that a terminal would obey."""
    shown = text if text.isprintable() else "".join(map(_printable, text))
    # In a log, GitHub's runner obeys this sequence wherever it stands in a line.
    return shown.replace("##[", "#\ufffd[")


def _printable(character: str) -> str:
    if character in "\t\n\r":
        return " "
    return "\ufffd" if unicodedata.category(character) in UNPRINTABLE else character


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def width(text: str) -> int:
    """The number of terminal cells that printable text takes."""
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me")
    )


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
