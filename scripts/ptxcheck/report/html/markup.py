"""Building markup as a tree, so that a document's text can only ever be text."""

from __future__ import annotations

from importlib.resources import files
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


def badge(kind: str, symbol: str, label: str, *explanation: Element) -> Element:
    """A symbol that opens its explanation. `assets/badge.js` and `badge.css` make it work."""
    button = element("button", symbol, type="button", aria_label=label, title=label)
    return element("ptxcheck-badge", button, element("div", *explanation, popover=""), class_=kind)


def assets(*names: str) -> str:
    folder = files("ptxcheck.report.html") / "assets"
    return "".join((folder / name).read_text(encoding="ascii") for name in names)


def _lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))
