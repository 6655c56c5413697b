import pytest

from ptxcheck.latex.balance import bracket_faults
from ptxcheck.latex.macros import macros_from
from ptxcheck.model.document import Words
from support.formulas import math, outline, quoted, read, source

NO_MACROS = macros_from(())


def faults(*rows):
    return [*read(*rows).faults, *bracket_faults([math(*rows)], NO_MACROS)]


@pytest.mark.parametrize(
    ("rows", "rule", "place"),
    [
        ([r"g(h(t) = 1"], "bracket", "("),
        ([r"\frac{t + 1)}{2}"], "bracket", ")"),
        ([r"(t + 1] = 2"], "bracket", "("),
        ([r"2\left(t + 1 = 4"], "bracket", r"\left("),
        ([r"\left(t + 1\right = 4"], "bracket", r"\right"),
        ([r"\frac{1}{t"], "bracket", "{"),
        ([r"a &= b && \text{as above", "&= 1"], "bracket", r"\text"),
        ([r"f(t) & 2t &&\Rightarrow& u &= 1", "v &= 2"], "missing-operator", "2"),
        ([r"\frac{\lvert t - 1}{2}"], "bracket", r"\lvert"),
        ([r"\ln|t + 1"], "bracket", "|"),
        ([r"\langle 1, |t|"], "bracket", r"\langle"),
        (["]0, 1[ + t + u)"], "bracket", ")"),
        (["t + 1) u"], "bracket", ")"),
        ([r"2^(n+1)"], "bracket", "^"),
        (["2t &= 8", "t & 4"], "missing-operator", "4"),
        (["0 &= 5 - t", "-5 & -t", "5 &= t"], "missing-operator", "-"),
        (["a &= 2 + 3", "& 5"], "missing-operator", "5"),
        ([r"\operatorname{E}(Y) 2(0.5) + 1 = 2"], "missing-operator", "2"),
        ([r"T \times \operatorname{Geom}(p)"], "missing-operator", r"\times"),
        ([r"a + \cdot b"], "missing-operator", r"+ \cdot"),
        ([r"\int_{0}{3} t\,dt"], "missing-operator", "_{0}"),
        (["a &= t(t + 3)", "& t^2 + 3t"], "missing-operator", "t"),
        (["a &= 2 + 3", "5"], "missing-operator", "5"),
        (["t &= u + 1", "2t & 2u + 2."], "missing-operator", "2"),
        ([r"\text{Cost} & 3 \times 4", "=& 12"], "missing-operator", "3"),
        ([r"a \approx = 2"], "missing-operator", r"\approx ="),
        ([r"\frac{=7}{8}"], "missing-operator", "="),
        ([r"t = 1 \text{ and } = 2"], "missing-operator", "="),
        ([r"t_0 < t_1 < t_1 < t_3"], "missing-operator", "t_1"),
        ([r"\frac{t^2}"], "bracket", r"\frac"),
        ([r"2^12 + (t"], "bracket", "("),
        ([r"\sqrt(t + 1)"], "bracket", r"\sqrt"),
        ([r"3 \times 10^-4"], "bracket", "^"),
        ([r"\left() t + 1 \right)"], "bracket", r"\left"),
    ],
)
def test_certain(rows, rule, place):
    [fault] = faults(*rows)
    assert (fault.rule, quoted(fault.span, *rows), fault.certain) == (rule, place, True)


@pytest.mark.parametrize(
    ("latex", "advice"),
    [
        (r"\thetta", r"did you mean \theta?"),
        (r"t \to infty", r"did you mean \infty?"),
        (r"a =   = 2", "nothing stands between"),
        (r"2^12 + 1", "takes only the 1"),
    ],
)
def test_doubtful(latex, advice):
    [fault] = faults(latex)
    assert advice in fault.message
    assert not fault.certain


@pytest.mark.parametrize(
    "rows",
    [
        [r"[0, 3) \cup \left(4, 5\right] \cup [6, 7["],
        [r"\text{B) } t = 1"],
        [r"a = b \quad \text{(since } b > 0)"],
        [r"\left. t^2 \right|_0^1 + t\Big]_0^1"],
        [r"\{t \lvert t > 0\}"],
        [r"|G : H| = |0\rangle"],
        [r"\left\lgroup t \right\rgroup"],
        [r"\int_0^1 \big("],
        [r"\int 1 + t + \cdots \, dt"],
        [r"1 \cdot 2 \cdots n + a - -b"],
        ["b)"],
        [r"2^35^2 + \int_0^34t\,dt + \lim_{t \to 0^-} 4t"],
        ["a &= b", "& etc."],
        [r"\text{Cost =} & 3 \times 4", "=& 12"],
        ["t < t"],
        ["t + 4 &= 9", "-4 & -4"],
        [r"1)\ t = 2 \qquad ii) t = 3"],
        [r"\left\{ t = 1 \right."],
        [r"\left. \frac{a}{b} \right\} \text{ both}"],
        [r"g(t) = \Bigg\{ \begin{array}{l} 1 \\ 2 \end{array}"],
        [r"4 \overline{)28} \quad 4\,)\overline{28}"],
        [r"\begin{array}{rl} & t + u = 2 \\ +) & t - u = 0 \end{array}"],
        [r"|0\rangle\langle 0| + |1\rangle\langle 1|"],
        [r"\lfloor t \rceil"],
        [r"[10 - 20)"],
        [r"\{ (, [, a \}"],
        ["())("],
        ["|**|*|"],
        [r"\text{if $t \in \text{dom $g$}$}"],
        [r"\verb|(| \ce{Na+ + Cl-}"],
        [r"\int_1 F \cdot dr + \int_2 F \cdot dr"],
        [r"\operatorname{E}(Y) 2^n = 4"],
        [r"1 + \frac12 + \cdots \infty"],
        [r"p &\to q", "& p"],
        [r"a &= \sum_{k=1}^n", "& k^2"],
        [r"\max & 3t + u", r"t + u &\le 4"],
        [r"a &= \int t", "& dt"],
        [r"v = <1, 2>"],
        [r"3 = \quad = 3"],
        [r"\bigoplus \aleph \ce{H2O}"],
        ["a &=", "b & c"],
        ["a & + b", "&= c"],
        ["a &= b", r"& \vdots", "c &= 1"],
    ],
)
def test_correct_writing(rows):
    assert faults(*rows) == []


def test_a_formula_split_over_a_paragraph():
    assert bracket_faults([math("g(t + 1"), math("- u) = 2")], NO_MACROS) == []


def test_prose_supplies_only_a_bracket_that_it_has_left_over():
    closed_inside = [Words(source("(for ")), math("t > 0)")]
    assert bracket_faults(closed_inside, NO_MACROS) == []
    left_open = [Words(source("(see ")), math("g(t"), Words(source(")"))]
    assert len(bracket_faults(left_open, NO_MACROS)) == 1


def test_a_side_that_has_lost_a_sign_is_not_also_checked():
    assert outline(r"\operatorname{E}(Y) 2(0.5) + 1 = 2") == ["<unparsed> = 2"]
