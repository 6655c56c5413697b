"""The marks that tell students which rows and sentences were checked, and their tallies.

An example has one tally. An exercise's solution or answer carries its own inside itself, so
whatever the publisher hides takes its marks with it. A mark never quotes the document.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum

from ptxcheck.model.claim import Basis, Verdict
from ptxcheck.model.finding import WAIVED_REASONS, CheckedDocument, Finding
from ptxcheck.model.reasons import describe
from ptxcheck.report.html.markup import Element, badge, element
from ptxcheck.report.html.slots import slot_for, slots_in
from ptxcheck.report.outline import EXAMPLES, PROBLEMS, Outline, Place
from ptxcheck.report.wording.plain import counted, one_line

REPLIES = frozenset(["hint", "answer", "solution"])
MARKED = EXAMPLES | {"solution", "answer"}
# A mark on an exercise's question, on its choices or on a hint could give the answer away.
UNMARKED = (PROBLEMS - EXAMPLES) | frozenset(
    """hint choices feedback evaluation setup blocks areas matches matching cardsort key
    static""".split()
)
# The reasons of a line that may be false. They are the author's business, and are not shown.
DOUBTFUL = WAIVED_REASONS | {"after-a-slip", "on-show"}
OPENING = (
    "Each time these notes are built, a program named ptxcheck tries to redo their mathematics. "
    "A mark follows each row or sentence that makes a claim, and shows the weakest result there."
)
LIMITS = (
    "Definitions and given data are taken on trust, and are not counted as steps. No mark "
    "says that the set-up suits the problem, or that the argument in words is sound."
)


class Grade(Enum):
    """How much was shown of a step, strongest first: its symbol, its name and its meaning."""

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


def marks_by_block(checked: CheckedDocument) -> Iterator[Element]:
    """What `marks.xsl` adds to each block, which it finds by its path in the assembled document."""
    outline = Outline(checked.document)
    tallies = {place: Counter[Grade]() for place in outline.places if place.block.tag in EXAMPLES}
    for (owner, place), grades in _grades(checked, outline).items():
        slots = slots_in(place.block)
        block = element("block", path=place.path, slots=str(len(slots)))
        steps: dict[int, list[Finding]] = defaultdict(list)
        for finding in grades:
            steps[slot_for(finding.span, slots)].append(finding)
        for slot, findings in sorted(steps.items()):
            weakest = max((grades[finding] for finding in findings), key=list(Grade).index)
            tallies.setdefault(owner, Counter())[weakest] += 1
            mark = _mark(slots[slot].name, weakest, findings)
            block.append(element("mark", mark, key=f"{place.path}#{slot + 1}"))
        yield block
    for owner, counts in tallies.items():
        yield element("tally", _tally(counts), path=owner.path)


def _grades(
    checked: CheckedDocument, outline: Outline
) -> dict[tuple[Place, Place], dict[Finding, Grade]]:
    """By the block that has their tally, and the block that has their text."""
    grades: dict[tuple[Place, Place], dict[Finding, Grade]] = defaultdict(dict)
    in_doubt: set[tuple[Place | None, str]] = set()
    for finding in map(_as_students_see, filter(_is_step, checked.findings)):
        place = outline.ending_of(finding.span)
        owner = place.nearest(EXAMPLES) or place.nearest(MARKED | UNMARKED)
        problem, switch = place.nearest(PROBLEMS) or owner, _switch(place)
        if owner is not None and owner.block.tag in MARKED:
            is_sound = in_doubt.isdisjoint([(problem, ""), (problem, switch)])
            grades[owner, place][finding] = _grade(finding, is_sound)
        if finding.verdict in (Verdict.WRONG, Verdict.SUSPECT) or finding.reason in DOUBTFUL:
            in_doubt.add((problem, switch))
    return grades


def _switch(place: Place) -> str:
    """The publisher can hide an exercise's hints, answers or solutions, each kind by itself."""
    reply = place.nearest(REPLIES)
    return reply.block.tag if reply and reply.nearest(PROBLEMS - EXAMPLES) else ""


def _as_students_see(finding: Finding) -> Finding:
    """That an answer agrees with its solution would tell of a solution that may be hidden."""
    if finding.rule != "answer-and-solution":
        return finding
    return replace(finding, verdict=Verdict.UNCHECKED, reason="not-derived", basis=None)


def _is_step(finding: Finding) -> bool:
    # A mistake on show counts, or the sound claim in its row would vouch for it.
    is_given = finding.verdict is Verdict.GIVEN and finding.reason != "on-show"
    return not is_given and finding.reason != "idle-hint"


def _grade(finding: Finding, sound_setup: bool) -> Grade:
    if finding.verdict is Verdict.TESTED:
        return Grade.NUMERIC
    if finding.verdict is not Verdict.PROVED:
        return Grade.UNCHECKED
    # After a doubtful line, what looks like the set-up may rest on that line.
    return Grade.DERIVED if finding.basis is Basis.SETUP and sound_setup else Grade.FOLLOWS


def _mark(name: str, grade: Grade, findings: list[Finding]) -> Element:
    heading = element("b", _symbol(grade), grade.label.capitalize())
    notes = dict.fromkeys(filter(None, [grade.meaning, *map(_note, findings)]))
    explanation = (element("div", note) for note in notes)
    return badge(grade.name.lower(), grade.symbol, f"{name}: {grade.label}", heading, *explanation)


def _note(finding: Finding) -> str:
    """The reading that a pass needed, or why a claim is unchecked. A failure's may quote others."""
    if finding.verdict is Verdict.UNCHECKED and finding.reason not in DOUBTFUL:
        return f"Why: {describe(finding.reason)}."
    return f"Note: {one_line(finding.message)}." if finding.basis and finding.reason else ""


def _tally(counts: Counter[Grade]) -> Element:
    """One line, which opens to the meaning of the marks."""
    checked, total = counts.total() - counts[Grade.UNCHECKED], counted(counts.total(), "step")
    headline = f"Computer check: {checked} of {total}" if counts else "No steps checked by computer"
    line: list[Element | str] = [headline]
    legend: list[Element] = []
    for grade in Grade:
        words = counted(counts[grade], grade.label, PLURALS.get(grade, grade.label))
        line += [" ", element("span", _symbol(grade), words)] if counts[grade] else []
        legend += [element("dt", _symbol(grade), grade.label), element("dd", grade.meaning)]
    parts = element("div", OPENING), element("dl", *legend), element("div", LIMITS)
    return element("details", element("summary", *line), *parts, class_="ptxcheck-mark")


def _symbol(grade: Grade) -> Element:
    return element("span", grade.symbol, class_="ptxcheck-symbol", aria_hidden="true")
