"""The tails and quantiles that stand in for printed tables, against `scipy.stats`."""

from fractions import Fraction

import pytest
from scipy import stats

from ptxcheck.decide.dispatch import decide
from ptxcheck.model.forms.inference import Agrees, binomial_cdf, quantile, upper_tail
from ptxcheck.model.term import num
from support.goals import summary

LAWS = [("t", stats.t), ("chi", stats.chi2)]
FREEDOMS = [1, Fraction(37, 10), 24, 499]


def agrees(value, expected):
    return decide(Agrees((value,), num(f"{expected:.6f}"))).holds


@pytest.mark.parametrize(("name", "law"), LAWS)
@pytest.mark.parametrize("freedom", FREEDOMS)
def test_quantiles(name, law, freedom):
    for chance in map(Fraction, ("0.005", "0.5", "0.975")):
        value = quantile(name, num(chance), num(freedom))
        expected = law.ppf(float(chance), float(freedom))
        assert agrees(value, expected)
        assert not agrees(value, expected + 1e-4)


@pytest.mark.parametrize(("name", "law"), LAWS)
@pytest.mark.parametrize("freedom", FREEDOMS)
def test_tails(name, law, freedom):
    for value in (-1, 0, 2, 30, 500):
        assert agrees(upper_tail(name, num(value), num(freedom)), law.sf(value, float(freedom)))


@pytest.mark.parametrize(("count", "trials"), [(-1, 10), (3, 10), (12, 10), (4050, 10_000)])
def test_binomial_sums(count, trials):
    value = binomial_cdf(num(count), num(trials), num(Fraction(2, 5)))
    assert agrees(value, stats.binom.cdf(count, trials, 0.4))


@pytest.mark.parametrize(
    ("chance", "freedom", "reason"),
    [("1", 5, "undefined"), ("0.9", 0, "undefined")],
)
def test_what_no_table_lists_is_undecided(chance, freedom, reason):
    value = quantile("t", num(Fraction(chance)), num(freedom))
    assert summary(decide(Agrees((value,), num("1.5")))) == reason
