"""The marks in a real build, and in a real browser."""

import re
from copy import deepcopy

import pytest
from lxml import html
from playwright.sync_api import expect

from support.browser import offline_page
from support.notes import write_files
from support.pages import (
    errors_of,
    misplaced_marks,
    serious_violations,
    serve_pretext_scripts,
    served,
)
from support.projects import write_project

LESSON = r"""
<p component="staff">For staff.</p>
<example component="staff"><p><m>301 + 1 = 302</m></p></example>
<custom ref="opening"/>
<example xml:id="square"><title>A square</title>
  <p><md>
    <mrow>\sq{(u + 5)} - 25 \amp = u^2 + 10u + 25 - 25</mrow>
    <mrow>\amp = u(u + 10)</mrow>
  </md></p>
  <!-- ptxcheck: skip left to the reader -->
  <p><m>1 + 2 + 3 + 4 + 5 + 6 + 7 + 8 + 9 + 10 + 11 + 12 + 13 + 14 + 15 + 16 = 136</m></p>
  <p component="staff"><m>401 + 1 = 402</m></p>
</example>
<example xml:id="optional"><p><m>1 + 1 = 2</m> <m component="staff">501 + 1 = 502</m></p></example>
<example xml:id="mixed"><title>Prose</title>
  <p><m>2 + 3 = 5</m>, <ie/> not 5.5 or <q>six</q>. <em>Is it? Yes: <m>4 + 4 = 8</m>.</em> Next.</p>
  <p>Since <m>9 - 2 = 7</m>,<idx>A. B.</idx> we have <md xml:id="numbered" number="yes">
    <mrow>6 \cdot 7 \amp = 40 + 2</mrow><intertext>and so</intertext>
    <mrow>y \amp = \frac{84}{2}</mrow><mrow>\amp = 42</mrow></md>.</p>
  <p>As <m>8 + 1 = 9</m>: <ol><li><m>8 + 2 = 10</m></li></ol></p>
  <p><md>1 + 2 + 3 + 4 + 5 + 6 + 7 + 8 + 9 + 10 + 11 + 12 + 13 + 14 + 15 + 16 + 17 = 153</md></p>
  <tabular><row><cell>Sum</cell><cell><m>5 + 6 = 11</m></cell></row></tabular>
</example>
<example xml:id="miscounted"><p>
  <m>7 + 7 = 14</m>. It is <quantity><mag>.5</mag></quantity> long. Done.
</p></example>
<p>See <xref ref="square"/>.</p>
<example xml:id="halves"><statement><p>Solve <m>2z + 5 = 17</m>.</p></statement><solution>
  <p component="staff">Subtracting, <md>2z = 818 - 806</md></p><p>Then <md>z = 6</md></p>
</solution></example>
<exercise xml:id="private"><statement><p>Add.</p></statement></exercise>
<exercise xml:id="sum">
  <statement><p>Is <m>20 + 1 = 21</m>?</p></statement>
  <hint><p><m>601 + 1 = 602</m></p></hint>
  <answer><p><m>700 + 2 = 702</m></p></answer>
  <solution><p><m>701 + 1 = 702</m></p></solution>
</exercise>
"""
HIDDEN = ["301 + 1", "401 + 1", "501 + 1", "601 + 1", "701 + 1", "818 - 806", "901 + 1"]
INSERTED = {
    "custom.ptx": """<all><custom name="opening"><example xml:id="own"><p><m>40 + 1 = 41</m></p>
    </example></custom></all>""",
    "private.ptx": """<privatesolutions xmlns="http://pretextbook.org/2020/pretext/internal">
    <answer xmlns="" ref="private"><p><m>50 + 852 = 902</m></p></answer>
    <solution xmlns="" ref="private"><p><m>901 + 1 = 902</m></p></solution></privatesolutions>""",
}
OWN_XSL = """<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
<xsl:import href="./core/pretext-html.xsl"/><xsl:include href="parts/ending.xsl"/>
<xsl:param name="html.css.extra" select="'external/own.css'"/>
</xsl:stylesheet>"""
OWN_PART = """<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
<xsl:template match="example" mode="permalink"><div class="own-ending"/></xsl:template>
</xsl:stylesheet>"""


@pytest.fixture(scope="module")
def project(installed, tmp_path_factory):
    folder = write_project(
        tmp_path_factory.mktemp("marks"),
        LESSON,
        macros=r"\newcommand{\sq}[1]{#1^2}",
        web='xsl="own.xsl"',
        source='<version include="class"/>',
        common='<exercise-inline hint="no" solution="no"/>',
    )
    (folder / "xsl/parts").mkdir(parents=True)
    (folder / "xsl/own.xsl").write_text(OWN_XSL)
    (folder / "assets/own.css").touch()
    (folder / "xsl/parts/ending.xsl").write_text(OWN_PART)
    write_files(folder / "source", INSERTED)
    publication = folder / "publication/publication.ptx"
    named = '<source customizations="custom.ptx" private-solutions="private.ptx">'
    publication.write_text(publication.read_text().replace("<source>", named))
    for target in ("web", "tex"):
        done = installed.pretext("build", target, cwd=folder)
        assert done.returncode == 0, done.stdout
    return folder


