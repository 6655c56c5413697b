"""The real `pretext build` and `pytest source`, on copies of our notes, with no network."""

import pytest

from support.copies import copy_project, replace_once
from support.offline import run_offline

SLIPS = {
    "bracket": (r"<m>\E(\widehat{p}) = p</m>", r"<m>\E(\widehat{p} = p</m>"),
    "factor": (r"\left( 1 - 0.3\lambda \right)", r"\left( 1 - 0.3 e^{-0.3\lambda} \right)"),
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    return lambda project, *command: run_offline(*command, cwd=project, home=home)


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return copy_project(tmp_path_factory.mktemp("clean"))


@pytest.fixture(scope="module", params=SLIPS)
def slipped(request, tmp_path_factory):
    """A project with one slip, and the place that must be named."""
    project = copy_project(tmp_path_factory.mktemp(request.param))
    line = replace_once(project / "source/notes/2-10.ptx", *SLIPS[request.param])
    return project, f"2-10.ptx:{line}:"


def test_the_web_edition_builds_by_default(run, clean):
    result = run(clean, "pretext", "build")
    assert result.returncode == 0, result.stdout
    assert (clean / "output/web/index.html").is_file()


@pytest.mark.needs("xelatex")
def test_the_pdf_builds(run, clean):
    result = run(clean, "pretext", "build", "print")
    assert result.returncode == 0, result.stdout
    assert (clean / "output/print/likelihood.pdf").is_file()


@pytest.mark.needs("jing")
@pytest.mark.parametrize("target", ["web", "print"])
def test_the_notes_are_valid_pretext(run, clean, target):
    result = run(clean, "pretext", "validate", target)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize("target", ["web", "print"])
def test_a_slip_stops_the_build_before_it_writes(run, slipped, target):
    project, place = slipped
    result = run(project, "pretext", "build", target)
    assert result.returncode == 1
    assert place in result.stdout
    assert not (project / "output").exists()


def test_a_slip_fails_its_example_under_pytest(run, slipped):
    project, place = slipped
    result = run(project, "pytest", "source")
    assert result.returncode == 1
    assert place in result.stdout
    assert "1 failed" in result.stdout
