import json
import os

import pytest

from support.projects import RIGHT, UNREAD, WRONG, example, write_lesson, write_project

AREA = example("Area", WRONG)


@pytest.fixture
def baseline(ptxcheck, tmp_path):
    write_project(tmp_path, AREA)
    assert ptxcheck("baseline").out == "Recorded 1 finding in ptxcheck-baseline.json.\n"
    return tmp_path / "ptxcheck-baseline.json"


def test_a_recorded_finding_passes_but_is_still_wrong(ptxcheck, baseline):
    status, out, _ = ptxcheck()
    assert status == 0
    assert "The baseline excuses 1 finding." in out
    (claim,) = json.loads(ptxcheck("--format", "json").out)["claims"]
    assert (claim["verdict"], claim["baselined"], claim["fails"]) == ("wrong", True, False)
    assert ptxcheck("source/lesson.ptx").status == 0


def test_the_file_is_readable_sorted_and_stable(ptxcheck, baseline, tmp_path):
    write_lesson(tmp_path, example("Volume", WRONG) + example("Area", WRONG + WRONG))
    ptxcheck("baseline")
    first = baseline.read_bytes()
    content = json.loads(first)
    assert content["version"] == 1
    rows = [(row["within"], row["claim"], row["count"]) for row in content["findings"]]
    assert rows == [("Area", "54", 2), ("Volume", "54", 1)]
    write_lesson(tmp_path, example("Area", WRONG + WRONG) + example("Volume", WRONG))
    ptxcheck("baseline")
    assert baseline.read_bytes() == first


def test_it_survives_moved_and_refolded_lines(ptxcheck, baseline, tmp_path):
    write_lesson(tmp_path, f"\n\n{RIGHT}\n" + AREA.replace(" 8 = ", "\n      8\n  = "))
    status, out, _ = ptxcheck()
    assert status == 0
    assert "stale" not in out


@pytest.mark.parametrize(
    "body",
    [
        AREA.replace("<p>", "<p>Clearly "),
        AREA.replace("Area", "The floor").replace("</p>", " tiles.</p>"),
        AREA.replace("<example>", '<example xml:id="floor">'),
        example("Area", f"<remark><title>Tiles</title>{WRONG}</remark>"),
    ],
)
def test_it_survives_new_words_around_the_slip(ptxcheck, baseline, tmp_path, body):
    write_lesson(tmp_path, body)
    status, out, _ = ptxcheck()
    assert status == 0
    assert "stale" not in out


def test_it_survives_new_words_in_the_sentence_that_makes_the_claim(ptxcheck, tmp_path):
    claim = "<p>{} <m>(x + 1)^2</m> simplifies to <m>x^2 + 3x + 1</m>.</p>"
    write_project(tmp_path, claim.format("So"))
    assert ptxcheck().status == 1
    ptxcheck("baseline")
    write_lesson(tmp_path, claim.format("By now,"))
    assert ptxcheck().status == 0


def test_of_a_slip_and_its_new_copy_it_is_the_copy_that_fails(ptxcheck, baseline, tmp_path):
    write_lesson(tmp_path, example("Volume", WRONG) + AREA.replace("<p>", "<p>Clearly "))
    claims = json.loads(ptxcheck("--format", "json").out)["claims"]
    assert [claim["fails"] for claim in claims] == [True, False]


def test_it_survives_a_renamed_file(ptxcheck, baseline, tmp_path):
    main = tmp_path / "source/main.ptx"
    main.with_name("lesson.ptx").rename(main.with_name("unit.ptx"))
    main.write_text(main.read_text().replace("lesson", "unit"))
    assert ptxcheck().status == 0


