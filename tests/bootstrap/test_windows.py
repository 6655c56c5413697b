"""The set-up on a simulated Windows."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from unittest.mock import Mock

import pytest

from bootstrap import commands, environment, system


@pytest.fixture
def venv(tmp_path, monkeypatch):
    """Programs end in .exe and live in Scripts. Returns the stand-in for `venv.create`."""
    which = shutil.which
    folder = tmp_path / ".venv"

    def create(*_, **__):
        (folder / "Scripts").mkdir(parents=True, exist_ok=True)
        for name in ("python", "pip"):
            write_program(folder / f"Scripts/{name}.exe", f'echo "$*" >> "{folder}/log"')

    monkeypatch.setattr(shutil, "which", lambda name, path=None: which(f"{name}.exe", path=path))
    layout = Mock(get_path=lambda key, _, vars: sysconfig.get_path(key, "nt_venv", vars))
    monkeypatch.setattr(environment, "sysconfig", layout)
    monkeypatch.setattr(environment, "sys", Mock(platform="win32"))
    monkeypatch.setattr(environment, "VENV", folder)
    monkeypatch.setattr(environment.venv, "create", Mock(side_effect=create))
    monkeypatch.setenv("PATH", "")
    return environment.venv.create


def write_program(file, line):
    file.write_text(f"#!/bin/sh\n{line}\n")
    file.chmod(0o755)


def test_the_environment_is_made_once_with_no_links_and_its_own_python_installs(venv):
    environment.activate_python()
    environment.activate_python()
    venv.assert_called_once()
    assert not venv.call_args.kwargs["symlinks"]
    assert Path(os.get_exec_path()[0]) == environment.VENV / "Scripts"
    assert (environment.VENV / "log").read_text().count("--requirement requirements.txt") == 1


def test_a_launcher_whose_python_has_gone_is_replaced(venv):
    environment.activate_python()
    write_program(environment.VENV / "Scripts/python.exe", "exit 103")
    environment.activate_python()
    assert venv.call_count == 2


def test_a_missing_program_is_named():
    with pytest.raises(SystemExit, match="no-such-program is not installed"):
        commands.run("no-such-program")


def test_advice_needs_no_user_id(monkeypatch):
    monkeypatch.delattr(os, "geteuid")
    assert "lmodern" in system.advice("No PDF", ["lmodern"])


def test_a_path_outside_the_code_page_can_be_printed():
    done = subprocess.run(
        [sys.executable, "-c", "import bootstrap; print('Built λ')"],
        cwd=commands.ROOT / "scripts",
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
