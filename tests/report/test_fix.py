"""`--fix` and `--diff`."""

import codecs
import json
import stat
import subprocess

import pytest

from ptxcheck import api
from support.projects import RIGHT, WRONG, example, write_project

EITHER = "<p><m>12 + 13 = 27</m></p>"


@pytest.fixture
def lesson(tmp_path):
    return write_project(tmp_path, WRONG) / "source/lesson.ptx"


def test_safe_fixes_are_applied_and_the_rest_are_offered(ptxcheck, tmp_path, lesson):
    line = r"<p><m>2(4 + 7 = 22</m>, <m>9 \cdot 7 = 65</m> and <m>12 + 13 = 27</m></p>"
    before = write_project(tmp_path, line) and lesson.read_text()
    status, out, err = ptxcheck("--fix")
    assert lesson.read_text() == before.replace("7 = 22", "7) = 22").replace("65", "63")
    assert status == 1
    assert "did you mean  25  at 2:65; only offered, as what it is compared with" in out
    assert err == "Fixed 2 slips in 1 file. 1 finding left, 1 with a fix that is only offered.\n"


def test_a_run_that_fixes_everything_passes(ptxcheck, lesson):
    lesson.chmod(0o640)
    mode = lesson.stat().st_mode
    assert ptxcheck("--fix")[::2] == (0, "Fixed 1 slip in 1 file.\n")
    assert RIGHT in lesson.read_text()
    assert lesson.stat().st_mode == mode
    assert ptxcheck("--diff") == (0, "", "Nothing to fix.\n")
    assert sorted(each.name for each in lesson.parent.iterdir()) == ["lesson.ptx", "main.ptx"]


@pytest.mark.parametrize(
    ("mark", "encoding", "line_end"),
    [
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\n"),
        (b"", "iso-8859-1", "\r"),
    ],
)
def test_every_other_byte_is_kept(ptxcheck, tmp_path, mark, encoding, line_end):
    def saved(first, second):
        head = f'<?xml version="1.0" encoding="{encoding.removesuffix("-be")}"?>'
        row = rf"<p>é &amp; &#960; <m>1 &lt; 7 \cdot 8 = {first}</m>"
        lines = [f"{head}<section>{row}</p>", rf"<p><m><![CDATA[9 \cdot 7 = {second}]]></m></p>"]
        return mark + line_end.join([*lines, "</section>"]).encode(encoding)

    (file := tmp_path / "notes.ptx").write_bytes(saved(54, 65))
    assert ptxcheck("--fix", "notes.ptx").status == 0
    assert file.read_bytes() == saved(56, 63)


@pytest.mark.parametrize("slip", [r"7 \cdot 8 = &n;", r"7 \cdot 8 = \n", r"7 \cdot 8 = 5&#52;"])
def test_what_an_entity_or_a_macro_stands_for_is_left_alone(ptxcheck, tmp_path, slip):
    text = (
        '<!DOCTYPE pretext [<!ENTITY n "54">]><pretext><docinfo><macros>'
        rf"\newcommand{{\n}}{{54}}</macros></docinfo><article><p><m>{slip}</m></p></article></pretext>"
    )
    (file := tmp_path / "notes.ptx").write_text(text)
    assert ptxcheck("--fix", "notes.ptx").status == 1
    assert file.read_text() == text


@pytest.mark.parametrize(
    "program",
    [
        pytest.param(w, marks=pytest.mark.needs(w[0]))
        for w in (["git", "apply"], ["patch", "-p1", "--binary"])
    ],
)
def test_the_patch_makes_the_same_fixes(ptxcheck, tmp_path, program):
    text = f"<section>\r\n<title>Café</title>\r\n{WRONG}</section>".encode()
    (file := tmp_path / "my notes.ptx").write_bytes(text)
    status, patch, err = ptxcheck("--diff", file.name)
    assert (status, err, file.read_bytes()) == (1, "Would fix 1 slip in 1 file.\n", text)
    subprocess.run(program, input=patch.encode(), check=True)
    assert file.read_bytes() == text.replace(b"54", b"56")


def test_a_file_that_changes_meanwhile_is_left_alone(ptxcheck, lesson, monkeypatch):
    search, saved = api.fixes_for, lesson.read_text() + "\n"

    def save_and_search(*arguments, **options):
        lesson.write_text(saved)
        return search(*arguments, **options)

    monkeypatch.setattr(api, "fixes_for", save_and_search)
    status, out, err = ptxcheck("--fix")
    assert (status, lesson.read_text()) == (2, saved)
    assert "source/lesson.ptx: not fixed: it changed while it was being checked" in err
    assert out.endswith("Failed: 1 wrong.\n")


def test_a_read_only_file_is_left_alone(ptxcheck, lesson):
    lesson.chmod(stat.S_IRUSR)
    status, _, err = ptxcheck("--fix")
    assert (status, WRONG in lesson.read_text()) == (2, True)
    assert "not fixed: it is read-only" in err


def test_a_link_stays_a_link(ptxcheck, lesson):
    lesson.symlink_to(real := lesson.rename(lesson.with_name("real.ptx")))
    assert ptxcheck("--fix").status == 0
    assert lesson.is_symlink()
    assert RIGHT in real.read_text()


def test_a_baselined_slip_or_one_that_only_warns_is_not_fixed(ptxcheck, tmp_path, lesson):
    ptxcheck("baseline")
    assert ptxcheck("--diff") == (0, "", "Nothing to fix.\n")
    (tmp_path / "ptxcheck-baseline.json").unlink()
    (tmp_path / "ptxcheck.toml").write_text('[rules]\nstep = "warn"')
    assert "only offered, as the claim is only suspect" in ptxcheck("--fix").out
    assert WRONG in lesson.read_text()


@pytest.mark.parametrize(("second", "result"), [(7, "= 343"), (9, "= 345")])
def test_a_file_included_twice_is_fixed_only_if_both_agree(ptxcheck, tmp_path, second, result):
    include = '<xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="step.ptx"/>'
    examples = (example("Cube", f"<p>Let <m>r = {r}</m>.</p>{include}") for r in (7, second))
    sections = "".join(f"<section>{each}</section>" for each in examples)
    (write_project(tmp_path, "") / "source/lesson.ptx").write_text(f"<chapter>{sections}</chapter>")
    (step := tmp_path / "source/step.ptx").write_text("<p>Then <m>r^3 = 345</m>.</p>")
    ptxcheck("--fix")
    assert result in step.read_text()


def test_the_json_report_lists_what_is_offered(ptxcheck, tmp_path):
    write_project(tmp_path, EITHER)
    (claim,) = json.loads(ptxcheck("--fix", "--format", "json").out)["claims"]
    assert [(fix["column"], fix["old"], fix["new"]) for fix in claim["fixes"]] == [
        (17, "27", "25"),
        (7, "12", "14"),
    ]


def test_explain_says_whether_a_fix_is_safe(ptxcheck, lesson):
    assert "did you mean  56  at 2:19; safe for --fix" in ptxcheck("explain", f"{lesson}:2").out
