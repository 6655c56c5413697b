import json
import subprocess

import pytest
import yaml

from ptxcheck.cli import main
from ptxcheck.integration.adopt import WORKFLOW_FILE, init, reachable_source
from support.projects import RIGHT, write_project

SOURCE = "git+https://example.org/ptxcheck.git"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def job_of(folder):
    return yaml.safe_load((folder / WORKFLOW_FILE).read_text())["jobs"]["check"]


def test_it_adds_two_files_and_is_safe_to_run_twice(tmp_path):
    before = contents(write_project(tmp_path, RIGHT, settings=None))
    said = "\n".join(init(tmp_path / "source", SOURCE))
    after = contents(tmp_path)
    assert after.keys() - before.keys() == {tmp_path / "ptxcheck.toml", tmp_path / WORKFLOW_FILE}
    assert before.items() <= after.items()
    assert said.count("Created") == 2
    assert job_of(tmp_path)["env"]["PTXCHECK_SOURCE"] == SOURCE
    assert "\n".join(init(tmp_path, "another")).count("Kept") == 2
    assert contents(tmp_path) == after


def test_it_keeps_existing_settings(tmp_path):
    write_project(tmp_path, RIGHT, settings="strict = true")
    list(init(tmp_path, SOURCE))
    assert (tmp_path / "ptxcheck.toml").read_text() == "strict = true"


def test_the_workflow_goes_to_the_top_of_the_repository(tmp_path):
    (tmp_path / ".git").mkdir()
    list(init(write_project(tmp_path / "notes: 1", RIGHT), SOURCE))
    assert job_of(tmp_path)["steps"][-1]["working-directory"] == "notes: 1"


def test_it_needs_a_project(tmp_path, capsys):
    assert main(["init", str(tmp_path)]) == 2
    assert "project.ptx" in capsys.readouterr().err
    assert not contents(tmp_path)


@pytest.mark.parametrize(
    ("origin", "expected"),
    [
        (
            {"url": "https://example.org/p.git", "vcs_info": {"vcs": "git", "commit_id": "ab12"}},
            "git+https://example.org/p.git@ab12",
        ),
        ({"url": "https://example.org/p.whl", "archive_info": {}}, "https://example.org/p.whl"),
        ({"url": "file:///course/my%20tools/p.whl", "archive_info": {}}, "./my tools/p.whl"),
        ({"url": "file:///elsewhere/p.whl", "archive_info": {}}, None),
    ],
)
def test_the_workflow_installs_from_where_this_copy_came(tmp_path, origin, expected):
    assert reachable_source(json.dumps(origin), tmp_path / "/course") == expected


@pytest.mark.needs("actionlint")
@pytest.mark.parametrize("source", [SOURCE, None])
def test_the_workflow_is_clean_under_actionlint(tmp_path, source):
    list(init(write_project(tmp_path, RIGHT), source))
    done = subprocess.run(["actionlint", tmp_path / WORKFLOW_FILE], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
