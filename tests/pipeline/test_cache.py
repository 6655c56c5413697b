"""The cache saves time and never changes a result."""

import os
import subprocess
import sys

import pytest

from ptxcheck import api
from ptxcheck.document import includes
from ptxcheck.model.errors import CannotCheck
from ptxcheck.pipeline import cache, stages
from support import faults
from support.notes import MANIFEST, XI, article, docinfo, include, section, write_files

TABLE = """<p>The distribution of <m>X</m> is in the table.</p>
<tabular><row><cell><m>x</m></cell><cell>1</cell><cell>5</cell></row>
<row><cell><m>P(X = x)</m></cell><cell>0.25</cell>
<cell><m>3/4 = 0.75</m></cell></row></tabular>
<p>So <m>P(X = 5) = 0.75</m>.</p>"""
COURSE = {
    "project.ptx": MANIFEST,
    "ptxcheck.toml": '[conventions]\nlog-base = "10"',
    "source/main.ptx": article(include("chapter.ptx"), include("info.ptx")),
    "source/info.ptx": docinfo(r"\newcommand{\dozen}{12}"),
    "source/chapter.ptx": f"<chapter {XI}>{include('one.ptx')}{include('two.ptx')}</chapter>",
    "source/one.ptx": section(
        r"<p><m>\dozen + 1 = 13</m> and <m>\log(1000) = 3</m>.</p>"
        "\n<p>Let <m>g(x) = 4x</m>.</p>" + include("use.ptx")
    ),
    "source/use.ptx": "<p>Then <m>g(2) = 8</m>.</p>",
    "source/two.ptx": section(
        f"{TABLE}\n<!-- ptxcheck: skip a joke -->\n<p><md>2 \\cdot 3\n= 1 + 4</md></p>"
    ),
}
EDITS = {
    "macro": ("source/info.ptx", "12", "11"),
    "definition": ("source/one.ptx", "4x", "5x"),
    "nested-include": ("source/use.ptx", "8", "9"),
    "table": ("source/two.ptx", "3/4 = 0.75", "3/5 = 0.6"),
    "hint": ("source/two.ptx", "ptxcheck: skip", ""),
    "setting": ("ptxcheck.toml", "10", "2"),
    "moved": ("source/one.ptx", "<section", "\n\n<section"),
    "removed": ("source/chapter.ptx", include("one.ptx"), ""),
    "no-longer-apart": (
        "source/chapter.ptx",
        include("two.ptx"),
        section("<p><m>2^3 = 8</m></p>" + include("two.ptx")),
    ),
}


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setenv("PTXCHECK_CACHE", str(tmp_path / "cache"))
    return write_files(tmp_path / "course", COURSE)


def check(course, **options):
    return api.check([course], jobs=1, **options)[0]


def edit(course, name):
    file, old, new = EDITS[name]
    write_files(course, {file: COURSE[file].replace(old, new)})


@pytest.mark.parametrize("name", EDITS)
def test_after_an_edit_the_result_is_that_of_a_cold_run(course, name):
    before = check(course)
    edit(course, name)
    cold = check(course, use_cache=False)
    assert cold.findings != before.findings
    assert check(course) == cold
    assert check(course) == cold


def test_an_unchanged_file_is_not_parsed_but_the_whole_document_is_there(course, monkeypatch):
    check(course)
    edit(course, "hint")
    parsed, parse = [], includes.parse_text
    monkeypatch.setattr(includes, "parse_text", lambda *a: parsed.append(a[1].name) or parse(*a))
    warm = check(course)
    assert parsed == ["info.ptx", "chapter.ptx", "two.ptx"]
    assert warm.document == check(course, use_cache=False).document


def test_a_section_that_only_moved_is_not_decided_again(course, monkeypatch):
    check(course)
    edit(course, "moved")
    monkeypatch.setattr(stages, "check_section", faults.raise_on_13)
    assert not any(finding.unfinished for finding in check(course).findings)
    assert any(finding.unfinished for finding in check(course, use_cache=False).findings)


def test_new_code_does_not_use_old_results(course, monkeypatch):
    check(course)
    monkeypatch.setattr(stages, "check_section", faults.raise_on_13)
    monkeypatch.setattr(cache, "checking_version", lambda: "new rules")
    assert not any(finding.unfinished for finding in check(course).findings)
    monkeypatch.setattr(cache, "checking_version", lambda: "new rules and deciders")
    monkeypatch.setattr(cache, "deciding_version", lambda: "new deciders")
    assert any(finding.unfinished for finding in check(course).findings)


def test_a_folder_that_was_admitted_once_is_not_admitted_for_ever(course):
    common = write_files(course.parent / "common", {"use.ptx": COURSE["source/use.ptx"]})
    write_files(course, {"source/one.ptx": section(include("../../common/use.ptx"))})
    check(course, shared_folders=[common])
    with pytest.raises(CannotCheck, match="outside the project"):
        check(course)


def test_a_run_with_nothing_new_starts_no_worker_and_imports_no_mathematics(course):
    check(course)
    script = "import sys; from ptxcheck import api; api.check(sys.argv[1:]); print(*sys.modules)"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    output = subprocess.check_output([sys.executable, "-c", script, course], env=environment)
    modules = set(output.decode().split())
    assert "ptxcheck.api" in modules
    assert not modules & {"sympy", "mpmath", "ptxcheck.rules", "ptxcheck.pipeline.worker"}


def test_the_project_is_left_as_it_was(course):
    check(course)
    files = {file.relative_to(course).as_posix() for file in course.rglob("*") if file.is_file()}
    assert files == set(COURSE)


@pytest.mark.parametrize("variable", ["PTXCHECK_CACHE", "XDG_STATE_HOME"])
def test_a_folder_that_cannot_be_written_costs_only_time(course, monkeypatch, variable):
    monkeypatch.setenv(variable, str(course / "project.ptx" / "folder"))
    assert check(course) == check(course, use_cache=False)
