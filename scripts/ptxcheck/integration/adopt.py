"""`ptxcheck init`: turn ptxcheck on in a PreTeXt project, by adding files only."""

from __future__ import annotations

import json
import shutil
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from importlib.resources import files
from pathlib import Path
from string import Template
from urllib.parse import urlsplit
from urllib.request import url2pathname

from ptxcheck.document.boundary import repository_top
from ptxcheck.document.manifest import MANIFEST
from ptxcheck.document.project import project_folder, settings_folder
from ptxcheck.document.settings import SETTINGS_FILE
from ptxcheck.model.errors import CannotCheck
from ptxcheck.report.wording.paths import short_path

WORKFLOW_FILE = ".github/workflows/ptxcheck.yml"
SOURCE_VARIABLE = "${{ vars.PTXCHECK_SOURCE }}"
SETTINGS = """\
# This file turns on ptxcheck: `pretext build` stops at a wrong step, the HTML shows what was
# checked, and pytest runs each worked example as a test.

# Whether a suspect or unchecked claim stops the build too.
strict = false
"""


class WorkflowTemplate(Template):
    # A workflow has its own uses for "$".
    delimiter = "@"


def init(start: Path, source: str | None) -> Iterator[str]:
    """Add the files that are missing, and yield a line about each thing done or left to do."""
    folder = project_folder(start.resolve()) if start.is_dir() else None
    if folder is None or not (folder / MANIFEST).exists():
        raise CannotCheck(
            f"no PreTeXt project: neither this folder nor one above has {MANIFEST}",
            str(start.resolve()),
        )
    top = repository_top(folder)
    source = source or reachable_source(_installed_from(), top)
    workflow = _workflow(source, folder.relative_to(top))
    asks_for_source = source is None and not (top / WORKFLOW_FILE).exists()
    # A new file would hide the settings in a folder above.
    settings = (settings_folder(folder) or folder) / SETTINGS_FILE
    yield _create(settings, SETTINGS, "the build gate, the marks and pytest are on")
    yield _create(top / WORKFLOW_FILE, workflow, "pull requests are checked")
    if asks_for_source:
        yield (
            "To do: GitHub cannot reach the place that ptxcheck was installed from. Put a git URL "
            "of ptxcheck in the workflow, or in the repository variable PTXCHECK_SOURCE."
        )
    if not shutil.which("pretext", path=sysconfig.get_path("scripts")):
        yield (
            "To do: this Python environment has no `pretext`. The gate and the marks work only "
            "when pretext and ptxcheck are installed in the same one."
        )
    yield (
        "Next, run `ptxcheck`. To fail only on new findings, run `ptxcheck baseline`, or for pull "
        "requests alone add `--since HEAD^` to the workflow."
    )


def reachable_source(direct_url: str | None, repository: Path) -> str | None:
    """What another machine can give pip, from the `direct_url.json` that pip left here."""
    if direct_url is None:
        return None
    origin = json.loads(direct_url)
    url: str = origin["url"]
    if urlsplit(url).scheme == "file":
        path = Path(url2pathname(urlsplit(url).path))
        inside = path.is_relative_to(repository) and "vcs_info" not in origin
        return f"./{path.relative_to(repository).as_posix()}" if inside else None
    if vcs := origin.get("vcs_info"):
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    return f"{url}#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else url


def _installed_from() -> str | None:
    installed = metadata.distributions(name="ptxcheck")
    return next((each.read_text("direct_url.json") for each in installed), None)


def _workflow(source: str | None, folder: Path) -> str:
    template = files("ptxcheck.integration") / "assets" / "workflow.yml"
    return WorkflowTemplate(template.read_text(encoding="utf-8")).safe_substitute(
        source=_quoted(source) if source else SOURCE_VARIABLE, folder=_quoted(folder.as_posix())
    )


def _quoted(text: str) -> str:
    if "${{" in text:
        raise CannotCheck(f"GitHub would run {text} as an expression")
    return json.dumps(text, ensure_ascii=False)


def _create(file: Path, text: str, effect: str) -> str:
    if file.exists() or file.is_symlink():
        return f"Kept {short_path(file)}, which exists already."
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("x", encoding="utf-8", newline="\n") as stream:
            stream.write(text)
    except OSError as error:
        raise CannotCheck(f"cannot write this file: {error.strerror}", str(file)) from error
    return f"Created {short_path(file)}: {effect}."
