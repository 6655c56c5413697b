import json

import pytest

from ptxcheck import __version__, api
from ptxcheck.model.claim import Verdict
from ptxcheck.rules.registry import all_rules
from support.findings import finding_at, result_of
from support.projects import RIGHT, UNREAD, WRONG, example, write_project


def test_right_notes_pass(ptxcheck, tmp_path):
    write_project(tmp_path, RIGHT)
    status, out, err = ptxcheck()
    assert (status, err) == (0, "")
    assert out.splitlines() == [
        "1 claim: 1 proved, 0 tested, 0 given, 0 unchecked, 0 suspect, 0 wrong.",
        "Checked, of those not given: 1 of 1 (100%).",
        "Passed.",
    ]


def test_the_share_checked_leaves_out_what_is_given_and_never_rounds_up(ptxcheck, tmp_path):
    given = "<p>Let <m>r = 2</m>.</p>"
    write_project(tmp_path, given + RIGHT + WRONG + UNREAD)
    assert "Checked, of those not given: 2 of 3 (66%)." in ptxcheck().out.splitlines()
    write_project(tmp_path, given)
    assert "Checked" not in ptxcheck().out


def test_a_slip_fails_with_its_place(ptxcheck, tmp_path):
    write_project(tmp_path, WRONG)
    status, out, _ = ptxcheck()
    assert status == 1
    assert out.startswith("source/lesson.ptx:2:19  wrong  [step]")
    assert out.endswith("Failed: 1 wrong.\n")
    assert "\x1b" not in out


def test_notes_with_no_mathematics_say_so(ptxcheck, tmp_path):
    write_project(tmp_path, "<p>Only words.</p>")
    assert ptxcheck() == (0, "No mathematics was found.\n", "")
    write_project(tmp_path, "<p>Only a letter, <m>z</m>.</p>")
    assert ptxcheck() == (0, "The mathematics makes no claim to check.\n", "")


def test_unchecked_claims_are_counted_and_listed_only_on_request(ptxcheck, tmp_path):
    write_project(tmp_path, UNREAD)
    status, out, _ = ptxcheck()
    assert status == 0
    assert "1  blank: " in out
    assert "lesson.ptx" not in out
    assert "lesson.ptx:2:19  unchecked" in ptxcheck("-v").out


@pytest.mark.parametrize(("settings", "words"), [("", ["--strict"]), ("strict = true", [])])
def test_strict_lists_what_made_it_fail(ptxcheck, tmp_path, settings, words):
    write_project(tmp_path, UNREAD, settings=settings)
    status, out, _ = ptxcheck(*words)
    assert status == 1
    assert "lesson.ptx:2:19  unchecked" in out
    assert "Failed: 1 unchecked (strict)." in out


def test_a_skip_hint_passes_strict(ptxcheck, tmp_path):
    write_project(tmp_path, f"<!-- ptxcheck: skip on purpose -->{WRONG}")
    assert ptxcheck("--strict").status == 0


def test_json_has_every_claim(ptxcheck, tmp_path):
    write_project(tmp_path, f"{RIGHT}\n{WRONG}\n{UNREAD}")
    status, out, _ = ptxcheck("--format", "json")
    report = json.loads(out)
    right, wrong, unread = report["claims"]
    assert (status, report["version"], report["passed"]) == (1, 1, False)
    assert (right["verdict"], right["basis"], right["fails"]) == ("proved", "set-up", False)
    assert (wrong["file"], wrong["line"], wrong["column"]) == ("source/lesson.ptx", 3, 19)
    assert "56" in wrong["witness"]
    assert "54" in wrong["latex"]
    assert (unread["verdict"], unread["reason"]) == ("unchecked", "blank")


def test_bad_input_gives_file_line_and_cause(ptxcheck, tmp_path):
    write_project(tmp_path, "<p>never closed")
    status, out, err = ptxcheck()
    assert (status, out) == (2, "")
    assert err.startswith("ptxcheck: source/lesson.ptx:3: ")
    assert err.count("\n") == 1


