"""Print the verdicts that move between two revisions of ptxcheck, on any projects.

    python tools/verdict_diff.py main ~/books                 # main against the working tree
    python tools/verdict_diff.py main --new topic ~/books/a/source/main.ptx

Reports are kept under the digests of the code and of the project, so each is made only once.
"""

from __future__ import annotations

import argparse
import gzip
import hashlib
import io
import json
import os
import re
import subprocess
import sys
import tarfile
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

REPOSITORY = Path(__file__).resolve().parents[1]
PACKAGE = "scripts/ptxcheck"
ABSENT = "absent"
_ROOT_ELEMENT = re.compile(rb"<(?:pretext|mathbook)[\s>][^<]*<")

Claim = dict[str, Any]
Place = tuple[str, int, int]


class Move(NamedTuple):
    rule: str
    project: str
    place: Place
    old: str
    new: str
    detail: str


def projects_in(path: Path) -> Iterator[Path]:
    """Each folder with a manifest, and each root file that stands outside those."""
    if path.is_file() or (path / "project.ptx").is_file():
        yield path
        return
    for child in sorted(path.iterdir()):
        if child.is_dir() and not child.name.startswith("."):
            yield from projects_in(child)
        elif child.suffix in (".ptx", ".xml") and _ROOT_ELEMENT.search(child.read_bytes()):
            yield child


def package_at(revision: str | None, scratch: Path, repository: Path) -> Path:
    """The package's folder, in the working tree or unpacked from a revision."""
    if revision is None:
        return repository / PACKAGE
    command = ["git", "archive", "--end-of-options", revision, PACKAGE]
    archive = subprocess.run(command, cwd=repository, capture_output=True, check=False)
    if archive.returncode:
        sys.exit(archive.stderr.decode(errors="replace").strip())
    folder = Path(tempfile.mkdtemp(dir=scratch))
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder / PACKAGE


def digest(folder: Path, files: Iterable[Path]) -> str:
    total = hashlib.sha256()
    for file in sorted(file for file in files if file.is_file()):
        total.update(file.relative_to(folder).as_posix().encode() + b"\0" + file.read_bytes())
    return total.hexdigest()[:16]


def report_file(package: Path, project: Path, store: Path) -> Path:
    folder = project if project.is_dir() else project.parent
    sources = (
        file for suffix in ("ptx", "xml", "tex", "toml") for file in folder.rglob(f"*.{suffix}")
    )
    name = hashlib.sha256(f"{project}\0{digest(folder, sources)}".encode()).hexdigest()[:16]
    return store / digest(package, package.rglob("*.py")) / f"{name}.json.gz"


def claims_of(package: Path, project: Path, store: Path) -> list[Claim]:
    """A project that is refused has no claims, and its refusal is printed and not kept."""
    kept = report_file(package, project, store)
    if not kept.exists():
        done = subprocess.run(
            [sys.executable, "-P", "-m", "ptxcheck", "--format", "json", project],
            cwd=project if project.is_dir() else project.parent,
            env={**os.environ, "PYTHONPATH": str(package.parent)},
            capture_output=True,
            check=False,
        )
        if not done.stdout:
            print(f"refused: {project}: {done.stderr.decode(errors='replace').strip()}")
            return []
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.with_suffix(".part").write_bytes(gzip.compress(done.stdout, 1))
        kept.with_suffix(".part").replace(kept)
    claims: list[Claim] = json.loads(gzip.decompress(kept.read_bytes()))["claims"]
    return claims


def moves(project: str, old: list[Claim], new: list[Claim]) -> Iterator[Move]:
    """Claims are matched by where they start."""
    before, after = _by_place(old), _by_place(new)
    for place in sorted(before.keys() | after.keys()):
        was, now = (side.get(place, {"verdict": ABSENT}) for side in (before, after))
        if was["verdict"] != now["verdict"]:
            latest = after.get(place) or was
            notes = (latest["latex"], now.get("reason"), now.get("witness") or was.get("witness"))
            detail = " | ".join(" ".join(note.split()) for note in notes if note)
            yield Move(latest["rule"], project, place, was["verdict"], now["verdict"], detail)


def _by_place(claims: list[Claim]) -> dict[Place, Claim]:
    return {(claim["file"], claim["line"], claim["column"]): claim for claim in claims}


def render(found: list[Move], listed: list[str] | None) -> Iterator[str]:
    """The moves by rule and project, then their totals. `listed` narrows the first part."""
    groups: dict[tuple[str, str], list[Move]] = defaultdict(list)
    for move in found:
        if listed is None or move.old in listed or move.new in listed:
            groups[move.rule, move.project].append(move)
    for (rule, project), group in sorted(groups.items()):
        yield f"[{rule}] {project}"
        for move in group:
            yield f"  {move.place[0]}:{move.place[1]}  {move.old} -> {move.new}  {move.detail}"
    for (old, new), count in Counter((move.old, move.new) for move in found).most_common():
        yield f"{count:>7,}  {old} -> {new}"
    yield f"{len(found):,} moved"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("old", metavar="REVISION")
    parser.add_argument(
        "paths", metavar="PATH", nargs="+", type=Path, help="a root, a project, or a folder of them"
    )
    parser.add_argument("--new", metavar="REVISION", help="default: the working tree")
    parser.add_argument(
        "--verdict", action="append", help="list only the moves to or from this verdict"
    )
    parser.add_argument("--repository", type=Path, default=REPOSITORY)
    parser.add_argument(
        "--store", type=Path, default=platformdirs.user_cache_path("ptxcheck-verdict-diff")
    )
    options = parser.parse_args(arguments)
    projects = [project for path in options.paths for project in projects_in(path.resolve())]
    if not projects:
        parser.error("there is no PreTeXt project in these paths")
    top = Path(os.path.commonpath([project.parent for project in projects]))
    found: list[Move] = []
    with tempfile.TemporaryDirectory() as scratch:
        packages = [
            package_at(revision, Path(scratch), options.repository)
            for revision in (options.old, options.new)
        ]
        for project in projects:
            old, new = (claims_of(package, project, options.store) for package in packages)
            found += moves(project.relative_to(top).as_posix(), old, new)
    print("\n".join(render(found, options.verdict)))


if __name__ == "__main__":
    main()
