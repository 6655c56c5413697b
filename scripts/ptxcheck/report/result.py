"""A finished run, and the one place that says whether it passes."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from ptxcheck.model.claim import Verdict
from ptxcheck.model.finding import WAIVED_REASONS, CheckedDocument, Finding
from ptxcheck.model.source import Span
from ptxcheck.report.baseline.file import Entry

FAILS_WHEN_STRICT = (Verdict.SUSPECT, Verdict.UNCHECKED)


@dataclass(frozen=True, slots=True)
class Result:
    documents: tuple[CheckedDocument, ...]
    # From the command line. A document's own settings can also make it strict.
    strict: bool = False
    # Entries of the baseline that no longer apply.
    stale: tuple[Entry, ...] = ()
    # The commit whose findings are excused as well.
    since: str = ""

    @property
    def findings(self) -> list[Finding]:
        """In reading order. A file that several roots or versions have is reported once."""
        return list(dict.fromkeys(f for checked in self.documents for f in checked.findings))

    @property
    def failures(self) -> list[Finding]:
        failing = (
            finding
            for checked in self.documents
            for finding in checked.findings
            if fails(finding, self.is_strict(checked))
        )
        return list(dict.fromkeys(failing))

    @property
    def left_out(self) -> list[Span]:
        return list(dict.fromkeys(span for checked in self.documents for span in checked.left_out))

    @property
    def counts(self) -> Counter[Verdict]:
        return Counter(finding.verdict for finding in self.findings)

    def is_strict(self, checked: CheckedDocument) -> bool:
        return self.strict or checked.settings.strict

    def notable(self, verbose: bool = False) -> list[Finding]:
        """What the author should look at: the failures and the suspect, or else all not passed."""
        failures = set(self.failures)
        return [
            finding
            for finding in self.findings
            if finding in failures
            or (finding.verdict is Verdict.SUSPECT and not finding.baselined)
            or (verbose and finding.verdict in (Verdict.WRONG, *FAILS_WHEN_STRICT))
        ]


def fails(finding: Finding, strict: bool) -> bool:
    if finding.baselined or finding.reason in WAIVED_REASONS:
        return False
    if finding.verdict is Verdict.WRONG or finding.unfinished:
        return True
    return strict and finding.verdict in FAILS_WHEN_STRICT
