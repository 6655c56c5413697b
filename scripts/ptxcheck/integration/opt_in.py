"""Whether a project has asked for the gate, the marks and pytest's collection."""

from __future__ import annotations

from pathlib import Path

from ptxcheck.document.project import project_folder, settings_folder


def opted_in(path: Path) -> Path | None:
    """The folder of the project around the path, if it or a folder above has the settings file."""
    folder = project_folder(path)
    return folder if folder and settings_folder(folder) else None
