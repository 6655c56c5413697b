import io

import pytest

from ptxcheck.report.formats.text import render_findings
from ptxcheck.report.progress import progress_on
from ptxcheck.report.wording.palette import Palette, palette_for
from support.findings import HOSTILE, finding_at, span_of
from support.projects import write_project


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "a.ptx"


def test_a_finding_reads_like_a_compilers(file):
    file.write_text("    (y + 1)^2\n    = y^2 + 3y + 1\n")
    finding = finding_at(
        file,
        "y^2 + 3y + 1",
        against=span_of(file, "(y + 1)^2"),
        focus=span_of(file, "3y"),
        witness="at y = 1, line 1 is 4 and line 2 is 5",
        suggestion="2y",
    )
    assert render_findings([finding]).splitlines() == [
        "a.ptx:2:7  wrong  [step]  it is false",
        "  1 | (y + 1)^2",
        "  2 | = y^2 + 3y + 1",
        "    |         ^^",
        "  at y = 1, line 1 is 4 and line 2 is 5",
        "  did you mean  2y",
    ]


@pytest.mark.parametrize(("before", "cells"), [("\ta\tb ", 4), ("面積 ", 5), ("e\u0301 ", 2)])
def test_carets_count_terminal_cells(file, before, cells):
    file.write_text(f"{before}42\n", encoding="utf-8")
    carets = render_findings([finding_at(file, "42")]).splitlines()[2]
    assert carets == "    | " + " " * cells + "^^"


def test_a_long_line_is_cut_around_the_finding(file):
    file.write_text("word " * 100 + "42" + " word" * 100)
    _, line, carets = render_findings([finding_at(file, "42")]).splitlines()
    assert len(line) < 130
    assert line.index("42") == carets.index("^^")


def test_the_other_side_can_be_in_another_file(file):
    other = file.with_name("b.ptx")
    file.write_text("k = 5")
    other.write_text("k = 4")
    text = render_findings([finding_at(file, "5", against=span_of(other, "4"))])
    assert text.endswith("  against b.ptx\n  1 | k = 4")


@pytest.mark.parametrize("encoding", ["utf-16", "iso-8859-1", "utf-8"])
def test_source_lines_are_decoded_as_the_loader_does(ptxcheck, tmp_path, encoding):
    write_project(tmp_path, "")
    text = f'<?xml version="1.0" encoding="{encoding}"?>\r\n<p>Voilà <m>3 + 4 = 8</m></p>\r\n'
    (tmp_path / "source/lesson.ptx").write_bytes(text.encode(encoding))
    _, line, carets, *_ = ptxcheck().out.splitlines()
    assert "Voilà" in line
    assert line[carets.index("^")] == "8"


def test_a_document_cannot_control_the_terminal(file):
    file.write_text("\x9b2J \u202e 42", encoding="utf-8")
    text = render_findings([finding_at(file, "42", message=HOSTILE, witness=HOSTILE)])
    assert not set(text) & set("\x1b\x9b\r\u202e")
    assert "##[" not in text
    assert len(text.splitlines()) == 4


def test_colour_is_for_terminals_only(file, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    file.write_text("42")
    assert "\x1b[1;31mwrong" in render_findings([finding_at(file, "42")], palette_for(Terminal()))
    assert palette_for(io.StringIO()) == Palette(coloured=False)
    monkeypatch.setenv("NO_COLOR", "1")
    assert palette_for(Terminal()) == Palette(coloured=False)


@pytest.mark.parametrize(
    ("stream", "seconds", "shown"),
    [(Terminal, 5, True), (Terminal, 0, False), (io.StringIO, 5, False)],
)
def test_progress_shows_on_a_terminal_when_the_run_is_long(stream, seconds, shown):
    out, now = stream(), [0]
    with progress_on(out, clock=lambda: now[0]) as progress:
        now[0] = seconds
        progress(3, 12)
    assert out.getvalue().endswith("3/12\r\x1b[K") if shown else not out.getvalue()
