"""The one error that users are meant to see, and the switch that shows the others in full."""

from __future__ import annotations

DEBUG_VARIABLE = "PTXCHECK_DEBUG"


class CannotCheck(Exception):
    """The input cannot be checked. The command prints this and exits with 2."""

    def __init__(self, cause: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, file, line)
        self.cause = cause
        self.file = file
        self.line = line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        return f"{place}: {self.cause}" if place else self.cause


class Stale(Exception):
    """A check was given up, because its caller no longer wanted the result."""
