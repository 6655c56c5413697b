"""Every operation takes a complex value: it has an outcome, and never an exception."""

import pytest

from ptxcheck.decide.dispatch import decide
from ptxcheck.decide.terms import IMAGINARY
from ptxcheck.model.goal import Context, Equal, Holds
from ptxcheck.model.term import FUNCTIONS, LETTER_I, fn, rel
from ptxcheck.model.trees import substitute
from support.goals import summary, term

VALUES = ["i", "(0.51 - 1.25i)", r"\sqrt{-2}", "(x + i)", r"(i \infty)"]
OF_TWO = {"root", "binom", "perm", "mod", "min", "max", "gcd", "lcm"}
FORMS = r"""0^Z; Z^Z; Z^\infty; (-2)^Z; \frac{1}{Z}; Z\%; Z^\circ; Z \pm 1; Z\text{ m}; f(Z); a_Z;
    2^Z \bmod 3; [0, Z); \{Z\} \cup [0, 1]; \{t \mid t < Z\}; \|\langle Z, 1 \rangle\|;
    \begin{bmatrix} Z & 1 \\ 2 & Z \end{bmatrix}^{-1}; \sum_{k=1}^Z k; \sum_{k=1}^\infty Z/2^k;
    1 + Z + Z^2 + \dots; \int_0^1 Z t\,dt; \int_0^Z t\,dt; \lim_{t \to 0} Z/t^2; \Pr(X < Z);
    \begin{cases} 1 & Z > 0 \\ 2 & \text{otherwise} \end{cases}""".split(";")
# None of the functions or forms comes to this.
FAR = term("7123.5")


def outcomes(left):
    imaginary = substitute(left, {LETTER_I: IMAGINARY})
    yield decide(Equal(left, FAR, Context()))
    yield decide(Equal(left, term("7100i"), Context(), True))
    yield decide(Holds(rel(imaginary, "∈", term(r"\{7123.5\}")), Context()))


@pytest.mark.parametrize("name", sorted(FUNCTIONS))
def test_a_function_of_a_complex_value(name):
    for value in map(term, VALUES):
        left = fn(name, value, value) if name in OF_TWO else fn(name, value)
        assert not any(outcome.holds for outcome in outcomes(left))


@pytest.mark.parametrize("form", [form.strip() for form in FORMS])
def test_a_form_with_a_complex_value(form):
    for value in VALUES:
        left = term(form.replace("Z", f"{{{value}}}"))
        assert not any(outcome.holds for outcome in outcomes(left))


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"|3 - 4i| = 5", "proved"),
        (r"(1 + i)^2 = 2i", "proved"),
        (r"(1 + i)^2 = 1 + 2i", "refuted"),
        (r"\lfloor 1 + i \rfloor = 1", "undefined"),
        (r"\arctan(i) = 0", "undefined"),
    ],
)
def test_its_outcome(latex, expected):
    sides = substitute(term(latex), {LETTER_I: IMAGINARY}).args
    assert summary(decide(Equal(*sides, Context()))) == expected
