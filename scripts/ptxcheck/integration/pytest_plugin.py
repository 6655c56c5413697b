"""The pytest plugin. It is loaded by every pytest run, so it imports the checker only if needed."""

from __future__ import annotations

from pathlib import Path

import pytest

from ptxcheck.integration.opt_in import opted_in


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix not in (".ptx", ".xml") or not (folder := opted_in(file_path)):
        return None
    from ptxcheck.integration.pytest_items import collect_file

    return collect_file(file_path, folder, parent)
