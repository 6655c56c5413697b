"""The versions in which one root is read: those of its targets, then drafts for the rest.

A draft is a version that we make up, to check text that no target publishes. It never has two
components that mark siblings, since those are how rival wordings are written.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ptxcheck.document.load import Loaded, load
from ptxcheck.document.parts import Recall, Variant
from ptxcheck.document.publication import UNKNOWN
from ptxcheck.document.sources import Source
from ptxcheck.model import limits
from ptxcheck.model.source import Span


@dataclass(frozen=True)
class Reading:
    """One version of a root, and the part of it that it answers for."""

    loaded: Loaded
    # The text that a draft is the first to have, and its files. None stands for the whole.
    new_text: tuple[Span, ...] | None = None
    new_files: frozenset[str] = frozenset()

    @property
    def is_idle(self) -> bool:
        return self.new_text == ()

    def answers_for(self, span: Span) -> bool:
        if self.new_text is None or span.file in self.new_files:
            return True
        return any(text.contains(span) for text in self._new_text_by_file[span.file])

    @cached_property
    def _new_text_by_file(self) -> dict[str, list[Span]]:
        by_file = defaultdict(list)
        for text in self.new_text or ():
            by_file[text.file].append(text)
        return by_file


def readings_of(sources: Sequence[Source], recall: Recall | None = None) -> Iterator[Reading]:
    by_root, recall = defaultdict(list), recall or Recall()
    for source in dict.fromkeys(sources):
        by_root[source.file, source.project].append(source)
    for versions in by_root.values():
        yield from _readings([load(source, recall) for source in versions], recall)


def never_read(loaded: Sequence[Loaded]) -> list[Variant]:
    variants = [variant for each in loaded for variant in each.variants]
    read = {variant.span for variant in variants if variant.kept}
    return [v for v in dict.fromkeys(variants) if not (v.span in read or v.is_plain)]


def _readings(loaded: list[Loaded], recall: Recall) -> Iterator[Reading]:
    base = loaded[0].source
    if base.version == UNKNOWN and (first := _draft(base, loaded, loaded[0].variants)):
        # That reading has only shown what components there are.
        yield Reading(loaded[0], ())
        base, loaded = first, [load(first, recall)]
    yield from map(Reading, loaded)
    for _ in range(0 if base.is_alone else limits.DRAFTS):
        if not (source := _draft(base, loaded, never_read(loaded))):
            return
        draft = load(replace(source, targets=()), recall)
        read = {variant.span for each in loaded for variant in each.variants if variant.kept}
        text = tuple(each.span for each in draft.variants if each.kept and each.span not in read)
        yield Reading(draft, text, draft.files.difference(*(each.files for each in loaded)))
        loaded.append(draft)


def _draft(base: Source, loaded: list[Loaded], unread: list[Variant]) -> Source | None:
    """As many of the unread components as go together, with those of `base` that go with them."""
    rivals: dict[str, set[str]] = defaultdict(set)
    for variant in (variant for each in loaded for variant in each.variants if variant.needs):
        rivals[variant.needs[-1]].update(variant.beside)
    wanted = dict.fromkeys(variant.needs for variant in unread if variant.needs)
    if not wanted:
        return None
    chosen: set[str] = set()
    for needs in (*wanted, *((name,) for name in base.version.components or ())):
        if all(rivals[name].isdisjoint(chosen.difference(needs)) for name in needs):
            chosen.update(needs)
    version = replace(base.version, components=tuple(sorted(chosen)), is_guess=True)
    return replace(base, version=version)
