"""What a project's settings make of its findings. That comes last, so it costs no new check."""

from __future__ import annotations

from dataclasses import replace

from ptxcheck.judge.verdict import FAILURES
from ptxcheck.model.claim import Verdict
from ptxcheck.model.doubt import Cause
from ptxcheck.model.finding import RULE_OFF, RULE_WARNS, Finding
from ptxcheck.model.levels import Level
from ptxcheck.model.reasons import describe
from ptxcheck.model.settings import Settings


def at_its_level(finding: Finding, settings: Settings) -> Finding:
    if finding.verdict not in (*FAILURES, Verdict.UNCHECKED) or finding.unfinished:
        return finding
    level = settings.level(finding.rule, finding.span.file)
    if level is Level.OFF:
        off = Finding(finding.rule, finding.span, Verdict.UNCHECKED, describe(RULE_OFF), RULE_OFF)
        return replace(off, latex=finding.latex)
    if level is Level.WARN and finding.verdict in FAILURES:
        return replace(finding, verdict=Verdict.SUSPECT, reason=RULE_WARNS)
    if level is Level.FAIL and finding.reason == Cause.UNPROVEN_RULE:
        return replace(finding, verdict=Verdict.WRONG, reason="")
    return finding
