"""Colour, on a terminal that wants it."""

from __future__ import annotations

import os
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


@dataclass(frozen=True, slots=True)
class Palette:
    coloured: bool = False

    def paint(self, style: str, text: str) -> str:
        return f"\x1b[{STYLES[style]}m{text}\x1b[0m" if self.coloured else text


PLAIN = Palette()


def palette_for(stream: TextIO) -> Palette:
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Palette(wanted and stream.isatty())
