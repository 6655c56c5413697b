"""The fixes for a finding, and whether one of them is safe to apply."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice

from ptxcheck.model.claim import Claim, Verdict
from ptxcheck.model.errors import DEBUG_VARIABLE, Stale
from ptxcheck.model.finding import Finding
from ptxcheck.model.fix import Caution, Edit, Fix
from ptxcheck.model.source import Span
from ptxcheck.repairs.excerpts import edited, excerpts, offset_in, texts_of
from ptxcheck.repairs.proposals import hinted, like, misprints, rewrites, tokens_in
from ptxcheck.repairs.recheck import Recheck, Text

# For one finding: the edits tried, times the characters that are read again for each.
_EFFORT = 400_000
_MOST_EDITS = 400
_MOST_GUESSES = 6
_MOST_FIXES = 4
# So far down, the words may still repeat a numeral.
_LINES_OF_ECHO = 8


def with_fixes(findings: Sequence[Finding], whole: Text) -> tuple[Finding, ...]:
    """Each is searched with the safe fixes so far made, so that they go together."""
    found = []
    for finding in findings:
        claim = whole.claim_of(finding)
        fixes = _Search(whole, claim, finding).fixes() if claim else ()
        found.append(replace(finding, fixes=fixes))
        if fixes and fixes[0].is_safe and len(found) < len(findings):
            whole = whole.of(edited(whole.section, fixes[0].edit))
    return tuple(found)


def with_suggestion(finding: Finding, whole: Text) -> Finding:
    """The first of a few guesses that mends the finding. This is cheap enough for every run."""
    try:
        claim = None if finding.suggestion else whole.claim_of(finding)
        fix = _Search(whole, claim, finding).guess() if claim else None
    except Exception as error:
        # A suggestion is an extra, and its failure must not cost the section its verdicts.
        if isinstance(error, Stale) or os.environ.get(DEBUG_VARIABLE):
            raise
        return finding
    return replace(finding, focus=fix.focus, suggestion=fix.suggestion) if fix else finding


class _Search:
    def __init__(self, whole: Text, claim: Claim, finding: Finding) -> None:
        self.whole, self.claim, self.finding = whole, claim, finding
        self.sources = [*filter(None, [claim.against]), *(each.span for each in claim.premises)]
        self.texts = list(texts_of(whole.section.block))
        self.own = tokens_in(self.texts, claim.span)
        self.hints = hinted(finding if claim.routes else replace(finding, focus=None), self.own)
        self.tried: set[Edit] = set()

    @cached_property
    def excerpt(self) -> Text:
        """As little text as gives the same claim. Each edit is first tried there."""
        for text in map(
            self.whole.of, excerpts(self.whole.section, [self.claim.span, *self.sources])
        ):
            if (same := text.claim_of(self.finding)) and _stated(same) == _stated(self.claim):
                return text
        return self.whole

    @cached_property
    def most_edits(self) -> int:
        size = sum(len(text.text) for text, _ in texts_of(self.excerpt.section.block))
        return min(_MOST_EDITS, _EFFORT // (1 + size))

    def guess(self) -> Fix | None:
        repairs = filter(None, (each.repair for each in self.whole.tried(self.claim)))
        located = (edit for repair in repairs for edit in like(repair, self.own))
        mending = self._mending(islice(chain(located, self.hints), _MOST_GUESSES))
        return next((self._fix(each.edit, Caution.UNCONFIRMED) for each in mending), None)

    def fixes(self) -> tuple[Fix, ...]:
        found = self._of_a_claim() if self.claim.routes else self._of_a_fault()
        if self.finding.verdict is not Verdict.WRONG:
            found = [replace(fix, caution=Caution.SUSPECT) for fix in found]
        return tuple({(e.focus, e.suggestion): e for e in found}.values())[:_MOST_FIXES]

    def _of_a_fault(self) -> list[Fix]:
        """Many edits close a bracket. Only claims that then hold can tell which was meant."""
        if not (mending := sorted(self._mending(self.hints), key=_rank)):
            confirmed = (each for each in self._mending(self._rewrites()) if each.confirmed)
            return [self._fix(each.edit, Caution.LARGE) for each in islice(confirmed, 1)]
        if mending[0].broken or not mending[0].confirmed:
            return [self._fix(each.edit, Caution.UNCONFIRMED) for each in mending]
        # Edits that are read alike count as one.
        best: dict[object, Edit] = {}
        for each in mending:
            if _rank(each) == _rank(mending[0]):
                best.setdefault(tuple(map(_stated, each.come)), each.edit)
        caution = Caution.SEVERAL if len(best) > 1 else self._carried_on(mending[0].edit)
        return [self._fix(edit, caution) for edit in best.values()]

    def _of_a_claim(self) -> list[Fix]:
        edits = list(misprints(self.own))
        # A lost minus can go back in many places, to one effect. The first stands for them all.
        own = self._first(_MOST_FIXES, (e for e in edits if e.old)) or self._first(1, edits)
        caution: Caution | None
        if not own:
            own, caution = self._first(1, chain(self.hints, self._rewrites())), Caution.LARGE
        elif own[1:]:
            caution = Caution.SEVERAL
        else:
            caution = self._carried_on(own[0]) if self.claim.against else Caution.EITHER_SIDE
        rival = next(self._rivals(in_full=not caution), None)
        if rival or len(self.tried) >= self.most_edits:
            caution = caution or Caution.EITHER_SIDE
        fixes = [self._fix(edit, caution) for edit in own]
        others = [self._fix(rival, Caution.EITHER_SIDE)] if rival else []
        return others + fixes if caution is Caution.LARGE else fixes + others

    def _first(self, count: int, edits: Iterable[Edit]) -> list[Edit]:
        return [each.edit for each in islice(self._mending(edits), count)]

    def _rewrites(self) -> Iterator[Edit]:
        compared = [token for span in self.sources for token in tokens_in(self.texts, span)]
        return rewrites(self.finding, self.own, compared)

    def _rivals(self, *, in_full: bool) -> Iterator[Edit]:
        """Misprints in what the claim is compared with, unless other claims bear that out.

        Premises and lost signs are many, and are searched only where they could hold a fix back.
        """
        for span in self.sources if in_full else self.sources[:1]:
            if not any(_bears_on(e, span) and self.whole.holds(e) for e in self.whole.claims):
                edits = (e for e in misprints(tokens_in(self.texts, span)) if e.old or in_full)
                for each in self._mending(edits):
                    if not (each.broken or Recheck(self.whole, each.edit).broken):
                        yield each.edit

    def _mending(self, edits: Iterable[Edit]) -> Iterator[Recheck]:
        for edit in edits:
            if edit not in self.tried and len(self.tried) < self.most_edits:
                self.tried.add(edit)
                if (recheck := Recheck(self.excerpt, edit)).mends(self.claim):
                    yield recheck

    def _carried_on(self, edit: Edit) -> Caution | None:
        """A claim rests on the slip, or the text goes on with the old numeral and not the new."""
        file, _, _, line, column = self.claim.span
        below = tokens_in(self.texts, Span(file, line, column, line + _LINES_OF_ECHO, 1))
        is_telling = len(edit.old) > 1 or len(self.own) == 1
        # A digit among others is known again only by its neighbours.
        place = [(e.before, e.after) for e in self.own if e.replaced(edit.new) == edit]
        echoes = {e.text for e in below if is_telling or (e.before, e.after) in place}
        if edit.old[:1].isdigit() and edit.old in echoes and edit.new not in echoes:
            return Caution.CARRIED_ON
        recheck = Recheck(self.whole, edit)
        return Caution.CARRIED_ON if recheck.broken or not recheck.mends(self.claim) else None

    def _fix(self, edit: Edit, caution: Caution | None) -> Fix:
        """Text that is only added or dropped is shown with its neighbours."""
        if edit.old and edit.new:
            return Fix(edit, edit.span, edit.new.strip(), caution)
        text, at = next(
            (e, at) for e, _ in self.texts if (at := offset_in(e, edit.span)) is not None
        )
        side = next((each for each in self.sources if each.contains(edit.span)), self.claim.span)
        within = tokens_in([(text, True)], side)
        start = min([at, *(each.start for each in within)])
        end = max([at + len(edit.old), *(each.end for each in within)])
        if end - start == len(edit.old) or (edit.old and self.claim.rule == "bracket"):
            start, end = text.text.rfind("=", 0, at) + 1, f"{text.text}=".index("=", end)
        mended = text.text[start:at] + edit.new + text.text[at + len(edit.old) : end]
        return Fix(edit, text.span(start, end), mended.strip(), caution)


def _rank(recheck: Recheck) -> tuple[bool, int]:
    return bool(recheck.broken), -len(recheck.confirmed)


def _stated(claim: Claim) -> object:
    return tuple(route.goal for route in claim.routes if route.is_stated)


def _bears_on(claim: Claim, span: Span) -> bool:
    return claim.span == span or any(each.span == span for each in claim.premises)
