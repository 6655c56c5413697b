"""What the command writes to a pipe, on any system."""

import errno
import io
import os
import subprocess
import sys
from unittest.mock import Mock

import pytest

from ptxcheck import cli
from support.projects import write_project

LEGACY_CODE_PAGE = {
    "PYTHONIOENCODING": "cp1252",
    # A file that is opened with no encoding would be read in the code page.
    "PYTHONWARNDEFAULTENCODING": "1",
    "PYTHONWARNINGS": "error::EncodingWarning",
}


def command(*words, env=(), **options):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)} | dict(env)
    program = [sys.executable, "-m", "ptxcheck", *words]
    return subprocess.run(program, env=environment, stderr=subprocess.PIPE, **options)


@pytest.mark.parametrize("style", ["text", "github"])
def test_a_report_is_utf8_under_a_legacy_code_page(tmp_path, style):
    write_project(tmp_path, r"<p><m>(\lambda + 3)^2 = \lambda^2 + 6\lambda + 8</m></p>")
    done = command("--format", style, env=LEGACY_CODE_PAGE, cwd=tmp_path, stdout=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"")
    assert "at λ = " in done.stdout.decode("utf-8")


def test_an_error_is_utf8_under_a_legacy_code_page(tmp_path):
    done = command("λ.ptx", env=LEGACY_CODE_PAGE, cwd=tmp_path)
    assert "λ.ptx: no such file" in done.stderr.decode("utf-8")


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = command("rules", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(("file", "status"), [((), 141), (("a?.ptx",), 2)])
def test_windows_calls_a_closed_pipe_an_invalid_argument(tmp_path, monkeypatch, file, status):
    error = OSError(errno.EINVAL, "Invalid argument", *file)
    with (tmp_path / "out").open("wb") as out, monkeypatch.context() as patch:
        patch.setitem(cli.COMMANDS, "rules", Mock(side_effect=error))
        patch.setitem(sys.modules, "colorama", Mock())
        patch.setattr(sys, "stdout", io.TextIOWrapper(out, "cp1252"))
        patch.setattr(sys, "platform", "win32")
        assert cli.main(["rules"]) == status
