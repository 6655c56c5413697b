"""The expected ways in which deciding stops. Any other exception is a bug."""

from __future__ import annotations


class Undecided(Exception):
    """The goal cannot be decided. `decide` turns this into an outcome with the reason code.

    Keep only a `copy` of one, and raise a copy of that. A traceback holds every caller's values.
    """

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Undefined(Undecided):
    """A term has no value at this point, as 1/0 has none. Another point may do."""

    def __init__(self, reason: str = "undefined") -> None:
        super().__init__(reason)


class TooLarge(Undecided):
    """A limit on the size of numbers, or on counted work, was reached."""

    def __init__(self, reason: str = "too-large") -> None:
        super().__init__(reason)
