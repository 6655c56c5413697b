"""The stylesheet with which PreTeXt puts the marks into one HTML build."""

from __future__ import annotations

import shutil
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

from lxml import etree

from ptxcheck.model.finding import CheckedDocument
from ptxcheck.report.html import marks
from ptxcheck.report.html.markup import element

ASSETS = files("ptxcheck.integration") / "assets"


def write_stylesheet(folder: Path, checked: CheckedDocument, own_xsl: Path | None) -> Path:
    """Fill the folder with a stylesheet that adds the marks to the target's own, and return it."""
    stylesheet = etree.fromstring((ASSETS / "marks.xsl").read_bytes())
    if own_xsl is not None:
        # PreTeXt copies a stylesheet's whole folder, since it may import or read its neighbours.
        shutil.copytree(own_xsl.parent, folder, dirs_exist_ok=True)
        for imported in stylesheet.iter("{*}import"):
            imported.set("href", quote(own_xsl.name))
    steps = marks.steps_by_block(checked)
    data = element(
        "marks",
        element("style", (ASSETS / "marks.css").read_text("utf-8"), file=marks.STYLE_SHEET),
        element("guide", marks.guide(), file=marks.GUIDE_PAGE),
        *(element("mark", marks.mark(listed), path=path) for path, listed in steps.items()),
    )
    (folder / "ptxcheck-marks.xml").write_bytes(etree.tostring(data))
    file = folder / "ptxcheck-marks.xsl"
    file.write_bytes(etree.tostring(stylesheet))
    return file
