"""Which project a path belongs to, and which root files a folder stands for."""

from __future__ import annotations

from pathlib import Path

from ptxcheck.document.boundary import Boundary, real_path
from ptxcheck.document.files import is_file
from ptxcheck.document.manifest import MANIFEST, target_sources
from ptxcheck.document.settings import SETTINGS_FILE
from ptxcheck.model.errors import CannotCheck


def folder_holding(name: str, start: Path) -> Path | None:
    """The nearest folder, from `start` upwards, that has a file of this name."""
    return next((folder for folder in (start, *start.parents) if is_file(folder / name)), None)


def settings_folder(start: Path) -> Path | None:
    """Where the command, the gate and pytest all find the settings of a project's folder."""
    return folder_holding(SETTINGS_FILE, real_path(start))


def project_folder(path: Path) -> Path | None:
    """The nearest folder at or above `path` with a manifest, or failing that with settings."""
    start = real_path(path if path.is_dir() else path.parent)
    return folder_holding(MANIFEST, start) or settings_folder(start)


def main_file(folder: Path) -> Path | None:
    """The root of a folder that has no manifest."""
    return next(filter(is_file, (folder / "main.ptx", folder / "source" / "main.ptx")), None)


def roots_of(folder: Path, shared: tuple[Path, ...] = ()) -> list[Path]:
    """The root files of the project that `folder` is, or lies in."""
    folder = real_path(folder)
    if project := folder_holding(MANIFEST, folder):
        return target_sources(Boundary(project, shared))
    if root := main_file(folder):
        return [Boundary(folder, shared).admit(root, str(root), None)]
    cause = f"no PreTeXt project here: found neither {MANIFEST} nor main.ptx"
    raise CannotCheck(cause, str(folder))
