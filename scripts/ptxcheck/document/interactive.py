"""The mathematics in pictures and interactive exercises, apart from their code."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from ptxcheck.document import vocabulary
from ptxcheck.document.assembly import Assembly
from ptxcheck.document.markup import Child, Comment, Element
from ptxcheck.document.text import pinned

_PROSE = frozenset("title description shortdescription instructions slate static feedback".split())
_AROUND_PROSE = frozenset("evaluate test var condition sidebyside sbsgroup stack".split())
# Typed for a calculator, and so something else as LaTeX: x^10, x^(-1), sqrt(2), 1e3.
_NOT_LATEX = re.compile(r"\^(?:\d\d|[(-])|(?<![\\a-z])[a-z]{2}|\de", re.IGNORECASE)


def prose_in(parent: Element, assembly: Assembly, is_right: bool = False) -> Iterator[Element]:
    """Descriptions, instructions and feedback. Feedback on a right answer is marked `correct`."""
    for child in assembly.children(parent):
        if not isinstance(child, Element):
            continue
        if child.tag in _AROUND_PROSE:
            yield from prose_in(child, assembly, _accepts(child, parent))
        elif child.tag in _PROSE and vocabulary.has_math(child):
            yield replace(child, attributes={"correct": "yes"}) if is_right else child


def _accepts(test: Element, parent: Element) -> bool:
    if test.tag == "condition":
        return test is next(parent.elements())
    uses_answer = any(each.attributes.get("use-answer") == "yes" for each in test.elements())
    return test.tag == "test" and test.attributes.get("correct", "yes" * uses_answer) == "yes"


def key_of(statement: Element, assembly: Assembly) -> Element | None:
    """A `key` element with what a statement's blanks are keyed to say, a paragraph for each.

    Only a blank that ends its paragraph is read, since words after it may change its meaning.
    """
    blanks = [each for each in statement.walk() if each.tag == "fillin"]
    if not any(map(_answer, blanks)):
        return None
    lines: list[Child] = []
    for paragraph in assembly.children(statement):
        if isinstance(paragraph, Element) and paragraph.tag == "p":
            parts = _significant(list(assembly.children(paragraph)))
            if formula := _filled(parts, is_only=len(blanks) == 1):
                lines.append(replace(formula, tag="p", children=[formula]))
    key = replace(statement, tag="key", attributes={"correct": "yes"}, children=lines)
    return key if lines else None


def _filled(parts: list[Child], is_only: bool) -> Element | None:
    """The equation that a blank completes, or else the answer to a statement's only question."""
    before, last = [None, None, *parts][-2:]
    if isinstance(last, Element) and last.tag in vocabulary.MATH:
        inside = _significant(last.children)
        if not inside:
            return None
        opening = last.children[: last.children.index(inside[-1])]
        before, last = replace(last, children=opening), inside[-1]
    if not isinstance(last, Element) or not (answer := _answer(last)):
        return None
    key: list[Child] = [*pinned(answer, last.line, last.column)]
    formula = replace(last, tag="m", attributes={}, children=key)
    if isinstance(before, Element):
        if before.tag not in vocabulary.MATH or not _text(before.children).endswith("="):
            return None
        whole = before.children + key
        return replace(formula, children=whole, line=before.line, column=before.column)
    ends_asking = before is None or _text([before]).endswith((":", "?", "."))
    return formula if is_only and ends_asking else None


def _answer(blank: Element) -> str:
    answer = blank.attributes.get("answer", "").strip()
    is_math = blank.attributes.get("mode", "number") in ("number", "math")
    return answer if blank.tag == "fillin" and is_math and not _NOT_LATEX.search(answer) else ""


def _text(children: list[Child]) -> str:
    return "".join(child[0] for child in children if isinstance(child, tuple)).strip()


def _significant(children: list[Child]) -> list[Child]:
    """Without comments, white space and a closing full stop."""
    parts: list[Child] = [
        child
        for child in children
        if not isinstance(child, Comment) and (isinstance(child, Element) or child[0].strip())
    ]
    return parts[:-1] if _text(parts[-1:]) == "." else parts
