from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ptxcheck.latex.read import read_term
from ptxcheck.latex.write import to_latex
from ptxcheck.model.term import ONE, Term, add, div, fn, mul, neg, num, power, sym
from ptxcheck.model.text import show
from ptxcheck.model.trees import rewrite, subterms

T = sym("t")
LEAVES = st.sampled_from(
    [*map(num, ["1", "2", "17", "0.50"]), *map(sym, ["a", "t", "λ", "π", "hat(p)", "Δx"])]
)


def compounds(terms):
    several = st.lists(terms, min_size=2, max_size=3)
    return st.one_of(
        several.map(lambda parts: add(*parts)),
        several.map(lambda parts: mul(*parts)),
        terms.map(neg),
        st.builds(div, terms, terms),
        st.builds(power, terms, terms),
        st.builds(fn, st.sampled_from(["sin", "ln", "sqrt", "abs", "factorial", "sech"]), terms),
        st.builds(fn, st.sampled_from(["binom", "root", "log", "max"]), terms, terms),
        st.builds(lambda body: Term("diff", (body, T, ONE)), terms),
        st.builds(lambda body, top: Term("int", (body, T, ONE, top)), terms, LEAVES),
        st.builds(lambda body, top: Term("sum", (body, T, ONE, top)), terms, LEAVES),
        st.builds(lambda body, point: Term("lim", (body, T, point)), terms, LEAVES),
        st.builds(lambda body, top: Term("bar", (body, ONE, top)), terms, LEAVES),
    )


def flattened(term):
    """Products are written without brackets round inner products, or with a dot for clarity."""
    if term.op != "mul":
        return term
    return mul(*(f for part in term.args for f in (part.args if part.op == "mul" else [part])))


def readings(term):
    names = sorted({part.name for part in subterms(term) if part.op == "choice"})
    for picks in product([0, 1], repeat=len(names)):
        picked = dict(zip(names, picks, strict=True))
        yield rewrite(term, lambda t, p=picked: t.args[p[t.name]] if t.op == "choice" else t)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.recursive(LEAVES, compounds, max_leaves=8))
def test_what_is_written_reads_back(term):
    read_back = [rewrite(reading, flattened) for reading in readings(read_term(to_latex(term)))]
    assert rewrite(term, flattened) in read_back


@pytest.mark.parametrize(
    "latex",
    [
        r"4 - 0.9\lambda",
        r"\frac{t^2}{2} + e^{-t}",
        r"g''(t) \lt \sqrt{t + 1}",
        r"\Pr(X \leq 2 \mid B)",
        r"\int_0^1 t^2\,dt",
        r"\lim_{t \to 0^+} \ln(t)",
        r"[0, 1) \cup \{2, 3\}",
        r"\begin{bmatrix} 1 \amp a \\ 0 \amp 1 \end{bmatrix}",
        r"3\,\text{ft}",
    ],
)
def test_written_as_an_author_would(latex):
    assert to_latex(read_term(latex)) == latex


def test_words_stay_text():
    assert to_latex(Term("word", (), r"a}\href{x")) == r"\text{ahrefx}"


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"2\lambda(1 - t)^2", "2λ(1 - t)^2"),
        (r"\frac{a + 1}{2b}", "(a + 1)/(2b)"),
        (r"a - (b - c)", "a - (b - c)"),
        (r"(-2)^{n+1}", "(-2)^(n + 1)"),
        (r"t_{1} \cdot 3", "t_1·3"),
        (r"\Pr(X \ge 1)", "Pr(X ≥ 1)"),
        (r"\sum_{k=1}^n k", "Σ[k=1..n] k"),
    ],
)
def test_shown(latex, text):
    assert show(read_term(latex)) == text
