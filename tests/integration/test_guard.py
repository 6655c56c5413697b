"""Our own notes cannot be built by a `pretext` that lacks ptxcheck."""

import pytest

from support.copies import copy_project
from support.installed import bare_environment


@pytest.mark.parametrize("target", ["web", "print"])
def test_a_pretext_without_ptxcheck_refuses_and_says_what_to_do(tmp_path, home, target):
    project = copy_project(tmp_path / "notes")
    bare = bare_environment(tmp_path / "venv", home)
    done = bare.pretext("build", target, "--no-generate", cwd=project)
    assert done.returncode == 1
    assert "python -m pip install ." in done.stdout
    assert not list(project.glob("output/*/*"))
