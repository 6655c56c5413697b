"""`--since REV`: what a git revision would be found to have serves as a baseline."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from ptxcheck.document.files import overlaid
from ptxcheck.document.revision import Revision
from ptxcheck.model.errors import CannotCheck
from ptxcheck.model.finding import CheckedDocument
from ptxcheck.report.baseline.file import Entry
from ptxcheck.report.baseline.matching import View
from ptxcheck.report.result import Result
from ptxcheck.report.wording.findings import error_line
from ptxcheck.report.wording.plain import printable

Check = Callable[[Sequence[Path]], Sequence[CheckedDocument]]


def excuse_since(name: str, result: Result, check: Check) -> Result:
    """Mark the findings that the revision had. It is checked only if there are any to mark."""
    roots = {Path(checked.file): result.is_strict(checked) for checked in result.documents}
    revision = Revision(name, next(iter(roots)).parent)
    if not result.notable():
        return result
    found: Counter[Entry] = Counter()
    with overlaid(revision.overlay):
        for root, strict in roots.items():
            try:
                for checked in check([revision.renamed.get(root, root)]):
                    found |= View(checked, revision.top).worth_recording(strict)
            except CannotCheck as error:
                note = f"nothing is excused in {root.name}, as the revision cannot be checked"
                print(f"ptxcheck: {printable(note)}: {error_line(error)}", file=sys.stderr)
    old = Counter({e: count for e, count in found.items() if revision.has(revision.top / e.file)})
    documents = (
        View(c, revision.top).excuse(old, result.is_strict(c))[0] for c in result.documents
    )
    return replace(result, documents=tuple(documents), since=revision.commit[:7])
