from html import escape

import pytest
from lxml import html

from ptxcheck.model.claim import Verdict
from ptxcheck.report.html import page as html_page
from support.browser import offline_page
from support.findings import HOSTILE, finding_at, result_of
from support.pages import errors_of, misplaced_marks, serious_violations, serve_mathjax
from support.projects import RIGHT, UNREAD, WRONG, write_project

MACROS = r"""\newcommand{\half}[1]{\frac{#1}{2}}
\newcommand{\trap}{\href{javascript:window.broken=1}{z}}
\newcommand{\odd}{&lt;/pre>&lt;/script>&lt;img src=x>}"""


def claims_in(page):
    """Each coloured stretch, and the verdict of each symbol."""
    coloured = [
        (each.text_content(), each.get("class").split()[1]) for each in page.find_class("claim")
    ]
    return coloured, [each.get("aria-label") for each in page.iter("button")]


def page_of(folder, body, **claims):
    lesson = write_project(folder, body) / "source/lesson.ptx"
    findings = (finding_at(lesson, text, verdict) for text, verdict in claims.items())
    return html.fromstring(html_page.render(result_of(folder, *findings)))


def test_a_section_has_its_share_its_slips_and_its_text(ptxcheck, tmp_path):
    write_project(tmp_path, f"{RIGHT}\n{WRONG}\n{UNREAD}\n<p>Plain <m>y</m>.</p>")
    status, out, _ = ptxcheck("--format", "html")
    (section,) = html.fromstring(out).findall(".//details")
    assert status == 1
    assert section.findtext("summary/h3") == "Lesson"
    assert "2 of 3 (66%)" in section.find("summary").text_content()
    assert "source/lesson.ptx:3:19" in section.find_class("finding")[0].text_content()
    assert "Plain y." in section.text_content()
    coloured, symbols = claims_in(section)
    assert [verdict for _, verdict in coloured] == symbols == ["proved", "wrong", "unchecked"]
    reason = section.xpath(".//*[@popover]")[-1].text_content()
    assert "it has a blank" in reason
    assert "source/lesson.ptx:4:19" in reason


def test_a_number_a_cell_and_a_sentence_are_coloured_like_formulas(tmp_path):
    sentence, cell = "So <m>AA</m> is too small.", "<cell><p>0.75</p></cell>"
    body = f"<p>It is 41 &amp; more. {sentence} End.</p><tabular><row>{cell}</row></tabular>"
    claims = dict.fromkeys(["41", sentence, cell], Verdict.UNCHECKED)
    coloured, symbols = claims_in(page_of(tmp_path, body, **claims, AA=Verdict.PROVED))
    assert [text for text, _ in coloured] == ["41", "So ", "AA", " is too small.", "0.75"]
    assert symbols == ["unchecked", "proved", "unchecked", "unchecked"]


def test_a_row_shows_its_worst_verdict_and_explains_every_claim(tmp_path):
    body = "<p><md><mrow>AA = BB</mrow><intertext>so CC</intertext><mrow>DD</mrow></md></p>"
    page = page_of(tmp_path, body, AA=Verdict.SUSPECT, BB=Verdict.PROVED, CC=Verdict.TESTED)
    assert claims_in(page)[1] == ["suspect", "tested"]
    assert len(page.xpath("//*[@popover]")[0].find_class("account")) == 2
    assert len(page.xpath("//ptxcheck-display")) == 2


def test_a_finding_that_stands_in_no_text_is_still_shown(tmp_path):
    page = page_of(tmp_path, "<p>Words.</p><!-- AA -->", AA=Verdict.UNCHECKED)
    assert claims_in(page) == ([], ["unchecked"])


@pytest.mark.needs("chromium", "npm")
@pytest.mark.parametrize(("scheme", "width"), [("light", 1000), ("dark", 360)])
def test_the_page_opens_from_disk_typeset_and_text_stays_text(tmp_path, scheme, width):
    body = rf"""<p><md><mrow>\half{{AA}} \amp \lt \cancel{{y}}</mrow>
    <mrow>\amp = \sqrt{{DD}}</mrow></md>
    <m>\trap BB</m> CC {escape(HOSTILE.partition(" %")[0])} <m>\nonsense EE</m> FF</p>"""
    lesson = write_project(tmp_path, body, macros=MACROS) / "source/lesson.ptx"
    result = result_of(
        tmp_path,
        finding_at(lesson, "AA", Verdict.PROVED),
        finding_at(lesson, "DD", Verdict.UNCHECKED, message="it is too hard"),
        finding_at(lesson, "BB", Verdict.SUSPECT),
        finding_at(lesson, "CC", latex=HOSTILE, message=HOSTILE, witness=HOSTILE),
        finding_at(lesson, "EE", Verdict.GIVEN),
        finding_at(lesson, "FF", Verdict.TESTED),
    )
    report = tmp_path / "report.html"
    report.write_text(html_page.render(result), encoding="ascii")
    with offline_page(color_scheme=scheme, viewport={"width": width, "height": 900}) as page:
        serve_mathjax(page)
        errors = errors_of(page)
        page.goto(report.as_uri())
        page.wait_for_selector(".latex", state="detached")
        page.wait_for_selector("ptxcheck-display[aligned]")
        assert page.locator("mjx-mfrac").count() == page.locator("mjx-msqrt").count() == 1
        assert page.locator("a[href], img, body script, mjx-merror").count() == 0
        assert page.evaluate("window.broken") is None
        assert "</script><script>" in page.inner_text(".coverage")
        assert misplaced_marks(page) == []
        page.get_by_role("button", name="unchecked").click()
        assert "it is too hard" in page.inner_text(":popover-open")
        assert serious_violations(page, "html") == []
    assert errors == []
