import pytest

from ptxcheck.latex.macros import macros_from
from ptxcheck.latex.read import read_label
from ptxcheck.model.text import show
from support.formulas import chains, outline, quoted, read, tree

DISPLAYS = {
    "continued": ([r"a \amp = b", None, r"\amp \le c."], ["a = b ≤ c", "intertext", "'.'"]),
    "mark after the sign": ([r"a =\mathstrut & b", r"=\mathstrut & c"], ["a = b = c"]),
    "new left side": (["a &= b", "c &= 1"], ["a = b", "c = 1"]),
    "columns": (
        ["a &= 1 & -b &= 2", "&= 3 &&= 4", "&= 5"],
        ["a = 1 = 3 = 5", "column 1: -b = 2 = 4"],
    ),
    "or between columns": ([r"t &= 1 &&\text{or}& t &= 2"], ["t = 1", "'or'", "column 1: t = 2"]),
    "broken before a sign": (["a &= b", r"&\quad - c", "&= 1"], ["a = b - c = 1"]),
    "broken after a sign": (["a &= b + {}", r"&\qquad c"], ["a = b + c"]),
    "sign repeated": (["a &= b +", "&+ c"], ["a = b + c"]),
    "dots repeated": ([r"a &= b + \dots", r"&\dots - c"], ["a = b - c"]),
    "first side broken": (["& a", "& - b", "& = 0"], ["a - b = 0"]),
    "minus begins an equation": (["a &= 1", "-b &= 2"], ["a = 1", "-b = 2"]),
    "minus that may do either": (["a = b", "- c"], ["a = <unparsed>", "<unparsed>"]),
    "unknown missing from a row": (["a &+& b &= 1", "&& b &= 2"], ["a + b = 1", "b = 2"]),
    "perhaps a decimal comma": ([r"\frac14 = 0,25"], ["1/4 = <unparsed>"]),
    "two roots": (["t = 0,2"], ["t = 0", "','", "2"]),
    "crossed out": ([r"1 = 2 \quad\times", "3 = 3"], ["1 = 2", "'✗'", "3 = 3"]),
    "broken bracket": ([r"a &= 2\left(b \right.", r"&\left. + c\right)"], ["a = 2(b + c)"]),
    "perhaps more factors": (["a &= (b + 1)", r"&\quad (c + 1)"], ["a = <unparsed>", "c + 1"]),
    "terms lined up": (["a &= b &&+ c &&- 1"], ["a = b + c - 1"]),
    "remark": (
        [r"a &= b && \text{since } c = 0", "&= 1"],
        ["a = b = 1", "'since'", "aside: c = 0"],
    ),
    "far condition": ([r"a &= b && b \neq 0"], ["a = b", "aside: b ≠ 0"]),
    "bracketed condition": ([r"a = b\ (b > 0)"], ["a = b", "aside: b > 0"]),
    "math inside text": (
        [r"a = b \quad\text{(as $c=1$)}"],
        ["a = b", "'(as'", "aside: c = 1", "')'"],
    ),
    "row of words": (
        ["a &= b", r"\text{Let $c = 1$}", "&= 2"],
        ["a = b = 2", "'Let'", "c = 1"],
    ),
    "when": ([r"a = 0 \text{ when } t = 2"], ["a = 0", "'when'", "t = 2"]),
    "quad": ([r"a = 1 \qquad b = 2, c = 3"], ["a = 1", "''", "b = 2", "','", "c = 3"]),
    "implication": ([r"2t = 6 \implies t = 3"], ["2t = 6", "'⇒'", "t = 3"]),
    "arrow as implication": ([r"2t = 6 \rightarrow t = 3"], ["2t = 6", "'⇒'", "t = 3"]),
    "tends to": ([r"a = 1/n \to 0"], ["a = 1/n → 0"]),
    "aligned": ([r"\begin{aligned}[t] a &= b \\[2pt] &= c \end{aligned}"], ["a = b = c"]),
    "array": ([r"\begin{array}{rcl} a &=& b \\ &=& c \end{array}"], ["a = b = c"]),
    "system": (
        [r"\left\{\begin{array}{rcrcr} a &+& b &=& 3 \\ a &-& b &=& -1 \end{array}\right."],
        ["a + b = 3", "a - b = -1"],
    ),
    "environment over rows": (
        [r"d &= \det\left[\begin{matrix} 1 & 2", r"3 & 5 \end{matrix}\right]", "&= -1"],
        ["d = det([1, 2; 3, 5]) = -1"],
    ),
    "aligned over rows": ([r"\begin{aligned} a &= b", r"&= c \end{aligned}"], ["a = b = c"]),
    "a switch ends with its row": ([r"a &= \bf b", "&= c"], ["a = b⃗ = c"]),
    "over stays in its cell": (["a &= b", r"1 \over 2 &= c"], ["a = b", "1/2 = c"]),
    "relation in a later column": (
        ["2&s&{}+{}&3&t&{}={}& 7", "4&s&{}-{}&&t&{}={}& 0"],
        ["2s + 3t = 7", "4s - t = 0"],
    ),
    "alternatives": (
        [r"u \begin{cases} > 0 & \text{if } t > 1 \\ = 0 & \text{if } t = 1 \end{cases}"],
        ["u", "> 0", "'if'", "t > 1", "= 0", "'if'", "t = 1"],
    ),
    "drill": (["7 + 5 &=", "9 + 4 &="], ["7 + 5 = <blank>", "9 + 4 = <blank>"]),
    "sign at the end of each row": (["a + a =", "2a =", "a(2)"], ["a + a = 2a = a(2)"]),
    "aside between rows": (
        ["a &= b", r"&\qquad\text{because } c = 0", "&= 1"],
        ["a = b = 1", "'because'", "aside: c = 0"],
    ),
    "left side in words": (
        [r"\text{AT}^2 &= 9", r"\text{AT} &= 3"],
        ["AT^2 = 9", "AT = 3"],
    ),
    "word of another language": ([r"a = 1 \text{ und } b = 2"], ["a = 1", "'und'", "b = 2"]),
    "another name after a comma": (["a &= 1, b", "&= 2"], ["a = 1", "','", "b", "= 2"]),
    "headings over columns": (
        [r"& \text{exact} && \text{rounded}", r"a &= 1/3 &&\approx 0.3", r"b &= 2/3 &&\approx 0.7"],
        ["'exact'", "'rounded'", "a = 1/3 ≈ 0.3", "b = 2/3 ≈ 0.7"],
    ),
    "no sign after the dots": ([r"2 + 4 + \cdots 2n"], ["2 + 4 + … + 2n"]),
    "sum set out in columns": (
        [r"\begin{aligned} a \\ +b \end{aligned} = \begin{aligned} 1 \\ +2 \end{aligned}"],
        ["<unsupported-notation> = <unsupported-notation>"],
    ),
    "unclosed": (
        [r"\Pr(X < 2 &= 0.4", "&= 2/5"],
        ["<unbalanced> < <unbalanced> = <unbalanced> = 2/5"],
    ),
    "dangling": (["y ="], ["y = <blank>"]),
    "opening": ([r"\gt 0"], ["> 0"]),
    "label": ([r"H_1: p > 0.5"], ["H_1", "':'", "p > 0.5"]),
    "ratio": (["2:5 = 4:10"], ["<unparsed> = <unparsed>"]),
    "phrase": ([r"\text{half of } 8 = 4"], ["'half of'", "<words> = 4"]),
    "other relation": ([r"a = b \ll c = 1"], ["a = b", r"'\\ll'", "c = 1"]),
    "count under a brace": (
        [r"\underbrace{p + \dots + p}_{9\text{ times}} = 9p"],
        ["p + … + p = 9p", "aside: 9"],
    ),
}


