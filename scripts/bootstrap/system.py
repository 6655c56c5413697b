"""Debian packages: which are missing, and installing them where that is allowed."""

import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from bootstrap.commands import in_ci, run

# Each package with a test of whether its contents are there, however they were installed.
Packages = Mapping[str, Callable[[], object]]


def _has_tex_file(name: str) -> bool:
    if not shutil.which("kpsewhich"):
        return False
    return subprocess.run(["kpsewhich", name], capture_output=True).returncode == 0


PYTHON: Packages = {"python3-venv": partial(importlib.util.find_spec, "ensurepip")}
TEX: Packages = {
    "texlive-xetex": partial(shutil.which, "xelatex"),
    "texlive-latex-extra": partial(_has_tex_file, "tcolorbox.sty"),
    "texlive-fonts-recommended": partial(_has_tex_file, "pzdr.tfm"),
    "texlive-science": partial(_has_tex_file, "siunitx.sty"),
    "texlive-pictures": partial(_has_tex_file, "tikz.sty"),
    "lmodern": partial(_has_tex_file, "lmodern.sty"),
    "fonts-lmodern": partial(_has_tex_file, "lmroman10-regular.otf"),
    "fonts-font-awesome": partial(_has_tex_file, "FontAwesome.otf"),
}
TEST_TOOLS: Packages = {
    "chromium": partial(shutil.which, "chromium"),
    "jing": partial(shutil.which, "jing"),
    "npm": partial(shutil.which, "npm"),
}


def missing(packages: Packages) -> list[str]:
    return [name for name, is_present in packages.items() if not is_present()]


def provide(packages: Packages) -> list[str]:
    """Install the missing packages if allowed, and return those that are still missing."""
    names = missing(packages)
    if names and shutil.which("apt-get") and _may_install(names):
        if all(run(*command) == 0 for command in _install_commands(names)):
            return []
        names = missing(packages)
    # CI must never pass by leaving something out, and nothing at all runs without .venv.
    if names and (in_ci() or not PYTHON.keys().isdisjoint(names)):
        sys.exit(advice("Cannot go on", names))
    return names


def advice(consequence: str, names: Sequence[str]) -> str:
    command = " && ".join(map(shlex.join, _install_commands(names)))
    return f"\n{consequence}: system packages are missing. On Debian, run\n\n    {command}\n"


def _is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def _may_install(names: Iterable[str]) -> bool:
    if _is_root():
        return True
    if not shutil.which("sudo"):
        return False
    return in_ci() or (sys.stdin.isatty() and _agrees(f"Install {' '.join(names)} with sudo?"))


def _agrees(question: str) -> bool:
    try:
        return input(f"{question} [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


def _install_commands(names: Sequence[str]) -> list[list[str]]:
    apt = ["apt-get"] if _is_root() else ["sudo", "apt-get"]
    return [[*apt, "update"], [*apt, "install", "-y", "--no-install-recommends", *names]]
