"""Digests of the code that a cached value came from."""

from __future__ import annotations

import hashlib
import sys
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_LIBRARIES = ("sympy", "mpmath", "gmpy2", "numpy", "scipy")
_DECIDING = ("decide", "model")
# These only show findings.
_PRESENTATION = ("report", "integration", "server", "cli.py", "notes.py")


@cache
def deciding_version() -> str:
    """Changes with anything that can change the outcome of a goal."""
    return _digest(" ".join([sys.version, *map(version, _LIBRARIES)]), _DECIDING)


@cache
def checking_version() -> str:
    """Changes with anything that can change a finding."""
    parts = {part.name for part in _PACKAGE.iterdir()}
    return _digest(deciding_version(), parts.difference(_DECIDING, _PRESENTATION))


def _digest(start: str, parts: Iterable[str]) -> str:
    """Of the source in some of the package's modules and folders."""
    digest = hashlib.sha256(start.encode())
    for part in (_PACKAGE / name for name in sorted(parts)):
        for source in [part] if part.suffix == ".py" else sorted(part.rglob("*.py"), key=str):
            name = str(source).removeprefix(str(_PACKAGE))
            digest.update(name.encode() + b"\0" + source.read_bytes())
    return digest.hexdigest()[:16]
