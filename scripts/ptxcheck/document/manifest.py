"""The root files that `project.ptx` names."""

from __future__ import annotations

from pathlib import Path
from typing import cast

from lxml import etree

from ptxcheck.document.boundary import Boundary
from ptxcheck.document.files import read_bytes
from ptxcheck.model.errors import CannotCheck

MANIFEST = "project.ptx"


def target_sources(boundary: Boundary) -> list[Path]:
    """The distinct root files of the project's targets, in the manifest's order."""
    manifest = boundary.project / MANIFEST
    project = _parse(boundary.admit(manifest, str(manifest), None))
    roots = []
    for target in project.iterfind("targets/target"):
        # A standalone target is given its source on the command line.
        if target.get("standalone") == "yes":
            continue
        line = cast(int, target.sourceline)
        source = _source_of(target, project)
        root = boundary.admit(boundary.project / source, str(manifest), line)
        if not root.is_file():
            raise CannotCheck(f"the target's source {source} does not exist", str(manifest), line)
        roots.append(root)
    if not roots:
        raise CannotCheck("the manifest has no target with a source", str(manifest), 1)
    return list(dict.fromkeys(roots))


def _source_of(target: etree._Element, project: etree._Element) -> Path:
    if project.get("ptx-version") == "2":
        return Path(project.get("source", "source"), target.get("source", "main.ptx"))
    return Path((target.findtext("source") or "source/main.ptx").strip())


def _parse(manifest: Path) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    try:
        return etree.fromstring(read_bytes(manifest), parser)
    except etree.XMLSyntaxError as error:
        raise CannotCheck(f"malformed XML: {error.msg}", str(manifest), error.lineno) from error
