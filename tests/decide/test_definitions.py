import pytest

from support.goals import link, summary

FIBONACCI = ["a_n = a_{n-1} + a_{n-2}", "a_1 = 1", "a_2 = 1"]


@pytest.mark.parametrize(
    ("latex", "let", "expected"),
    [
        ("r^2 + s = 11", ["r = 3", "s = r - 1"], "proved"),
        ("r^2 + s = 12", ["r = 3", "s = r - 1"], "refuted"),
        ("r = 3", ["r = 3", "r = 4"], "proved"),
        ("f(x + 1) = x^2 + 2x", ["f(x) = x^2 - 1"], "proved"),
        ("f(2) = 3", ["f(x) = x^2 - 1", "x = 9"], "proved"),
        ("f(g(2)) = 35", ["f(x) = x^2 - 1", "g(x) = 3x"], "proved"),
        ("f(1 + 2) + 1 = 8", ["f(3) = 7"], "proved"),
        ("f(4) + 1 = 8", ["f(3) = 7"], "different-letters"),
        (r"\frac{\partial w}{\partial x} = 2y", ["w = 2xy", "x = t^2", "y = t^3"], "proved"),
        ("b_4 = 9", ["b_n = 2n + 1"], "proved"),
        ("a_{10} = 55", FIBONACCI, "proved"),
        ("a_{90} = 2880067194370816120", FIBONACCI, "proved"),
        ("a_{10} = 56", FIBONACCI, "refuted"),
        ("a_{1000000} = 1", FIBONACCI, "too-large"),
        ("a_{n+1} = 2a_{n-1} + a_{n-2}", FIBONACCI, "proved"),
        ("c_3 = 29", ["c_{n+1} = 2c_n + 3", "c_0 = 1"], "proved"),
        ("n + 1 = 1 + n", ["n = n + 2"], "proved"),
        ("x + y = 3y", ["x = 2y", "y = x/2"], "proved"),
        ("f(1) = 2", ["f(x) = g(x)", "g(x) = f(x)"], "circular-definition"),
        ("f^{-1}(11) = 2", ["f(x) = 4x + 3"], "proved"),
        ("f^{-1}(y) = (y + 3)/4", ["f(x) = 4x + 3"], "refuted"),
        ("2e = 30", ["e = 15"], "proved"),
        (r"\ln e = 1", ["e = 15"], "proved"),
        ("(1 + i)^2 = 1.1025", ["i = 0.05"], "proved"),
        ("(1 + i)^2 = 1.1125", ["i = 0.05"], "refuted"),
        ("f'(2) = 12", ["f(t) = t^3"], "proved"),
        (r"\frac{dy}{dx} = 10", ["x = 5", "y = x^2"], "proved"),
        (r"f(k) = 6k", [r"f(x) = \sum_{k=1}^{3} kx"], "proved"),
        (r"\sum_{k=1}^{3} k = 6", ["k = 10"], "proved"),
    ],
)
def test_definitions(latex, let, expected):
    assert summary(link(latex, let=let)) == expected
