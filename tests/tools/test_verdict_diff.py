"""The developer's tool that compares two revisions, tried on a stand-in for the checker."""

import runpy
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.needs("git")

TOOL = runpy.run_path(str(Path(__file__).parents[2] / "tools/verdict_diff.py"))
CHECKER = """
import json, pathlib, sys
with open({log!r}, "a") as log:
    log.write("{verdict} " + pathlib.Path(sys.argv[-1]).name + "\\n")
claim = dict(file="main.ptx", column=1, rule="step", latex="1 = 2", reason=None, witness=None)
print(json.dumps(dict(claims=[
    dict(claim, line=3, verdict="{verdict}"), dict(claim, line=4, verdict="proved"),
])))
"""


@pytest.fixture
def workshop(tmp_path, capsys):
    package, log = tmp_path / "repository/scripts/ptxcheck", tmp_path / "log"
    package.mkdir(parents=True)
    (package / "__init__.py").touch()
    for name, file in (("first", "project.ptx"), ("second", "book.xml")):
        (tmp_path / "books" / name).mkdir(parents=True)
        (tmp_path / "books" / name / file).write_text("<pretext><book/></pretext>")

    class Workshop:
        def edit(self, verdict):
            (package / "__main__.py").write_text(CHECKER.format(log=str(log), verdict=verdict))

        def commit(self):
            git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
            for words in (["init"], ["add", "*.py"], ["commit", "-m", "Change"]):
                subprocess.run([*git, *words], cwd=package.parents[1], check=True)

        def diff(self, *words):
            folders = ["--repository", package.parents[1], "--store", tmp_path / "store"]
            TOOL["main"]([*words, *map(str, [tmp_path / "books", *folders])])
            return capsys.readouterr().out

        def runs(self):
            return log.read_text().splitlines()

    made = Workshop()
    made.edit("wrong")
    made.commit()
    made.edit("suspect")
    return made


def test_moves_are_listed_by_rule_and_project(workshop):
    assert workshop.diff("HEAD").splitlines() == [
        "[step] first",
        "  main.ptx:3  wrong -> suspect  1 = 2",
        "[step] second/book.xml",
        "  main.ptx:3  wrong -> suspect  1 = 2",
        "      2  wrong -> suspect",
        "2 moved",
    ]


def test_each_revision_is_run_once_until_a_project_changes(workshop, tmp_path):
    workshop.diff("HEAD")
    workshop.commit()
    assert "2 moved" in workshop.diff("HEAD~1", "--new", "HEAD")
    assert len(workshop.runs()) == 4
    (tmp_path / "books/first/more.ptx").touch()
    workshop.diff("HEAD~1")
    assert workshop.runs()[4:] == ["wrong first", "suspect first"]


def test_a_verdict_narrows_the_list_and_not_the_totals(workshop):
    assert workshop.diff("HEAD", "--verdict", "proved") == "      2  wrong -> suspect\n2 moved\n"
