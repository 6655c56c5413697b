"""The marks in a real build, and in a real browser."""

import pytest
from lxml import html
from playwright.sync_api import expect

from support.browser import offline_page
from support.notes import write_files
from support.pages import errors_of, serious_violations, serve_pretext_scripts, served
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
<p>See <xref ref="square"/>.</p>
<example xml:id="halves"><statement><p>Solve <m>2z + 5 = 17</m>.</p></statement><solution>
  <p component="staff">Subtracting, <md>2z = 818 - 806</md></p><p>Then <md>z = 6</md></p>
</solution></example>
<exercise xml:id="private"><statement><p>Add.</p></statement></exercise>
<exercise xml:id="sum">
  <statement><p>Is <m>20 + 1 = 21</m>?</p></statement>
  <hint><p><m>601 + 1 = 602</m></p></hint>
  <answer><p><m>30 + 1 = 31</m></p></answer>
  <solution><p><m>701 + 1 = 702</m></p></solution>
</exercise>
"""
HIDDEN = ["301 + 1", "401 + 1", "501 + 1", "601 + 1", "701 + 1", "818 - 806", "901 + 1"]
INSERTED = {
    "custom.ptx": """<all><custom name="opening"><example xml:id="own"><p><m>40 + 1 = 41</m></p>
    </example></custom></all>""",
    "private.ptx": """<privatesolutions xmlns="http://pretextbook.org/2020/pretext/internal">
    <answer xmlns="" ref="private"><p><m>50 + 1 = 51</m></p></answer>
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


def test_an_example_has_its_own_mark_though_a_version_drops_the_one_before(lesson):
    (mark,) = lesson.get_element_by_id("square").find_class("ptxcheck-mark")
    assert mark.findtext("summary").startswith("Computer check: 2 of 3 steps")
    assert "not checked" in mark.findall("ol/li")[-1].text_content()


def test_what_the_publisher_hides_leaves_no_trace(project, lesson):
    files = [file for file in project.glob("output/web/**/*") if file.is_file()]
    everything = b"".join(file.read_bytes() for file in files)
    assert [text for text in HIDDEN if text.encode() in everything] == []
    (mark,) = lesson.get_element_by_id("sum").find_class("ptxcheck-mark")
    assert mark.findtext("summary").startswith("Computer check: 1 of 1 step")
    assert "30 + 1" in mark.text_content()
    assert "answer" in mark.getparent().classes


@pytest.mark.parametrize(
    ("block", "step"), [("own", "40 + 1"), ("private", "50 + 1"), ("optional", "1 + 1")]
)
def test_what_assembly_puts_together_gets_its_mark(lesson, block, step):
    (mark,) = lesson.get_element_by_id(block).find_class("ptxcheck-mark")
    (item,) = mark.findall("ol/li")
    assert step in item.text_content()


def test_the_projects_own_xsl_still_works(lesson):
    assert lesson.get_element_by_id("square").find_class("own-ending")
    assert lesson.xpath("//link[@href='external/own.css']")


def test_marks_stay_out_of_print(project):
    latex = (project / "output/tex/main.tex").read_text(encoding="utf-8")
    assert "u(u + 10)" in latex
    assert "ptxcheck" not in latex
    assert "Computer check" not in latex


@pytest.mark.needs("chromium", "npm")
@pytest.mark.parametrize(("scheme", "width"), [("light", 1200), ("dark", 1200), ("light", 360)])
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

        mark = page.locator("#square > .ptxcheck-mark")
        expect(mark.locator("ol")).to_be_hidden()
        mark.locator("summary").press("Enter")
        expect(mark.locator("li mjx-container:visible")).to_have_count(3)
        assert "●" not in mark.aria_snapshot()
        assert "re-derived from the set-up" in mark.aria_snapshot()
        assert mark.evaluate("mark => mark.scrollWidth <= mark.clientWidth")
        assert mark.evaluate("mark => mark.getBoundingClientRect().right <= innerWidth")
        assert serious_violations(page, ".ptxcheck-mark") == []

        page.click("a[data-knowl]")
        expect(page.locator(".knowl__content .ptxcheck-mark li mjx-container")).to_have_count(4)
        assert page.locator("mjx-merror").count() == 0

        mark.get_by_role("link", name="What the marks mean").press("Enter")
        expect(page.locator(".ptxcheck-guide dt")).to_have_count(4)
        page.wait_for_load_state()
        assert serious_violations(page, ".ptxcheck-guide") == []
    # PreTeXt's own key handler throws this at every press of Enter, anywhere on a page.
    assert set(errors) <= {"knowl_focus_stack is not defined"}
