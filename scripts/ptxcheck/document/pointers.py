"""Picking parts of a file by XPointer or XPath, which lxml evaluates on a copy of its tree."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from typing import cast

from lxml import etree

from ptxcheck.document.markup import Child, Comment, Element

# Gives an element's children, each with the element that holds it in its own file.
Contents = Callable[[Element], Iterable[tuple[Child, Element]]]

_NAME = r"[^\s/()^'\"]+"
_SCHEME = re.compile(rf"\s*({_NAME})\(")
_CHILD_SEQUENCE = re.compile(rf"({_NAME})?((?:/[0-9]+)*)")


class Tree:
    """What is picked from it is the original elements and text, with their positions."""

    def __init__(self, content: Element, contents: Contents) -> None:
        self._contents = contents
        # By node, and by whether it is the node itself, its text or its tail.
        self._originals: dict[tuple[object, str], list[Element]] = defaultdict(list)
        root = next(content.elements())
        self._root = self._copy(root, etree.Element(_qualified(root.tag)))

    def select(self, xpath: str, namespaces: dict[str, str] | None = None) -> list[Element]:
        """Text and comments come inside an element with no tag."""
        found = etree.XPath(xpath, namespaces=namespaces, regexp=False)(self._root)
        keys = map(_key, found) if isinstance(found, list) else ()
        return [original for key in keys for original in self._originals.get(key, ())]

    def pointed_at(self, include: Element) -> list[Element]:
        """What the first part of the include's pointer that finds anything finds."""
        pointer = include.attributes["xpointer"]
        namespaces: dict[str, str] = {}
        try:
            for scheme, data in _parts(pointer):
                if scheme == "xmlns":
                    prefix, _, uri = data.partition("=")
                    namespaces[prefix.strip()] = uri.strip()
                elif scheme in ("element", "xpointer", "xpath1"):
                    xpath = _as_xpath(data) if scheme == "element" else data
                    if found := self.select(xpath, namespaces):
                        return found
        except (etree.XPathError, TypeError, ValueError) as error:
            raise include.error(f"the xpointer {pointer!r} is malformed") from error
        return []

    def _copy(self, element: Element, node: etree._Element) -> etree._Element:
        self._originals[node, "node"].append(element)
        node.attrib.update({_qualified(key): value for key, value in element.attributes.items()})
        texts: dict[tuple[etree._Element, str], list[str]] = defaultdict(list)
        place = node, "text"
        for child, holder in self._contents(element):
            if isinstance(child, tuple):
                texts[place].append(child[0])
                self._originals[place].append(holder.around([child]))
            elif isinstance(child, Comment):
                place = cast(etree._Element, etree.Comment(child.text)), "tail"
                node.append(place[0])
                self._originals[place[0], "node"].append(holder.around([child]))
            else:
                place = self._copy(child, etree.SubElement(node, _qualified(child.tag))), "tail"
        for (owner, kind), pieces in texts.items():
            setattr(owner, kind, "".join(pieces))
        return node


def _qualified(name: str) -> str:
    namespace, _, local = name.rpartition(" ")
    return f"{{{namespace}}}{local}" if namespace else local


def _key(found: object) -> tuple[object, str]:
    if isinstance(found, etree._ElementUnicodeResult) and not found.is_attribute:
        return found.getparent(), "tail" if found.is_tail else "text"
    return found, "node"


def _parts(pointer: str) -> Iterator[tuple[str, str]]:
    """Each scheme with its data: `xmlns(a=b) element(/1)` has two. A bare name is an id."""
    if "(" not in pointer:
        yield "element", pointer.strip()
        return
    while pointer.strip():
        if not (scheme := _SCHEME.match(pointer)):
            raise ValueError(pointer)
        tokens = re.findall(r"\^[()^]|.", pointer[scheme.end() :], re.DOTALL)
        end = list(accumulate((token == "(") - (token == ")") for token in tokens)).index(-1)
        yield scheme[1], "".join(token[-1] for token in tokens[:end])
        pointer = "".join(tokens[end + 1 :])


def _as_xpath(child_sequence: str) -> str:
    """`intro/2` is the second child of the element whose id is `intro`."""
    if not (match := _CHILD_SEQUENCE.fullmatch(child_sequence)):
        raise ValueError(child_sequence)
    start = f"(//*[@xml:id='{match[1]}'])[1]" if match[1] else ""
    return start + re.sub("[0-9]+", r"*[\g<0>]", match[2])
