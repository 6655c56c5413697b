"""Building markup as a tree, so that a document's text can only ever be text."""

from __future__ import annotations

from typing import TypeAlias

from lxml import etree

from ptxcheck.report.wording.plain import printable

Element: TypeAlias = etree._Element


def element(tag: str, /, *children: Element | str, **attributes: str) -> Element:
    """In the name of an attribute, `aria_hidden` stands for aria-hidden and `class_` for class."""
    named = {name.rstrip("_").replace("_", "-"): value for name, value in attributes.items()}
    parent = etree.Element(tag, named)
    last: Element | None = None
    for child in children:
        if not isinstance(child, str):
            parent.append(last := child)
        elif last is None:
            parent.text = (parent.text or "") + _lines(child)
        else:
            last.tail = (last.tail or "") + _lines(child)
    return parent


def _lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))
