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

# The command's module is watched too, so that the library's cannot be renamed unnoticed.
WATCHED = ("pretext.project", "pretext.cli")


class PretextFinder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in WATCHED:
            return None
        others = (finder for finder in sys.meta_path if not isinstance(finder, PretextFinder))
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if spec is None or spec.loader is None:
            return spec
        execute = spec.loader.exec_module

        def execute_then_attach(module: ModuleType) -> None:
            execute(module)
            from ptxcheck.integration.gate import attach

            attach()

        spec.loader.exec_module = execute_then_attach  # type: ignore[method-assign]
        return spec


def install() -> None:
    if not any(isinstance(finder, PretextFinder) for finder in sys.meta_path):
        sys.meta_path.insert(0, PretextFinder())
