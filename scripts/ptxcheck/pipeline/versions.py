"""Digests of the code that a cached value came from."""

from __future__ import annotations

import hashlib
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_LIBRARIES = ("sympy", "mpmath", "numpy", "scipy")
# These only show findings.
_PRESENTATION = frozenset(["report", "integration", "cli.py"])


@cache
def deciding_version() -> str:
    """Changes with anything that can change the outcome of a goal."""
    libraries = " ".join([sys.version, *map(version, _LIBRARIES)])
    return _digest(libraries, [*_PACKAGE.glob("decide/**/*.py"), *_PACKAGE.glob("model/**/*.py")])


@cache
def checking_version() -> str:
    """Changes with anything that can change a finding."""
    sources = _PACKAGE.rglob("*.py")
    checking = [f for f in sources if f.relative_to(_PACKAGE).parts[0] not in _PRESENTATION]
    return _digest(deciding_version(), checking)


def _digest(start: str, sources: list[Path]) -> str:
    digest = hashlib.sha256(start.encode())
    for source in sorted(sources):
        digest.update(source.relative_to(_PACKAGE).as_posix().encode() + b"\0")
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
