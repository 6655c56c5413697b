"""Numerical fits: what they find, and when they decline to judge."""

import random

import pytest

from ptxcheck.decide.dispatch import decide
from ptxcheck.model.forms.likelihood import (
    MAXIMUM,
    Column,
    Estimate,
    Fitted,
    Likelihood,
    Parameter,
    covariance,
)
from ptxcheck.model.laws import law
from ptxcheck.model.term import ZERO, fn, num, sym
from support.goals import summary, term

A, B, X, Y = map(sym, "abxy")


def counts(mean, xs, ys, low=ZERO):
    """Poisson counts whose mean is a formula in a, b and x."""
    parameters = (Parameter(A, low), Parameter(B, low))
    columns = (Column(Y, tuple(map(num, ys))), Column(X, tuple(map(num, xs))))
    return Likelihood(law("Poisson", term(mean)).density(Y), parameters, columns)


def outcome(likelihood, value, shown):
    return summary(decide(Fitted(likelihood, (value,), term(shown))))


# With two groups the fitted means are the groups' means, 3 and 8, so a = 3 and b = 5.
GROUPS = counts("a + b x", [0, 0, 0, 1, 1], [2, 3, 4, 7, 9])


@pytest.mark.parametrize(
    ("value", "shown", "expected"),
    [
        (A, "3.000", "tested"),
        (B, "5.0", "tested"),
        (B, "5.1", "refuted"),
        (A, "3.00041", "optimizer-tolerance"),
        (A, "3.02000", "refuted"),
        (fn("sqrt", covariance(B, B)), r"\sqrt{3/3 + 8/2}", "tested"),
        (
            MAXIMUM,
            r"9 \ln 3 + 16 \ln 8 - 25 - \ln(2! \cdot 3! \cdot 4! \cdot 7! \cdot 9!)",
            "tested",
        ),
    ],
)
def test_a_fit_with_a_known_answer(value, shown, expected):
    assert outcome(GROUPS, value, shown) == expected


@pytest.mark.parametrize(
    ("likelihood", "reason"),
    [
        (counts("a b x", [1, 2, 3], [2, 5, 6]), "not-identified"),
        (counts("a + b x", [1, 2, 3], [9, 5, 2]), "on-boundary"),
        (Likelihood(term("e^{-e^{-a}}"), (Parameter(A),)), "no-convergence"),
        (Likelihood(term("e^{-(a^2 - 1)^2}"), (Parameter(A),)), "not-identified"),
    ],
)
def test_a_doubtful_fit_refutes_nothing(likelihood, reason):
    assert outcome(likelihood, A, "123.4") == reason


def test_the_higher_of_two_peaks_is_found():
    peaks = Likelihood(term("e^{-(a + 1)^2} + 2e^{-(a - 6)^2}"), (Parameter(A),))
    assert outcome(peaks, A, "6.00") == "tested"
    assert outcome(peaks, A, "-1.00") == "refuted"


def test_ten_thousand_rows_do_not_underflow():
    draws = random.Random(1)
    xs = [0, 1] * 5000
    ys = [draws.randrange(400, 600) + 300 * x for x in xs]
    low, high = (sum(ys[group::2]) / 5000 for group in (0, 1))
    likelihood = counts("a + b x", xs, ys)

    assert outcome(likelihood, B, f"{high - low:.4f}") == "tested"
    assert outcome(likelihood, A, f"{low + 0.1:.1f}") == "refuted"


@pytest.mark.parametrize(("shown", "expected"), [("2.33", "proved"), ("2.43", "refuted")])
def test_a_rounded_estimate_of_one_parameter_needs_no_fit(shown, expected, monkeypatch):
    monkeypatch.delattr("ptxcheck.decide.likelihood.fitted.fit")
    likelihood = Likelihood(term("a^7 e^{-3a}"), (Parameter(A, ZERO),))
    assert summary(decide(Estimate(likelihood, A, term(shown)))) == expected
