"""Our own notes are checked in full, and their fitted numbers depend on the table of data."""

from collections import Counter
from pathlib import Path

import pytest

from ptxcheck import api
from ptxcheck.report.result import Result
from support.copies import copy_project, replace_once

ROOT = Path(__file__).parents[2]


def findings_of(path):
    return Result(tuple(api.check([path], jobs=1, use_cache=False))).findings


@pytest.fixture(scope="module")
def findings():
    return findings_of(ROOT)


def test_nothing_in_the_notes_is_left_unchecked(findings):
    assert {found.verdict for found in findings} == {"proved", "tested", "given"}
    assert not any("ptxcheck:" in each.read_text("utf-8") for each in ROOT.glob("source/**/*.ptx"))


def test_the_first_lecture_has_its_estimates_derived_from_the_set_up(findings):
    first = (found for found in findings if found.span.file.endswith("2-10.ptx"))
    estimates = [(found.verdict, found.basis) for found in first if found.rule == "estimate"]
    assert estimates == [("proved", "set-up")] * 6 + [("tested", "set-up")]


def test_every_number_of_the_tadpole_fits_is_checked(findings):
    third = (each for each in findings if each.span.file.endswith("2-17.ptx"))
    checked = Counter(each.rule for each in third if each.verdict != "given")
    assert [checked[rule] for rule in ("estimate", "fit", "fit-table", "akaike")] == [6, 10, 6, 10]


def test_the_moments_and_posteriors_of_the_last_lecture_are_derived(findings):
    last = (each for each in findings if each.span.file.endswith("2-19.ptx"))
    checked = Counter(each.rule for each in last if each.verdict != "given")
    assert [checked[rule] for rule in ("expected", "posterior")] == [8, 12]


def test_changing_one_tadpole_count_fails_at_the_estimates(tmp_path):
    lecture = copy_project(tmp_path) / "source/notes/2-17.ptx"
    replace_once(lecture, "<cell>21</cell>", "<cell>12</cell>")

    first = next(found for found in findings_of(lecture) if found.verdict == "wrong")

    line = lecture.read_text("utf-8").splitlines()[first.span.line - 1]
    assert first.rule == "estimate"
    assert r"\widehat{a} \approx 0.526" in line
