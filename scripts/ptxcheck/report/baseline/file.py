"""Reading and writing `ptxcheck-baseline.json`."""

from __future__ import annotations

import json
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from ptxcheck.document.files import is_file, read_bytes
from ptxcheck.document.rewrite import replace_file
from ptxcheck.model.errors import CannotCheck

FILE_NAME = "ptxcheck-baseline.json"
VERSION = 1


class Entry(NamedTuple):
    """A finding, known by its content and surroundings rather than by its line."""

    # Relative to the project.
    file: str
    # The id or title of the nearest block that has one.
    within: str
    # The first words of its paragraph.
    near: str
    rule: str
    verdict: str
    claim: str
    against: str


def read(folder: Path) -> Counter[Entry]:
    """The project's entries with their counts. A project with no baseline has none."""
    file = folder / FILE_NAME
    if not (is_file(file) or file.exists()):
        return Counter()
    try:
        content = json.loads(read_bytes(file))
    except json.JSONDecodeError as error:
        raise _damaged(file, error.msg, error.lineno) from error
    except (ValueError, RecursionError) as error:
        raise _damaged(file, "it is not JSON") from error
    match content:
        case {"version": int(version)} if version > VERSION:
            cause = f"the baseline has version {version}, and this ptxcheck reads {VERSION}"
            raise CannotCheck(f"{cause}; upgrade ptxcheck", str(file))
        case {"version": version, "findings": list(rows)} if version == VERSION:
            return _entries(rows, file)
    raise _damaged(file, f'it needs "version": {VERSION} and a list of "findings"')


def write(folder: Path, entries: Counter[Entry]) -> None:
    rows = [{**entry._asdict(), "count": count} for entry, count in sorted(entries.items())]
    text = json.dumps({"version": VERSION, "findings": rows}, indent=2, ensure_ascii=False)
    file = folder / FILE_NAME
    try:
        replace_file(file, f"{text}\n".encode())
    except OSError as error:
        raise CannotCheck(f"cannot write the baseline: {error.strerror}", str(file)) from error


def _entries(rows: list[Any], file: Path) -> Counter[Entry]:
    entries: Counter[Entry] = Counter()
    for number, row in enumerate(rows, start=1):
        match row:
            case {"count": int(count)} if count > 0 and all(
                isinstance(row.get(field), str) for field in Entry._fields
            ):
                entries[Entry(*(row[field] for field in Entry._fields))] += count
            case _:
                raise _damaged(file, f"entry {number} lacks a field, or has one of the wrong type")
    return entries


def _damaged(file: Path, cause: str, line: int | None = None) -> CannotCheck:
    advice = "mend it, or delete it and run `ptxcheck baseline`"
    return CannotCheck(f"the baseline is damaged ({cause}); {advice}", str(file), line)