def test_a_shared_folder_must_be_allowed(ptxcheck, tmp_path):
    (tmp_path / "shared").mkdir()
    (tmp_path / "shared/part.ptx").write_text(WRONG)
    include = '<include xmlns="http://www.w3.org/2001/XInclude" href="../../shared/part.ptx"/>'
    write_project(tmp_path / "course", include)
    assert ptxcheck("course").status == 2
    assert ptxcheck("course", "--allow-include", "shared").status == 1


@pytest.mark.parametrize(
    ("error", "expected", "says"), [(KeyboardInterrupt, 130, ""), (KeyError, 2, "internal error")]
)
def test_a_run_that_breaks_off_never_passes(ptxcheck, monkeypatch, error, expected, says):
    def broken(*_, **__):
        raise error

    monkeypatch.setattr(api, "check", broken)
    status, out, err = ptxcheck()
    assert (status, out) == (expected, "")
    assert says in err if says else not err


def test_a_claim_whose_worker_died_is_shown_and_never_baselined(ptxcheck, tmp_path, monkeypatch):
    write_project(tmp_path, RIGHT)
    lost = finding_at(tmp_path / "source/lesson.ptx", "56", Verdict.UNCHECKED, reason="crashed")
    monkeypatch.setattr(api, "check", lambda *_, **__: result_of(tmp_path, lost).documents)
    status, out, _ = ptxcheck()
    assert status == 2
    assert "lesson.ptx:2:19" in out
    assert "the check of 1 claim did not finish" in out
    assert ptxcheck("baseline").status == 2
    assert not (tmp_path / "ptxcheck-baseline.json").exists()


@pytest.mark.parametrize("words", [["--jobs", "0"], ["--format", "pdf"], ["explain", "notes.ptx"]])
def test_bad_arguments_exit_2(ptxcheck, words):
    with pytest.raises(SystemExit, match="2"):
        ptxcheck(*words)


def test_version(ptxcheck, capsys):
    with pytest.raises(SystemExit, match="0"):
        ptxcheck("--version")
    assert capsys.readouterr().out == f"ptxcheck {__version__}\n"


def test_explain_shows_the_reading_the_facts_and_the_routes(ptxcheck, tmp_path):
    body = "<p>Let <m>g(t) = t^2 + 1</m>.\nThen <m>g(4) = 17</m>.</p>"
    write_project(tmp_path, example("A value", body))
    status, out, _ = ptxcheck("explain", "source/lesson.ptx:4")
    assert status == 0
    assert "read as  g(4) = 17" in out
    assert "from source/lesson.ptx:3:" in out
    assert "from the set-up: proved" in out
    assert ptxcheck("explain", "source/lesson.ptx:4:16").out == out
    assert "No claim" in ptxcheck("explain", "source/lesson.ptx:1").out


def test_explain_shows_each_doubt_with_its_line_and_what_closed_it(ptxcheck, tmp_path):
    formula, value = "<p>Let <m>g(t) = t^2 + 1</m>.</p>", "<p>Then <m>g(3) = 12</m>.</p>"
    write_project(tmp_path, f"<example>{formula}\n{value}</example>")
    out = ptxcheck("explain", "source/lesson.ptx:3").out
    (doubt,) = (line for line in out.splitlines() if "doubt, closed" in line)
    assert "from source/lesson.ptx:2:" in doubt
    assert "the fact stands just before it" in out


def test_rules_lists_each_and_explains_one(ptxcheck):
    listed = ptxcheck("rules").out
    assert all(rule.name in listed and rule.summary in listed for rule in all_rules())
    assert "\nWrong:\n    <p>" in ptxcheck("rules", "step").out
    status, _, err = ptxcheck("rules", "stpe")
    assert status == 2
    assert "no rule is named stpe" in err
