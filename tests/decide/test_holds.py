import pytest

from support.goals import holds, summary


@pytest.mark.parametrize(
    ("latex", "assume", "expected"),
    [
        (r"0.02 < 0.05 \le \frac{1}{20}", [], "proved"),
        (r"\sqrt{10} < \pi", [], "refuted"),
        (r"\sqrt{2} + \frac{1}{2^{300}} > \sqrt{2}", [], "proved"),
        (r"\frac{1}{3} \le 0.33", [], "rounded"),
        (r"3 \in (1, 3)", [], "refuted"),
        (r"\{1, 2\} \subseteq [1, 4)", [], "proved"),
        (r"7 \mid 91", [], "proved"),
        (r"7 \mid 92", [], "refuted"),
        (r"(5^{1000000} + 1) \bmod 7 = 3", [], "proved"),
        (r"(5^{1000000} + 1) \bmod 7 = 4", [], "refuted"),
        (r"(a + b)^2 \ne a^2 + b^2", [], "proved"),
        (r"2 + 2 \ne 4", [], "refuted"),
        (r"e^{-300} + 1 \le 1", [], "refuted"),
        (r"x - 3 > 0", [r"x \ge 3"], "partial-domain"),
        (r"f(2) > 10", [], "unknown-function"),
        (r"x^2 + 1 > 0", [], "proved"),
        (r"e^{-2t}(1 - 2t) > 0", [r"t \in (0, 1/2)"], "proved"),
        (r"e^{-2t}(1 - 2t) > 0", [r"t \in (0, 0.6)"], "refuted"),
        (r"e^{-2t}(1 - 2t) < 0", [r"t > 1/2"], "proved"),
        (r"2 - 3t > 0", [r"t \in (0, 0.667)"], "tested"),
        (r"2^n > n^2", [r"n \ge 5", r"n \in \mathbb{Z}"], "tested"),
    ],
)
def test_propositions(latex, assume, expected):
    assert summary(holds(latex, assume=assume)) == expected
