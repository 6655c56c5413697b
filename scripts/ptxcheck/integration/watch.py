"""`--watch`: check again whenever a file that the last check read, or looked for, has changed."""

from __future__ import annotations

import gc
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

import watchfiles

from ptxcheck.document.files import observed

CLEAR_SCREEN = "\x1b[H\x1b[2J"
# Some file systems report no changes, and a file may appear in a folder that is not watched.
LOOK_MILLISECONDS = 1000
LONGEST_BURST_MILLISECONDS = 200

Stamp = tuple[int, ...]


def watch(check: Callable[[], object]) -> NoReturn:
    """Runs until it is interrupted."""
    # Each is taken before the file is read, so a save in the middle of a check is not missed.
    stamps: dict[Path, Stamp] = {}
    while True:
        stamps.clear()
        if sys.stdout.isatty():
            print(CLEAR_SCREEN, end="", flush=True)
        with observed(lambda file: stamps.setdefault(file, _stamp(file))):
            check()
        sys.stdout.flush()
        print(f"[{time.strftime('%X')}] Watching for changes. Ctrl-C stops.", file=sys.stderr)
        gc.collect()
        _wait_for_change(stamps)


def _wait_for_change(stamps: dict[Path, Stamp]) -> None:
    wakings = watchfiles.watch(
        *{Path(), *(file.parent for file in stamps if _stamp(file))},
        watch_filter=None,
        debounce=LONGEST_BURST_MILLISECONDS,
        rust_timeout=LOOK_MILLISECONDS,
        yield_on_timeout=True,
        recursive=False,
        ignore_permission_denied=True,
    )
    while all(_stamp(file) == stamp for file, stamp in stamps.items()):
        next(wakings)


def _stamp(file: Path) -> Stamp:
    """Empty for a file that is not there."""
    try:
        status = file.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
