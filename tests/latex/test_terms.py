import pytest

from ptxcheck.latex.read import read_term
from ptxcheck.model.document import BLANK
from support.formulas import chains, tree

SHAPES = {
    # Arithmetic and numerals.
    r"-2x + 3(y - 1)": "add(neg(mul(2 x)) mul(3 add(y neg(1))))",
    r"(6)(9)": "mul(6 9)",
    r"4 \cdot -5": "mul:·(4 neg(5))",
    r"\frac{a}{b}{c}": "mul(div(a b) c)",
    r"\frac34 x^25": "mul(div(3 4) pow(x 2) 5)",
    r"8/2 \cdot 3": "mul:·(div(8 2) 3)",
    r"1 \pm \sqrt[3]{x}": "add(1 pm:±(root(x 3)))",
    r"{9 \choose 4} + 3!": "add(binom(9 4) factorial(3))",
    r"{}_7P_2": "perm(7 2)",
    r".50": "0.50",
    r"4,125 + 31{,}000 + 2\,048": "add(4125 31000 2048)",
    r"0{,}75": "0.75",
    r"(12,345)": "tuple:()(12 345)",
    r"1101_2": "13",
    r"2.\overline{3}": "div(7 3)",
    r"0.8\bar{3}": "div(5 6)",
    r"1.414\ldots": "truncated(1.414)",
    r"7.\times 10^2": "mul:×(7 pow(10 2))",
    r"40\% + 30^\circ": "add(percent(40) degrees(30))",
    r"9 \cdot 8 \cdots 2": "mul:·(9 8 dots 2)",
    r"1 - t + t^2 \cdots": "add(1 neg(t) pow(t 2) dots)",
    r"(+)(-)": "mul(sign:+ sign:-)",
    "y² − 2×μ + ½": "add(pow(y 2) neg(mul:×(2 μ)) div(1 2))",
    r"\binom{5}{2,3}": "div(factorial(5) mul(factorial(2) factorial(3)))",
    r"\left(\!\!\binom{n}{2}\!\!\right)": "binom(add(n 2 neg(1)) 2)",
    r"0.\dot{6}": "div(2 3)",
    r"\phantom{0}7 + 45^o": "add(7 degrees(45))",
    # Names.
    r"\dot{x_1}": "prime(index(x 1) 1)",
    r"Y_{(1)}": "index(Y word:(1))",
    r"t\text{-score}": "word:t-score",
    r"\widehat{\theta} \mathbf{u} \varphi \Delta t": "mul(hat(θ) vec(u) φ Δt)",
    r"\hat{\beta_1}^2": "pow(index(hat(β) 1) 2)",
    r"v_{max}": "index(v word:max)",
    r"g''(2)": "call(prime(g 2) 2)",
    r"g^{(5)}(t)": "call(prime(g 5) t)",
    r"\ddot{x}": "prime(x 2)",
    r"b(2; 5, p)": "call:;(b 2 5 p)",
    r"\operatorname{Geom}(p)": "call(word:Geom p)",
    r"\pi(r + 1)": "mul(π add(r 1))",
    r"(g \circ f)(t)": "call(compose(g f) t)",
    r"g \circ f(t)": "call(compose(g f) t)",
    r"\frac{\text{total cost}}{SSE}": "div(word:total cost word:SSE)",
    # Functions.
    r"\text{log}_2(8)": "log(8 2)",
    r"\cos 3t \sin t": "mul(cos(mul(3 t)) sin(t))",
    r"\tan^2 \theta": "pow(tan(θ) 2)",
    r"\cos^{-1}(u)": "arccos(u)",
    r"\log_3 81": "log(81 3)",
    r"\ln t^3": "ln(pow(t 3))",
    r"\sin t/\cos t": "div(sin(t) cos(t))",
    r"\ln(t)/t": "div(ln(t) t)",
    r"sin(t)": "sin(t)",
    r"\Phi^{-1}(0.9)": "inverse_Phi(0.9)",
    r"\gcd(12,180)": "gcd(12 180)",
    r"||a - 1| - b| |c|": "mul(abs(add(abs(add(a neg(1))) neg(b))) abs(c))",
    r"\lfloor \|v\| \rfloor": "floor(norm(v))",
    # Units.
    r"\text{6 meters}": "mul(6 unit:meters)",
    r"\pounds 4": "mul(4 unit:£)",
    r"3\,\text{m}/\text{s}": "div(mul(3 unit:m) unit:s)",
    r"32\text{ ft/s}^2": "mul(32 div(unit:ft pow(unit:s 2)))",
    r"\$45": "mul(45 unit:$)",
    r"2.5\text{ billion}": "mul(2.5 unit:billion)",
    # Calculus.
    r"\int_0^1 ds \int_0^s dt\, (s + t) + 1": "add(int(int(add(s t) t 0 s) s 0 1) 1)",
    r"\dv[2]{g}{t}": "diff(g t 2)",
    r"\dv{t}(t^2)": "diff(pow(t 2) t 1)",
    r"\pdv{g}{x}{y}": "diff:partial(diff:partial(g y 1) x 1)",
    r"\int t \dd{t}": "int(t t)",
    r"\Sigma_{k=1}^3 k": "sum(k k 1 3)",
    r"\Sigma x^2": "sum(pow(x 2))",
    r"w \Sigma x": "mul(w Σ x)",
    r"\frac{d}{dt}\left[t^3\right] + 1": "add(diff(pow(t 3) t 1) 1)",
    r"\frac{\mathrm{d}s}{\mathrm{d}t}": "diff(s t 1)",
    r"\frac{d^2s}{dt^2}": "diff(s t 2)",
    r"\frac{\partial^2 u}{\partial x \partial t}": "diff:partial(diff:partial(u t 1) x 1)",
    r"\left.\frac{dy}{dx}\right|_{(2,5)}": "at(at(diff(y x 1) x 2) y 5)",
    r"\nabla \times \vec F": "curl(vec(F))",
    r"\int_1^4 t + 2\ dt - 1": "add(int(add(t 2) t 1 4) neg(1))",
    r"\int \frac{du}{u}": "int(div(1 u) u)",
    r"\int_0^2\int_0^y x\,dx\,dy": "int(int(x x 0 y) y 0 2)",
    r"t - t^2\bigg|_1^3": "bar(add(t neg(pow(t 2))) 1 3)",
    r"2\Big[t^2\Big]_{t=0}^{t=b}": "mul(2 bar(pow(t 2) t 0 b))",
    r"\lim_{t \to 1^-} 3 + t": "lim:-(add(3 t) t 1)",
    r"\lim_{b\to 9} t\Big|_0^b": "lim(bar(t 0 b) b 9)",
    r"\sum_{j=1}^m j + \sum_{j=0}^m 1": "add(sum(j j 1 m) sum(1 j 0 m))",
    r"\prod_{a=1}^2 p \prod_{b=1}^3 q": "mul(prod(p a 1 2) prod(q b 1 3))",
    r"\lim_{(u,v)\to(1,2)} u + v": "lim:joint(lim:joint(add(u v) v 2) u 1)",
    r"1 + h + O(h^2)": "add(1 h dots)",
    r"\mathcal{L}\{t\}": "call(cal(L) t)",
    r"bdt^2": "mul(b d pow(t 2))",
    r"\sum Y_i": "sum(index(Y i))",
    # Collections.
    r"2<1, 4> - <a, b>": "add(mul(2 vector(1 4)) neg(vector(a b)))",
    r"\mid t - 1 \mid": "abs(add(t neg(1)))",
    r"t^2 \mid_0^1": "bar(pow(t 2) 0 1)",
    r"\pmatrix{1 \cr 2}'": "transpose(matrix(vector(1) vector(2)))",
    r"\begin{bmatrix}[c|c] 1 & 2 \end{bmatrix}": "matrix(vector(1 2))",
    r"\begin{cases} t \quad t > 1 \end{cases}": "cases(t rel:>(t 1))",
    r"(0, 2] \cup \{5\}": "union(tuple:(](0 2) set(5))",
    r"]0, 2[": "tuple:()(0 2)",
    r"\{t \mid |t| < 2\}": "setbuilder(t rel:<(abs(t) 2))",
    r"\langle 1, t \rangle": "vector(1 t)",
    r"\begin{vmatrix} a & b \\ c & 1 \end{vmatrix}": "det(matrix(vector(a b) vector(c 1)))",
    r"\left[\begin{array}{r|r} 1 \amp \phantom{-}2 \\ \end{array}\right]": "matrix(vector(1 2))",
    r"\begin{cases} t, & \text{if } t > 1 \\ 0 & \text{otherwise.} \end{cases}": (
        "cases(t rel:>(t 1) 0 word:otherwise)"
    ),
    # Probability.
    r"\Pr(X = 1, Y < 2 \mid B)": "prob(and(rel:=(X 1) rel:<(Y 2)) B)",
    r"P(A | B)": "prob(A B)",
    r"\Pr(\text{two sixes})": "prob(word:two sixes)",
    r"\mathbb{E}[X]^2": "pow(expect(X) 2)",
    r"\text{Cov}(X, Y)": "covariance(X Y)",
    r"L(\theta | x, y)": "call:;(L θ x y)",
    r"\widehat{\sigma^2}": "pow(hat(σ) 2)",
    r"\max_{1 \le i \le n} y_i": "max(index(y i))",
    # Decoration.
    r"2\phantom{\rule{0.2em}{0ex}} t \rule{0pt}{3ex}": "mul(2 t)",
    r"\boldsymbol{\color{red} t}": "t",
    r"7{\color{red}{{}-2}}": "add(7 neg(2))",
    r"\boxed{5} \cancel{x} \tag{3}": "mul(5 x)",
    r"{2\hskip}": "2",
    r"g\hskip.5pt '": "prime(g 1)",
}

