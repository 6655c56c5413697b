"""The fixes for a finding, and whether one of them is safe to apply."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from ptxcheck.meaning.sections import Section
from ptxcheck.model.claim import Claim, Verdict
from ptxcheck.model.finding import Finding
from ptxcheck.model.fix import Caution, Edit, Fix
from ptxcheck.repairs.excerpts import edited, excerpts, offset_in, texts_of
from ptxcheck.repairs.proposals import hinted, misprints, rewrites, tokens_in
from ptxcheck.repairs.recheck import Recheck, Text, Trier

# For one finding: the edits tried, times the characters that are read again for each.
_EFFORT = 400_000
_MOST_EDITS = 400
_MOST_FIXES = 4


def with_fixes(
    findings: Sequence[Finding], section: Section, claims: Sequence[Claim], tried: Trier
) -> tuple[Finding, ...]:
    """Each is searched with the safe fixes so far made, so that they go together."""
    whole, found = Text(section, claims, tried), []
    for finding in findings:
        claim = _claim_of(finding, whole)
        fixes = _Search(whole, claim, finding).fixes() if claim else ()
        found.append(replace(finding, fixes=fixes))
        if fixes and fixes[0].is_safe and len(found) < len(findings):
            whole = whole.of(edited(whole.section, fixes[0].edit))
    return tuple(found)


def _claim_of(finding: Finding, text: Text) -> Claim | None:
    same = (each for each in text.claims if (each.rule, each.span) == (finding.rule, finding.span))
    return next((each for each in same if not text.holds(each)), None)


class _Search:
    def __init__(self, whole: Text, claim: Claim, finding: Finding) -> None:
        self.whole, self.claim, self.finding = whole, claim, finding
        self.sources = [*filter(None, [claim.against]), *(each.span for each in claim.premises)]
        # Each edit is tried on as little text as gives the same claim.
        parts = map(whole.of, excerpts(whole.section, [claim.span, *self.sources]))
        alike = (
            e for e in parts if (same := _claim_of(finding, e)) and _stated(same) == _stated(claim)
        )
        self.excerpt = next(alike, whole)
        self.texts = list(texts_of(self.excerpt.section.block))
        self.own = tokens_in(self.texts, claim.span)
        self.tried: set[Edit] = set()
        self.most = min(_MOST_EDITS, _EFFORT // (1 + sum(len(e.text) for e, _ in self.texts)))

    def fixes(self) -> tuple[Fix, ...]:
        source = self.own[0].source if self.own else None
        row = tokens_in(self.texts, source.span(0, len(source.text))) if source else []
        hints = hinted(self.finding, self.own, row)
        found = self._of_a_claim(hints) if self.claim.routes else self._of_a_fault(hints)
        if self.finding.verdict is not Verdict.WRONG:
            found = [replace(fix, caution=Caution.SUSPECT) for fix in found]
        return tuple(found[:_MOST_FIXES])

    def _of_a_fault(self, hints: Iterator[Edit]) -> list[Fix]:
        """Many edits close a bracket. Only claims that then hold can tell which was meant."""
        mending = sorted(self._mending(hints), key=lambda e: (bool(e.broken), -len(e.confirmed)))
        if not mending or mending[0].broken or not mending[0].confirmed:
            return [self._fix(each.edit, Caution.UNCONFIRMED) for each in mending]
        # Edits that are read alike count as one.
        best: dict[object, Edit] = {}
        for each in mending:
            if not each.broken and len(each.confirmed) == len(mending[0].confirmed):
                best.setdefault(tuple(map(_stated, each.come)), each.edit)
        caution = Caution.SEVERAL if len(best) > 1 else self._carried_on(mending[0].edit)
        return [self._fix(edit, caution) for edit in best.values()]

    def _of_a_claim(self, hints: Iterator[Edit]) -> list[Fix]:
        own = [each.edit for each in islice(self._mending(misprints(self.own)), _MOST_FIXES)]
        caution: Caution | None
        if not own:
            compared = [token for span in self.sources for token in tokens_in(self.texts, span)]
            edits = chain(hints, rewrites(self.finding, self.own, compared))
            own, caution = [each.edit for each in islice(self._mending(edits), 2)], Caution.LARGE
        elif own[1:]:
            caution = Caution.SEVERAL
        else:
            caution = self._carried_on(own[0]) if self.claim.against else Caution.EITHER_SIDE
        rivals = [
            self._fix(each, Caution.EITHER_SIDE)
            for each in islice(self._rivals(caution is None), 1)
        ]
        if rivals or len(self.tried) >= self.most:
            caution = caution or Caution.EITHER_SIDE
        return [self._fix(edit, caution) for edit in own] + rivals

    def _rivals(self, in_premises: bool) -> Iterator[Edit]:
        """Misprints in what the claim is compared with, unless other claims bear that out."""
        for span in self.sources if in_premises else filter(None, [self.claim.against]):
            if not any(
                _bears_on(each, span) and self.whole.holds(each) for each in self.whole.claims
            ):
                for each in self._mending(misprints(tokens_in(self.texts, span))):
                    if not (each.broken or Recheck(self.whole, each.edit).broken):
                        yield each.edit

    def _mending(self, edits: Iterator[Edit]) -> Iterator[Recheck]:
        for edit in edits:
            if edit not in self.tried and len(self.tried) < self.most:
                self.tried.add(edit)
                if (recheck := Recheck(self.excerpt, edit)).mends(self.claim):
                    yield recheck

    def _carried_on(self, edit: Edit) -> Caution | None:
        recheck = Recheck(self.whole, edit)
        return Caution.CARRIED_ON if recheck.broken or not recheck.mends(self.claim) else None

    def _fix(self, edit: Edit, caution: Caution | None) -> Fix:
        """Text that is only added or dropped is shown in its place."""
        if edit.old and edit.new:
            return Fix(edit, edit.span, edit.new.strip(), caution)
        text = next(e for e, _ in self.texts if offset_in(e, edit.span) is not None)
        at = offset_in(text, edit.span) or 0
        whole = next(
            (e for e in (self.claim.span, *self.sources) if e.contains(edit.span)), self.claim.span
        )
        within = [each for each in tokens_in(self.texts, whole) if each.source is text]
        start = min([at, *(each.start for each in within)])
        end = max([at + len(edit.old), *(each.end for each in within)])
        mended = text.text[start:at] + edit.new + text.text[at + len(edit.old) : end]
        return Fix(edit, text.span(start, end), mended, caution)


def _stated(claim: Claim) -> object:
    return tuple(route.goal for route in claim.routes if route.is_stated)


def _bears_on(claim: Claim, span: Span) -> bool:
    return claim.span == span or any(each.span == span for each in claim.premises)
