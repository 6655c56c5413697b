"""Text to tokens, and the ways in which TeX takes arguments from them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TypeAlias

# Text, start and end. A plain tuple, since books have millions of them.
Token: TypeAlias = tuple[str, int, int]

# Stands between two rows of a display. No text is tokenized to it.
ROW_BREAK = "<row>"

# A percent sign after a digit is meant as one, though TeX would begin a comment there.
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|\s+|(?<!\d)%[^\n]*|.", re.DOTALL)


def tokenize(text: str, offset: int = 0) -> list[Token]:
    """Commands and single characters. White space becomes " " and comments are dropped."""
    tokens = []
    start = offset
    for piece in _TOKEN.findall(text):
        end = start + len(piece)
        if piece[-1].isspace() and piece[0] != "%":
            tokens.append(("\\ " if piece[0] == "\\" else " ", start, end))
        elif piece[0] != "%" or (tokens and tokens[-1][0].isdigit()):
            tokens.append((piece, start, end))
        start = end
    return tokens


def spell(tokens: Iterable[Token]) -> str:
    """The LaTeX that the tokens stand for."""
    pieces: list[str] = []
    for text, _, _ in tokens:
        if pieces and text.isalpha() and pieces[-1][0] == "\\" and pieces[-1][-1].isalpha():
            pieces.append(" ")
        pieces.append(text)
    return "".join(pieces).strip()


class Stream:
    """Tokens waiting to be read. More can be put in front, as a macro's expansion is."""

    def __init__(self, tokens: list[Token]) -> None:
        self.pending = tokens[::-1]
        # Where the last token taken ends.
        self.end = 0

    def push(self, tokens: list[Token]) -> None:
        self.pending.extend(reversed(tokens))

    def take(self) -> Token:
        token = self.pending.pop()
        self.end = token[2]
        return token

    def peek(self) -> str:
        """The next token that is not white space, or "" at the end."""
        for text, _, _ in reversed(self.pending):
            if text != " ":
                return text
        return ""

    def upcoming(self, count: int) -> list[str]:
        return [text for text, _, _ in self.pending[: -count - 1 : -1]]

    def skip_space(self) -> None:
        while self.pending and self.pending[-1][0] == " ":
            self.pending.pop()

    def accept(self, text: str) -> bool:
        if self.peek() != text:
            return False
        self.skip_space()
        self.take()
        return True

    def argument(self) -> list[Token]:
        """A braced group without its braces, or else one token."""
        if self.accept("{"):
            return self.until("}")
        self.skip_space()
        return [self.take()] if self.peek() not in ("", "}") else []

    def optional(self) -> list[Token] | None:
        """An argument in square brackets, if one comes next."""
        return self.until("]") if self.accept("[") else None

    def until(self, closer: str) -> list[Token]:
        """The tokens before the next closer that is outside braces. It is taken too."""
        taken = []
        depth = 0
        while self.pending:
            token = self.take()
            if token[0] == closer and depth <= 0:
                break
            depth += (token[0] == "{") - (token[0] == "}")
            taken.append(token)
        return taken
