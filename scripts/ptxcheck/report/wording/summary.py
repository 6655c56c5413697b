"""The last lines of a report: counts by verdict, and why claims went unchecked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from ptxcheck.model.claim import Verdict
from ptxcheck.model.reasons import describe
from ptxcheck.report.result import FAILS_WHEN_STRICT, Result
from ptxcheck.report.wording.paths import short_path
from ptxcheck.report.wording.plain import counted, one_line

MOST_REASONS = 5
MOST_LEFT_OUT = 3
REASONS_HEADING = "Commonest reasons for unchecked:"


def tally(result: Result) -> str:
    if counts := result.counts:
        return by_verdict(counts)
    has_math = any(checked.has_math for checked in result.documents)
    return "The mathematics makes no claim to check." if has_math else "No mathematics was found."


def by_verdict(counts: Counter[Verdict]) -> str:
    """The counts, and then the share checked. That is rounded down, so 100% means every claim."""
    parts = ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in Verdict)
    line = f"{counted(counts.total(), 'claim')}: {parts}."
    if not (asserted := counts.total() - counts[Verdict.GIVEN]):
        return line
    checked = asserted - counts[Verdict.UNCHECKED]
    share = f"{checked:,} of {asserted:,} ({100 * checked // asserted}%)"
    return f"{line}\nChecked, of those not given: {share}."


def commonest_reasons(result: Result) -> list[tuple[int, str, str]]:
    """Rows of count, reason code and its sentence."""
    reasons = Counter(f.reason for f in result.findings if f.verdict is Verdict.UNCHECKED)
    return [(count, code, describe(code)) for code, count in reasons.most_common(MOST_REASONS)]


def outcome(result: Result) -> str:
    failures = result.failures
    excused = sum(finding.baselined for finding in result.findings)
    excuse = f"Not new since {result.since}:" if result.since else "The baseline excuses"
    baseline = f" {excuse} {counted(excused, 'finding')}." if excused else ""
    if not failures:
        return f"Passed.{baseline}"
    failing = Counter(finding.verdict for finding in failures if not finding.unfinished)
    parts = [
        f"{failing[verdict]:,} {verdict}" + " (strict)" * (verdict in FAILS_WHEN_STRICT)
        for verdict in reversed(Verdict)
        if failing[verdict]
    ]
    if unfinished := len(failures) - failing.total():
        parts.append(f"the check of {counted(unfinished, 'claim')} did not finish")
    return f"Failed: {', '.join(parts)}.{baseline}"


def left_out(result: Result, verbose: bool = False) -> list[str]:
    """A line that names the text that was not checked, if there is any."""
    names = [short_path(span.file) + f":{span.line}" * bool(span.line) for span in result.left_out]
    if not verbose and len(names) > MOST_LEFT_OUT + 1:
        names[MOST_LEFT_OUT:] = [f"and {len(names) - MOST_LEFT_OUT:,} more (-v names them)"]
    return [one_line(f"Not checked, as no target reads it: {', '.join(names)}")] if names else []


def stale_entries(result: Result) -> list[str]:
    """One line for each entry of a baseline that no longer applies, and what to do about them."""
    lines = [
        one_line(
            f"stale in the baseline: {entry.file} ({entry.within}) [{entry.rule}] {entry.claim}"
        )
        for entry in result.stale
    ]
    return [*lines, "Run `ptxcheck baseline` to drop what no longer applies."] if lines else []


def fixed(counts: Mapping[Path, int], left: Result, *, is_written: bool) -> str:
    """What `--fix` did or would do, and what it leaves to the author."""
    verb = "Fixed" if is_written else "Would fix"
    done = f"{verb} {counted(sum(counts.values()), 'slip')} in {counted(len(counts), 'file')}."
    if not (findings := left.notable()):
        return done if counts else "Nothing to fix."
    offered = sum(bool(each.fixes) for each in findings)
    rest = f"{counted(len(findings), 'finding')} left, {offered:,} with a fix that is only offered."
    return f"{done if counts else 'No fix is safe to apply.'} {rest}"
