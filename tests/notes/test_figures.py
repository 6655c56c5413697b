import os
import subprocess
import sys

import numpy as np
import pytest
from lxml import etree

from bootstrap.commands import ROOT
from figures.gallery import FIGURES, FOLDER, redraw
from figures.notes import load_notes
from ptxcheck.model.errors import CannotCheck
from support.copies import copy_project, replace_once


@pytest.fixture
def project(tmp_path):
    return copy_project(tmp_path)


def test_the_committed_pictures_match_the_notes(project):
    assert redraw(project) == [], "run `python -m figures` and commit the new pictures"


def test_every_picture_is_shown_and_described():
    source = etree.parse(ROOT / "source/main.ptx")
    source.xinclude()
    assert set(source.xpath("//image/@source")) == {f"figures/{name}" for name in FIGURES}
    assert {file.stem for file in (ROOT / FOLDER).iterdir()} == set(FIGURES)
    for picture in source.xpath("//image | //interactive"):
        assert picture.findtext("shortdescription")
        assert picture.findtext("description/p")


@pytest.mark.parametrize(
    ("figure", "lecture", "old", "new"),
    [
        ("binomial-pmf", "2-10", "p^k (1 - p)^{100 - k}", "p^k (1 - p)^{101 - k}"),
        ("waiting-times", "2-10", r"= \lambda^2 e^{-0.8\lambda}", r"= \lambda^2 e^{-0.9\lambda}"),
        ("narrowing", "2-12", "<cell>15</cell>", "<cell>16</cell>"),
        ("curvature", "2-12", "(-0.086, 0.286)", "(-0.086, 0.296)"),
        ("surface", "2-17", "<cell>21</cell>", "<cell>22</cell>"),
        ("tadpole-fit", "2-17", r"\widehat{h} \approx 0.0166", r"\widehat{h} \approx 0.0176"),
        ("three-models", "2-17", "a h N_i^2", "a h N_i^3"),
    ],
)
def test_a_picture_follows_an_edit_of_the_text(project, figure, lecture, old, new):
    replace_once(project / f"source/notes/{lecture}.ptx", old, new)
    assert redraw(project, [figure]) == [f"{figure}.svg", f"{figure}.pdf"]


def test_a_damaged_picture_is_replaced(project):
    (project / FOLDER / "narrowing.pdf").write_text("cut short")
    assert redraw(project, ["narrowing"]) == ["narrowing.pdf"]


def test_the_tadpole_curve_is_the_stated_model():
    points, curve = FIGURES["tadpole-fit"](load_notes(ROOT)).axes[0].lines
    assert points.get_xydata().sum(axis=0).tolist() == [610, 212]
    stocked, eaten = curve.get_data()
    assert np.allclose(eaten, 0.526 * stocked / (1 + 0.526 * 0.0166 * stocked))


def test_a_formula_that_has_gone_is_named(project):
    replace_once(project / "source/notes/2-17.ptx", "p_i = a<", "q_i = a<")
    with pytest.raises(CannotCheck, match=r"2-17.ptx:\d+: this <example> has no formula for p_i"):
        redraw(project, ["three-models"])


def test_the_pictures_can_be_drawn_in_a_fresh_process(project):
    """As `scripts/build` draws them, with no goal decided beforehand."""
    script = "import sys, pathlib, figures.gallery as g; print(g.redraw(pathlib.Path(sys.argv[1])))"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", script, project]
    assert subprocess.check_output(command, env=environment, text=True).strip() == "[]"
