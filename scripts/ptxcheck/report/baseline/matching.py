"""Excusing the findings that a project has recorded, and recording them."""

from __future__ import annotations

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path

from ptxcheck.document.boundary import real_path
from ptxcheck.document.files import source_lines
from ptxcheck.document.project import project_folder
from ptxcheck.model.claim import Verdict
from ptxcheck.model.document import Words
from ptxcheck.model.errors import CannotCheck
from ptxcheck.model.finding import CheckedDocument, Finding
from ptxcheck.report.baseline import file as baseline_file
from ptxcheck.report.baseline.file import Entry
from ptxcheck.report.outline import Outline, Place
from ptxcheck.report.result import FAILS_WHEN_STRICT, Result, fails
from ptxcheck.report.wording.excerpt import Sources, source_text
from ptxcheck.report.wording.plain import one_line

OPENING_WORDS = 5

_WORDS = re.compile(r"\\text\{[^{}]*\}")

# What an entry and a finding must share, the closest match first.
_MATCHES: tuple[Callable[[Entry], Entry], ...] = (
    lambda entry: entry,
    # The text has moved.
    lambda entry: entry._replace(file=""),
    # Another release gives the claim to another rule, or judges it more mildly.
    lambda entry: entry._replace(rule="", verdict="", against=""),
    # The words around it have changed, and perhaps its block's name.
    lambda entry: entry._replace(near="", rule="", verdict="", against=""),
    lambda entry: Entry("", "", "", "", "", entry.claim, ""),
)


def apply_baselines(result: Result) -> Result:
    """Mark what each project's baseline excuses, and note the entries that no longer apply."""
    documents = list(result.documents)
    stale: list[Entry] = []
    for folder, numbers in _by_project(documents).items():
        if folder is None or not (recorded := baseline_file.read(folder)):
            continue
        used: Counter[Entry] = Counter()
        covered: Counter[Entry] = Counter()
        for number in numbers:
            view = View(documents[number], folder)
            documents[number], taken = view.excuse(recorded, result.is_strict(documents[number]))
            used |= taken
            if not documents[number].is_partial:
                covered |= view.covered(recorded)
        stale += sorted((covered - used).elements())
    return replace(result, documents=tuple(documents), stale=tuple(stale))


def record_baselines(result: Result) -> Iterator[tuple[Path, int]]:
    """Write each project's baseline, and yield its path and the number of findings in it."""
    if unfinished := next((f for f in result.findings if f.unfinished), None):
        cause = "checking this claim did not finish, so no baseline was written"
        raise CannotCheck(cause, unfinished.span.file, unfinished.span.line)
    for folder, numbers in _by_project(result.documents).items():
        documents = [result.documents[number] for number in numbers]
        if folder is None:
            cause = "a baseline needs a project: no folder above has project.ptx or ptxcheck.toml"
            raise CannotCheck(cause, documents[0].file)
        before = baseline_file.read(folder)
        kept = before.copy()
        found: Counter[Entry] = Counter()
        for checked in documents:
            view = View(checked, folder)
            kept -= view.covered(before)
            found |= view.worth_recording(result.is_strict(checked))
        baseline_file.write(folder, kept + found)
        yield folder / baseline_file.FILE_NAME, (kept + found).total()


def files_recording(result: Result) -> set[Path]:
    """The files for which a baseline has an entry with the mathematics of a listed finding."""
    sources = cache(source_lines)
    claims = {_mathematics(each, sources) for each in result.notable()}
    return {
        real_path(folder / entry.file)
        for folder in filter(None, _by_project(result.documents) if claims else ())
        for entry in baseline_file.read(folder)
        if (entry.claim, entry.against) in claims
    }


def _by_project(documents: Sequence[CheckedDocument]) -> dict[Path | None, list[int]]:
    projects: dict[Path | None, list[int]] = defaultdict(list)
    for number, checked in enumerate(documents):
        folder = Path(checked.project) if checked.project else project_folder(Path(checked.file))
        projects[folder].append(number)
    return projects


