"""What passes between a run and its workers."""

from __future__ import annotations

import os
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO, Literal, TypeAlias

from ptxcheck.model.errors import DEBUG_VARIABLE

# A call tells it the number of each goal that it turns to, and 0 for any other work. It raises
# if the call has been dropped.
Announce: TypeAlias = Callable[[int], None]

# Calls and their results are pickles. This asks a worker to drop its call.
DROP = b"drop"

_HEADER_BYTES = 8
_DETAIL_CHARACTERS = 300


@dataclass(frozen=True, slots=True)
class Failure:
    """Stands in place of the result of a call that did not return."""

    reason: Literal["timeout", "crashed", "internal-error"]
    summary: str
    trace: str = ""
    # What the call last announced, if its worker was lost.
    goal: int = 0

    @staticmethod
    def of(error: Exception) -> Failure:
        summary = " ".join(f"{type(error).__name__}: {error}".split())[:_DETAIL_CHARACTERS]
        return Failure("internal-error", summary, "".join(traceback.format_exception(error)))

    @property
    def detail(self) -> str:
        return self.trace if self.trace and os.environ.get(DEBUG_VARIABLE) else self.summary


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(_HEADER_BYTES) + message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """The next message, or nothing once the other end has gone."""
    size = int.from_bytes(pipe.read(_HEADER_BYTES))
    message = pipe.read(size)
    return message if len(message) == size else b""
