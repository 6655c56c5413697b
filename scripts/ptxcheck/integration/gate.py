"""Wraps PreTeXt's `Target.build`, so that a project with `ptxcheck.toml` is checked first.

This is loaded with PreTeXt in every project, so the checker is imported only once one has opted in.
"""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ptxcheck.document.settings import SETTINGS_FILE
from ptxcheck.integration.opt_in import opted_in

# What the gate uses of a target. If PreTeXt drops one, the gate cannot vouch for a build.
NEEDED = ("format", "stringparams", "xsl", "source_abspath", "publication_abspath", "xsl_abspath")


def attach() -> None:
    target_class: Any = getattr(sys.modules.get("pretext.project"), "Target", None)
    build = getattr(target_class, "build", None)
    if build is None:
        _stop_if_opted_in(Path.cwd(), "pretext.project.Target.build")
    elif not hasattr(build, "is_gated"):
        target_class.build = _gated(build)


def _gated(build: Callable[..., object]) -> Callable[..., object]:
    @functools.wraps(build)
    def gated_build(target: Any, *arguments: object, **options: object) -> object:
        if not _wants_gate(target):
            return build(target, *arguments, **options)
        from ptxcheck.integration.checked_build import checked_build

        with checked_build(target):
            return build(target, *arguments, **options)

    gated_build.is_gated = True  # type: ignore[attr-defined]
    return gated_build


def _wants_gate(target: Any) -> bool:
    try:
        folder: Path = target._project.abspath()
    except AttributeError:
        _stop_if_opted_in(Path.cwd(), "Target._project.abspath")
        return False
    for name in NEEDED:
        if not hasattr(target, name):
            _stop_if_opted_in(folder, f"Target.{name}")
    return opted_in(folder) is not None


def _stop_if_opted_in(folder: Path, missing: str) -> None:
    if opted_in(folder):
        sys.exit(
            f"ptxcheck cannot attach its gate to this version of PreTeXt, which has no {missing}, "
            "so nothing was built. Upgrade ptxcheck, or go back to the PreTeXt that you had. "
            f"To build unchecked, remove {SETTINGS_FILE}."
        )
