"""`--format html`: one page for the instructor, with the findings and what was not checked."""

from __future__ import annotations

import base64
import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib.resources import files

from lxml import etree

from ptxcheck.document.files import source_lines
from ptxcheck.model.claim import Verdict
from ptxcheck.model.finding import CheckedDocument, Finding
from ptxcheck.report.html.formula import typesettable
from ptxcheck.report.html.markup import Element, element
from ptxcheck.report.outline import Outline, Place
from ptxcheck.report.result import Result
from ptxcheck.report.wording import summary
from ptxcheck.report.wording.excerpt import Sources, excerpt
from ptxcheck.report.wording.findings import details, place, verdict_label
from ptxcheck.report.wording.palette import PLAIN
from ptxcheck.report.wording.paths import short_path
from ptxcheck.report.wording.plain import counted, printable

# Where PreTeXt's own pages get MathJax. With no network the formulas stay as LaTeX.
MATHJAX_HOST = "https://cdn.jsdelivr.net"
MATHJAX = f"{MATHJAX_HOST}/npm/mathjax@4/tex-mml-chtml.js"
SECTIONS = frozenset("part chapter appendix preface section worksheet handout exercises".split())


def render(result: Result) -> str:
    assets = files("ptxcheck.report.html") / "assets"
    script = (assets / "report.js").read_text(encoding="ascii")
    sources = cache(source_lines)
    head = element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", http_equiv="Content-Security-Policy", content=_policy(script)),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("title", "ptxcheck report"),
        element("style", (assets / "report.css").read_text(encoding="ascii")),
        element("script", script),
        element("script", defer="", src=MATHJAX),
    )
    documents = (_document(checked, sources) for checked in _without_repeats(result))
    body = element("body", element("main", *_overview(result), *documents))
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
    yield from (element("p", line) for line in summary.stale_entries(result))
    yield from (element("p", line) for line in summary.left_out(result, verbose=True))


def _without_repeats(result: Result) -> Iterator[CheckedDocument]:
    """A later version of a root shows only what it adds."""
    shown: dict[str, set[Finding]] = {}
    for checked in result.documents:
        new = tuple(f for f in checked.findings if f not in shown.get(checked.file, ()))
        if new or checked.file not in shown:
            yield replace(checked, findings=new)
        shown.setdefault(checked.file, set()).update(new)


def _document(checked: CheckedDocument, sources: Sources) -> Element:
    outline = Outline(checked.document)
    sections: dict[Place | None, list[Finding]] = defaultdict(list)
    for finding in checked.findings:
        sections[outline.place_of(finding.span).nearest(SECTIONS)].append(finding)
    return element(
        "article",
        element("h2", short_path(checked.file)),
        *(element("p", f"Target: {printable(name)}", class_="quiet") for name in checked.targets),
        *(
            element("pre", each.text, class_="macros", hidden="")
            for each in checked.document.macros
        ),
        *(_section(section, findings, sources) for section, findings in sections.items()),
    )


def _section(section: Place | None, findings: list[Finding], sources: Sources) -> Element:
    counts = Counter(finding.verdict for finding in findings)
    tally = ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in Verdict if counts[verdict])
    flagged = [f for f in findings if f.verdict in (Verdict.WRONG, Verdict.SUSPECT)]
    parts = [
        element("h3", _heading(section)),
        element("p", tally, class_="quiet"),
        *(_finding(finding, sources) for finding in flagged),
    ]
    if unchecked := [f for f in findings if f.verdict is Verdict.UNCHECKED]:
        label = element("summary", f"{counted(len(unchecked), 'claim')} not checked")
        parts.append(element("details", label, element("ul", *map(_unchecked, unchecked))))
    return element("section", *parts)


def _heading(section: Place | None) -> str:
    if section is None:
        return "Outside any section"
    around = [each for each in section.outwards() if each.block.tag in SECTIONS]
    return " › ".join(each.title or each.block.tag.capitalize() for each in reversed(around))


def _finding(finding: Finding, sources: Sources) -> Element:
    verdict = element("strong", verdict_label(finding))
    return element(
        "div",
        element("p", verdict, f" {finding.message}"),
        element("p", f"{place(finding.span)} [{finding.rule}]", class_="quiet"),
        _formula(finding),
        element("pre", "\n".join(excerpt(finding, sources, PLAIN)), tabindex="0"),
        *(element("p", note) for note in details(finding)),
        class_=f"finding {finding.verdict}",
    )


def _unchecked(finding: Finding) -> Element:
    note = element("p", f"{place(finding.span)}: {finding.message}", class_="quiet")
    return element("li", _formula(finding), note)


def _formula(finding: Finding) -> Element:
    if latex := typesettable(finding.latex):
        return element("div", latex, class_="formula latex")
    return element("div", element("code", printable(finding.latex)), class_="formula")
