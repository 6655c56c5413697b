"""Another instructor's first minutes, in a project that `pretext new course` made."""

import subprocess

import pytest

from support.copies import replace_once
from support.installed import bare_environment, copy_package
from support.projects import WRONG, example


@pytest.fixture
def from_git(tmp_path, home):
    repository = copy_package(tmp_path / "repository")
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=Package"]):
        subprocess.run(["git", *author, *words], cwd=repository, check=True, capture_output=True)
    return bare_environment(tmp_path / "venv", home).install(f"git+{repository.as_uri()}")


@pytest.mark.parametrize("origin", ["installed", "from_git"])
def test_install_init_slip_baseline_and_a_second_slip(request, tmp_path, origin):
    environment = request.getfixturevalue(origin)
    course = tmp_path / "course"
    assert environment.pretext("new", "course", "-d", course, cwd=tmp_path).returncode == 0
    # The template's own theme needs npm and the network.
    replace_once(course / "publication/publication.ptx", 'theme="denver"', 'theme="default-modern"')
    week = course / "source/notes/week01.ptx"

    def run_pytest():
        return environment.run("python", "-m", "pytest", "source", cwd=course)

    said = environment.run("ptxcheck", "init", cwd=course).stdout
    assert "Created ptxcheck.toml" in said
    assert "repository variable PTXCHECK_SOURCE" in said

    replace_once(week, "</section>", example("Tiles", WRONG) + "</section>")
    stopped = environment.pretext("build", cwd=course)
    assert (stopped.returncode, run_pytest().returncode) == (1, 1)
    assert "week01.ptx" in stopped.stdout
    assert not (course / "output").exists()

    assert environment.run("ptxcheck", "baseline", cwd=course).returncode == 0
    built = environment.pretext("build", cwd=course)
    assert (built.returncode, run_pytest().returncode) == (0, 0), built.stdout
    pages = "".join(page.read_text("utf-8") for page in course.glob("output/course/*.html"))
    assert "Computer check: 0 of 1 step" in pages

    replace_once(week, "</section>", example("Bricks", WRONG) + "</section>")
    stopped = environment.pretext("build", cwd=course)
    assert (stopped.returncode, run_pytest().returncode) == (1, 1)
    assert "Failed: 1 wrong. The baseline excuses 1 finding." in stopped.stdout
