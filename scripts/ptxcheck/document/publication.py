"""What a publication file says about the text that a target publishes."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from ptxcheck.document.boundary import Boundary, real_path
from ptxcheck.document.includes import Includes


@dataclass(frozen=True, slots=True)
class Version:
    # Sorted. None keeps every component, as PreTeXt does when it is told no version.
    components: tuple[str, ...] | None = None
    customizations: Path | None = None
    private_solutions: Path | None = None
    # No publication file chose the components.
    is_guess: bool = False


UNKNOWN = Version((), is_guess=True)


def version_in(publication: Path, root: Path, boundary: Boundary) -> Version:
    """The files that a publication file names are relative to the root file."""
    tree = Includes(publication, boundary).tree_of(publication)

    def setting(path: str, name: str) -> str | None:
        found = tree.select(f"/publication/{path}[@{name}]")
        return found[0].attributes[name] if found else None

    def file(name: str) -> Path | None:
        return real_path(root.parent / path) if (path := setting("source", name)) else None

    included = setting("source/version", "include")
    components = None if included is None else tuple(sorted(set(included.split())))
    if customizations := file("customizations"):
        boundary.admit(customizations, str(publication), None)
    return Version(components, customizations, file("private-solutions"))
