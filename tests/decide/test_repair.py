import pytest

from ptxcheck.model.goal import Repair
from support.goals import link, term


@pytest.mark.parametrize(
    ("latex", "old", "new"),
    [
        (r"17 \cdot 6 = 112", "112", "102"),
        (r"3 - 8 = 5", "5", "-5"),
        (r"\sqrt{7} \approx 2.56", "2.56", "2.65"),
        (r"\frac{1}{2} + \frac{1}{3} = \frac{2}{5}", r"\frac{2}{5}", r"\frac{5}{6}"),
        (r"x^2 - x - 12 = (x - 4)(x - 3)", "x - 3", "x + 3"),
        (r"x^2 \cdot x^5 = x^8", "8", "7"),
        (r"y^{12} y^9 = y^{41}", "41", "21"),
        (r"1.5x - 0.25x = 1.85x", "1.85", "1.25"),
        (
            r"e^{-0.4t} - 0.4te^{-0.4t} = e^{-0.4t}(1 - 0.4e^{-0.4t})",
            "1 - 0.4e^{-0.4t}",
            "1 - 0.4t",
        ),
    ],
)
def test_repairs(latex, old, new):
    assert link(latex).repair == Repair(term(old), term(new))


def test_no_small_change_gives_no_repair():
    assert link(r"\sin x + x^3 = e^x").repair is None
