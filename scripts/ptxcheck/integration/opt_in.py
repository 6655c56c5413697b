"""Whether a project has asked for the gate, the marks and pytest's collection."""

from __future__ import annotations

from pathlib import Path

SETTINGS_FILE = "ptxcheck.toml"


def opted_in(folder: Path) -> Path | None:
    """The project around the folder, if it has the settings file."""
    for around in (folder, *folder.parents):
        if (around / SETTINGS_FILE).exists():
            return around
        if (around / "project.ptx").exists():
            break
    return None
