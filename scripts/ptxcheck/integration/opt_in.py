"""Whether a project has asked for the gate, the marks and pytest's collection."""

from __future__ import annotations

from pathlib import Path

from ptxcheck.document.project import project_folder
from ptxcheck.document.settings import SETTINGS_FILE


def opted_in(path: Path) -> Path | None:
    """The folder of the project around the path, if it has the settings file."""
    folder = project_folder(path)
    return folder if folder and (folder / SETTINGS_FILE).exists() else None
