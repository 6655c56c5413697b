import itertools
import subprocess
import sys

import pytest

from ptxcheck.decide.errors import TooLarge
from ptxcheck.decide.symbolic import normal
from ptxcheck.decide.symbolic.back import from_sympy
from ptxcheck.decide.symbolic.convert import Translator
from ptxcheck.decide.symbolic.guard import guarded
from ptxcheck.decide.symbolic.normal import normal_forms_agree
from ptxcheck.model.term import sym
from support.goals import term


@pytest.mark.parametrize(
    "latex",
    [
        r"\sqrt{x^2} = x",
        r"(x^2)^{3/2} = x^3",
        r"\sqrt{x^2 y^2} = xy",
        r"\sqrt{1 - \sin^2 x} = \cos x",
        r"\sqrt{(x - 1)^2} = x - 1",
        r"\ln(x^2) = 2\ln(x)",
        r"(\sqrt{x^2})^3 = x^3",
        r"2^{x + y} = 2^x + 2^y",
    ],
)
def test_the_normal_form_proves_nothing_that_depends_on_a_sign(latex):
    assert not normal_forms_agree(*term(latex).args, positive=[])


@pytest.mark.parametrize(
    "latex",
    [
        r"\frac{1}{x - 2} - \frac{1}{x + 2} = \frac{4}{x^2 - 4}",
        r"\frac{e^{2x} - 1}{e^x + 1} = e^x - 1",
        r"(x + 3)^{5/2} = (x^2 + 6x + 9)\sqrt{x + 3}",
        r"\frac{1}{\sqrt{x + 4} - 2} = \frac{\sqrt{x + 4} + 2}{x}",
        r"\sqrt{12x^3} = 2\sqrt{3}x^{3/2}",
        r"\frac{b^{n + 2}}{b^n} = b^2",
        r"4^{x + 1} = 2^{2x + 2}",
        r"\ln\frac{12}{y} = 2\ln 2 + \ln 3 - \ln y",
        r"\sec^2 x - \tan^2 x = 1",
        r"\cosh^2 x - \sinh^2 x = 1",
        r"\binom{n + 1}{2} = \frac{n^2 + n}{2}",
        r"f((x + 1)^2) = f(x^2 + 2x + 1)",
    ],
)
def test_the_normal_form_proves_common_steps(latex):
    assert normal_forms_agree(*term(latex).args, positive=[])


@pytest.mark.parametrize(
    "latex",
    [
        r"(a + b + c + d)^{40} (a + 1) = (a + b + c + d)^{40} a + (a + b + c + d)^{40}",
        r"((x^{900})^{900} + 1)^2 = x^{1620000} + 2x^{810000} + 1",
        r"12345^{0.1234567} \cdot 12345^{0.8765433} = 12345",
        r"(n + 900)! = (n + 900)(n + 899)!",
        r"(x + 10^{3000})^{150} = (10^{3000} + x)^{149} x + (10^{3000} + x)^{149} 10^{3000}",
    ],
)
def test_the_normal_form_gives_up_by_counted_work(monkeypatch, latex):
    monkeypatch.setattr(normal, "guarded", lambda compute, _: compute())
    with pytest.raises(TooLarge):
        normal_forms_agree(*term(latex).args, positive=[])


def test_the_normal_form_uses_what_is_positive():
    assert normal_forms_agree(*term(r"\sqrt{9x^2} = 3x").args, positive=[sym("x")])


@pytest.mark.parametrize("latex", [r"\frac{\sqrt{x}}{y}", r"x_1 + \sin(f(x))", r"-e^{2t}"])
def test_a_term_comes_back_from_sympy(latex):
    translator = Translator()
    back = from_sympy(translator.convert(term(latex)), translator)
    assert normal_forms_agree(back, term(latex), positive=[])


def test_the_guard_stops_an_endless_computation():
    assert guarded(lambda: all(n >= 0 for n in itertools.count()), seconds=0.05) is None
    assert guarded(lambda: 7) == 7


def test_arithmetic_does_not_import_sympy():
    program = r"""
import sys
from ptxcheck.decide.dispatch import decide
from ptxcheck.latex.read import read_term
from ptxcheck.model.goal import Equal

sides = read_term(r"\frac{3}{4} + 2^{-3} = 0.875").args
print(decide(Equal(*sides)).status, "sympy" in sys.modules)
"""
    command = [sys.executable, "-c", program]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert result.stdout.split() == ["proved", "False"]
