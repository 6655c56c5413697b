"""A line of progress, shown on a terminal once a run has grown long."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

QUIET_SECONDS = 1.0
REDRAW_SECONDS = 0.1
BAR_CELLS = 24
CLEAR_LINE = "\r\x1b[K"


@contextmanager
def progress_on(
    stream: TextIO, clock: Callable[[], float] = time.monotonic
) -> Iterator[Callable[[int, int], None]]:
    """Yield a function to call with the work done and its total. The line is erased at the end."""
    due = clock() + QUIET_SECONDS
    drawn = False

    def draw(done: int, total: int) -> None:
        nonlocal due, drawn
        if total and clock() >= due and stream.isatty():
            bar = "#" * (BAR_CELLS * done // total)
            stream.write(f"{CLEAR_LINE}checking [{bar:<{BAR_CELLS}}] {done:,}/{total:,}")
            stream.flush()
            due, drawn = clock() + REDRAW_SECONDS, True

    try:
        yield draw
    finally:
        if drawn:
            stream.write(CLEAR_LINE)
            stream.flush()
