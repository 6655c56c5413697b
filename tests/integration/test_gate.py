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
    write_project(tmp_path, WRONG, settings=None)
    done = installed.pretext("build", "tex", cwd=tmp_path)
    assert done.returncode == 0, done.stdout
    assert "ptxcheck" not in done.stdout


def test_settings_above_the_project_turn_on_the_gate_and_pytest(installed, tmp_path):
    (tmp_path / "ptxcheck.toml").write_text("strict = true")
    (tmp_path / "coverage.xml").write_text("<coverage/>")
    project = write_project(tmp_path / "course", UNREAD, settings=None)
    assert "Kept" in installed.run("ptxcheck", "init", cwd=project).stdout
    assert "1 unchecked (strict)" in installed.pretext("build", "tex", cwd=project).stdout
    assert installed.run("python", "-m", "pytest", cwd=tmp_path).returncode == 1


def test_the_gate_checks_the_target_that_is_built(installed, tmp_path):
    draft = f'<aside component="draft">{WRONG}</aside>'
    write_project(tmp_path, RIGHT + draft, source='<version include="class"/>')
    assert installed.pretext("build", "tex", cwd=tmp_path).returncode == 0
    assert "in text that no target publishes" in installed.run("ptxcheck", cwd=tmp_path).stdout
    installed.run("ptxcheck", "baseline", cwd=tmp_path)
    assert "stale" not in installed.pretext("build", "tex", cwd=tmp_path).stdout


def test_source_beside_the_project_is_checked_with_its_settings(installed, tmp_path):
    (tmp_path / ".git").mkdir()
    project = write_project(tmp_path / "course", UNREAD, settings="strict = true")
    (project / "source").rename(tmp_path / "text")
    manifest = project / "project.ptx"
    manifest.write_text(manifest.read_text().replace("<project", '<project source="../text"'))
    assert "1 unchecked (strict)" in installed.pretext("build", "tex", cwd=project).stdout
    assert installed.run("python", "-m", "pytest", cwd=project).returncode == 1
    installed.run("ptxcheck", "baseline", cwd=project)
    assert installed.run("ptxcheck", cwd=project).returncode == 0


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
