"""The pytest plugin. It is loaded by every pytest run, so it imports the checker only if needed."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from ptxcheck.document.project import project_folder
from ptxcheck.integration.opt_in import opted_in

if TYPE_CHECKING:
    from ptxcheck.notes import Notes


@pytest.fixture(scope="module")
def ptx_notes(request: pytest.FixtureRequest) -> Notes:
    """The checked notes of the PreTeXt project that holds the test, or else of pytest's root."""
    from ptxcheck.notes import Notes

    return Notes(project_folder(request.path) or request.config.rootpath)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix not in (".ptx", ".xml") or not (folder := opted_in(file_path)):
        return None
    from ptxcheck.integration.pytest_items import collect_file

    return collect_file(file_path, folder, parent)
