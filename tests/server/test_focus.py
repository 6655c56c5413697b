"""Checking only some files gives just what a whole run finds in them."""

import subprocess
import sys

import pytest

from bootstrap.commands import ROOT
from ptxcheck import api
from ptxcheck.document.files import overlaid
from ptxcheck.report.baseline.matching import record_baselines
from ptxcheck.report.run import run
from ptxcheck.server.snapshot import Snapshot
from support.notes import XI, article, docinfo, include, section, write_files
from support.projects import WRONG, example

TARGETS = "".join(
    f'<target name="{name}" format="html" publication="{name}.ptx"/>' for name in ("web", "key")
)
PUBLICATION = """<publication><source customizations="custom.ptx"><version include="{}"/></source>
</publication>"""
BOOK = {
    "project.ptx": f'<project ptx-version="2"><targets>{TARGETS}</targets></project>',
    "publication/web.ptx": PUBLICATION.format("web"),
    "publication/key.ptx": PUBLICATION.format("key"),
    "source/main.ptx": article(include("chapter.ptx"), docinfo(r"\newcommand{\dozen}{12}")),
    "source/chapter.ptx": f"<chapter {XI}><p>Let <m>h(x) = 2x</m>.</p>{include('one.ptx')}"
    f"{include('two.ptx')}<p><m>h(1) = 3</m>, <m>1 + 1 = 3</m></p></chapter>",
    "source/one.ptx": section(
        "<p>Let <m>g(x) = 4x</m>.</p>" + include("use.ptx") + example("Tiles", WRONG)
    ),
    "source/use.ptx": r"<p>Then <m>g(2) = 9</m> and <m>\dozen = 3 \cdot 5</m>.</p>",
    "source/two.ptx": section(
        '<p component="key"><m>2 + 3 = 6</m></p><p component="draft"><m>2 + 4 = 7</m></p>'
        '<p><custom ref="sum"/></p>'
    ),
    "source/custom.ptx": '<all><custom name="sum"><m>4 + 4 = 9</m></custom></all>',
}


def served(file):
    snapshot = Snapshot({file: file.read_text()})
    with overlaid(snapshot.texts):
        return snapshot.result_for(file)


@pytest.mark.parametrize("name", ["chapter", "one", "use", "two", "custom"])
def test_a_file_has_the_findings_of_a_whole_run_whatever_is_cached(tmp_path, name):
    write_files(tmp_path, BOOK)
    file = tmp_path / f"source/{name}.ptx"
    first, second, whole, third = served(file), served(file), run([tmp_path], jobs=1), served(file)
    expected = {each for each in whole.findings if each.span.file == str(file)}
    assert any(each.verdict == "wrong" for each in expected)
    assert set(first.findings) == set(second.findings) == set(third.findings) == expected


def test_other_sections_are_not_checked(tmp_path):
    write_files(tmp_path, BOOK)
    documents = api.check([tmp_path], jobs=1, only=[tmp_path / "source/use.ptx"])
    files = {finding.span.file for each in documents for finding in each.findings}
    assert files == {str(tmp_path / f"source/{name}.ptx") for name in ("one", "use")}


@pytest.mark.parametrize("is_moved", [True, False])
def test_a_recorded_slip_may_be_moved_to_another_file_but_not_copied(tmp_path, is_moved):
    write_files(tmp_path, BOOK)
    list(record_baselines(run([tmp_path], jobs=1)))
    one, two, slip = (
        tmp_path / "source/one.ptx",
        tmp_path / "source/two.ptx",
        example("Tiles", WRONG),
    )
    if is_moved:
        one.write_text(one.read_text().replace(slip, ""))
    two.write_text(two.read_text().replace("</section>", f"{slip}</section>"))
    assert len(served(two).failures) == len(run([tmp_path], jobs=1).failures) == (not is_moved)


def test_a_plain_check_imports_neither_the_server_nor_the_watcher(tmp_path):
    write_files(tmp_path, BOOK)
    command = [sys.executable, "-X", "importtime", "-m", "ptxcheck", tmp_path]
    imported = subprocess.run(command, cwd=ROOT / "scripts", capture_output=True, text=True).stderr
    assert "ptxcheck.api" in imported
    assert not [name for name in ("pygls", "lsprotocol", "watchfiles") if name in imported]


def test_a_project_needs_no_manifest(tmp_path):
    files = {name: text for name, text in BOOK.items() if name.startswith("source/")}
    files["source/one.ptx"] = files["source/one.ptx"].replace("use.ptx", "parts/use.ptx")
    write_files(tmp_path, {**files, "source/parts/use.ptx": "<p>Then <m>g(2) = 9</m>.</p>"})
    assert len(served(tmp_path / "source/parts/use.ptx").failures) == 1


def test_hover_and_fixes_know_what_is_cited_across_files(tmp_path):
    cited = r"""<example xml:id="cost"><p>Let <m>c(x) = 3x</m>.
    Then <m>(x + 1)^2 = x^2 + 3x + 1 = x(x + 2) + 1</m>.</p></example>"""
    citing = """<exercise><p>Use the function from <xref ref="cost"/>.
    Then <m>c(2) = 6</m>.</p></exercise>"""
    write_files(
        tmp_path, {**BOOK, "source/one.ptx": section(cited), "source/two.ptx": section(citing)}
    )
    whole = run([tmp_path], jobs=1)
    result = served(tmp_path / "source/two.ptx")
    (explained,) = api.explain_findings(result.findings, result.documents)
    assert explained.outcomes[-1].holds
    assert explained.claim.premises[-1].span.file == str(tmp_path / "source/one.ptx")
    result = served(tmp_path / "source/one.ptx")
    (fixes,) = api.fixes_for(result.failures, result.documents, jobs=1).values()
    assert [fixes] == list(api.fixes_for(result.failures, whole.documents, jobs=1).values())
    assert not fixes[0].is_safe
