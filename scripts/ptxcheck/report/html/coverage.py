"""A section as it reads, with each claim coloured by its verdict and followed by its reason."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from ptxcheck.model.claim import Verdict
from ptxcheck.model.document import BLANK, Block, Intertext, Math, Node, Words, texts_in
from ptxcheck.model.finding import Finding
from ptxcheck.model.source import SourceText
from ptxcheck.report.html.markup import Element, badge, element
from ptxcheck.report.outline import Outline
from ptxcheck.report.wording.findings import place, sentences, verdict_label

SECTIONS = frozenset("part chapter appendix preface section worksheet handout exercises".split())
# A place with several claims takes the verdict that comes last here.
SYMBOLS = {
    Verdict.GIVEN: "◇",
    Verdict.PROVED: "✓",
    Verdict.TESTED: "≈",
    Verdict.UNCHECKED: "○",
    Verdict.SUSPECT: "?",
    Verdict.WRONG: "✗",
}
# Any other block is a div, which the style sheet shows by its `data-tag`.
HTML_TAGS = {"ol": "ol", "ul": "ul", "li": "li", "tabular": "table", "row": "tr", "cell": "td"}


class Coverage:
    def __init__(self, outline: Outline, findings: Iterable[Finding]) -> None:
        # By the identity of a block or of a text: the claims that stand in it, or that end in it.
        self._within: dict[int, list[Finding]] = defaultdict(list)
        self._ending: dict[int, list[Finding]] = defaultdict(list)
        for finding in findings:
            block = outline.ending_of(finding.span).block
            texts = [text for text in texts_in(block.children) if text.whole.overlaps(finding.span)]
            for text in texts:
                self._within[id(text)].append(finding)
            self._ending[id(texts[-1] if texts else block)].append(finding)

    def content(self, block: Block) -> Iterator[Element | str]:
        """Without the sections inside it, which have views of their own."""
        yield from self._nodes(block.children)
        yield from _badge(self._ending[id(block)])

    def _nodes(self, nodes: Iterable[Node]) -> Iterator[Element | str]:
        for node in nodes:
            if isinstance(node, Words):
                yield from self._words(node.source)
            elif isinstance(node, Math) and node.display:
                yield from self._display(node)
            elif isinstance(node, Math):
                (latex,) = texts_in([node])
                formula = element("span", _latex(latex), class_="latex")
                yield _coloured(formula, self._ending[id(latex)] or self._within[id(latex)])
                yield from _badge(self._ending[id(latex)])
            elif isinstance(node, Block) and node.tag not in SECTIONS:
                tag = HTML_TAGS.get(node.tag, "div")
                yield element(tag, *self.content(node), data_tag=node.tag.rpartition(" ")[2])

    def _words(self, words: SourceText) -> Iterator[Element | str]:
        def offset(position: tuple[int, int]) -> int:
            return bisect_left(range(len(words.text)), position, key=words.position)

        claims = {f: (offset(f.span.start), offset(f.span.end)) for f in self._within[id(words)]}
        cuts = {0, len(words.text)}.union(*claims.values())
        for start, end in pairwise(sorted(cuts)):
            covering = [f for f, (first, last) in claims.items() if first <= start < last]
            yield _coloured(words.text[start:end].replace(BLANK, "□"), covering)
            yield from _badge([f for f in self._ending[id(words)] if claims[f][1] == end])

    def _display(self, math: Math) -> Iterator[Element | str]:
        for _, run in groupby(math.rows, type):
            parts = list(run)
            yield from self._nodes(n for p in parts if isinstance(p, Intertext) for n in p.children)
            if rows := [part for part in parts if isinstance(part, SourceText)]:
                latex = element("div", "\n\\\\{}".join(map(_latex, rows)), class_="latex")
                marks = (element("div", *_badge(self._ending[id(row)])) for row in rows)
                yield element("ptxcheck-display", latex, *marks)


def account(finding: Finding) -> Element:
    """The verdict, all that is said of it, and where to find it."""
    message, *details = sentences(finding)
    basis = f" (basis: {finding.basis})" if finding.basis else ""
    return element(
        "div",
        element("p", element("strong", verdict_label(finding)), f" {message}{basis}"),
        *(element("p", element("code", latex)) for latex in [finding.latex] if latex),
        *(element("p", detail) for detail in details),
        element("p", f"{place(finding.span)} [{finding.rule}]", class_="quiet"),
        class_=f"account {finding.verdict}",
    )


def _badge(findings: list[Finding]) -> Iterator[Element]:
    if findings:
        verdict = _worst(findings)
        yield badge(verdict, SYMBOLS[verdict], verdict, *map(account, findings))


def _coloured(content: Element | str, findings: list[Finding]) -> Element | str:
    return element("span", content, class_=f"claim {_worst(findings)}") if findings else content


def _worst(findings: list[Finding]) -> Verdict:
    return max((finding.verdict for finding in findings), key=list(SYMBOLS).index)


def _latex(text: SourceText) -> str:
    return text.text.replace(BLANK, r"\square ")
