"""Sorting a document's units into those whose findings are remembered and those to be checked.

An included file is remembered as an outline, with a `Stub` in place of each unit's block. So a file
that has not changed is not even parsed.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache as once
from functools import partial

from ptxcheck.document.load import Loaded, load, load_document
from ptxcheck.document.sources import Source
from ptxcheck.meaning.units import Unit, units_of
from ptxcheck.model.document import Block, Document, Node
from ptxcheck.model.finding import CheckedDocument, Finding
from ptxcheck.pipeline.cache import Cache
from ptxcheck.pipeline.codec import fingerprint


@dataclass(frozen=True, slots=True)
class Stub(Block):
    """A block with its children left out."""

    # The fingerprint of the whole block.
    original: str


@dataclass(slots=True)
class Entry:
    unit: Unit
    # Its key in the cache.
    key: str = ""
    findings: tuple[Finding, ...] | None = None


@dataclass(frozen=True, slots=True)
class Plan:
    source: Source
    document: Document
    # The document holds stubs.
    is_outline: bool
    entries: list[Entry]

    def result(self) -> CheckedDocument:
        findings = tuple(finding for entry in self.entries for finding in entry.findings or ())
        checked = CheckedDocument.of(self.document, findings)
        if self.is_outline:
            return replace(checked, load=once(partial(load_document, self.source)))
        return checked


def plan_for(source: Source, cache: Cache) -> Plan:
    if not cache.enabled:
        document = load_document(source)
        return Plan(source, document, False, [Entry(unit) for unit in units_of(document)])
    plan = _look_up(source, load(source, cache.parts.get), cache)
    if plan.is_outline and not _accounts_for_stubs(plan):
        return _look_up(source, load(source), cache)
    return plan


def _look_up(source: Source, loaded: Loaded, cache: Cache) -> Plan:
    units = units_of(loaded.document)
    stubs = {id(unit.block): _stub_for(unit.block) for unit in units}
    for part in loaded.parsed:
        outline = tuple(_outline(node, stubs) for node in part.nodes)
        if any(map(_count_stubs, outline)):
            cache.parts.put(part.file, replace(part, nodes=outline))
    keys = [fingerprint(replace(unit, block=stubs[id(unit.block)])) for unit in units]
    entries = [Entry(u, key, cache.findings.get(key)) for u, key in zip(units, keys, strict=True)]
    return Plan(source, loaded.document, _count_stubs(loaded.document.root) > 0, entries)


def _accounts_for_stubs(plan: Plan) -> bool:
    """Every stub is still a unit, with its findings at hand. Not so after a macro has changed."""
    answered = [
        e for e in plan.entries if isinstance(e.unit.block, Stub) and e.findings is not None
    ]
    return len(answered) == _count_stubs(plan.document.root)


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
