"""What PreTeXt's assembly does for one version: components, `custom` text and private solutions."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ptxcheck.document import vocabulary
from ptxcheck.document.files import is_file
from ptxcheck.document.hints import hint_in
from ptxcheck.document.includes import Includes
from ptxcheck.document.markup import ID, INCLUDE, Child, Comment, Element
from ptxcheck.document.parts import Part, Variant
from ptxcheck.document.publication import Version
from ptxcheck.model import limits
from ptxcheck.model.document import BLANK
from ptxcheck.model.source import Span

_DIGIT = re.compile(r"\d")


class Assembly:
    def __init__(self, version: Version, includes: Includes) -> None:
        self.variants: list[Variant] = []
        self._version, self._includes = version, includes
        # The components of the elements that are being read.
        self._within: tuple[str, ...] = ()
        self._insertions = 0
        self._customs = self._entries(version.customizations, "name", "//custom")
        private = version.private_solutions
        # They are often kept out of the repository, where the notes must still be checkable.
        if private and not (includes.boundary.contains(private) and is_file(private)):
            self.variants.append(Variant(Span(str(private), 0, 0, 0, 0), False))
            private = None
        self._replies = self._entries(private, "ref", "//hint", "//answer", "//solution")
        self._key = repr(includes.visits)

    def place_of(self, file: str) -> str:
        """All that decides what the file comes to if it is included here, but the components."""
        return f"{file} {self._within} {self._key}"

    def key_for(self, file: str) -> str:
        return f"{self.place_of(file)} {self._version.components}"

    def agrees_with(self, part: Part) -> bool:
        return all(self._keeps(v.needs[-1]) == v.kept for v in part.variants if v.needs)

    def children(self, parent: Element) -> Iterator[Child]:
        """Those that the version has. Each must be read before the next is asked for."""
        children = parent.children
        if self._replies and parent.tag in ("exercise", "task"):
            replies = self._replies.get(parent.attributes.get(ID, ""), [])
            children = [*children, *(self._inserted(reply, parent) for reply in replies)]
        marked = {id(c): name for c in children if type(c) is Element and (name := _component(c))}
        rivals = tuple(sorted(set(marked.values())))
        with self._includes.inside(parent):
            for place, child in enumerate(children):
                if type(child) is Element and _is_custom(child):
                    yield from self._custom(child)
                elif isinstance(child, Element) and id(child) in marked:
                    outer, kept = self._within, self._keeps(marked[id(child)])
                    self._within = (*outer, marked[id(child)])
                    is_plain = not kept and _is_plain(child)
                    self.variants.append(Variant(child.span, kept, self._within, rivals, is_plain))
                    yield from [child] if kept else ()
                    self._within = outer
                elif not (isinstance(child, Comment) and self._is_orphan(child, children, place)):
                    yield child

    def contents(self, parent: Element) -> Iterator[tuple[Child, Element]]:
        """The children with includes in place, each with the element that holds it in its file."""
        for child in self.children(parent):
            if not isinstance(child, Element) or child.tag not in ("", INCLUDE):
                yield child, parent
            elif not child.tag:
                yield from self.contents(child)
            else:
                with self._includes.entered(child) as content:
                    yield from self.contents(content)

    def _keeps(self, component: str | None) -> bool:
        components = self._version.components
        return component is None or components is None or component in components

    def _is_orphan(self, comment: Comment, siblings: list[Child], place: int) -> bool:
        """A hint goes with the element that it governs, or it would govern the one after."""
        following = (siblings[n] for n in range(place, len(siblings)))
        if "ptxcheck" not in comment.text.lower():
            return False
        governed = next((each for each in following if isinstance(each, Element)), None)
        if governed is None or self._keeps(_component(governed)):
            return False
        hint = hint_in(comment, governed.file)
        return hint is not None and hint.kind != "assume"

    def _custom(self, reference: Element) -> list[Child]:
        entries = self._customs.get(reference.attributes["ref"], [])
        texts = [self._inserted(entry, reference).around(entry.children) for entry in entries]
        return [*texts] or [(BLANK, reference.line, reference.column)]

    def _inserted(self, entry: Element, place: Element) -> Element:
        self._insertions += 1
        if self._insertions > limits.INCLUDES:
            raise place.error(f"there are more insertions than the limit of {limits.INCLUDES:,}")
        self._includes.budget.spend(sum(len(each.children) for each in entry.walk()), entry.file)
        self.variants.append(Variant(entry.span, True))
        return entry

    def _entries(self, file: Path | None, key: str, *paths: str) -> dict[str, list[Element]]:
        entries = defaultdict(list)
        if file is not None:
            tree = self._includes.tree_of(file)
            for entry in (entry for path in paths for entry in tree.select(f"{path}[@{key}]")):
                entries[entry.attributes[key]].append(entry)
                if vocabulary.has_math(entry):
                    self.variants.append(Variant(entry.span, False))
        return entries


def _is_plain(element: Element) -> bool:
    return not any(
        each.tag in (*vocabulary.MATH, INCLUDE, "custom", "macros")
        or any(type(piece) is tuple and _DIGIT.search(piece[0]) for piece in each.children)
        for each in element.walk()
    )


def _is_custom(element: Element) -> bool:
    return element.tag == "custom" and "ref" in element.attributes


def _component(element: Element) -> str | None:
    """PreTeXt replaces an include or a `custom` without looking at its component."""
    name = element.attributes.get("component")
    if name is None or element.tag == INCLUDE or _is_custom(element):
        return None
    # No version can list a blank name, or one with a space in it.
    return name.strip() or " "
