"""The heavy libraries, imported when an attribute is first read.

Most goals need none of them. Do not read an attribute while a module is being imported.
"""

from __future__ import annotations

from importlib import import_module
from typing import Any


class _Lazy:
    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Any:
        value = getattr(import_module(self._module), name)
        setattr(self, name, value)
        return value


sympy: Any = _Lazy("sympy")
numpy: Any = _Lazy("numpy")
scipy: Any = _Lazy("scipy")
mpmath: Any = _Lazy("mpmath")
