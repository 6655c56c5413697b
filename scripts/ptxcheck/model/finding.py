"""The result of a run."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from ptxcheck.model.claim import Basis, Claim, Verdict
from ptxcheck.model.document import Document, Math
from ptxcheck.model.doubt import Doubt
from ptxcheck.model.fix import Fix
from ptxcheck.model.goal import Outcome
from ptxcheck.model.settings import Settings
from ptxcheck.model.source import Span

# The reasons that say that the checker failed, rather than anything about the claim.
UNFINISHED_REASONS = frozenset(["timeout", "crashed", "internal-error"])
RULE_OFF, RULE_WARNS = "rule-off", "rule-warns"
# The author's own decisions, by a hint or a setting. They pass even a strict run.
WAIVED_REASONS = frozenset(["skipped", RULE_OFF, RULE_WARNS])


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
    # Of a claim that was refuted: those still open, and those that evidence has closed.
    doubts: tuple[Doubt, ...] = ()
    # The targets that have it, if some do not. Empty for text that no target publishes.
    targets: tuple[str, ...] | None = None
    # Where the facts stand that a wrong or suspect claim was read with.
    premises: tuple[Span, ...] = field(default=(), compare=False)
    # The likeliest first. They are looked for only on request.
    fixes: tuple[Fix, ...] = field(default=(), compare=False)

    @property
    def unfinished(self) -> bool:
        """A run with such a finding must not pass."""
        return self.verdict is Verdict.UNCHECKED and self.reason in UNFINISHED_REASONS


@dataclass(frozen=True, slots=True)
class CheckedDocument:
    """One version of a root."""

    # The root file.
    file: str
    settings: Settings
    # In reading order.
    findings: tuple[Finding, ...]
    load: Callable[[], Document] = field(compare=False, repr=False)
    # The folder of its manifest.
    project: str | None = None
    # The targets that publish it, where a manifest says so.
    targets: tuple[str, ...] = ()
    # Text of its project that nothing checked. Line 0 stands for a whole file.
    left_out: tuple[Span, ...] = ()
    # It was checked without the other versions, which may have text that it lacks.
    is_partial: bool = False

    @staticmethod
    def of(document: Document, findings: tuple[Finding, ...]) -> CheckedDocument:
        file = document.root.span.file
        return CheckedDocument(file, document.settings, findings, lambda: document)

    @property
    def document(self) -> Document:
        """Costly on first use: a run parses only the files that have changed, and this all."""
        return self.load()

    @property
    def has_math(self) -> bool:
        return bool(self.findings) or Math in map(type, self.document.root.leaves())


@dataclass(frozen=True, slots=True)
class Explanation:
    """How one claim came by its verdict."""

    claim: Claim
    # Of the claim's routes in order, up to the first that holds.
    outcomes: tuple[Outcome, ...]
    finding: Finding
