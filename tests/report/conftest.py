from collections import namedtuple

import pytest

from ptxcheck.cli import main

Run = namedtuple("Run", "status out err")


@pytest.fixture
def ptxcheck(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, standing in `tmp_path`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)

    def run(*words):
        checks = not words or words[0] not in ("explain", "rules", "init")
        status = main([*words, *(("--no-cache", "--jobs", "1") if checks else ())])
        return Run(status, *capsys.readouterr())

    return run
