"""Text that is safe and tidy on a terminal."""

from __future__ import annotations

import os
import unicodedata
from dataclasses import dataclass
from typing import TextIO

STYLES = {
    "bold": "1",
    "dim": "2",
    "wrong": "1;31",
    "suspect": "1;33",
    "unchecked": "1;36",
    "proved": "1;32",
    "tested": "1;32",
    "given": "1",
}
# Controls, direction overrides and line separators: each can move or disguise what is printed.
UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}


@dataclass(frozen=True, slots=True)
class Palette:
    coloured: bool = False

    def paint(self, style: str, text: str) -> str:
        return f"\x1b[{STYLES[style]}m{text}\x1b[0m" if self.coloured else text


PLAIN = Palette()


def palette_for(stream: TextIO) -> Palette:
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Palette(wanted and stream.isatty())


def printable(text: str) -> str:
    """The text on one line, character for character, with nothing that a terminal would obey."""
    shown = "".join(_printable(character) for character in text)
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
