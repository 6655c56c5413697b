"""The targets that `project.ptx` names."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple, cast

from lxml import etree

from ptxcheck.document.boundary import Boundary, real_path
from ptxcheck.document.files import is_file, read_bytes
from ptxcheck.model.errors import CannotCheck

MANIFEST = "project.ptx"


class Target(NamedTuple):
    name: str
    line: int
    # None for a standalone target, which is given its source on the command line.
    source: Path | None
    # None if it names none and the usual one is not there, so that PreTeXt uses its own.
    publication: Path | None


def targets_of(boundary: Boundary) -> list[Target]:
    """In the manifest's order. Their files may be missing, or outside the boundary."""
    manifest = boundary.project / MANIFEST
    project = _parse(boundary.admit(manifest, str(manifest), None))
    return [_target(each, project, boundary.project) for each in project.iterfind("targets/target")]


def target_sources(boundary: Boundary) -> list[Path]:
    """The distinct root files of the project's targets, in the manifest's order."""
    manifest = str(boundary.project / MANIFEST)
    roots = []
    for _, line, source, _ in targets_of(boundary):
        if source is not None:
            roots.append(boundary.admit(source, manifest, line))
            if not is_file(source):
                raise CannotCheck(f"the target's source {source} does not exist", manifest, line)
    if not roots:
        raise CannotCheck("the manifest has no target with a source", manifest, 1)
    return list(dict.fromkeys(roots))


def _target(target: etree._Element, project: etree._Element, folder: Path) -> Target:
    if project.get("ptx-version") == "2":
        source = Path(project.get("source", "source"), target.get("source", "main.ptx"))
        named, within = target.get("publication"), project.get("publication", "publication")
        publication = folder / within / (named or "publication.ptx")
    else:
        source = Path((target.findtext("source") or "source/main.ptx").strip())
        named = (target.findtext("publication") or "").strip()
        publication = folder / (named or "publication/publication.ptx")
    return Target(
        target.get("name", ""),
        cast(int, target.sourceline),
        None if target.get("standalone") == "yes" else real_path(folder / source),
        publication if named or is_file(publication) else None,
    )


def _parse(manifest: Path) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    try:
        return etree.fromstring(read_bytes(manifest), parser)
    except etree.XMLSyntaxError as error:
        raise CannotCheck(f"malformed XML: {error.msg}", str(manifest), error.lineno) from error
