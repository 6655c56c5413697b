"""Our own notes cannot be built by a `pretext` that lacks ptxcheck."""

import sys

import pytest

from support.copies import copy_project
from support.installed import bare_environment
from support.offline import run_offline

ALLOW_OFFLINE = "from ptxcheck.integration import checked_build as b; b.allow_offline_build()"


@pytest.mark.parametrize("target", ["web", "print"])
def test_a_pretext_without_ptxcheck_refuses_and_says_what_to_do(tmp_path, home, target):
    project = copy_project(tmp_path / "notes")
    # Without this, a first offline build dies in PreTeXt before it reaches the guard.
    prepared = run_offline(sys.executable, "-c", ALLOW_OFFLINE, cwd=tmp_path, home=home)
    assert prepared.returncode == 0, prepared.stdout
    bare = bare_environment(tmp_path / "venv", home)
    done = bare.pretext("build", target, "--no-generate", cwd=project)
    assert done.returncode == 1
    assert "python -m pip install ." in done.stdout
    assert not list(project.glob("output/*/*"))
