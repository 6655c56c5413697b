"""A claim whose set-up was not understood names the hint that would state it."""

import pytest

from ptxcheck import api

MODEL = r"<!-- ptxcheck: model X \sim Poisson(\lambda) -->"
DATA = "<!-- ptxcheck: data 2, 0, 3 -->"


def estimate_after(hints, folder):
    path = folder / "goals.ptx"
    claim = r"<p>The MLE is <m>\hat{\lambda} = 5/3</m>.</p>"
    path.write_text(f"<section><example>{hints}{claim}</example></section>", encoding="utf-8")
    (checked,) = api.check([path], jobs=1, use_cache=False)
    (finding,) = (each for each in checked.findings if each.rule == "estimate")
    return finding


@pytest.mark.parametrize(("written", "shown"), [("", MODEL), (MODEL, DATA)])
def test_the_message_shows_the_hint_that_is_missing(written, shown, tmp_path):
    finding = estimate_after(written, tmp_path)
    assert finding.verdict == "unchecked"
    assert finding.message.endswith(shown)


def test_the_hints_that_are_shown_settle_the_claim(tmp_path):
    assert estimate_after(MODEL + DATA, tmp_path).verdict == "proved"
