"""`ptxcheck.notes`, its pytest fixture, and their page of the manual."""

import doctest
import re
import shutil

import pytest
import sympy

from ptxcheck.notes import CannotCheck, NameNotFound, Notes
from support.installed import ROOT
from support.notes import write_files
from support.projects import RIGHT, example, write_project

MANUAL = ROOT / "docs/python.md"
AREA = r"""<example xml:id="area"><title>Area of a  field</title>
<p>Let <m>a(w) = w(\dozen - w)</m> for <m>w \in (0, 12)</m>.</p>
<p>Then <m>a(2) = 2 \cdot 10 = 21</m>.</p></example>
"""
x, w = sympy.symbols("x w")


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    body = AREA + example("Cost", RIGHT) * 2
    return Notes(write_project(tmp_path_factory.mktemp("notes"), body, macros=r"\def\dozen{12}"))


def test_a_claim_has_its_sides_its_verdict_and_its_place(notes):
    area, a = notes.example("area"), sympy.Function("a")
    assert area is notes.example("area of a FIELD")
    assert [(each.left, each.relation, each.right, each.verdict) for each in area.claims] == [
        (a(w), "=", w * (12 - w), "given"),
        (w, "∈", sympy.Interval.open(0, 12), "given"),
        (a(2), "=", 20, "proved"),
        (20, "=", 21, "wrong"),
    ]
    first, *_, last = area.claims
    assert (last.file.name, last.line, last.column) == ("lesson.ptx", 4, 32)
    assert (first.definitions, last.definitions) == ({}, {a(w): w * (12 - w)})


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\dozen x(1 - x)", 12 * x * (1 - x)),
        (r"\int_0^1 e^{x^2} \, dx", sympy.Integral(sympy.exp(x**2), (x, 0, 1))),
        (r"\frac{d}{dx} x^2", sympy.Derivative(x**2, x)),
        (r"\lim_{x \to 0^+} 1/x", sympy.Limit(1 / x, x, 0, "+")),
        (r"\hat\sigma_1", sympy.Symbol("sigmahat_1")),
        (r"\operatorname{exit}(x)", sympy.Function("exit_")(x)),
    ],
)
def test_a_formula_comes_out_as_sympy_would_write_it(notes, latex, expected):
    assert notes.example("area").expression(latex) == expected


@pytest.mark.parametrize("latex", [r"\frac{", "10^{10^9}", "__import__('os').getcwd()"])
def test_a_formula_with_no_form_is_refused(notes, latex):
    with pytest.raises(ValueError, match=re.escape(latex)):
        notes.example("area").expression(latex)


def test_a_name_that_fits_nothing_or_several_things_is_explained(notes, tmp_path):
    with pytest.raises(NameNotFound, match=r"no example 'aera'; try 'area'$"):
        notes.example("aera")
    with pytest.raises(NameNotFound, match=r"ambiguous.*lesson\.ptx:5.*lesson\.ptx:8"):
        notes.example("Cost")
    with pytest.raises(NameNotFound, match=r"try 'a\(w\)'"):
        notes.example("area").definition("a(x)")
    with pytest.raises(CannotCheck, match="no PreTeXt project"):
        Notes(tmp_path)


def test_a_target_has_only_its_own_examples(tmp_path):
    hidden = AREA.replace("<example", '<example component="key"')
    write_project(tmp_path, hidden + example("Cost", RIGHT), source='<version include="all"/>')
    assert [each.id for each in Notes(tmp_path).examples] == ["", "area"]
    assert [each.title for each in Notes(tmp_path, target="web").examples] == ["Cost"]
    with pytest.raises(NameNotFound, match="no target 'wbe'; try 'web'"):
        Notes(tmp_path, target="wbe")


@pytest.fixture
def lecture(tmp_path):
    """A project outside the checkout, with the lecture that the manual speaks of."""
    macros = re.search("<macros>(.*)</macros>", (ROOT / "source/docinfo.ptx").read_text(), re.S)[1]
    write_project(tmp_path, "", settings=None, macros=macros)
    shutil.copy(ROOT / "source/notes/2-10.ptx", tmp_path / "source")
    main = tmp_path / "source/main.ptx"
    main.write_text(main.read_text().replace("lesson.ptx", "2-10.ptx"))
    return tmp_path


def test_the_script_in_the_manual_runs_as_shown(lecture, monkeypatch):
    monkeypatch.chdir(lecture)
    options = {"module_relative": False, "optionflags": doctest.ELLIPSIS, "encoding": "utf-8"}
    failed, tried = doctest.testfile(str(MANUAL), **options)
    assert tried and not failed


def test_the_test_in_the_manual_passes_from_a_wheel_and_others_pay_nothing(lecture, installed):
    code = re.search("```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)[1]
    idle = "import sys\ndef test_idle(): assert not {'sympy', 'ptxcheck.api'} & set(sys.modules)"
    write_files(lecture, {"checks/test_mine.py": code, "test_idle.py": idle})
    for path in ("checks", "test_idle.py"):
        done = installed.run("python", "-m", "pytest", path, cwd=lecture)
        assert "1 passed" in done.stdout, done.stdout
