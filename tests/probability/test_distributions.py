"""Each row of the table agrees with itself, and names are read under each convention."""

from fractions import Fraction

import pytest
from gmpy2 import mpfr
from scipy.integrate import quad

from ptxcheck.decide.numeric.evaluate import Environment, number
from ptxcheck.latex.read import read_term
from ptxcheck.model.discovery import modules_of
from ptxcheck.model.distributions import DISTRIBUTIONS, VALUE
from ptxcheck.model.laws import Law, laws_named
from ptxcheck.model.settings import Conventions
from ptxcheck.model.term import num

# Values in range for a parameter, by its letter. Any other letter is 3.
ARGUMENTS = {"p": Fraction(2, 5), "N": 12, "K": 5, "n": 4, "b": 7, "λ": Fraction(3, 2), "β": 2}
LONGEST_TAIL = 150


@pytest.fixture(autouse=True)
def registered_operations():
    """These tests evaluate without `decide`, which would fill the registries."""
    modules_of("ptxcheck.decide")


def value(term, at=0):
    return float(number(term, Environment({VALUE: at})))


def total(law, weight, end=None):
    low, high = map(value, law.support)
    high = high if end is None else end
    if law.distribution.discrete:
        counts = map(Fraction, range(int(low), int(min(high, LONGEST_TAIL)) + 1))
        return sum(weight(k) * value(law.density(VALUE), k) for k in counts)
    ends = float(max(low, -40)), float(min(high, LONGEST_TAIL))
    return quad(lambda x: weight(x) * value(law.density(VALUE), mpfr(x)), *ends)[0]


@pytest.mark.parametrize("row", DISTRIBUTIONS, ids=lambda row: row.name)
def test_moments_and_cdf_follow_from_the_density(row):
    law = Law(row, tuple(num(ARGUMENTS.get(each.name, 3)) for each in row.parameters))
    mean = value(law.mean)

    assert total(law, lambda x: 1) == pytest.approx(1, rel=1e-5)
    assert total(law, lambda x: x) == pytest.approx(mean, rel=1e-5)
    assert total(law, lambda x: (x - mean) ** 2) == pytest.approx(value(law.variance), rel=1e-5)
    if row.cdf is not None:
        assert total(law, lambda x: 1, 4) == pytest.approx(value(law.cdf(num(4))), rel=1e-5)


@pytest.mark.parametrize(
    ("written", "conventions", "variances"),
    [
        (r"N(1, 9)", Conventions(), [9, 81]),
        (r"N(1, 9)", Conventions(normal_parameter="sd"), [81]),
        (r"N(1, 3)", Conventions(), [3, 9]),
        (r"\mathcal{N}(1, 3^2)", Conventions(normal_parameter="sd"), [9]),
        (r"N(\mu = 1, \sigma = 4)", Conventions(), [16]),
        (r"\operatorname{Exp}(2)", Conventions(), [0.25, 4]),
        (r"\operatorname{Exp}(2)", Conventions(exponential_parameter="mean"), [4]),
        (r"\text{Poisson}(2, 3)", Conventions(), [6]),
        (r"U[0, 6]", Conventions(), [3]),
        (r"\chi^2_5", Conventions(), [10]),
        (r"\operatorname{Bin}(5)", Conventions(), []),
        (r"f(2, 3)", Conventions(), []),
    ],
)
def test_a_name_is_read_under_the_conventions(written, conventions, variances):
    laws = laws_named(read_term(written), conventions)

    assert [value(law.variance) for law in laws] == variances


@pytest.mark.parametrize("row", DISTRIBUTIONS, ids=lambda row: row.name)
def test_a_law_keeps_its_row_under_any_conventions(row):
    law = Law(row, row.parameters)

    assert laws_named(law.term, Conventions("sd", "mean", 0)) == [law]
