import pytest

from support.projects import RIGHT, UNREAD, WRONG, write_project


@pytest.mark.parametrize(
    ("body", "settings", "says"),
    [
        (WRONG, "", "source/lesson.ptx:2:19  wrong"),
        (UNREAD, "strict = true", "1 unchecked (strict)"),
        (RIGHT, "strict = 3", "could not check the notes: ptxcheck.toml:1"),
    ],
)
def test_the_build_stops_before_writing_anything(installed, tmp_path, body, settings, says):
    write_project(tmp_path, body, settings=settings)
    done = installed.pretext("build", cwd=tmp_path)
    assert done.returncode == 1
    assert says in done.stdout
    assert "Traceback" not in done.stdout
    assert not (tmp_path / "output").exists()


def test_a_project_that_has_not_opted_in_is_untouched(installed, tmp_path):
    (tmp_path / "ptxcheck.toml").touch()
    project = write_project(tmp_path / "other", WRONG, settings=None)
    done = installed.pretext("build", "tex", cwd=project)
    assert done.returncode == 0, done.stdout
    assert "ptxcheck" not in done.stdout


def test_python_starts_without_loading_the_checker(installed, tmp_path):
    code = "import sys; print(*sorted(m for m in sys.modules if 'ptxcheck' in m or 'lxml' in m))"
    loaded = installed.run("python", "-c", code, cwd=tmp_path).stdout.split()
    assert loaded == ["ptxcheck", "ptxcheck.integration", "ptxcheck.integration.hook"]


CHANGED_PRETEXTS = {
    "no build method": {"project.py": "class Target: pass", "cli.py": "import pretext.project"},
    "no project module": {"cli.py": ""},
    "another kind of target": {
        "project.py": "class Target:\n def build(self): pass",
        "cli.py": "import pretext.project\npretext.project.Target().build()",
    },
}


@pytest.mark.parametrize("change", CHANGED_PRETEXTS)
def test_a_pretext_that_the_gate_cannot_attach_to_stops(installed, tmp_path, change):
    common = {"__init__.py": "", "__main__.py": "import pretext.cli\nprint('built')"}
    (tmp_path / "pretext").mkdir()
    for name, code in (common | CHANGED_PRETEXTS[change]).items():
        (tmp_path / "pretext" / name).write_text(code)
    assert installed.pretext("build", cwd=tmp_path).stdout == "built\n"
    (tmp_path / "ptxcheck.toml").touch()
    done = installed.pretext("build", cwd=tmp_path)
    assert done.returncode == 1
    assert done.stdout.startswith("ptxcheck cannot attach its gate")