@pytest.mark.parametrize(("rows", "items"), DISPLAYS.values(), ids=DISPLAYS)
def test_cuts(rows, items):
    assert outline(*rows) == items
    assert read(*rows).faults == ()


@pytest.mark.parametrize(
    ("sign", "symbol", "mark"),
    [
        (r"\stackrel{?}{=}", "=", "query"),
        (r"\overset{\checkmark}{\geq}", "≥", "tick"),
        (r"\stackrel{\text{no}}{=}", "=", "denial"),
        (r"\xrightarrow{2R_1}", "→", "label"),
        (r"\not=", "≠", ""),
        (r"\doteq", "≈", ""),
        (":=", "=", ""),
    ],
)
def test_relations(sign, symbol, mark):
    [relation] = chains(f"a {sign} b")[0].relations
    assert (relation.symbol, relation.mark) == (symbol, mark)


@pytest.mark.parametrize(
    "modulus", [r"\pmod{9}", r"\mod 9", r"\ (\text{mod } 9)", r"\text{ (mod 9)}", r"\text{(mod }9)"]
)
def test_a_modulus_governs_the_whole_chain(modulus):
    [chain] = chains("2^4 &= 16", rf"&\equiv 7 {modulus}")
    assert [relation.modulus.name for relation in chain.relations] == ["9", "9"]
    assert chain.sides[-1].term.name == "7"


