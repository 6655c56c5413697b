"""The marks that tell students how much of a worked example was checked.

A solution or an answer carries its own mark inside itself, and an example's mark leaves them out.
So whatever the publisher hides takes its mark with it. A claim may be built from lines that stand
elsewhere, so a mark prints only what it can find in its own block.
"""

from __future__ import annotations

from collections import Counter
from enum import Enum
from functools import cache
from typing import NamedTuple

from ptxcheck.model.claim import Basis, Verdict
from ptxcheck.model.finding import WAIVED_REASONS, CheckedDocument, Finding
from ptxcheck.report.html.formula import typesettable
from ptxcheck.report.html.markup import Element, element
from ptxcheck.report.html.quoting import OwnText
from ptxcheck.report.outline import EXAMPLES, PROBLEMS, Outline, Place
from ptxcheck.report.wording.plain import counted, one_line

GUIDE_PAGE = "ptxcheck-marks.html"
STYLE_SHEET = "ptxcheck-marks.css"

REPLIES = frozenset(["hint", "answer", "solution"])
MARKED = EXAMPLES | {"solution", "answer"}
# A mark on a question, on its choices or on a hint could give the answer away.
UNMARKED = (PROBLEMS - EXAMPLES) | frozenset(
    """hint choices feedback evaluation setup blocks areas matches matching cardsort key
    static""".split()
)


class Grade(Enum):
    """How much was shown of a step: its symbol, its name, and what that means to a student."""

    DERIVED = (
        "●",
        "re-derived from the set-up",
        "The program worked this out again from what the text states, and got the same.",
    )
    FOLLOWS = (
        "◐",
        "follows from the line before",
        "This step is sound. If an earlier line is wrong, this one can be wrong too.",
    )
    NUMERIC = (
        "≈",
        "agrees numerically",
        "It agreed at every value that the program tried. That is evidence, and not a proof.",
    )
    UNCHECKED = (
        "○",
        "not checked",
        "The program did not confirm this step. It may well be right: check it yourself.",
    )

    def __init__(self, symbol: str, label: str, meaning: str) -> None:
        self.symbol, self.label, self.meaning = symbol, label, meaning


PLURALS = {Grade.FOLLOWS: "follow from the line before", Grade.NUMERIC: "agree numerically"}


class Step(NamedTuple):
    latex: str
    grade: Grade


def steps_by_block(checked: CheckedDocument) -> dict[str, list[Step]]:
    """The steps of each block that gets a mark, by the block's path in the assembled document."""
    outline = Outline(checked.document)
    steps: dict[Place, list[Step]] = {}
    own_text = cache(lambda owner: OwnText(owner.block, MARKED | UNMARKED))
    in_doubt: set[tuple[Place | None, str]] = set()
    for finding in dict.fromkeys(checked.findings):
        place = outline.place_of(finding.span)
        if not _is_step(finding):
            continue
        owner = place.nearest(MARKED | UNMARKED)
        problem, switch = place.nearest(PROBLEMS) or owner, _switch(place)
        if owner is not None and owner.block.tag in MARKED:
            grade = _grade(finding, in_doubt.isdisjoint([(problem, ""), (problem, switch)]))
            steps.setdefault(owner, []).append(Step(own_text(owner).quote(finding), grade))
        if finding.verdict in (Verdict.WRONG, Verdict.SUSPECT) or finding.reason in WAIVED_REASONS:
            in_doubt.add((problem, switch))
    has_a_mark = {around for owner in steps for around in owner.outwards()}
    for place in outline.places:
        if place.block.tag in EXAMPLES and place not in has_a_mark:
            steps[place] = []
    return {place.path: listed for place, listed in steps.items()}


def _switch(place: Place) -> str:
    """The publisher can hide an exercise's hints, answers or solutions, each kind by itself."""
    reply = place.nearest(REPLIES)
    return reply.block.tag if reply and reply.nearest(PROBLEMS - EXAMPLES) else ""


def _is_step(finding: Finding) -> bool:
    # Counting this comparison would tell of a solution that may be hidden.
    if finding.rule == "answer-and-solution":
        return False
    return finding.verdict is not Verdict.GIVEN and finding.reason != "idle-hint"


def _grade(finding: Finding, sound_setup: bool) -> Grade:
    if finding.verdict is Verdict.TESTED:
        return Grade.NUMERIC
    if finding.verdict is not Verdict.PROVED:
        return Grade.UNCHECKED
    # After a doubtful line, what looks like the set-up may rest on that line.
    return Grade.DERIVED if finding.basis is Basis.SETUP and sound_setup else Grade.FOLLOWS


def mark(steps: list[Step]) -> Element:
    counts = Counter(step.grade for step in steps)
    tally = (
        element("span", _symbol(grade), _count(counts[grade], grade), class_="ptxcheck-count")
        for grade in Grade
        if counts[grade]
    )
    checked = len(steps) - counts[Grade.UNCHECKED]
    total = counted(len(steps), "step")
    headline = f"Computer check: {checked} of {total}" if steps else "No steps checked by computer"
    return element(
        "details",
        element("summary", headline, *(part for count in tally for part in (" ", count))),
        element("link", rel="stylesheet", href=STYLE_SHEET),
        *([element("ol", *map(_step, steps))] if steps else []),
        element("div", element("a", "What the marks mean", href=GUIDE_PAGE)),
        class_="ptxcheck-mark",
    )


def guide() -> Element:
    """The page that explains the marks."""
    rows = (
        part
        for grade in Grade
        for part in (element("dt", _symbol(grade), grade.label), element("dd", grade.meaning))
    )
    opening = (
        "Each time these notes are built, a program named ptxcheck reads their mathematics and "
        "tries to redo it. The line under a worked example or a solution says how many of its "
        "steps were confirmed. Open the line to see each step with one of these marks."
    )
    limits = (
        "Definitions and given data are taken on trust, and are not counted as steps. No mark "
        "says that the set-up suits the problem, or that the argument in words is sound."
    )
    return element(
        "section",
        element("link", rel="stylesheet", href=STYLE_SHEET),
        element("h2", "What the marks mean", class_="heading"),
        element("div", opening, class_="para"),
        element("dl", *rows),
        element("div", limits, class_="para"),
        class_="section ptxcheck-guide",
    )


def _step(step: Step) -> Element:
    if latex := typesettable(step.latex):
        claim = element("span", rf"\({latex}\)", class_="process-math")
    elif step.latex:
        claim = element("code", one_line(step.latex))
    else:
        claim = element("span", "A statement in words")
    grade = element("span", _symbol(step.grade), step.grade.label, class_="ptxcheck-grade")
    return element("li", element("span", claim, class_="ptxcheck-claim"), " ", grade)


def _count(number: int, grade: Grade) -> str:
    return counted(number, grade.label, PLURALS.get(grade, grade.label))


def _symbol(grade: Grade) -> Element:
    return element("span", grade.symbol, class_="ptxcheck-symbol", aria_hidden="true")
