import pytest

from support.goals import link, summary


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\frac{3}{7} \approx 0.429", "proved"),
        (r"\frac{3}{7} = 0.429", "proved"),
        (r"0.429 = \frac{3}{7}", "proved"),
        (r"\frac{3}{7} \approx 0.427", "refuted"),
        (r"\frac{3}{7} \approx 0.4290", "padded"),
        (r"\frac{3}{7} \approx 0.4282", "refuted"),
        (r"\frac{3}{7} \approx 0.4285700", "padded"),
        (r"\frac{3}{7} \approx 0.428", "truncated"),
        (r"\frac{3}{7} = 0.428\ldots", "proved"),
        (r"\frac{3}{7} \approx 42.9\%", "proved"),
        (r"-\frac{3}{7} \approx -0.43", "proved"),
        (r"-\frac{3}{7} \approx 0.43", "refuted"),
        (r"1.335 \approx 1.33", "proved"),
        (r"1.335 \approx 1.34", "proved"),
        (r"e^{12} \approx 1.63 \times 10^5", "proved"),
        (r"e^{12} \approx 1.63 \times 10^4", "refuted"),
        (r"e^{12} \approx 163000", "proved"),
        (r"e^{12} = 163000", "rounded"),
        (r"e^{12} = 200000", "refuted"),
        (r"61.3 \cdot 9.8 = 601", "rounded"),
        (r"61.3 \cdot 9.8 = 603", "refuted"),
        (r"7.3 \cdot 80 = 600", "rounded"),
        (r"7.3 \cdot 70 = 600", "refuted"),
        (r"118 + 3 = 120", "refuted"),
        (r"\frac{50}{12} \approx 5", "whole-answer"),
        (r"\frac{50}{12} \approx 6", "refuted"),
        (r"300 - 16(4.3)^2 = 0", "rounded-operands"),
        (r"300 - 16(4.5)^2 = 0", "refuted"),
        (r"0.6 + 1.96 \cdot 0.03 = 0.6 + 0.059", "proved"),
        (r"e^{12} = 162755", "rounded"),
        (r"\arctan 3 \approx 71.6^\circ", "proved"),
        (r"(\sqrt{2}, \frac{1}{3}) \approx (1.41, 0.33)", "proved"),
        (r"(\sqrt{2}, \frac{1}{3}) \approx (1.41, 0.35)", "refuted"),
        (r"\Phi(1.2) - \Phi(-0.4) \approx 0.8849 - 0.3446", "proved"),
        (r"\sqrt{2} + \sqrt{3} \approx 1.414 + 1.723", "refuted"),
        (r"\sqrt{2} + \sqrt{6} \approx 1.414 + 2.449", "proved"),
        (r"\sqrt{7} + x = 2.645 + x", "truncated"),
        (r"\sqrt{3}x \approx 1.73x", "proved"),
        (r"5 + \frac{2}{3} = 5 + 0.667", "proved"),
        (r"\frac{x}{3} = 0.333x", "tested"),
        (r"0.25x + 1 = 0.3x + 1", "refuted"),
        (r"0.885 - 0.345 = 0.541", "rounded-operands"),
        (r"0.885 - 0.345 = 0.542", "refuted"),
        (r"5 \cdot 1.4142 = 7.0711", "rounded-operands"),
        (r"\sqrt{0.198} \approx 0.45", "rounded-twice"),
        (r"x + \pi + 2 \approx x + 5.14", "tested"),
        (r"x + \pi + 2 \approx x - 5.14", "refuted"),
        (r"\frac{0.125}{0.333} \approx 0.376", "rounded-up"),
        (r"800(1.04)^{6} \approx 1012.62", "refuted"),
        (r"800(1.0425)^{6} \approx 1026.85", "rounded-operands"),
        (r"800(1.0425)^{6} \approx 1026.49", "refuted"),
        (r"\frac{0.1}{0.3} \approx 0.335", "refuted"),
        (r"\sin x \approx x", "approximation"),
        (r"\pi \approx \frac{22}{7}", "approximation"),
        (r"\Phi^{-1}(0.95) \approx 1.65", "proved"),
        (r"\Phi^{-1}(0.005) \approx -2.57", "proved"),
        (r"\Phi^{-1}(0.005) \approx 2.57", "refuted"),
        (r"\Phi^{-1}(0.975) \approx 1.65", "refuted"),
        (r"\Phi(3.8) = 1", "proved"),
        (r"\Phi(2.8) = 1", "refuted"),
    ],
)
def test_the_decimal_rule(latex, expected):
    assert summary(link(latex)) == expected


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"4\text{ ft} = 48\text{ in}", "proved"),
        (r"4\text{ ft} = 40\text{ in}", "refuted"),
        (r"4\text{ ft} + 3\text{ ft} = 8\text{ ft}", "refuted"),
        (r"8\text{ km} \approx 4.97\text{ mi}", "proved"),
        (r"8\text{ km} = 5\text{ mi}", "units"),
        (r"\frac{90\text{ km}}{2\text{ h}} = 12.5\frac{\text{m}}{\text{s}}", "proved"),
        (r"4 \cdot 5 = 20\text{ ft}", "proved"),
        (r"4 \cdot 5 = 29\text{ ft}", "refuted"),
        (r"100\text{ yd} = 302\text{ ft}", "refuted"),
        (r"\frac{9\text{ V}}{3\text{ ohm}} = 4\text{ A}", "refuted"),
        (r"4 = 48\text{ in}", "units"),
    ],
)
def test_units(latex, expected):
    assert summary(link(latex)) == expected


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"80 - 25\% = 60", "proved"),
        (r"80 - 25\% = 65", "refuted"),
        (r"4.000 + 250 = 4.250", "proved"),
        (r"4.000 + 250 = 4.450", "refuted"),
        (r"\operatorname{arcsec}(-1) + \operatorname{arccot}(-1) = \frac{3\pi}{4}", "proved"),
        (r"\operatorname{arcsec}(2) = \frac{5\pi}{3}", "refuted"),
        (r"\arctan(-2) \approx 116.6^\circ", "other-quadrant"),
        (r"(2 + j)(1 + j) = 1 + 3j", "proved"),
        (r"(2 + j)(1 + j) = 3 + 3j", "refuted"),
    ],
)
def test_loose_notation(latex, expected):
    assert summary(link(latex)) == expected