CHOICES = {
    r"\ln{t + 1}": "choice:grouping(add(ln(t) 1) ln(add(t 1)))",
    r"[1 \quad -2]": "choice:row(matrix(vector(1 neg(2))) add(1 neg(2)))",
    r"2.5\text{e-3}": "choice:scientific(mul:×(2.5 pow(10 neg(3))) add(mul(2.5 e) neg(3)))",
    r"t(t + 4)^2": "choice:call:t(pow(call(t add(t 4)) 2) mul(t pow(add(t 4) 2)))",
    r"g^2(t)": "choice:call:g(pow(call(g t) 2) mul(pow(g 2) t))",
    r"g^{-1}(t)": "choice:call:g(call(inverse(g) t) mul(pow(g neg(1)) t))",
    r"5\frac{2}{3}": "choice:mixed-number(add(5 div(2 3)) mul(5 div(2 3)))",
    r"1 + b/3a": "add(1 choice:slash-scope(div(b mul(3 a)) mul(div(b 3) a)))",
    r"\sin \pi/6": "choice:function-slash(sin(div(π 6)) div(sin(π) 6))",
    r"\ln(t)^3": "choice:function-power(pow(ln(t) 3) ln(pow(t 3)))",
    r"\cos t\,e^t": "choice:function-scope(mul(cos(t) pow(e t)) cos(mul(t pow(e t))))",
    r"\frac{ds}{dt}": "choice:leibniz(diff(s t 1) div(mul(d s) mul(d t)))",
    r"\sum_{j=1}^4 j + 1": "choice:operator-scope(add(sum(j j 1 4) 1) sum(add(j 1) j 1 4))",
    r"2 + t\big|_0^1": "choice:bar-scope(add(2 bar(t 0 1)) bar(add(2 t) 0 1))",
    r"\prod_j j/2": "choice:product-scope(prod(div(j 2) j) div(prod(j j) 2))",
    r"[3.5]": "choice:floor(3.5 floor(3.5))",
    r"\pi(20)": "choice:call:π(call(π 20) mul(π 20))",
    r"B^c": "choice:complement(complement(B) pow(B c))",
    r"M^T": "choice:transpose(transpose(M) pow(M T))",
    r"\cancelto{3}{12}": "choice:cancelto(12 3)",
    r"2(1,250)": "mul(2 choice:digit-groups(1250 tuple:()(1 250)))",
    r"1.5e-2": "choice:scientific(mul:×(1.5 pow(10 neg(2))) add(mul(1.5 e) neg(2)))",
}

