"""Copies of this repository's own notes, for tests to change."""

import shutil

from bootstrap.commands import ROOT


def copy_project(destination):
    for folder in ("source", "assets", "publication"):
        shutil.copytree(ROOT / folder, destination / folder)
    for file in ("project.ptx", "ptxcheck.toml", "requirements.txt"):
        shutil.copy(ROOT / file, destination)
    return destination


def replace_once(file, old, new):
    """Replace the first `old`, and return the line on which it stood."""
    before, found, after = file.read_text(encoding="utf-8").partition(old)
    assert found, f"{file.name} no longer holds {old}"
    file.write_text(before + new + after, encoding="utf-8")
    return before.count("\n") + 1
