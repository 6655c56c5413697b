"""`--format html`: one page for the instructor, with the findings and what was checked."""

from __future__ import annotations

import base64
import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

from lxml import etree

from ptxcheck.document.files import source_lines
from ptxcheck.model.claim import Verdict
from ptxcheck.model.finding import Finding
from ptxcheck.report.html.coverage import SECTIONS, SYMBOLS, Coverage, account
from ptxcheck.report.html.markup import Element, assets, element
from ptxcheck.report.outline import Outline, Place
from ptxcheck.report.result import Result
from ptxcheck.report.wording import summary
from ptxcheck.report.wording.excerpt import excerpt
from ptxcheck.report.wording.palette import PLAIN
from ptxcheck.report.wording.paths import short_path
from ptxcheck.report.wording.plain import counted

# Where PreTeXt's own pages get MathJax. With no network the formulas stay as LaTeX.
MATHJAX_HOST = "https://cdn.jsdelivr.net"
MATHJAX = f"{MATHJAX_HOST}/npm/mathjax@4/tex-mml-chtml.js"
MOST_OPEN = 5


def render(result: Result) -> str:
    script = assets("badge.js", "report.js")
    head = element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", http_equiv="Content-Security-Policy", content=_policy(script)),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("title", "ptxcheck report"),
        element("style", assets("badge.css", "report.css")),
        element("script", script),
        element("script", defer="", src=MATHJAX),
    )
    notes = [*summary.stale_entries(result), *summary.left_out(result, verbose=True)]
    footer = element("footer", *(element("p", note) for note in notes), class_="quiet")
    body = element("body", element("main", *_overview(result), *_documents(result), footer))
    page = element("html", head, body, lang="en")
    # Written as ASCII, so that the page is the same whatever the encoding of the shell.
    return etree.tostring(page, method="html", doctype="<!DOCTYPE html>").decode() + "\n"


def _policy(script: str) -> str:
    """Only our script and MathJax may run or be fetched."""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return (
        f"default-src 'none'; style-src 'unsafe-inline'; worker-src blob: data:; "
        f"script-src 'sha256-{digest}' {MATHJAX_HOST}; "
        f"font-src {MATHJAX_HOST}; connect-src {MATHJAX_HOST}"
    )


def _overview(result: Result) -> Iterator[Element]:
    yield element("h1", "ptxcheck report")
    yield element("p", element("strong", summary.outcome(result)), " ", summary.tally(result))
    if reasons := summary.commonest_reasons(result):
        yield element("p", summary.REASONS_HEADING)
        items = (f"{counted(count, 'claim')}: {sentence}" for count, _, sentence in reasons)
        yield element("ul", *(element("li", item) for item in items))
    keys = (element("li", f"{SYMBOLS[each]} {each}", class_=each) for each in Verdict)
    yield element("p", "Select a symbol for its reason. Text with no colour has no claim.")
    yield element("ul", *keys, class_="legend")


def _documents(result: Result) -> Iterator[Element]:
    """A later version or root shows only the sections in which it has something new."""
    seen: set[Finding] = set()
    for checked in result.documents:
        outline = Outline(checked.document)
        by_section: dict[Place, list[Finding]] = defaultdict(list)
        for finding in checked.findings:
            section = outline.place_of(finding.span).nearest(SECTIONS)
            by_section[section or outline.places[0]].append(finding)
        parts = [element("h2", short_path(checked.file))]
        parts += (element("p", f"Target: {name}", class_="quiet") for name in checked.targets)
        macros = checked.document.macros
        parts += (element("pre", each.text, class_="macros", hidden="") for each in macros)
        # Folded, a book's sections are its table of contents.
        state = {"open": ""} if len(by_section) <= MOST_OPEN else {}
        new = (item for item in by_section.items() if not seen.issuperset(item[1]))
        if sections := [element("details", *_section(outline, *item), **state) for item in new]:
            yield element("article", *parts, *sections)
        seen.update(checked.findings)


def _section(outline: Outline, section: Place, findings: list[Finding]) -> Iterator[Element]:
    around = [each for each in section.outwards() if each.block.tag in SECTIONS]
    titles = [each.title or each.block.tag.capitalize() for each in reversed(around)]
    heading = element("h3", " › ".join(titles) or "Outside any section")
    tally = summary.by_verdict(Counter(finding.verdict for finding in findings))
    yield element("summary", heading, element("div", tally, class_="quiet"))
    sources = cache(source_lines)
    for finding in findings:
        if finding.verdict in (Verdict.WRONG, Verdict.SUSPECT):
            lines = element("pre", "\n".join(excerpt(finding, sources, PLAIN)), tabindex="0")
            yield element("div", account(finding), lines, class_=f"finding {finding.verdict}")
    yield element("div", *Coverage(outline, findings).content(section.block), class_="coverage")
