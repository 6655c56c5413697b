import pytest
from lxml import html

from ptxcheck.model.claim import Verdict
from ptxcheck.report.html import page as html_page
from support.browser import offline_page
from support.findings import HOSTILE, finding_at, result_of
from support.pages import errors_of, serious_violations, serve_mathjax
from support.projects import RIGHT, UNREAD, WRONG, write_project

MACROS = r"""\newcommand{\half}[1]{\frac{#1}{2}}
\newcommand{\trap}{\href{javascript:window.broken=1}{z}}
\newcommand{\odd}{&lt;/pre>&lt;/script>&lt;img src=x>}"""


def test_findings_and_unchecked_claims_are_listed_by_section(ptxcheck, tmp_path):
    write_project(tmp_path, f"{RIGHT}\n{WRONG}\n{UNREAD}")
    status, out, _ = ptxcheck("--format", "html")
    (section,) = html.fromstring(out).findall(".//section")
    assert status == 1
    assert section.findtext("h3") == "Lesson"
    assert "source/lesson.ptx:3:19" in section.find("div").text_content()
    assert section.findtext("details/summary") == "1 claim not checked"
    assert "source/lesson.ptx:4:19" in section.find("details").text_content()


@pytest.mark.needs("chromium", "npm")
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_page_opens_from_disk_typeset_and_text_stays_text(tmp_path, scheme):
    lesson = write_project(tmp_path, "<p>AA BB CC DD</p>", macros=MACROS) / "source/lesson.ptx"
    result = result_of(
        tmp_path,
        finding_at(lesson, "AA", latex=r"\half{x} \amp \lt \cancel{y}"),
        finding_at(lesson, "BB", Verdict.SUSPECT, latex=r"\trap"),
        finding_at(lesson, "CC", latex=HOSTILE, message=HOSTILE, witness=HOSTILE),
        finding_at(lesson, "DD", Verdict.UNCHECKED, latex=r"\sqrt{2}"),
    )
    report = tmp_path / "report.html"
    report.write_text(html_page.render(result), encoding="ascii")
    with offline_page(color_scheme=scheme) as page:
        serve_mathjax(page)
        errors = errors_of(page)
        page.goto(report.as_uri())
        page.click("summary")
        page.wait_for_selector(".latex", state="detached")
        assert page.locator("mjx-mfrac").count() == page.locator("mjx-msqrt").count() == 1
        assert page.locator("mjx-container").count() == 3
        assert page.locator("a[href], img, body script, mjx-merror").count() == 0
        assert page.evaluate("window.broken") is None
        assert "</script><script>" in page.inner_text("main")
        assert serious_violations(page, "html") == []
    assert errors == []
