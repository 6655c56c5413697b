"""Conventions in ptxcheck.toml decide between the meanings of a name."""

import pytest

from ptxcheck import api


@pytest.mark.parametrize(
    ("setting", "law", "claim", "verdict"),
    [
        ("", "N(10, 4)", r"\Pr(X \lt 14) = \Phi(1)", "proved"),
        ('normal_parameter = "variance"', "N(10, 4)", r"\Pr(X \lt 14) = \Phi(1)", "wrong"),
        ("", r"\text{Geom}(0.5)", r"\Pr(X = 1) = 1/4", "proved"),
        ("geometric_start = 1", r"\text{Geom}(0.5)", r"\Pr(X = 1) = 1/4", "wrong"),
        ("", r"\text{Exp}(4)", "E[X] = 4", "proved"),
        ('exponential_parameter = "rate"', r"\text{Exp}(4)", "E[X] = 4", "wrong"),
    ],
)
def test_a_convention_settles_the_verdict(tmp_path, setting, law, claim, verdict):
    (tmp_path / "ptxcheck.toml").write_text(f"[conventions]\n{setting}\n")
    notes = tmp_path / "notes.ptx"
    notes.write_text(f"<section><p>Let <m>X \\sim {law}</m>.\nThen <m>{claim}</m>.</p></section>")

    (checked,) = api.check([notes], jobs=1, use_cache=False)

    assert [each.verdict for each in checked.findings if each.span.line == 2] == [verdict]
