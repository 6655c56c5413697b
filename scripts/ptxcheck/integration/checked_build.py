"""What the gate does around one build: check first, then add the marks."""

from __future__ import annotations

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ptxcheck.document.sources import source_being_built
from ptxcheck.integration.stylesheet import write_stylesheet
from ptxcheck.model.errors import CannotCheck
from ptxcheck.model.finding import CheckedDocument
from ptxcheck.report.formats import text
from ptxcheck.report.run import run
from ptxcheck.report.wording import summary
from ptxcheck.report.wording.findings import error_line
from ptxcheck.report.wording.palette import palette_for

# A project's own XSL can refuse to run without this parameter.
CHECKED_PARAMETER = "ptxcheck.checked"


class BuildStopped(Exception):
    """PreTeXt prints this, and exits with 1."""


@contextmanager
def checked_build(target: Any) -> Iterator[None]:
    checked = _check(target)
    own_xsl = target.xsl
    with tempfile.TemporaryDirectory(prefix="ptxcheck-") as folder:
        if target.format == "html":
            allow_offline_build()
            target.xsl = write_stylesheet(Path(folder), checked, target.xsl_abspath())
        target.stringparams[CHECKED_PARAMETER] = "yes"
        try:
            yield
        finally:
            target.xsl = own_xsl
            del target.stringparams[CHECKED_PARAMETER]


def _check(target: Any) -> CheckedDocument:
    try:
        files = target.source_abspath(), target.publication_abspath()
        result = run([source_being_built(target._project.abspath(), *files)])
    except CannotCheck as error:
        raise BuildStopped(f"ptxcheck could not check the notes: {error_line(error)}") from error
    sys.stdout.flush()
    print(f"ptxcheck:\n{text.render(result, palette_for(sys.stderr))}", file=sys.stderr)
    if result.failures:
        raise BuildStopped(f"ptxcheck stopped the build. {summary.outcome(result)}")
    return result.documents[0]


def allow_offline_build() -> None:
    """With no network, a first HTML build dies on a file that PreTeXt ships under another name."""
    from pretext.resources import resource_base_path

    cache = resource_base_path() / "rs_cache"
    shipped, wanted = cache / "runestone_services.xml", cache / "rs_services.xml"
    if shipped.exists() and not wanted.exists():
        shutil.copyfile(shipped, wanted)
    # PreTeXt also runs `npm install`, which would spend a minute on retries.
    os.environ.setdefault("npm_config_fetch_retries", "0")