class View:
    """One document as the baseline sees it. Each is matched alone, as the gate checks it alone."""

    def __init__(self, checked: CheckedDocument, folder: Path) -> None:
        self._checked, self._folder = checked, folder
        self._outline, self._sources = Outline(checked.document), cache(source_lines)
        self._names = {file: self._relative(file) for file in self._outline.files}

    def worth_recording(self, strict: bool) -> Counter[Entry]:
        verdicts = [verdict for verdict in Verdict if strict or verdict is not Verdict.UNCHECKED]
        return Counter(self._entries(verdicts).values())

    def covered(self, recorded: Counter[Entry]) -> Counter[Entry]:
        """The entries that this document can speak for: those of its files, and of files gone."""
        names = set(self._names.values())
        return Counter(
            {
                entry: count
                for entry, count in recorded.items()
                if entry.file in names or not os.path.lexists(self._folder / entry.file)
            }
        )

    def excuse(
        self, recorded: Counter[Entry], strict: bool
    ) -> tuple[CheckedDocument, Counter[Entry]]:
        """The document with its recorded findings marked, and the entries that this used up."""
        available = self.covered(recorded)
        left = available.copy()
        verdicts = {entry.verdict for entry in available}
        entries = self._entries(verdicts.union(FAILS_WHEN_STRICT) if strict else verdicts)
        excused: set[Finding] = set()
        for key in _MATCHES:
            waiting: dict[Entry, list[Entry]] = defaultdict(list)
            for entry in left.elements():
                waiting[key(entry)].append(entry)
            for finding, entry in entries.items():
                alike = [] if finding in excused else waiting[key(entry)]
                fitting = (e for e in alike if _is_no_worse(entry, e) and self._fits(finding, e))
                if match := next(fitting, None):
                    alike.remove(match)
                    left[match] -= 1
                    excused.add(finding)
        findings = (
            replace(f, baselined=True) if f in excused else f for f in self._checked.findings
        )
        return replace(self._checked, findings=tuple(findings)), available - left

    def _fits(self, finding: Finding, recorded: Entry) -> bool:
        """It stands in the recorded block, or that is gone. Otherwise it is a new copy."""
        around = _names(self._outline.place_of(finding.span).outwards())
        return recorded.within in around or recorded.within not in self._block_names

    @cached_property
    def _block_names(self) -> set[str]:
        return _names(self._outline.places)

    def _entries(self, verdicts: Collection[str]) -> dict[Finding, Entry]:
        """The findings with these verdicts that a baseline could excuse, each with its entry."""
        return {
            finding: self._entry(finding)
            for finding in self._checked.findings
            if finding.verdict in verdicts
            and fails(replace(finding, baselined=False), strict=True)
            and not finding.unfinished
        }

    def _entry(self, finding: Finding) -> Entry:
        span, (claim, against) = finding.span, _mathematics(finding, self._sources)
        place = self._outline.place_of(span)
        names = (around.identifier or around.title for around in place.outwards())
        texts = (child.source for child in place.block.children if isinstance(child, Words))
        # Custom text differs between targets.
        words = " ".join(text.text for text in texts if text.file == place.block.span.file)
        return Entry(
            file=self._names.get(span.file) or self._relative(span.file),
            within=next(filter(None, names), ""),
            near=one_line(" ".join(words.split()[:OPENING_WORDS])),
            rule=finding.rule,
            verdict=finding.verdict.value,
            claim=claim,
            against=against,
        )

    def _relative(self, file: str) -> str:
        return Path(os.path.relpath(file, self._folder)).as_posix()


def _mathematics(finding: Finding, sources: Sources) -> tuple[str, str]:
    """The claim, and what it was compared with."""
    other = source_text(finding.against, sources) if finding.against else one_line(finding.latex)
    return source_text(finding.span, sources), other


def _names(places: Iterable[Place]) -> set[str]:
    return {name for place in places for name in (place.identifier, place.title)}


def _without_words(latex: str) -> list[str]:
    """A claim in prose is recorded with its whole sentence, of which the mathematics must stay."""
    return _WORDS.sub(lambda words: re.sub(r"\D+", " ", words[0]), latex).split()


def _is_no_worse(found: Entry, recorded: Entry) -> bool:
    if found.verdict == recorded.verdict:
        return _without_words(found.against) == _without_words(recorded.against)
    return recorded.verdict == Verdict.WRONG or found.verdict == Verdict.UNCHECKED