def test_places():
    rows = [r"y \amp = 10 + t", r"\amp = 3\left(t - 25\right)"]
    [chain] = chains(*rows)
    last = chain.sides[-1]
    assert (last.row, last.latex) == (1, r"3\left(t - 25\right)")
    assert quoted(last.span, *rows) == last.latex
    assert [quoted(span, *rows) for _, span in last.parts] == ["3", "25", r"\left(t - 25\right)"]
    assert quoted(chain.relations[1].span, *rows) == "="


def test_a_side_over_two_rows_is_quoted_without_its_marks():
    side = chains(r"y \amp = a", r"\amp + b")[0].sides[1]
    assert (side.latex, side.span.line, side.span.end_line) == ("a + b", 1, 2)


@pytest.mark.parametrize(
    ("arrow", "statements"),
    [
        (r"\xrightarrow{R_1 \leftrightarrow R_3}", ["R_1 ↔ R_3"]),
        (r"\xrightarrow[R_2 \gets -R_2]{2R_1 \to R_1}", ["2 R_1 → R_1", "R_2 = -R_2"]),
        (r"\overset{\substack{R_2 - R_1 \\ R_3 + R_1}}{\sim}", ["R_2 - R_1", "R_3 + R_1"]),
        (r"\xrightarrow{\begin{array}{c} -R_1 \\ -R_2 \end{array}}", ["-R_1", "-R_2"]),
        (r"\stackrel{\text{swap } R_1}{\leadsto}", []),
    ],
)
def test_labels_between_matrices(arrow, statements):
    matrix = r"\begin{bmatrix} 1 \end{bmatrix}"
    [relation] = chains(matrix + arrow + matrix)[0].relations
    assert list(map(show, read_label(relation.label, macros_from(())))) == statements


def test_dots_on_both_sides_of_a_break_may_or_may_not_omit_terms():
    term = chains(r"a &= b + \dots", r"&\dots c")[0].sides[1].term
    assert tree(term) == "add(b choice:line-break(c add(dots c)))"


def test_a_connective_parts_two_statements_but_not_a_lattice_equation():
    assert outline(r"t = 2 \vee t = 3") == ["t = 2", "'or'", "t = 3"]
    assert len(outline(r"a \vee b = b \vee a = 1")) == 1


def test_commas_with_spaces_may_still_group_digits():
    assert outline(r"500 \cdot 30 = 15, 000") == ["500·30 = 15000"]
    assert outline("t < 1, u > -2") == ["t < 1", "','", "u > -2"]
