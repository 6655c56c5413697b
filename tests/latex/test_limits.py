import pytest

from support.formulas import outline

LOOPS = r"\def\again{\again} \def\split{\split\split} \newcommand{\grow}[1]{\grow{#1#1}}"

HOSTILE = {
    "brackets": "(" * 50_000 + "x" + ")" * 50_000,
    "fewer brackets": "(" * 500 + "x" + ")" * 500,
    "braces": "{" * 5_000,
    "fractions": r"\frac{" * 2_000,
    "bars": "|" * 5_000,
    "functions": r"\sin" * 2_000 + " x",
    "quotients": "1/" * 2_000 + "1",
    "choices inside choices": "f(" * 30 + "x" + ")" * 30,
    "digits": "9" * 5_000,
    "a macro that calls itself": r"\again",
    "a macro that doubles": r"\split",
    "an argument that doubles": r"\grow x",
}


@pytest.mark.parametrize("latex", HOSTILE.values(), ids=HOSTILE)
def test_ends_as_too_large(latex):
    assert outline(latex, macros=LOOPS) == ["<too-large>"]


def test_a_long_sum_is_read():
    latex = " + ".join(["x"] * 500)
    assert outline(latex) == [latex]
