import pytest

from ptxcheck.decide.dispatch import decide
from ptxcheck.model.goal import Equal, Every, Some, Witness
from ptxcheck.model.term import Term
from support.goals import link, summary, term


@pytest.mark.parametrize(
    "latex",
    [
        r"\frac{3}{8} + \frac{1}{6} = \frac{13}{24}",
        r"(2x - 7)^2 = 4x^2 - 28x + 49",
        r"\frac{x^2 - 36}{x + 6} = x - 6",
        r"37q^{36}(1-q)^{43} - 43q^{37}(1-q)^{42} = q^{36}(1-q)^{42}(37 - 80q)",
        r"kq^{k-1}(1-q)^{n-k} - (n-k)q^k(1-q)^{n-k-1} = q^{k-1}(1-q)^{n-k-1}(k - nq)",
        r"t e^{-0.2t} \cdot t e^{-0.7t} = t^2 e^{-0.9t}",
        r"\sqrt{72} = 6\sqrt{2}",
        r"\frac{1}{\sqrt{7} - 2} = \frac{\sqrt{7} + 2}{3}",
        r"\frac{x}{\sqrt{x + 1}} + \sqrt{x + 1} = \frac{2x + 1}{\sqrt{x + 1}}",
        r"1 + \tan^2 t = \sec^2 t",
        r"\sin(2t) = 2\sin(t)\cos(t)",
        r"\ln 40 - \ln 5 = 3\ln 2",
        r"\ln(3x) = \ln 3 + \ln x",
        r"\sqrt[3]{-64} = -4",
        r"(-27)^{2/3} = 9",
        r"\cos\frac{5\pi}{6} = -\frac{\sqrt{3}}{2}",
        r"\sin(3\pi) = 0",
        r"\frac{(n+2)!}{n!} = (n+1)(n+2)",
        r"\binom{n}{2} = \frac{n(n-1)}{2}",
        r"3^{n+1} - 3^n = 2 \cdot 3^n",
        r"(-1)^{2n} = 1",
        r"(2 + i)(3 - 2i) = 8 - i",
        r"\sqrt{-9} = 3i",
        r"\sqrt{4 - 12} = 2\sqrt{-2}",
        r"\frac{7 \pm 3}{2} = 5",
        r"\log 1000 = 3",
        r"\log 32 = 5",
        r"\log_3 81 = 4",
        r"\cos 60 = \frac{1}{2}",
        r"135^\circ = \frac{3\pi}{4}",
        r"\frac{9}{20} = 45\%",
        r"\frac{9}{20} \cdot 100 = 45\%",
        r"\frac{6 \pm 4}{2} = 3 \pm 2",
        r"3 \pm 2 = \{1, 5\}",
        r"2(f(x) + 1) - f(x) = f(x) + 2",
        r"\{1, 2, 3\} \cap \{2, 3, 4\} = \{3, 2\}",
        r"(-\infty, 3] \cap (1, 8) = (1, 3]",
        r"[0, 2) \cup [2, 5] = [0, 5]",
        r"\langle 1, 2, 3 \rangle \times \langle 0, 1, 4 \rangle = \langle 5, -4, 1 \rangle",
        r"\langle 1, 2 \rangle \cdot \langle 3, t \rangle = 3 + 2t",
        r"3\vec{i} - \vec{j} = \langle 3, -1 \rangle",
        r"\begin{bmatrix} 2 & 1 \\ 5 & 3 \end{bmatrix}^{-1}"
        r" = \begin{bmatrix} 3 & -1 \\ -5 & 2 \end{bmatrix}",
    ],
)
def test_proved(latex):
    assert summary(link(latex)) == "proved"


