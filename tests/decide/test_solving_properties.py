"""Seeded steps of solving: a sound one is never refuted, and a slip never passes."""

from random import Random

import pytest

from ptxcheck.decide.dispatch import decide
from ptxcheck.latex.read import read_term
from ptxcheck.model.forms.solving import Extremum, Follows, Strictness
from ptxcheck.model.goal import Status
from ptxcheck.model.term import sym

SHAPES = [
    "{a}x + {b}",
    "x^2 - {a}x",
    "x^3 - {a}x + {b}",
    r"\sqrt{{x + {a}}} - x",
    r"\frac{{{a}}}{{x - {b}}} + x",
    "|x - {a}| + {b}x",
    "e^{{x/{a}}} - x^2",
    r"\ln(x + {a})",
    r"{a}\sin x + x",
]
REVERSED = {"=": "=", "<": ">", r"\ge": r"\le"}


@pytest.mark.parametrize("seed", range(27))
def test_changing_both_sides_alike_keeps_the_solutions(seed):
    random = Random(seed)
    a, b, target, shift, scale = (random.randint(2, 9) for _ in range(5))
    left = SHAPES[seed % len(SHAPES)].format(a=a, b=b)
    relation = list(REVERSED)[seed // len(SHAPES)]
    above = read_term(f"{left} {relation} {target}")
    below = read_term(f"{shift} - {scale}({left}) {REVERSED[relation]} {shift - scale * target}")
    assert decide(Follows(above, below, Strictness.EXACT)).holds


@pytest.mark.parametrize("seed", range(20))
def test_a_polynomial_has_just_the_roots_that_it_was_built_from(seed):
    *roots, stranger = Random(seed).sample(range(-12, 13), 4)
    p, q, r = roots
    cubic = read_term(f"x^3 - ({p + q + r})x^2 + ({p * q + q * r + p * r})x = {p * q * r}")

    def status(values):
        answer = read_term(rf"x \in \{{{', '.join(map(str, values))}\}}")
        return decide(Follows(cubic, answer, Strictness.EXACT)).status

    assert status(roots) is Status.PROVED
    assert status([p, q]) is Status.REFUTED
    assert status([p, q, stranger]) is Status.REFUTED


@pytest.mark.parametrize(
    "side",
    [
        "x^{9^{9^9}}",
        "9^{9^{9^9}} x",
        "(x + 1)^{1000000} - x",
        "10^{400} x^3 - x",
        r"\frac{x}{0}",
        r"\sqrt{-1} x",
        r"0^x + \frac{1}{x - x}",
        r"\infty x",
        r"x + \infty",
        r"\sin(1/x) - x",
        r"e^{e^{e^x}} - x",
        r"\log_x 2",
        r"\sqrt[x]{2} - x",
        r"\lfloor x \rfloor",
        "x^0",
        r"\langle x, 1 \rangle",
    ],
)
def test_an_outlandish_equation_is_never_said_to_have_an_arbitrary_root(side):
    term, equation = read_term(side), read_term(f"{side} = 3")
    assert not decide(Follows(equation, read_term("x = 41/7"), Strictness.SOME)).holds
    assert not decide(Extremum(term, sym("x"), read_term("41/7"), read_term("3"))).holds