@pytest.fixture
def lesson(project):
    return html.parse(project / "output/web/lesson.html").getroot()


def marked_text(block):
    """The block as it reads, with each mark as its symbol, and no tally."""
    block = deepcopy(block)
    for extra in block.xpath(".//*[@popover or @class='ptxcheck-mark' or @class='autopermalink']"):
        extra.drop_tree()
    return " ".join(block.text_content().split())


def test_an_example_has_its_own_marks_though_a_version_drops_the_one_before(lesson):
    square = lesson.get_element_by_id("square")
    (tally,) = square.find_class("ptxcheck-mark")
    assert tally.findtext("summary").startswith("Computer check: 2 of 3 steps")
    assert square.xpath(".//ptxcheck-badge/button/@aria-label") == [
        "Row 1: re-derived from the set-up",
        "Row 2: follows from the line before",
        "Sentence: not checked",
    ]


def test_each_mark_follows_its_own_sentence_item_or_cell(lesson):
    text = re.sub(r" ?[●◐] ?", "•", marked_text(lesson.get_element_by_id("mixed")))
    for expected in [
        "not 5.5 or “six”.•Is it? Yes:",
        r"\(4 + 4 = 8\text{.}\)•Next.",
        r"we have•\begin",
        r"\(8 + 1 = 9\text{:}\)•",
        r"\(8 + 2 = 10\)•",
        r"\(5 + 6 = 11\)•",
    ]:
        assert expected in text
    assert f"of {text.count('•')} steps" in lesson.get_element_by_id("mixed").text_content()


def test_a_mark_whose_place_is_in_doubt_ends_its_paragraph(lesson):
    assert marked_text(lesson.get_element_by_id("miscounted")).endswith("Done. ●")


def test_a_mark_changes_no_id(lesson):
    """PreTeXt names links and generated pictures by their places among their siblings."""
    assert lesson.get_element_by_id("mixed").xpath(".//ol/@id") == ["mixed-4-2"]


def test_what_the_publisher_hides_leaves_no_trace(project, lesson):
    files = [file for file in project.glob("output/web/**/*") if file.is_file()]
    everything = b"".join(file.read_bytes() for file in files)
    assert [text for text in HIDDEN if text.encode() in everything] == []
    (mark,) = lesson.get_element_by_id("sum").find_class("ptxcheck-mark")
    assert mark.findtext("summary").startswith("Computer check: 1 of 1 step")
    assert len(lesson.get_element_by_id("sum").xpath(".//ptxcheck-badge")) == 1
    assert "answer" in mark.getparent().classes


@pytest.mark.parametrize(
    ("block", "step"), [("own", "40 + 1"), ("private", "50 + 852"), ("optional", "1 + 1")]
)
def test_what_assembly_puts_together_gets_its_mark(lesson, block, step):
    assert re.search(
        rf"{re.escape(step)} = \d+\\\) ?●", marked_text(lesson.get_element_by_id(block))
    )


def test_the_projects_own_xsl_still_works(lesson):
    assert lesson.get_element_by_id("square").find_class("own-ending")
    assert lesson.xpath("//link[@href='external/own.css']")


def test_marks_stay_out_of_print(project):
    latex = (project / "output/tex/main.tex").read_text(encoding="utf-8")
    assert "u(u + 10)" in latex
    assert "ptxcheck" not in latex
    assert "Computer check" not in latex


@pytest.mark.needs("chromium", "npm")
@pytest.mark.parametrize(("scheme", "width"), [("light", 1200), ("dark", 360)])
def test_in_a_browser(project, scheme, width):
    options = {"color_scheme": scheme, "viewport": {"width": width, "height": 800}}
    with served(project / "output/web") as site, offline_page(**options) as page:
        serve_pretext_scripts(page)
        errors = errors_of(page)
        page.goto(f"{site}/lesson.html")
        page.evaluate("MathJax.startup.promise")
        assert ("dark-mode" in page.evaluate("document.documentElement.className")) == (
            scheme == "dark"
        )

        expect(page.locator("ptxcheck-display:not([aligned])")).to_have_count(0)

        square = page.locator("#square")
        mark = square.get_by_role("button", name="Row 2: follows from the line before")
        mark.press("Enter")
        expect(page.locator(":popover-open")).to_contain_text("This step is sound.")
        assert serious_violations(page, "ptxcheck-badge") == []
        mark.press("Escape")
        expect(page.locator(":popover-open")).to_have_count(0)
        expect(mark).to_be_focused()

        tally = square.locator(".ptxcheck-mark")
        tally.locator("summary").press("Enter")
        expect(tally.locator("dt:visible")).to_have_count(4)
        assert "●" not in tally.aria_snapshot()
        assert tally.evaluate("tally => tally.scrollWidth <= tally.clientWidth")
        assert serious_violations(page, ".ptxcheck-mark") == []

        page.click("a[data-knowl]")
        knowl = page.locator(".knowl__content:has(.ptxcheck-mark):not([style*=overflow])")
        expect(knowl.locator("ptxcheck-display[aligned] button:visible")).to_have_count(2)
        assert misplaced_marks(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.locator("mjx-merror").count() == 0
    # PreTeXt's own key handler throws this at every press of Enter, anywhere on a page.
    assert set(errors) <= {"knowl_focus_stack is not defined"}
