"""Worked examples as pytest's tests.

Each root is checked once, whole, as the gate checks it. A source file then holds a test for each
example in it, and one for its claims outside any example.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pytest

from ptxcheck.document.manifest import MANIFEST
from ptxcheck.document.project import main_file, roots_of
from ptxcheck.model.errors import CannotCheck
from ptxcheck.model.finding import CheckedDocument, Finding
from ptxcheck.model.source import Span
from ptxcheck.report.formats.text import render_findings
from ptxcheck.report.outline import EXAMPLES, PROBLEMS, Outline, Place
from ptxcheck.report.result import Result
from ptxcheck.report.run import run
from ptxcheck.report.wording import summary
from ptxcheck.report.wording.findings import error_line

OUTSIDE = "outside the examples"


@dataclass(slots=True)
class Case:
    """What one test covers."""

    name: str
    line: int
    failures: list[Finding] = field(default_factory=list)


class Example(pytest.Item):
    def __init__(self, *, case: Case, **options: Any) -> None:
        super().__init__(**options)
        self.case = case
        # Some plugins, such as pytest-lsp, fail any test that lacks this.
        self.funcargs: dict[str, object] = {}

    def runtest(self) -> None:
        if self.case.failures:
            pytest.fail(render_findings(self.case.failures), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.case.line - 1, self.name


class SourceFile(pytest.File):
    def __init__(self, *, project: Project, **options: Any) -> None:
        super().__init__(**options)
        self.project = project

    def collect(self) -> Iterator[Example]:
        try:
            cases = self.project.cases_in(self.path.resolve(), self.session.isinitpath(self.path))
        except CannotCheck as error:
            raise self.CollectError(f"ptxcheck: {error_line(error)}") from None
        seen: Counter[str] = Counter()
        for case in cases:
            seen[case.name] += 1
            name = case.name if seen[case.name] == 1 else f"{case.name} ({seen[case.name]})"
            yield Example.from_parent(self, name=name, case=case)


class Project:
    """The tests of one project, by file."""

    def __init__(self, folder: Path, config: pytest.Config) -> None:
        self._folder, self._config = folder, config
        self._cases: dict[Path, dict[Span | None, Case]] = defaultdict(dict)
        self._files: set[Path] = set()
        self._checked = self._broken = False

    def cases_in(self, file: Path, named: bool) -> list[Case]:
        """Bad input is raised for the first file only, rather than once for each."""
        if self._broken:
            return []
        try:
            self._check_for(file, named)
        except CannotCheck:
            self._broken = True
            raise
        return list(self._cases[file].values())

    def _check_for(self, file: Path, named: bool) -> None:
        """A file that no root includes is checked only when the command line names it."""
        if not self._checked and self._leads_to_roots(file, named):
            self._add(run([self._folder]))
            self._checked = True
        if named and file not in self._files:
            self._add(run([file]))

    def _leads_to_roots(self, file: Path, named: bool) -> bool:
        if not (self._folder / MANIFEST).exists():
            # Settings may stand above several projects, in a folder that is none itself.
            if named or not main_file(self._folder):
                return False
        elif named:
            return True
        homes = (self._home(root) for root in roots_of(self._folder))
        return any(file.is_relative_to(home.parent) for home in homes)

    def _home(self, root: Path) -> Path:
        """The manifest stands for a root outside the project's folder."""
        return root if root.is_relative_to(self._folder) else self._folder / MANIFEST

    def _add(self, result: Result) -> None:
        failures = set(result.failures)
        for checked in result.documents:
            self._add_document(checked, failures)
        if stale := summary.stale_entries(result):
            self._config.issue_config_time_warning(pytest.PytestWarning("\n".join(stale)), 2)

    def _add_document(self, checked: CheckedDocument, failures: set[Finding]) -> None:
        outline = Outline(checked.document)
        root = self._home(Path(checked.file).resolve())
        paths = {file: Path(file).resolve() for file in outline.files}
        self._files.update(paths.values())

        def case_for(file: str, problem: Place | None) -> Case:
            # pytest would not visit a file outside the source folder, so the root stands for it.
            path = paths.get(file, root)
            home = path if path.is_relative_to(root.parent) else root
            if problem is None:
                return self._cases[home].setdefault(None, Case(OUTSIDE, 1))
            span = problem.block.span
            return self._cases[home].setdefault(span, Case(_name(problem), span.line))

        for place in outline.places:
            if place.block.tag in EXAMPLES:
                case_for(place.block.span.file, place)
        for finding in checked.findings:
            problem = outline.place_of(finding.span).nearest(PROBLEMS)
            case = case_for((problem.block if problem else finding).span.file, problem)
            if finding in failures and finding not in case.failures:
                case.failures.append(finding)


def _name(problem: Place) -> str:
    # pytest splits an id at "::", and reads a bracket in it as the start of parameters.
    name = (problem.title or problem.identifier).translate(str.maketrans(":[]", " ()"))
    return " ".join([problem.block.tag, *name.split()])


_PROJECTS = pytest.StashKey[dict[Path, Project]]()


def collect_file(file: Path, folder: Path, parent: pytest.Collector) -> SourceFile:
    projects = parent.config.stash.setdefault(_PROJECTS, {})
    project = projects.setdefault(folder, Project(folder, parent.config))
    return SourceFile.from_parent(parent, path=file, project=project)
