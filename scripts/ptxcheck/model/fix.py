"""A checked repair, as a change to the source."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ptxcheck.model.source import Span


class Edit(NamedTuple):
    """`new` in place of `old`, within one line. Both are as the file has them, with no markup."""

    span: Span
    old: str
    new: str


class Caution(StrEnum):
    """Why a fix is only offered."""

    SUSPECT = "the claim is only suspect"
    CARRIED_ON = "the slip was carried on"
    SEVERAL = "other edits would mend it too"
    EITHER_SIDE = "what it is compared with could be the wrong one"
    LARGE = "it is more than a misprint"
    UNCONFIRMED = "no claim confirms it"
    SHARED = "another section or version reads the same text"


@dataclass(frozen=True, slots=True)
class Fix:
    """An edit under which a failing claim holds, or a fault is gone."""

    edit: Edit
    # The edit as a reader is shown it: LaTeX to put in place of the focus.
    focus: Span
    suggestion: str
    caution: Caution | None = None

    @property
    def is_safe(self) -> bool:
        """It may be applied without asking."""
        return self.caution is None