@pytest.mark.parametrize(
    "latex",
    [
        r"17 \cdot 6 = 112",
        r"(x + 4)^2 = x^2 + 16",
        r"\sqrt{x^2 + 9} = x + 3",
        r"\ln(x + y) = \ln x + \ln y",
        r"(x + 1)^2 - x^2 - 2x = 2",
        r"\sqrt{2} + \frac{1}{2^{100}} = \sqrt{2}",
        r"\sqrt{2} + \frac{1}{2^{2000}} = \sqrt{2}",
        r"\sqrt{10^{120} + 1} = 10^{60}",
        r"\binom{100}{52} = \binom{100}{48} + 1",
        r"(2 + i)(2 - i) = 3",
        r"(1 + 2i)^2 = 5 + 4i",
        r"\frac{2 \pm \sqrt{-36}}{2} = 1 \pm 6i",
        r"2\langle 1, 2, -3 \rangle = \langle 2, 4 - 6 \rangle",
        r"\log 1000 = 4",
        r"\frac{6 \pm 4}{2} = 3 \pm 4",
        r"(-1)^{n+1} = (-1)^n",
        r"\binom{n}{k} = \binom{n}{k+1}",
        r"[0, 2) \cup (2, 5] = [0, 5]",
        r"\vec{u} \times \vec{v} = \vec{v} \times \vec{u}",
        r"0.35 = 0.35\%",
    ],
)
def test_refuted(latex):
    assert summary(link(latex)) == "refuted"


@pytest.mark.parametrize(
    ("latex", "reason"),
    [
        (r"3x + 1 = 7", "different-letters"),
        (r"a^2 + b^2 = c^2", "different-letters"),
        (r"f(5) - f(1) = 12", "different-letters"),
        (r"(1 + i)^2 = 1.21", "different-letters"),
        (r"3e = 24", "different-letters"),
        (r"\sqrt{25x^2} = 5x", "partial-domain"),
        (r"|x - 7| + |x - 8| = 1 + 0x", "partial-domain"),
        (r"\arcsin(\sin t) = t", "partial-domain"),
        (r"\sin(n\pi) + n = n", "partial-domain"),
        (r"(A - I)(A + I) = A - I", "non-scalar"),
        (r"9^{9^{9^9}} = 1", "too-large"),
        (r"(10^9)! = 1", "too-large"),
        (r"\frac{1}{0} = 3", "undefined"),
        (r"\sqrt{16} = \pm 4", "plus-minus"),
    ],
)
def test_undecided(latex, reason):
    assert summary(link(latex)) == reason


def test_an_identity_is_refuted_whatever_its_letters():
    assert summary(link("3x + 1 = 7", identity=True)) == "refuted"


@pytest.mark.parametrize(
    ("latex", "assumption", "expected"),
    [
        (r"\sqrt{25x^2} = 5x", "x > 0", "proved"),
        (r"\sqrt{25x^2} = 5x", "x < 0", "misapplied"),
        (r"|x - 2| = x - 2", r"x \in [1, 4]", "misapplied"),
        (r"x^4 - y^4 = 4x^2 - 4y^2", "x^2 + y^2 = 4", "tested"),
        (r"x^4 - y^4 = 5x^2 - 5y^2", "x^2 + y^2 = 4", "refuted"),
        (r"\binom{9}{4}q(1 - q) = 126q(1 - q)^2", r"q \in [0, 1]", "refuted"),
        (r"\binom{30}{k}q(1 - q) = \binom{31}{k}q(1 - q)", r"q \in [0, 1]", "refuted"),
        (r"t^3 = 4t + 3", "t^2 = t + 3", "tested"),
        (r"f(x) + x = 2f(x) + x", "f(x) = f(x)^2", "unused-assumption"),
    ],
)
def test_assumptions(latex, assumption, expected):
    assert summary(link(latex, assume=[assumption])) == expected


def test_a_convention_fixes_the_base_of_log():
    assert summary(link(r"\log 1000 = 3", log_base="e")) == "refuted"


def test_choices_that_share_a_name_are_made_together():
    def either(name):
        return Term("choice", (term("1"), term("2")), name)

    def sums_to_three(first, second):
        return decide(Equal(Term("add", (either(first), either(second))), term("3"))).holds

    assert sums_to_three("a", "b")
    assert not sums_to_three("a", "a")


def test_the_witness_is_easy_to_check():
    assert link("(x + 4)^2 = x^2 + 16").witness == Witness("x = 2", "36", "20")
    assert link(r"\sqrt{2} = 1.414215").witness == Witness("", "1.4142136", "1.414215")


def test_every_and_some():
    true, false = (Equal(term("1 + 1"), term(total)) for total in "23")
    unknown = Equal(term("x"), term("y"))
    assert summary(decide(Every((true, unknown, false)))) == "refuted"
    assert summary(decide(Every((true, unknown)))) == "different-letters"
    assert summary(decide(Some((false, true)))) == "proved"
    assert summary(decide(Some((false, unknown)))) == "different-letters"