@pytest.mark.parametrize(
    "body",
    [
        pytest.param(AREA + AREA, id="a copy of the example"),
        pytest.param(AREA + example("Volume", WRONG), id="again elsewhere"),
        pytest.param(
            example("Area", RIGHT) + example("Volume", WRONG), id="mended, then elsewhere"
        ),
        pytest.param(AREA.replace("54", "55"), id="another slip in its place"),
        pytest.param(AREA.replace("7", "6"), id="another left side"),
    ],
)
def test_a_new_slip_still_fails(ptxcheck, baseline, tmp_path, body):
    write_lesson(tmp_path, body)
    status, out, _ = ptxcheck()
    assert status == 1
    assert "Failed: 1 wrong." in out


@pytest.mark.parametrize(
    ("claim", "recorded_as", "status"),
    [
        (WRONG, {"rule": "answer"}, 0),
        (WRONG, {"verdict": "suspect"}, 1),
        (UNREAD, {"verdict": "wrong", "against": "7"}, 0),
    ],
)
def test_an_entry_outlasts_a_change_of_rule_or_a_milder_verdict(
    ptxcheck, tmp_path, claim, recorded_as, status
):
    write_project(tmp_path, example("Area", claim))
    (tmp_path / "ptxcheck.toml").write_text("strict = true")
    ptxcheck("baseline")
    file = tmp_path / "ptxcheck-baseline.json"
    content = json.loads(file.read_text())
    content["findings"][0] |= recorded_as
    file.write_text(json.dumps(content))
    assert ptxcheck().status == status


def test_a_stale_entry_is_reported_and_then_dropped(ptxcheck, baseline, tmp_path):
    write_lesson(tmp_path, example("Area", RIGHT))
    status, out, _ = ptxcheck()
    assert status == 0
    assert "stale in the baseline: source/lesson.ptx (Area) [step] 54" in out
    ptxcheck("baseline")
    assert json.loads(baseline.read_text())["findings"] == []


def test_files_that_were_not_checked_keep_their_entries_to_themselves(ptxcheck, baseline, tmp_path):
    (tmp_path / "source/handout.ptx").write_text(f"<section>{AREA}</section>")
    status, out, _ = ptxcheck("source/handout.ptx")
    assert status == 1
    assert "stale" not in out
    assert "2 findings" in ptxcheck("baseline", "source/handout.ptx").out
    assert ptxcheck().status == 0


def test_a_strict_project_records_its_unchecked_claims(ptxcheck, tmp_path):
    write_project(tmp_path, UNREAD)
    assert "0 findings" in ptxcheck("baseline").out
    write_project(tmp_path, UNREAD, settings="strict = true")
    assert "1 finding" in ptxcheck("baseline").out
    assert ptxcheck().status == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"version": 2}', "upgrade ptxcheck"),
        (b'{"version": 1,\n<<<<<<< HEAD', "json:2: the baseline is damaged"),
        (b"", "damaged"),
        (b"\xff\xff\xff", "damaged"),
        (b"[]", "damaged"),
        (b'{"version": 1, "findings": [{"count": 1}]}', "entry 1"),
    ],
)
def test_a_newer_or_damaged_file_is_an_error_and_is_kept(ptxcheck, baseline, content, cause):
    baseline.write_bytes(content)
    for words in ([], ["baseline"]):
        status, _, err = ptxcheck(*words)
        assert status == 2
        assert cause in err
    assert baseline.read_bytes() == content


def test_a_failed_write_leaves_the_old_file_and_no_other(ptxcheck, baseline, tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    before = baseline.read_bytes(), sorted(tmp_path.iterdir())
    write_lesson(tmp_path, RIGHT)
    monkeypatch.setattr(os, "fsync", disk_full)
    assert "No space left" in ptxcheck("baseline").err
    assert (baseline.read_bytes(), sorted(tmp_path.iterdir())) == before


def test_a_baseline_needs_a_project(ptxcheck, tmp_path):
    (tmp_path / "loose.ptx").write_text(WRONG)
    status, _, err = ptxcheck("baseline", "loose.ptx")
    assert status == 2
    assert "needs a project" in err
