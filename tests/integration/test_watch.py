"""`--watch`, as a process that a user starts, edits beside and interrupts."""

import os
import signal
import subprocess
import sys

import pytest

from bootstrap.commands import ROOT
from ptxcheck.document.files import read_text
from ptxcheck.integration.watch import watch
from support.projects import RIGHT, UNREAD, WRONG, write_lesson, write_project

# Tests that run in the background of a shell pass on an order to ignore Ctrl-C.
COMMAND = """
import runpy, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
runpy.run_module("ptxcheck", run_name="__main__")
"""


@pytest.mark.posix
def test_each_save_of_a_file_that_matters_brings_a_report(tmp_path):
    write_project(tmp_path, RIGHT, settings=None)
    process = subprocess.Popen(
        [sys.executable, "-c", COMMAND, "--watch", "--jobs", "1"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT / "scripts")},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )

    def report():
        lines = []
        while (line := process.stdout.readline()) and "Watching for changes" not in line:
            lines.append(line)
        return "".join(lines)

    def save(name, text):
        (tmp_path / "draft").write_text(text)
        (tmp_path / "draft").replace(tmp_path / name)

    with process:
        try:
            assert "Passed." in report()
            (tmp_path / "source/picture.svg").write_text("No check reads this.")
            for body, expected in [(WRONG, "1 wrong."), ("<p>", "malformed"), (UNREAD, "Passed.")]:
                save("source/lesson.ptx", f"<section>{body}</section>")
                assert expected in report()
            save("ptxcheck.toml", "strict = true")
            assert "Failed: 1 unchecked (strict)." in report()
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.stdout.read(), process.wait()) == ("", 130)


def test_a_save_in_the_middle_of_a_check_is_not_missed(tmp_path):
    lesson = write_project(tmp_path, RIGHT) / "source/lesson.ptx"

    def check():
        if WRONG in read_text(lesson):
            raise KeyboardInterrupt
        write_lesson(tmp_path, WRONG + RIGHT)

    with pytest.raises(KeyboardInterrupt):
        watch(check)
