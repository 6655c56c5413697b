"""Solution sets and extrema, decided from LaTeX alone."""

import pytest

from ptxcheck.decide.dispatch import decide
from ptxcheck.latex.read import read_term
from ptxcheck.model.forms.solving import (
    NEVER,
    Corroborated,
    Extremum,
    Follows,
    Strictness,
    critical,
    defined,
)
from ptxcheck.model.goal import Context, Equal
from ptxcheck.model.term import any_of, sym

X = sym("x")


def condition(latex):
    return any_of(*map(read_term, latex.split(" or ")))


def status(goal):
    outcome = decide(goal)
    return "holds" if outcome.holds else outcome.status


STEPS = [
    ("7x - 2 = 3x + 10", "4x = 12", "holds"),
    ("7x - 2 = 3x + 10", "4x = 8", "refuted"),
    ("x^2 - x = 20", "x = 5 or x = -4", "holds"),
    ("x^2 - x = 20", "x = 5 or x = 4", "refuted"),
    ("x^2 - 64 = 0", "(x - 8)(x - 8) = 0", "refuted"),
    ("x^2 = 81", "x = 9", "holds"),
    ("x^2 - 4x + 1 = 0", r"x = 2 \pm \sqrt{3}", "holds"),
    ("x^2 - 4x + 1 = 0", r"x = 2 \pm \sqrt{5}", "refuted"),
    ("x^2 + 2x + 10 = 0", r"x = -1 \pm 3i", "holds"),
    ("x^2 + 2x + 10 = 0", r"x = 1 \pm 3i", "refuted"),
    ("x^2 + 2x + 10 = 0", "(x + 1)^2 = -7", "refuted"),
    ("x^3 - 7x + 6 = 0", "(x - 1)(x - 2)(x + 3) = 0", "holds"),
    (r"\sqrt{2x + 3} = x", "2x + 3 = x^2", "holds"),
    (r"\sqrt{2x + 3} = x", "2x + 9 = x^2", "refuted"),
    (r"\sqrt{x} = -3", "x = 9", "undecided"),
    (r"\frac{x}{x - 2} = \frac{2}{x - 2}", "x = 2", "holds"),
    (r"\frac{5}{x} = \frac{2}{x - 3}", "5x - 3 = 2x", "refuted"),
    ("|2x - 1| = 7", "2x - 1 = 7 or 2x - 1 = -7", "holds"),
    ("|x - 1| = |2x + 4|", "x = -5 or x = 1", "refuted"),
    ("3e^{2x} = 21", r"x = \frac{\ln 7}{2}", "holds"),
    ("3e^{2x} = 21", r"x \approx 0.973", "holds"),
    ("3e^{2x} = 21", r"x \approx 0.972", "doubtful"),
    ("3e^{2x} = 21", r"x \approx 0.937", "refuted"),
    (r"x = \ln 0.013", r"x \approx -4.32", "undecided"),
    (r"2\sin x = 1", r"x = \frac{\pi}{6}", "holds"),
    (r"2\sin x = 1", r"x = \frac{\pi}{3}", "refuted"),
    (r"\cos x = x", r"x \approx 0.739", "holds"),
    ("-2x < 10", "x > -5", "holds"),
    ("-2x < 10", "x < -5", "refuted"),
    ("-2x < 10", r"x \ge -5", "refuted"),
    (r"|x - 4| \le 3", r"1 \le x \le 7", "holds"),
    (r"|x - 4| \le 3", r"-1 \le x \le 7", "refuted"),
    ("x^2 < 9", "x < 3", "undecided"),
    ("3x > 10", "x > 3.33", "holds"),
    ("A = P + Prt", r"r = \frac{A - P}{Pt}", "holds"),
    ("A = P + Prt", r"r = \frac{A + P}{Pt}", "refuted"),
    ("x^2 + y^2 = 25", r"y = \sqrt{25 - x^2}", "holds"),
    ("2x + 5y = 10", "4x + 10y = 20", "holds"),
    ("2x + 5y = 10", "6 + 5y = 10", "undecided"),
    ("2(x + 1) = 2x + 2", "x = 4", "undecided"),
]


@pytest.mark.parametrize(("above", "below", "expected"), STEPS)
def test_a_step_is_judged_by_solution_sets(above, below, expected):
    assert status(Follows(condition(above), condition(below))) == expected


ANSWERS = [
    ("x^3 = 4x", r"\{-2, 0, 2\}", "proved"),
    ("x^3 = 4x", r"\{-2, 2\}", "refuted"),
    (r"\sqrt{x + 6} = x", r"\{3\}", "tested"),
    (r"\sqrt{x + 6} = x", r"\{-2, 3\}", "refuted"),
    (r"\frac{x + 1}{x - 2} \ge 0", r"(-\infty, -1] \cup (2, \infty)", "proved"),
    (r"\frac{x + 1}{x - 2} \ge 0", r"(-\infty, -1] \cup [2, \infty)", "refuted"),
    ("5 - x > 1", r"\{t \mid t < 4\}", "proved"),
    ("x^2 + 1 > 0", r"\mathbb{R}", "proved"),
]


