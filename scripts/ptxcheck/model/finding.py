"""The result of a run."""

from __future__ import annotations

from dataclasses import dataclass

from ptxcheck.model.claim import Basis, Claim, Verdict
from ptxcheck.model.document import Document
from ptxcheck.model.goal import Outcome
from ptxcheck.model.source import Span

# The reasons that say that the checker failed, rather than anything about the claim.
UNFINISHED_REASONS = frozenset(["timeout", "crashed", "internal-error"])


@dataclass(frozen=True, slots=True)
class Finding:
    """A claim with its verdict. Everything in it is plain text."""

    rule: str
    span: Span
    verdict: Verdict
    message: str
    reason: str = ""
    # Set when the verdict is proved or tested.
    basis: Basis | None = None
    latex: str = ""
    against: Span | None = None
    # The part of the claim to underline, if narrower than `span`.
    focus: Span | None = None
    # "at λ = 2, line 173 is 0.2195 and line 174 is 0.4585"
    witness: str = ""
    # LaTeX to put in place of the focus. It has been checked.
    suggestion: str = ""
    # The baseline lists it, so it does not fail the run.
    baselined: bool = False

    @property
    def unfinished(self) -> bool:
        """A run with such a finding must not pass."""
        return self.verdict is Verdict.UNCHECKED and self.reason in UNFINISHED_REASONS


@dataclass(frozen=True, slots=True)
class CheckedDocument:
    document: Document
    # In reading order.
    findings: tuple[Finding, ...]


@dataclass(frozen=True, slots=True)
class Explanation:
    """How one claim came by its verdict."""

    claim: Claim
    # Of the claim's routes in order, up to the first that holds.
    outcomes: tuple[Outcome, ...]
    finding: Finding
