"""Waits for PreTeXt to be imported, and then puts the gate on its build.

PreTeXt has no plug-ins, so `ptxcheck-gate.pth` installs this at every start of Python. That is why
it imports nothing until PreTeXt is loaded, not even `typing`.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType


class PretextFinder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return None


def install() -> None:
    if not any(isinstance(finder, PretextFinder) for finder in sys.meta_path):
        sys.meta_path.insert(0, PretextFinder())
