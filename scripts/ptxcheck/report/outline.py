"""Where in a document a finding stands: its paragraph, example and section."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from ptxcheck.model.document import Block, Document, texts_in
from ptxcheck.model.source import Span
from ptxcheck.report.wording.plain import one_line

EXAMPLES = frozenset("example question problem computation".split())
PROBLEMS = EXAMPLES | frozenset("exercise project activity exploration investigation".split())


@dataclass(frozen=True, slots=True, eq=False)
class Place:
    block: Block
    parent: Place | None
    # As in XPath: "/pretext[1]/article[1]/example[2]".
    path: str

    def outwards(self) -> Iterator[Place]:
        place: Place | None = self
        while place is not None:
            yield place
            place = place.parent

    def nearest(self, tags: Collection[str]) -> Place | None:
        return next((place for place in self.outwards() if place.block.tag in tags), None)

    @property
    def title(self) -> str:
        nodes = next((title.children for title in self.block.blocks("title")), ())
        return one_line("".join(text.text for text in texts_in(nodes)))

    @property
    def identifier(self) -> str:
        return self.block.attribute("xml:id") or self.block.attribute("label") or ""


class Outline:
    def __init__(self, document: Document) -> None:
        root = document.root
        self.places = list(_places(Place(root, None, f"/{root.tag}[1]")))
        self._by_file: dict[str, list[Place]] = defaultdict(list)
        for place in sorted(self.places, key=lambda place: place.block.span.start):
            self._by_file[place.block.span.file].append(place)
        # Words and rows that were brought into a block from another file.
        self._inserted: dict[str, list[tuple[Span, Place]]] = defaultdict(list)
        for place in self.places:
            for text in texts_in(place.block.children):
                if text.file != place.block.span.file:
                    self._inserted[text.file].append((text.whole, place))
        macro_files = (macros.file for macros in document.macros)
        self.files = list(dict.fromkeys([*self._by_file, *self._inserted, *macro_files]))

    def place_of(self, span: Span) -> Place:
        """The innermost block around the span, or else the root."""
        places = self._by_file.get(span.file, [])
        before = bisect_right(places, span.start, key=lambda place: place.block.span.start)
        around = places[before - 1].outwards() if before else ()
        holders = (place for place in around if place.block.span.contains(span))
        inserted = self._inserted.get(span.file, ())
        hosts = (place for text, place in inserted if text.start <= span.start < text.end)
        return next(hosts, None) or next(holders, self.places[0])

    def ending_of(self, span: Span) -> Place:
        """The block in whose own text the span ends: a whole cell ends in its last paragraph."""
        place = self.place_of(span)
        if place.block.span == span and (inner := [*place.block.blocks()]):
            return self.place_of(inner[-1].span)
        return place


def _places(place: Place) -> Iterator[Place]:
    yield place
    seen: Counter[str] = Counter()
    for child in place.block.blocks():
        seen[child.tag] += 1
        yield from _places(Place(child, place, f"{place.path}/{child.tag}[{seen[child.tag]}]"))
