"""Sorting a document's sections into those whose findings are remembered and those to be checked.

An included file is remembered as an outline, with a `Stub` in place of each section's block. So a
file that has not changed is not even parsed. Versions share the entry of each section that they
agree on.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cache as once
from functools import partial

from ptxcheck.document.load import Loaded, load, load_document
from ptxcheck.document.parts import Recall
from ptxcheck.document.publication import Version
from ptxcheck.document.sources import Source
from ptxcheck.document.versions import Reading, readings_of
from ptxcheck.meaning.sections import Section, sections_of
from ptxcheck.model.document import Block, Node
from ptxcheck.model.finding import CheckedDocument, Finding
from ptxcheck.pipeline import focus
from ptxcheck.pipeline.cache import Cache
from ptxcheck.pipeline.codec import fingerprint


@dataclass(frozen=True, slots=True)
class Stub(Block):
    """A block with its children left out."""

    # The fingerprint of the whole block.
    original: str


# By the id of a block, which is kept so that its id stays its own.
_Stubs = dict[int, tuple[Block, Stub]]


@dataclass(slots=True)
class Entry:
    section: Section
    # Its key in the cache.
    key: str
    findings: tuple[Finding, ...] | None = None


@dataclass(frozen=True, slots=True)
class Plan:
    reading: Reading
    # The number of stubs in the document.
    stubs: int
    entries: list[Entry]
    # Each version that comes to this document.
    alike: list[Loaded] = field(default_factory=list)

    def result(self) -> CheckedDocument:
        loaded = self.reading.loaded
        source = loaded.source
        found = (finding for entry in self.entries for finding in entry.findings or ())
        findings = tuple(each for each in found if self.reading.answers_for(each.span))
        if (settings := loaded.document.settings).rules or settings.paths:
            from ptxcheck.judge.levels import at_its_level

            findings = tuple(at_its_level(each, settings) for each in findings)
        checked = replace(
            CheckedDocument.of(loaded.document, findings),
            project=str(source.project) if source.project else None,
            targets=tuple(name for each in self.alike for name in each.source.targets),
            is_partial=source.is_alone and source.version != Version(),
        )
        return (
            replace(checked, load=once(partial(load_document, source))) if self.stubs else checked
        )


def plans_for(sources: Sequence[Source], cache: Cache, only: Set[str] = frozenset()) -> list[Plan]:
    """Versions that come to the same document have one plan.

    If `only` names files, the sections that have no text from them are left out.
    """
    plans: dict[object, Plan] = {}
    shared: dict[str, Entry] = {}
    known: _Stubs = {}
    for reading in readings_of(sources, Recall(focus.unless_from(only, cache.parts.get))):
        plan = _look_up(reading, cache, known, only)
        if reading.is_idle:
            continue
        if not _accounts_for_stubs(plan):
            plan = _look_up(
                replace(reading, loaded=load(reading.loaded.source)), cache, known, only
            )
        entries = [shared.setdefault(entry.key, entry) for entry in plan.entries]
        source = reading.loaded.source
        content = source.file, source.project, reading.new_text, *(entry.key for entry in entries)
        plans.setdefault(content, replace(plan, entries=entries)).alike.append(reading.loaded)
    return list(plans.values())


def _look_up(reading: Reading, cache: Cache, known: _Stubs, only: Set[str]) -> Plan:
    loaded = reading.loaded
    sections = sections_of(loaded.document)
    for block in (section.block for section in sections if id(section.block) not in known):
        known[id(block)] = block, _stub_for(block)
    stubs = {id(section.block): known[id(section.block)][1] for section in sections}
    for part in loaded.parsed:
        outline = tuple(_outline(node, stubs) for node in part.nodes)
        if any(map(_count_stubs, outline)):
            cache.parts.put(part.key, replace(part, nodes=outline))
    if only:
        unwanted = {id(e.block) for e in sections if not focus.has_text_from(only, e.block)}
        sections = [each for each in sections if id(each.block) not in unwanted]
        document = replace(loaded.document, root=focus.emptied(loaded.document.root, unwanted))
        reading = replace(reading, loaded=(loaded := replace(loaded, document=document)))
    keys = [fingerprint(replace(section, block=stubs[id(section.block)])) for section in sections]
    entries = [
        Entry(u, key, cache.findings.get(key)) for u, key in zip(sections, keys, strict=True)
    ]
    return Plan(reading, _count_stubs(loaded.document.root), entries)


def _accounts_for_stubs(plan: Plan) -> bool:
    """Every stub is still a section, with its findings at hand. Not so after a macro changes."""
    answered = [
        e for e in plan.entries if isinstance(e.section.block, Stub) and e.findings is not None
    ]
    return len(answered) == plan.stubs


def _stub_for(block: Block) -> Stub:
    if isinstance(block, Stub):
        return block
    return Stub(block.tag, block.attributes, (), block.span, fingerprint(block))


def _outline(node: Node, stubs: Mapping[int, Stub]) -> Node:
    if id(node) in stubs or not isinstance(node, Block):
        return stubs.get(id(node), node)
    return replace(node, children=tuple(_outline(child, stubs) for child in node.children))


def _count_stubs(node: Node) -> int:
    if not isinstance(node, Block):
        return 0
    return 1 if isinstance(node, Stub) else sum(map(_count_stubs, node.children))
