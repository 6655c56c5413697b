"""Sorting a document's sections into those whose findings are remembered and those to be checked.

An included file is remembered as an outline, with a `Stub` in place of each section's block. So a
file that has not changed is not even parsed. Versions share the entry of each section that they
agree on. A section's key covers the targets that it cites. Those are remembered whole, as is a
section that cites one, so that either can be read again when only the other has changed.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cache as once

from ptxcheck.document.load import Loaded, load
from ptxcheck.document.parts import Part, Recall
from ptxcheck.document.publication import Version
from ptxcheck.document.sources import Source
from ptxcheck.document.versions import Reading, readings_of
from ptxcheck.meaning.sections import (
    Section,
    references_in,
    section_blocks,
    sections_from,
    targets_in,
)
from ptxcheck.model.document import Block, Node, texts_in
from ptxcheck.model.finding import CheckedDocument, Finding
from ptxcheck.model.record import record
from ptxcheck.pipeline import focus
from ptxcheck.pipeline.cache import Cache
from ptxcheck.pipeline.codec import fingerprint


@record()
class Stub(Block):
    """A block whose only children are the stubs of its targets, and one `xref` for all it cites."""

    # The fingerprint of the whole block.
    original: str
    # The other files that it has text from.
    included: tuple[str, ...]


class _Stubs:
    """The stubs of one run, and the way back from them."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        # By the id of a block, which is kept so that its id stays its own.
        self._made: dict[int, tuple[Block, Stub]] = {}
        self._blocks: dict[str, Block] = {}

    def of(self, section: Block) -> Stub:
        if not isinstance(section, Stub) and id(section) not in self._made:
            targets = [self._stub(each, []) for each in targets_in(section).values()]
            self._made[id(section)] = section, self._stub(section, targets)
        return section if isinstance(section, Stub) else self._made[id(section)][1]

    def _stub(self, block: Block, targets: list[Stub]) -> Stub:
        names = " ".join(dict.fromkeys(references_in([block])))
        xrefs = [Block("xref", (("ref", names),), (), block.span)] if names else []
        files = {each.span.file for each in block.walk()} | {
            e.file for e in texts_in(block.leaves())
        }
        included = tuple(sorted(files - {block.span.file}))
        children = (*targets, *xrefs)
        stub = Stub(block.tag, block.attributes, children, block.span, fingerprint(block), included)
        self._blocks[stub.original] = block
        return stub

    def whole(self, stub: Block) -> Block:
        """The stub itself, if its block is neither at hand nor in the cache."""
        key = stub.original if isinstance(stub, Stub) else ""
        return self._blocks.get(key) or self._cache.blocks.get(key) or stub

    def remember(self, stub: Block) -> None:
        if isinstance(stub, Stub) and stub.original in self._blocks:
            self._cache.blocks.put(stub.original, self._blocks[stub.original])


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
    # Every stub is still a section, and none is to be read. Not so after a macro changes.
    is_whole: bool
    # Each version that comes to this document.
    alike: list[Loaded] = field(default_factory=list)

    def result(self, recall: Recall | None = None) -> CheckedDocument:
        """Versions that are given one `recall` share their files, if they are loaded whole."""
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
        whole = once(lambda: load(source, recall).document)
        return replace(checked, load=whole) if self.stubs else checked


def plans_for(sources: Sequence[Source], cache: Cache, only: Set[str] = frozenset()) -> list[Plan]:
    """Versions that come to the same document have one plan.

    If `only` names files, the sections that have no text from them are left out.
    """
    plans: dict[object, Plan] = {}
    shared: dict[str, Entry] = {}
    known = _Stubs(cache)

    def stored(key: str) -> Part | None:
        part = cache.parts.get(key)
        return part if part and focus.is_apart(only, part) else None

    for reading in readings_of(sources, Recall(stored)):
        plan = _look_up(reading, cache, known, only)
        if reading.is_idle:
            continue
        if not plan.is_whole:
            parsed = replace(reading, loaded=load(reading.loaded.source))
            plan = _look_up(parsed, cache, known, only)
        entries = [shared.setdefault(entry.key, entry) for entry in plan.entries]
        source = reading.loaded.source
        content = source.file, source.project, reading.new_text, *(entry.key for entry in entries)
        plans.setdefault(content, replace(plan, entries=entries)).alike.append(reading.loaded)
    return list(plans.values())


def _look_up(reading: Reading, cache: Cache, known: _Stubs, only: Set[str]) -> Plan:
    loaded, root = reading.loaded, reading.loaded.document.root
    blocks = section_blocks(loaded.document)
    stubs = {id(block): known.of(block) for block in blocks}
    sections = sections_from([stubs[id(block)] for block in blocks], loaded.document)
    outlined: set[int] = set()
    for part in (e for e in loaded.parsed if cache.parts.store and focus.is_apart(only, e)):
        outline = tuple(_outline(node, stubs) for node in part.nodes)
        if inside := [id(stub) for node in outline for stub in _stubs_in(node)]:
            cache.parts.put(part.key, replace(part, nodes=outline))
            outlined.update(inside)
    for section in (each for each in sections if id(each.block) in outlined):
        for stub in section.block.walk() if section.cited else section.block.blocks():
            known.remember(stub)
    are_sections = sum(isinstance(block, Stub) for block in blocks) == len([*_stubs_in(root)])
    if only:
        unwanted = {id(b): stubs[id(b)] for b in blocks if not focus.has_text_from(only, b)}
        sections = [
            s for s, block in zip(sections, blocks, strict=True) if id(block) not in unwanted
        ]
        cited = (known.whole(stub) for section in sections for stub in section.cited)
        root = focus.narrowed(
            root, unwanted, (e for e in cited if not focus.has_text_from(only, e))
        )
        reading = replace(
            reading, loaded=replace(loaded, document=replace(loaded.document, root=root))
        )
    entries = [
        _entry(section, cache, known) for section in sections if _matters(section.block, reading)
    ]
    unread = (b for e in entries if e.findings is None for b in (e.section.block, *e.section.cited))
    is_whole = are_sections and Stub not in map(type, unread)
    return Plan(reading, len([*_stubs_in(root)]), entries, is_whole)


def _matters(stub: Block, reading: Reading) -> bool:
    """Only the findings in a draft's new text count, so it needs no section that has none."""
    if reading.new_text is None or not isinstance(stub, Stub) or stub.tag == "macros":
        return not reading.is_idle
    if not reading.new_files.isdisjoint([stub.span.file, *stub.included]):
        return True
    return any(each.overlaps(stub.span) or each.file in stub.included for each in reading.new_text)


def _entry(outline: Section, cache: Cache, known: _Stubs) -> Entry:
    key = fingerprint(outline)
    if (findings := cache.findings.get(key)) is not None:
        return Entry(outline, key, findings)
    block, *cited = map(known.whole, (outline.block, *outline.cited))
    return Entry(replace(outline, block=block, cited=tuple(cited)), key)


def _outline(node: Node, stubs: Mapping[int, Stub]) -> Node:
    if id(node) in stubs or not isinstance(node, Block):
        return stubs.get(id(node), node)
    return replace(node, children=tuple(_outline(child, stubs) for child in node.children))


def _stubs_in(node: Node) -> Iterator[Stub]:
    if isinstance(node, Stub):
        yield node
    elif isinstance(node, Block):
        for child in node.blocks():
            yield from _stubs_in(child)
