"""`--since REV` fails only on what the revision did not have."""

import json
import subprocess

import pytest

from support.projects import RIGHT, WRONG, example, write_lesson, write_project

OLD = example("Tiles", WRONG)
NEW = "<p><m>6 \\cdot 7 = 41</m></p>"


def git(folder, *words):
    settings = ("user.name=A", "user.email=a@example.org", "protocol.file.allow=always")
    command = ["git", *(word for each in settings for word in ("-c", each)), *words]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def commit(folder):
    for words in (("init", "-q"), ("add", "-A"), ("commit", "-qm", "Write", "--allow-empty")):
        git(folder, *words)
    return folder


def replace_in(file, old, new):
    file.write_text(file.read_text().replace(old, new))


@pytest.fixture
def failing(ptxcheck):
    def run(*words, since="HEAD"):
        done = ptxcheck(*words, "--since", since, "--format", "json")
        found = [claim["latex"] for claim in json.loads(done.out)["claims"] if claim["fails"]]
        assert done.status == bool(found)
        return [latex.rpartition("=")[2].strip() for latex in found]

    return run


def test_an_old_slip_passes_wherever_its_line_moves_and_nothing_is_written(tmp_path, ptxcheck):
    commit(write_project(tmp_path, OLD))
    write_lesson(tmp_path, f"{RIGHT}\n\n{OLD}")
    done = ptxcheck("--since", "HEAD")
    assert done.status == 0
    assert f"Not new since {git(tmp_path, 'rev-parse', 'HEAD')[:7]}: 1 finding." in done.out
    assert git(tmp_path, "status", "--porcelain") == " M source/lesson.ptx\n"


@pytest.mark.parametrize(("added", "expected"), [(NEW, "41"), (example("More", WRONG), "54")])
def test_a_new_slip_fails_and_so_does_a_copy_of_an_old_one(tmp_path, failing, added, expected):
    commit(write_project(tmp_path, OLD))
    write_lesson(tmp_path, added + OLD)
    assert failing() == [expected]
    commit(tmp_path)
    assert (failing(), failing(since="HEAD^")) == ([], [expected])


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [("source/main.ptx", "{12}", "{11}", "13"), ("ptxcheck.toml", '"10"', '"2"', "3")],
)
def test_a_finding_is_new_when_another_file_caused_it(tmp_path, failing, file, old, new, expected):
    body = OLD + r"<p><m>\dozen + 1 = 13</m> and <m>\log(1000) = 3</m></p>"
    settings = '[conventions]\nlog-base = "10"'
    commit(write_project(tmp_path, body, macros=r"\newcommand{\dozen}{12}", settings=settings))
    replace_in(tmp_path / file, old, new)
    assert failing() == [expected]


def test_a_file_may_be_renamed(tmp_path, failing):
    source = commit(write_project(tmp_path, OLD)) / "source"
    (source / "lesson.ptx").rename(source / "leçon 1.ptx")
    replace_in(source / "main.ptx", "lesson.ptx", "leçon 1.ptx")
    assert failing() == []
    git(tmp_path, "add", "-A")
    assert failing("source/leçon 1.ptx") == []


def test_the_project_may_be_renamed(tmp_path, failing):
    write_project(tmp_path / "notes", OLD)
    git(commit(tmp_path), "mv", "notes", "course")
    assert failing("course") == []


def test_a_new_link_does_not_hide_the_file_that_it_leads_to(tmp_path, failing):
    commit(write_project(tmp_path, OLD))
    (tmp_path / "latest.ptx").symlink_to("source/lesson.ptx")
    assert failing() == []


def test_a_submodule_is_read_as_it_was(tmp_path, tmp_path_factory, failing):
    bank = commit(write_project(tmp_path_factory.mktemp("bank"), OLD))
    replace_in(
        write_project(tmp_path, RIGHT) / "source/main.ptx", "lesson", "../bank/source/lesson"
    )
    git(commit(tmp_path), "submodule", "add", "-q", bank, "bank")
    write_lesson(commit(tmp_path) / "bank", OLD + NEW)
    assert failing() == ["41"]


def test_nothing_is_old_in_a_file_that_git_ignores(tmp_path, failing):
    (tmp_path / ".gitignore").write_text("lesson.ptx")
    commit(write_project(tmp_path, OLD))
    assert failing() == ["54"]


def test_a_strict_run_excuses_old_unchecked_claims(tmp_path, failing):
    commit(write_project(tmp_path, "<p><m>7 \\cdot 8 = 50 + <fillin/></m></p>"))
    assert failing("--strict") == []


@pytest.mark.parametrize(("before", "cause"), [(None, "no such file"), ("<p>", "malformed XML")])
def test_a_revision_that_cannot_be_checked_excuses_nothing(tmp_path, ptxcheck, before, cause):
    commit(write_project(tmp_path, OLD + before) if before else tmp_path)
    write_project(tmp_path, RIGHT)
    assert ptxcheck("--since", "HEAD").status == 0
    write_lesson(tmp_path, OLD)
    done = ptxcheck("--since", "HEAD")
    assert done.status == 1
    assert "nothing is excused in main.ptx" in done.err
    assert cause in done.err


@pytest.mark.parametrize("name", ["nowhere", "", "--output=made", "--all", "^HEAD", "HEAD..HEAD"])
def test_a_name_that_is_no_commit_is_refused(tmp_path, ptxcheck, name):
    commit(write_project(tmp_path, RIGHT))
    done = ptxcheck(f"--since={name}")
    assert (done.status, done.out) == (2, "")
    assert f"git knows no commit {name!r}" in done.err
    assert git(tmp_path, "status", "--porcelain") == ""


def test_a_shallow_clone_needs_the_revision_and_no_more(tmp_path, ptxcheck):
    origin = commit(commit(commit(write_project(tmp_path / "origin", OLD))))
    git(tmp_path, "clone", "-q", "--depth=2", origin.as_uri(), "clone")
    assert ptxcheck("clone", "--since", "HEAD^").status == 0
    done = ptxcheck("clone", "--since", "HEAD^^")
    assert done.status == 2
    assert "the clone is shallow" in done.err


def test_there_must_be_a_repository(tmp_path, ptxcheck, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    write_project(tmp_path, OLD)
    done = ptxcheck("--since", "HEAD")
    assert done.status == 2
    assert "--since cannot read the history" in done.err
