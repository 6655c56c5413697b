"""The developer's tool that changes passing claims and checks them again."""

import runpy
from argparse import Namespace
from pathlib import Path

from support.projects import write_project

TOOL = runpy.run_path(str(Path(__file__).parents[2] / "tools/mutation_run.py"))


def test_only_a_change_that_leaves_the_claim_true_survives(tmp_path, capsys):
    # Whatever stands under the power 0 may change freely, and only that can be changed here.
    harmless = r"<p><m>\cos 0 = \left(7\right)^{\sin\pi}</m></p>"
    project = write_project(tmp_path / "notes", harmless + "\n" * 20 + "<p><m>7 + 8 = 15</m></p>")
    source = (project / "source/lesson.ptx").read_bytes()

    assert TOOL["run"](str(project), Namespace(seed=1, share=1, jobs=1)) == (2, 1)
    assert "lesson.ptx:2:" in capsys.readouterr().out
    assert (project / "source/lesson.ptx").read_bytes() == source
