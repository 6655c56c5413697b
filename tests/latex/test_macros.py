import pytest

from ptxcheck.latex.faults.commands import pdf_clashes
from support.formulas import chains, outline, quoted, source


@pytest.mark.parametrize(
    ("macros", "latex", "text"),
    [
        (r"\newcommand{\half}{\frac12}", r"\half", "1/2"),
        (r"\newcommand\sq[1]{(#1)^2}", r"\sq{a+1}", "(a + 1)^2"),
        (r"\newcommand{\by}[2][+]{{}#1#2}", r"a\by{1}\by[-]2", "a + 1 - 2"),
        (r"\newcommand{\n}{1} \renewcommand{\n}{2} \providecommand{\n}{3}", r"\n", "2"),
        (r"\def\swap#1#2{#2-#1}", r"\swap ab", "b - a"),
        (r"\let\old\sqrt \renewcommand{\sqrt}[1]{\old{#1}}", r"\sqrt{2}", "√(2)"),
        (r"\DeclareMathOperator{\V}{Var}", r"\V(X)", "Var(X)"),
        (r"\DeclarePairedDelimiter{\size}{\lvert}{\rvert}", r"\size{a} + \size*{b}", "|a| + |b|"),
        ("% \\newcommand{\\n}{1}\n", r"\n", "<unknown-command>"),
        (r"\def\upto#1.{#1}", r"\upto", "<unsupported-notation>"),
        (
            r"\newenvironment{aug}[1]{\left[\begin{array}{#1|c}}{\end{array}\right]}",
            r"\begin{aug}{c} 1 & 2 \end{aug}",
            "[1, 2]",
        ),
        ("", r"\abs{a} + \qty(b) + \qty{3}{kg}", "|a| + b + 3 kg"),
        (r"\providecommand{\abs}{7}", r"\abs", "7"),
        ("", r"\newcommand{\n}{7} \n + 1", "7 + 1"),
    ],
)
def test_expands(macros, latex, text):
    assert outline(latex, macros=macros) == [text]


def test_a_definition_reaches_later_rows():
    assert outline(r"\def\n{7} a &= \n", r"&= \n") == ["a = 7 = 7"]


def test_a_body_points_at_its_call_and_an_argument_at_itself():
    latex = r"y = \plus{41} + 1"
    side = chains(latex, macros=r"\newcommand{\plus}[1]{{\color{red}#1 + 6}}")[0].sides[1]
    assert side.latex == r"\plus{41} + 1"
    assert [quoted(span, latex) for _, span in side.parts] == ["41", r"\plus{41}", "1"]


def test_a_side_never_begins_inside_a_call():
    side = chains(r"\red{4} + 1", macros=r"\newcommand{\red}[1]{{\color{red}#1}}")[0].sides[0]
    assert side.latex == r"\red{4} + 1"


def test_names_that_latex_has_taken():
    text = r"\newcommand{\S}{S} \renewcommand{\P}{P} \newcommand{\R}{R} \DeclareMathOperator{\d}{d}"
    faults = pdf_clashes((source(text),))
    assert [quoted(fault.span, text) for fault in faults] == [r"\S", r"\d"]
    assert r"\renewcommand{\S}" in faults[0].message
    assert not any(fault.certain for fault in faults)


def test_a_name_that_was_freed_does_not_clash():
    assert pdf_clashes((source(r"\let\Re\relax \DeclareMathOperator{\Re}{Re}"),)) == []
