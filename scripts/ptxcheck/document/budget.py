"""Counting what a parser would have to build, before it builds any of it."""

from __future__ import annotations

from ptxcheck.model import limits
from ptxcheck.model.errors import CannotCheck


class Budget:
    """The items of one document: tags, lines, references, and characters that come from entities.

    Each costs far more memory than its bytes do, so a limit on size alone would not be enough.
    """

    def __init__(self) -> None:
        self._spent = 0

    def spend_on(self, text: str, file: str) -> None:
        self.spend(sum(map(text.count, "<\n&")), file)

    def spend(self, items: int, file: str) -> None:
        self._spent += items
        if items > limits.FILE_ITEMS or self._spent > limits.DOCUMENT_ITEMS:
            raise CannotCheck(
                f"there are more tags, lines and references than the limit of {limits.FILE_ITEMS:,}"
                f" in a file or {limits.DOCUMENT_ITEMS:,} in a document",
                file,
            )
