"""What `scripts/build` has written. `scripts/test` runs it, and then names this file to pytest."""

import pymupdf
import pytest
from lxml import html

from bootstrap.commands import ROOT
from figures.gallery import FIGURES


def test_the_web_edition_has_its_pictures_and_marks():
    site = ROOT / "output/web"
    assert (site / "index.html").is_file()
    lectures = [html.parse(page) for page in site.glob("notes-*.html")]
    shown = {link for page in lectures for link in page.xpath("//figure//*/@src")}
    pictures = {f"external/figures/{name}.svg" for name in FIGURES if name != "coin-flips"}
    assert shown == {*pictures, "external/coin-flips/index.html"}
    assert all((site / link).is_file() for link in shown)

    examples = [example for page in lectures for example in page.getroot().find_class("example")]
    assert {example.tag for example in examples} == {"article"}, "a folded one is a <details>"
    assert all(page.xpath("//ptxcheck-badge") for page in lectures)
    for tally in (each for page in lectures for each in page.getroot().find_class("ptxcheck-mark")):
        marks = len(tally.getparent().xpath(".//ptxcheck-badge"))
        assert not marks or f"{marks} of {marks} step" in tally.findtext("summary")


@pytest.mark.needs("xelatex")
def test_the_pdf_holds_the_results():
    with pymupdf.open(ROOT / "output/print/likelihood.pdf") as pdf:
        text = "".join("".join(page.get_text() for page in pdf).split())
    results = ["(52−100p)", "(1−0.3λ)", "≈3.33", "0.8=2.5", "0.03456", "(0.190,0.810)", "≈−46.72"]
    in_figures = ["tadpolesstocked", "arunof25flips"]
    for expected in [*results, *in_figures, "AnswersandSolutions"]:
        assert expected in text
