"""The stylesheet with which PreTeXt puts the marks into one HTML build."""

from __future__ import annotations

import shutil
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

from lxml import etree

from ptxcheck.document.vocabulary import INLINE
from ptxcheck.model.finding import CheckedDocument
from ptxcheck.report.html.marks import marks_by_block
from ptxcheck.report.html.markup import assets, element

TEMPLATES = files("ptxcheck.integration") / "assets" / "marks.xsl"


def write_stylesheet(folder: Path, checked: CheckedDocument, own_xsl: Path | None) -> Path:
    """Fill the folder with a stylesheet that adds the marks to the target's own, and return it."""
    stylesheet = etree.fromstring(TEMPLATES.read_bytes())
    if own_xsl is not None:
        # PreTeXt copies a stylesheet's whole folder, since it may import or read its neighbours.
        shutil.copytree(own_xsl.parent, folder, dirs_exist_ok=True)
        for imported in stylesheet.iter("{*}import"):
            imported.set("href", quote(own_xsl.name))
    style = element("style", assets("badge.css", "marks.css"))
    head = element("head", style, element("script", assets("badge.js"), type="module"))
    data = element("marks", head, *marks_by_block(checked), inline=f" {' '.join(INLINE)} ")
    (folder / "ptxcheck-marks.xml").write_bytes(etree.tostring(data))
    file = folder / "ptxcheck-marks.xsl"
    file.write_bytes(etree.tostring(stylesheet))
    return file
