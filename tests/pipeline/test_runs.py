"""A run gives the same answer every time, and says so when it could not finish."""

import os
import subprocess
import sys
from contextlib import closing
from threading import Event

import pytest

from ptxcheck import api
from ptxcheck.model.errors import Stale
from ptxcheck.pipeline import stages
from support import faults
from support.notes import MANIFEST, article, include, section, write_files

SUMS = section("<p><m>6 + 7 = 13</m>.</p>\n<p><m>6 + 8 = 14</m>.</p>")


@pytest.fixture
def notes(tmp_path, monkeypatch):
    monkeypatch.setenv("PTXCHECK_CACHE", str(tmp_path / "cache"))
    main = article(SUMS + section("<p><m>6 + 9 = 16</m>.</p>"))
    return write_files(tmp_path, {"main.ptx": main}) / "main.ptx"


def verdicts(path):
    findings = api.check([path])[0].findings
    return [finding.reason if finding.unfinished else finding.verdict for finding in findings]


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        (faults.die_on_13, ["crashed", "proved", "wrong"]),
        (faults.raise_on_13, ["internal-error", "proved", "wrong"]),
        (faults.refuse_to_read_13, ["internal-error", "wrong"]),
    ],
)
def test_a_failure_is_reported_and_not_remembered(notes, monkeypatch, fault, expected):
    with monkeypatch.context() as patch:
        patch.setattr(stages, "check_section", fault)
        assert verdicts(notes) == expected
    assert verdicts(notes) == ["proved", "proved", "wrong"]


def test_progress_counts_up_to_its_total(notes):
    reports = []
    api.check([notes], progress=lambda *report: reports.append(report))
    assert reports == [(done, len(reports)) for done in range(1, len(reports) + 1)] != []


def test_a_stale_check_is_given_up_and_its_finished_sections_are_kept(notes):
    stale, totals = Event(), []

    def progress(_, total):
        totals.append(total)
        stale.set()

    with closing(api.Workers()) as workers:
        with pytest.raises(Stale):
            api.check([notes], jobs=1, progress=progress, workers=workers, stale=stale)
        (checked,) = api.check([notes], progress=progress, workers=workers)
    assert totals[-1] == totals[0] - 1
    assert [finding.verdict for finding in checked.findings] == ["proved", "proved", "wrong"]


def test_a_root_named_twice_is_checked_once(notes):
    assert len(api.check([notes, notes.parent])) == 1


def test_findings_depend_on_neither_jobs_nor_hash_seed(tmp_path):
    squares = [
        section(
            f"<p><m>(a + {n}b)^2 = (a + {n}b)(a + {n}b) = a^2 + {2 * n}ab + 9b^2</m></p>"
            # Enough text for more than one worker.
            + "<p>So it goes.</p>" * 400
        )
        for n in range(2, 8)
    ]
    write_files(tmp_path, {"main.ptx": article("".join(squares))})

    def report(jobs, seed):
        options = ["--no-cache", "--format", "json", "--jobs", jobs, str(tmp_path)]
        environment = {"PYTHONHASHSEED": seed, "PYTHONPATH": os.pathsep.join(sys.path)}
        command = [sys.executable, "-m", "ptxcheck", *options]
        return subprocess.run(command, env=os.environ | environment, capture_output=True).stdout

    alone = report("1", "1")
    assert b'"verdict": "wrong"' in alone
    assert report("3", "2") == alone


def test_a_line_is_explained_within_its_project(tmp_path):
    files = {
        "project.ptx": MANIFEST,
        "source/main.ptx": article(section("<p>Let <m>f(x) = 3x</m>.</p>" + include("p.ptx"))),
        "source/p.ptx": "<p>Now <m>1 + 1 = 2</m>,\nand then <m>f(2) = 7</m>.</p>",
    }
    (explanation,) = api.explain(write_files(tmp_path, files) / "source/p.ptx", 2)
    assert explanation.finding == api.check([tmp_path])[0].findings[-1]
    assert explanation.finding.verdict == "wrong"
    assert explanation.claim.routes
    assert explanation.outcomes[0].status == "refuted"
