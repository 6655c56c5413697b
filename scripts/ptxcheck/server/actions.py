"""Quick fixes: apply a checked repair, or add a hint."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from lsprotocol import types as lsp

from ptxcheck.document.elements import element_around
from ptxcheck.document.files import source_lines
from ptxcheck.model.claim import Verdict
from ptxcheck.model.finding import WAIVED_REASONS, Finding
from ptxcheck.model.fix import Edit, Fix
from ptxcheck.model.source import Span
from ptxcheck.report.wording.plain import one_line
from ptxcheck.server.diagnostics import Places, diagnostics_of
from ptxcheck.server.hover import findings_at
from ptxcheck.server.snapshot import Snapshot

QUICK_FIX, FIX_ALL = lsp.CodeActionKind.QuickFix, "source.fixAll.ptxcheck"

_REFUTED = (Verdict.WRONG, Verdict.SUSPECT)
_ADVISED = re.compile(r"<!-- ptxcheck: (\w+)")


def quick_fixes(cursor: Span, snapshot: Snapshot, places: Places) -> Iterator[lsp.CodeAction]:
    result = snapshot.result_for(Path(cursor.file))
    shown = diagnostics_of(result, places)
    for finding in findings_at(cursor, result):
        solves = [shown[finding]] if finding in shown else None
        for fix in snapshot.fixes_for(result, finding):
            edit = _changes([fix.edit], places)
            yield lsp.CodeAction(_title(fix), QUICK_FIX, solves, fix.is_safe, edit=edit)
        for title, hint in _hints_for(finding):
            if insertion := _insertion(hint, finding.span, snapshot.texts[Path(cursor.file)]):
                yield lsp.CodeAction(title, QUICK_FIX, solves, edit=_changes([insertion], places))


def fix_all(file: Path, snapshot: Snapshot, places: Places) -> Iterator[lsp.CodeAction]:
    """What `--fix` would do to the file."""
    result = snapshot.result_for(file)
    fixes = snapshot.fixes_for(result, *result.failures)
    if edits := list(dict.fromkeys(fix.edit for fix in fixes if fix.is_safe)):
        yield lsp.CodeAction(
            "ptxcheck: Apply the safe repairs", FIX_ALL, edit=_changes(edits, places)
        )


def _title(fix: Fix) -> str:
    _, old, new = fix.edit
    change = (
        f"Replace {old} with {new}" if old and new else f"Insert {new}" if new else f"Remove {old}"
    )
    return one_line(f"{change} ({fix.caution})" if fix.caution else change)


def _hints_for(finding: Finding) -> Iterator[tuple[str, str]]:
    """Each title, with the start of its hint. A hint that is at fault needs no other."""
    if finding.rule == "hint" or finding.reason in WAIVED_REASONS or finding.unfinished:
        return
    # The message's own example is left out, since it has made-up numbers.
    for kind in _ADVISED.findall(finding.message):
        yield f"Add a hint: state the {kind}", f"{kind} "
    if finding.witness.startswith("at "):
        yield "Add a hint: state what is assumed", "assume "
    if finding.verdict in _REFUTED:
        yield "Add a hint: this is false on purpose", "false"
    if finding.verdict in (*_REFUTED, Verdict.UNCHECKED):
        yield "Add a hint: skip this", "skip"


def _insertion(hint: str, claim: Span, text: str) -> Edit | None:
    """The hint goes before the smallest element that has the claim, on its own line if that is.

    One that states a fact goes before the paragraph, where it cuts no sentence in two.
    """
    element = element_around(claim, stop_at=None if hint in ("false", "skip") else "p")
    if element is None or element.tag == "macros":
        return None
    line, column = element.span.start
    indent = source_lines(claim.file)[line - 1][: column - 1]
    after = "" if indent.strip() else ("\r\n" if "\r\n" in text else "\n") + indent
    return Edit(
        Span(claim.file, line, column, line, column), "", f"<!-- ptxcheck: {hint} -->{after}"
    )


def _changes(edits: Sequence[Edit], places: Places) -> lsp.WorkspaceEdit:
    changes: dict[str, list[lsp.TextEdit]] = {}
    for span, _, new in edits:
        changes.setdefault(places.uri(span.file), []).append(lsp.TextEdit(places.range(span), new))
    return lsp.WorkspaceEdit(changes)
