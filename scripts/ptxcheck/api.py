"""The one way to check documents, which the command, pytest and the build gate all call."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

from ptxcheck.document.load import load_documents
from ptxcheck.meaning.units import Unit, units_of
from ptxcheck.model.claim import Claim
from ptxcheck.model.finding import CheckedDocument, Explanation, Finding
from ptxcheck.model.goal import Outcome, Status, Witness


def check(
    paths: Sequence[str | Path],
    *,
    jobs: int | None = None,
    use_cache: bool = True,
    shared_folders: Sequence[str | Path] = (),
    progress: Callable[[int, int], None] | None = None,
) -> list[CheckedDocument]:
    documents = [document for path in paths for document in load_documents(path, shared_folders)]
    return [
        CheckedDocument(document, tuple(f for unit in units_of(document) for f in _findings(unit)))
        for document in documents
    ]


def explain(
    file: str | Path, line: int, shared_folders: Sequence[str | Path] = ()
) -> list[Explanation]:
    from ptxcheck.judge import judge
    from ptxcheck.rules.collect import claims_of

    (document,) = load_documents(file, shared_folders)
    claims = [
        claim
        for unit in units_of(document)
        for claim in claims_of(unit)
        if claim.span.line <= line <= claim.span.end_line
    ]
    return [Explanation(c, _outcomes(c), judge(c, _outcomes(c))) for c in claims]


def _findings(unit: Unit) -> list[Finding]:
    from ptxcheck.judge import settle
    from ptxcheck.rules.collect import claims_of

    claims = claims_of(unit)
    return settle(claims, [_outcomes(claim) for claim in claims])


def _outcomes(claim: Claim) -> tuple[Outcome, ...]:
    from ptxcheck.decide.dispatch import decide

    outcomes = []
    for route in claim.routes:
        try:
            outcomes.append(decide(route.goal))
        except Exception as error:
            witness = Witness(sentence=repr(error))
            outcomes.append(Outcome(Status.UNDECIDED, "internal-error", witness))
        if outcomes[-1].holds:
            break
    return tuple(outcomes)