@pytest.mark.parametrize(("posed", "answer", "expected"), ANSWERS)
def test_a_solution_set_must_be_exact(posed, answer, expected):
    goal = Follows(condition(posed), read_term(rf"x \in {answer}"), Strictness.EXACT)
    assert decide(goal).status == expected


def test_no_solution():
    assert decide(Follows(condition("x^2 = -1"), NEVER, Strictness.EXACT, unknown=X)).holds
    assert status(Follows(condition("x^2 = 1"), NEVER, Strictness.EXACT, unknown=X)) == "refuted"


def test_a_domain_is_where_a_term_is_defined():
    term = defined(read_term(r"\frac{\sqrt{x + 2}}{x - 5}"))
    right, wrong = (read_term(rf"x \in {low}-2, 5) \cup (5, \infty)") for low in "[(")
    assert status(Follows(term, right, Strictness.EXACT)) == "holds"
    assert status(Follows(term, wrong, Strictness.EXACT)) == "refuted"


def test_a_pole_at_an_irrational_point_is_critical():
    term = critical(read_term(r"\tan x"))
    assert status(Follows(term, read_term(r"x = \frac{\pi}{2}"), Strictness.SOME)) == "holds"
    assert status(Follows(term, read_term(r"x = \frac{\pi}{4}"), Strictness.SOME)) == "refuted"


WITNESSES = [
    ("5x = 35", "x = 6", "x = 6 does not satisfy 5x = 35: its sides are 30 and 35"),
    ("x^2 = 6x", "x = 6", "x = 0 satisfies x^2 = 6x, but is left out"),
    (
        r"\sin x = 0.5",
        r"x = 25^\circ",
        "x = 25° does not satisfy sin(x) = 0.5: its sides are 0.422618 and 0.5",
    ),
    ("2x < 8", r"x \le 4", "x = 4 satisfies x ≤ 4 but not 2x < 8: its sides are 8 and 8"),
]


@pytest.mark.parametrize(("posed", "answer", "expected"), WITNESSES)
def test_the_witness_can_be_checked_on_a_calculator(posed, answer, expected):
    outcome = decide(Follows(condition(posed), condition(answer), Strictness.EXACT))
    assert outcome.witness.sentence == expected


def test_a_failure_needs_its_evidence():
    slip = Follows(condition("5x = 35"), condition("x = 6"))
    true, false = (Equal(read_term("2 + 2"), read_term(total)) for total in "45")
    assert status(Corroborated(slip, (false, true))) == "refuted"
    assert status(Corroborated(slip, (false,))) == "undecided"


EXTREMA = [
    ("x^{30} (1 - x)^{70}", "3/10", None, r"0 \le x \le 1", {}, "proved"),
    ("x^{30} (1 - x)^{70}", "3/10", None, r"0 \le x \le 1", {"least": True}, "refuted"),
    ("x^{30} (1 - x)^{70}", "4/10", None, r"0 \le x \le 1", {}, "refuted"),
    ("x^3 e^{-1.2x}", "2.5", None, "x > 0", {}, "proved"),
    (r"7\ln x - 3x", "2.33", None, "x > 0", {}, "proved"),
    ("x^3 - 12x", "-2", "16", None, {"local": True}, "proved"),
    ("x^3 - 12x", "-2", "18", None, {"local": True}, "refuted"),
    ("x^3 - 12x", "-2", None, None, {}, "refuted"),
    ("x^3 - 12x", None, "65", r"x \in [-3, 5]", {}, "proved"),
    ("x^3 - 12x", None, "16", r"x \in [-3, 5]", {}, "refuted"),
    ("x^3", "0", None, None, {"local": True}, "refuted"),
    (r"\sin x + \cos x", r"\pi/4", r"\sqrt{2}", r"x \in [0, \pi]", {}, "tested"),
    ("x e^{-tx}", "1/t", None, "x > 0", {}, "proved"),
    ("x e^{-tx}", "t", None, "x > 0", {}, "refuted"),
]


@pytest.mark.parametrize(("function", "place", "value", "domain", "kind", "expected"), EXTREMA)
def test_extremum(function, place, value, domain, kind, expected):
    terms = (latex and read_term(latex) for latex in (place, value, domain))
    assert decide(Extremum(read_term(function), X, *terms, **kind)).status == expected


@pytest.mark.parametrize(("place", "expected"), [("k/n", "proved"), ("k/(n + 1)", "refuted")])
def test_an_extremum_with_parameters_keeps_to_their_assumptions(place, expected):
    function, domain = read_term("x^k (1 - x)^{n - k}"), read_term("0 < x < 1")
    context = Context(assumptions=(read_term("0 < k < n"),))
    assert decide(Extremum(function, X, read_term(place), None, domain, context)).status == expected