UNREAD = {
    r"\langle 6 \rangle": "unsupported-notation",
    r"\left(\frac{d}{dt} - 2\right) y": "unsupported-notation",
    r"\mathcal{L}[t](s)": "unsupported-notation",
    r"\int_0^1 \int_0^1 ds\,dt\, st": "unsupported-notation",
    r"6^{\underline{2}}": "unsupported-notation",
    r"\lfloor t \rceil": "unsupported-notation",
    r"19 \% 4": "unparsed",
    f"3 + {BLANK}": "blank",
    r"2(\phantom{x} + 1)": "blank",
    r"\underline{\hspace{2em}}": "blank",
    r"\alhpa + 1": "unknown-command",
    r"\frac{pi}{3}": "unknown-command",
    r"n + O(n^2)": "big-o",
    r"\iint_D 1\,dA": "unsupported-notation",
    r"\lim_{(x,mx)\to(0,0)} x": "unsupported-notation",
    r"\cancel{8}^2": "unsupported-notation",
    r"\max_t g(t)": "unsupported-notation",
    r"7!!": "unsupported-notation",
    r"\int_0^1 t": "no-differential",
    r"(t + 1": "unbalanced",
    r"(1 2 3)": "unparsed",
    r"3 +": "unparsed",
    r"|2|x|-1|": "unparsed",
    r"A \cup B \cap C": "unparsed",
    r"30\% \text{ of } 90": "words",
}


@pytest.mark.parametrize(("latex", "shape"), [*SHAPES.items(), *CHOICES.items()])
def test_reads(latex, shape):
    assert tree(read_term(latex)) == shape


@pytest.mark.parametrize(("latex", "reason"), UNREAD.items())
def test_leaves_unread(latex, reason):
    [chain] = chains(latex)
    assert [(side.term, side.unread) for side in chain.sides] == [(None, reason)]


def test_a_chain_is_a_conjunction():
    assert tree(read_term(r"0 \lt t \le 1")) == "and(rel:<(0 t) rel:≤(t 1))"


@pytest.mark.parametrize("latex", ["a = 1, b = 2", "a +", "= 3"])
def test_read_term_refuses_anything_else(latex):
    with pytest.raises(ValueError, match=r"chain|cannot read"):
        read_term(latex)
