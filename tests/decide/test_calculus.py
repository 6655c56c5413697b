"""Equalities with derivatives, integrals, limits, sums and dots in them."""

import pytest

from ptxcheck.decide.dispatch import decide
from ptxcheck.latex.read import read_term
from ptxcheck.meaning.facts.relations import defining
from ptxcheck.model.goal import Context, Equal, Status
from ptxcheck.model.term import Term
from ptxcheck.model.trees import rewrite


def read(latex):
    """With f, g and F functions, and every other letter a factor."""

    def chosen(term: Term) -> Term:
        if term.op == "choice" and term.name.startswith("call:"):
            return term.args[0 if term.name[5] in "fgF" else 1]
        return term.args[0] if term.name == "leibniz" else term

    return rewrite(read_term(latex), chosen)


def outcome_of(text):
    """`definition; assumption; left = right`."""
    *givens, claim = map(read, text.split(";"))
    definitions = tuple(defining(*given.args) for given in givens if given.name == "=")
    context = Context(definitions, tuple(given for given in givens if given.name != "="))
    return decide(Equal(*claim.args, context, approximate=claim.name == "≈"))


def versions(text):
    """The right and the wrong version of a claim that holds «right¦wrong»."""
    before, rest = text.split("«")
    choices, after = rest.split("»")
    return [before + choice + after for choice in choices.split("¦")]


PAIRS = r"""
\frac{d}{dx} (x^4 \cos x) = 4x^3 \cos x «-¦+» x^4 \sin x
\frac{d^2}{dt^2} e^{3t} = «9¦6» e^{3t}
\frac{d}{dx} \sqrt[3]{x^2+1} = \frac{2x}{«3¦2»(x^2+1)^{2/3}}
\frac{d}{dx} x^x = x^x (\ln x «+¦-» 1)
\frac{d}{dx} \ln|\cos x| = «-¦»\tan x
\frac{d}{dx} \log_3 x = \frac{1}{x \ln «3¦2»}
(x^2 e^x)' = (x^2 + «2¦3»x) e^x
f(x) = x^5; f''(2) = «160¦80»
f(t) = \arctan(2t); f'(x) = \frac{«2¦1»}{1+4x^2}
y = \sin(3x); y'' = «-¦»9 \sin(3x)
\frac{d}{dx} f(x^2) = «2¦3»x f'(x^2)
\frac{d}{dx} \frac{f(x)}{g(x)} = \frac{f'(x) g(x) «-¦+» f(x) g'(x)}{g(x)^2}
\frac{d}{dx} (x y^2) = y^2 + «2¦3»x y \frac{dy}{dx}
\frac{d}{dx} \sin(xy) = \cos(xy) \cdot (y «+¦-» x y')
r = 2; \frac{dr}{dt} = 5; \frac{d}{dt} (r^3) = «60¦50»
\frac{\partial}{\partial y} (x^2 y^3) = «3¦2» x^2 y^2
f(x,y) = x^3 y^2; f_{xy}(1,2) = «12¦6»
f(x,y) = x e^{xy}; f_y = x^«2¦3» e^{xy}
G = \langle xy, z^2, yz \rangle; \nabla \cdot G = «2¦3»y
G = \langle xy, x^3 \rangle; \nabla \times G = 3x^2 «-¦+» x
e^{5t+C} = e^C e^{«5¦7»t}
5 + \frac{5}{2} + \frac{5}{4} + \cdots = 5 \left(1 + \frac12 «+¦-» \frac14 + \cdots \right)
x = t^2; y = t^3; \frac{dy}{dx} = \frac{3t}{«2¦4»}
\frac{d}{dt} \langle t^2, \sin t, 4 \rangle = \langle 2t, «¦-»\cos t, 0 \rangle
\frac{d}{dx} \int_1^{x^2} e^{t^2} \, dt = 2x e^{x^«4¦2»}
u = x^3 + 1; du = «3¦2»x^2 \, dx
\int x e^{2x} \, dx = \frac{x}{2} e^{2x} - \frac{1}{«4¦2»} e^{2x} + C
\int \frac{3}{2x+1} \, dx = \frac{3}{«2¦4»} \ln|2x+1|
\int x \cos x \, dx = x \sin x «-¦+» \int \sin x \, dx
u = x^4 + 2; \int x^3 \cos(x^4+2) \, dx = \frac{1}{«4¦3»} \int \cos u \, du
u = x^4 + 2; \frac14 \sin u + C = \frac14 \sin(x^4 + «2¦3») + C
x = 5 \sin\theta; \int \sqrt{25-x^2} \, dx = \int «25¦5» \cos^2\theta \, d\theta
2(x+1)^2 + C = 2x^2 + «4¦2»x + C
e^{3t+C} = C e^{«3¦2»t}
e^{-x} \int x e^x \, dx = x «-¦+» 1 + C e^{-x}
\int_0^2 (x^3 - x) \, dx = «2¦4»
\int_0^{2\pi} \sin x \, dx = «0¦2»
\int_{-1}^3 |x - 1| \, dx + \int_0^3 |x - 1| \, dx = «6.5¦5.5»
\int_0^4 \frac{1}{\sqrt{4-x}} \, dx = «4¦2»
\int_0^1 \ln x \, dx = «-¦»1
\int_0^\infty x^2 e^{-x} \, dx = «2¦6»
\int_{-\infty}^\infty \frac{1}{4+x^2} \, dx = \frac{\pi}{«2¦4»}
\int_2^\infty \frac{1}{x} \, dx = «\infty¦2»
\int_1^b \frac{1}{x^2} \, dx = 1 «-¦+» \frac{1}{b}
\int_0^1 e^{-x^2} \, dx \approx 0.«7468¦8468»
\int_0^1 \int_0^{x} x y \, dy \, dx = \frac{1}{«8¦6»}
\int_{-2}^2 \int_0^{\sqrt{4-x^2}} \int_0^y \, dz \, dy \, dx = \frac{«16¦14»}{3}
\int_0^1 \langle 2t, e^t \rangle \, dt = \langle 1, e «-¦+» 1 \rangle
\int_1^3 2x \, dx = \left. x^«2¦3» \right|_1^3
\int_0^1 4x^3 \, dx = \left. x^«4¦2» \right|_0^1
\int_0^1 \langle t, 1 \rangle \cdot \langle 2, t^2 \rangle \, dt = \frac{«4¦5»}{3}
\lim_{h \to 0} \frac{h^2 + 5h«¦ + 2»}{h} = 5
\left[ x \ln x - x \right]_0^1 = «-¦»1
\left[ -e^{-2x} \right]_0^\infty = «1¦2»
\int_0^2 a^2 \, dt = \left[ a^2 «t¦x» \right]_{t=0}^{t=2} + 0x
\int_1^4 f(x) \, dx = 5; \int_1^4 (2f(x) + 1) \, dx = «13¦11»
\lim_{x \to 3} \frac{x^2-9}{x-3} = «6¦3»
\lim_{x \to 0} \frac{x - \sin x}{x^3} = \frac{1}{«6¦3»}
\lim_{x \to 0^+} x^x = «1¦0»
\lim_{x \to 0^+} x \ln x = «0¦1»
\lim_{x \to 2^-} \frac{1}{x-2} = «-¦»\infty
\lim_{x \to \infty} \frac{1}{\ln x} = «0¦1»
\lim_{x \to \infty} \ln x = «\infty¦0»
\lim_{x \to \infty} \frac{x^3}{e^x} = «0¦1»
\lim_{x \to -\infty} \frac{3x}{\sqrt{x^2+1}} = «-¦»3
\lim_{n \to \infty} \left(1 + \frac{2}{n}\right)^n = e^«2¦3»
\lim_{n \to \infty} \frac{(n+1)! \, 2^n}{n \cdot n! \, 2^{n+1}} = \frac{1}{«2¦4»}
\lim_{n \to \infty} \frac{\sin n}{n} = «0¦1»
\lim_{h \to 0} \frac{(x+h)^3 - x^3}{h} = «3¦2»x^2
\lim_{x \to 0} \frac{\sin 5x}{2x} = \lim_{x \to 0} \frac{5 \cos 5x}{«2¦4»}
\lim_{b \to \infty} \int_1^b \frac{1}{x^3} \, dx = \frac{1}{«2¦3»}
\lim_{n \to \infty} \sum_{i=1}^n \frac{i^2}{n^3} = \frac{1}{«3¦2»}
\lim_{x \to \infty} \frac{3x+5}{x+2} = \lim_{x \to \infty} \frac{3 «+¦-» 5/x}{1 + 2/x}
\lim_{b \to \infty} \left( \frac1b + \int_1^b e^{-x} \, dx \right) = e^{-«1¦2»}
F(x) = \int_1^x t^3 \, dt; \lim_{h \to 0} \frac{F(2+h) - F(2)}{h} = «8¦4»
\lim_{t \to \infty} \cos(«1/t¦2 \pi t») = 1
\lim_{t \to 0} «t¦» \sin\frac{2\pi}{t} = 0
\lim_{n \to \infty} \cos(«2¦» \pi n) = 1
\lim_{n \to \infty} \frac{(-1)^n «¦n»}{n + 1} = 0
t > 2; \sum_{k=0}^\infty t^{«-¦»k} = \frac{t}{t-1}
c < -1; \int_0^\infty e^{«¦-»ct} \, dt = -\frac{1}{c}
f(x) = e^{3x}; f^{(n)}(x) = «3¦2»^n e^{3x}
S = t_1 + \cdots + t_n; 2S = \sum_{k=1}^n «2¦3» t_k
\lim_{x \to 5} f(x) = 3; \lim_{x \to 5} (x + f(x)^2) = «14¦8»
\sum_{k=1}^n k^3 = \frac{n^2 (n «+¦-» 1)^2}{4}
\sum_{k=2}^{9} 2^k = «1020¦1022»
\prod_{k=1}^n \frac{k+1}{k} = n + «1¦2»
\sum_{n=1}^\infty \frac{1}{n^2} = \frac{\pi^2}{«6¦8»}
\sum_{n=0}^\infty \frac{(-1)^n}{2n+1} = \frac{\pi}{«4¦2»}
\sum_{n=«2¦1»}^\infty (0.9)^n = 8.1
\sum_{n=1}^\infty \frac{1}{\sqrt{n}} = «\infty¦2»
\sum_{n=0}^\infty 5^n x^n = \frac{1}{1 «-¦+» 5x}
\sum_{n=0}^\infty \frac{(x-7)^n}{n!} = e^{x-«7¦6»}
\sum_{j=0}^\infty \frac{x^«j}{j¦m}{m»!} = e^x
4 + 9 + 14 + \cdots + 49 = «265¦255»
3 + 6 + 12 + \cdots + 384 = «765¦768»
2 + 6 + 10 + \cdots + (4n-2) = «2¦4»n^2
1 + r + r^2 + \cdots + r^{n-1} = \frac{1 - r^«n¦{n-1}»}{1-r}
t_1 + \cdots + t_n = \sum_{i=«1¦2»}^n t_i
\frac{1}{n} + \frac{2}{n} + \cdots + \frac{n}{n} = \frac{n «+¦-» 1}{2}
9 \cdot 8 \cdots 4 = \frac{9!}{«3¦4»!}
n (n-1) (n-2) \cdots 2 \cdot 1 = «n¦(n+1)»!
x - \frac{x^2}{2} + \frac{x^3}{3} - \cdots - \frac{x^8}{8} = -\sum_{k=1}^«8¦6» \frac{(-x)^k}{k}
\cos x = 1 - \frac{x^2}{«2¦4»} + \cdots + (-1)^n \frac{x^{2n}}{(2n)!} + \cdots
\tan x = x + \frac{x^3}{«3¦6»} + \frac{2x^5}{15} + \cdots
\ln x = (x-1) - \frac{(x-1)^2}{2} + \frac{(x-1)^3}{«3¦6»} - \cdots
\int_0^x (1 - t^2 + t^4 - \cdots) \, dt = x - \frac{x^3}{3} + \frac{x^5}{«5¦4»} - \cdots
\lim_{x \to 0} \frac{x^3/6 - x^5/120 + \cdots}{x^3} = \frac{1}{«6¦3»}
\sum_{n=1}^\infty \frac{1}{n^3} = 1 + \frac{1}{8} + \frac{1}{«27¦25»} + \frac{1}{64} + \cdots
6 + 2 + \frac{2}{3} + \cdots = «9¦8»
\int 6x \, dx = «3¦6»x^2 + \text{const}
\lim_{x \to \infty} e^{-5x^2} = «0¦1»
\lim_{k \to \infty} \frac{k!}{(k+1)!} = \lim_{k \to \infty} \frac{1}{k + «1¦3»}
\lim_{x \to 4} \frac{\sqrt{x} + 1}{x - 1} = «1¦3»
\lim_{x \to \pi} \frac{x - \pi}{\sin x} = «-¦»1
\lim_{x \to 2^-} \lfloor x \rfloor = «1¦2»
\lim_{(x,y) \to (1,2)} \frac{x y}{x + y} = \frac{«2¦1»}{3}
\lim_{b \to \infty} \frac{b^{1-p} - 1}{1-p} = \lim_{b \to \infty} \frac{1 «-¦+» b^{1-p}}{p-1}
""".strip().splitlines()

# True, or not evidently false, in ways that invite a false alarm.
NEVER_REFUTED = r"""
\frac{d}{dx} (x y) = y + 3x
V = h^3; \frac{dV}{dt} = 12
\int_0^1 x^2 \, dx \approx 0.328
\int u^2 \, du = \frac{(x+1)^3}{3} + C
\int e^x \sin x \, dx = e^x \sin x - I
\int_{-a}^a f(x) \, dx = 2 \int_0^a f(x) \, dx
\int_0^\infty \frac{\sin x}{x} \, dx = \frac{\pi}{2}
\int_{-\infty}^\infty e^{-(x-900)^2} \, dx = \sqrt{\pi}
\int_0^1 x^{-0.99} \, dx = 100
\int_2^\infty \frac{1}{x (\ln x)^2} \, dx = \frac{1}{\ln 2}
\int_0^{50} \sin(40x) \, dx = \frac{1 - \cos 2000}{40}
\lim_{x \to 0} \frac{\sin x}{x} = \frac{0}{0}
\lim_{x \to \infty} \frac{x}{e^x} = \frac{\infty}{\infty}
\lim_{x \to \infty} \frac{(\ln x)^9}{x^{0.1}} = 0
\lim_{n \to \infty} \frac{n^{40}}{1.001^n} = 0
\lim_{n \to \infty} r^n = 0
\lim_{x \to \infty} \frac{\sin x}{\ln \ln x} = 0
\lim_{x \to \infty} x (2 + \sin x) = \infty
x > 0; \sum_{n=0}^\infty x^n = \frac{1}{1-x}
5 \lim_{x \to \infty} \frac{2e^{2x}}{e^x} = 5 \lim_{x \to \infty} \frac{4e^{2x}}{e^x}
\sum_{n=2}^\infty \frac{\ln n}{n^2} \approx 0.9375
\sum_{n=0}^\infty (n+1) a_{n+1} x^n = 2 \sum_{n=0}^\infty a_n x^n
\sum_{k=1}^{10^{12}} \frac{1}{k} = 28
2 + \cdots + 40 = 100
1 + 2 + 4 + \cdots + n = 2n - 1
""".strip().splitlines()

NEVER_PASSED = r"""
\lim_{n \to \infty} (-1)^n = 1
\lim_{x \to 0} \frac{|x|}{x} = 1
\lim_{(x,y) \to (0,0)} \frac{xy}{x^2+y^2} = 0
\lim_{x \to 0} \sin\frac{1}{x} = 0
\lim_{(x,y) \to (0,0)} \frac{x^3 y}{x^6+y^2} = 0
\lim_{x \to \infty} \sin(\pi \log_2 x) = 0
\lim_{x \to \infty} (x - \lfloor x \rfloor) = 0
\lim_{x \to \infty} x (1 + \sin x) = \infty
\lim_{x \to 0} \frac{1}{x} = \infty
\lim_{x \to 0} e^{-1/x} = 0
\lim_{x \to 3} \lfloor x \rfloor = 3
\int_0^3 \frac{1}{(x-1)^2} \, dx = -\frac32
\int_0^3 \frac{1}{x-1} \, dx = \ln 2
\int_{-2}^2 \frac{1}{x^3} \, dx = 0
\int_0^\pi \tan x \, dx = 0
\int_0^\pi \sec^2 x \, dx = 0
\int_{-\infty}^\infty x \, dx = 0
\int_{-\infty}^\infty \frac{x}{1+x^2} \, dx = 0
\int_0^\infty \sin x \, dx = 1
\int_{-1}^1 \frac{1}{x^2} \, dx = \left. -\frac1x \right|_{-1}^1
\int_0^1 \int_{-1}^1 \frac{y}{x} \, dx \, dy = 0
1 + 3 + 9 + 27 + \cdots = -\frac12
1 - 1 + 1 - 1 + \cdots = \frac12
\sum_{n=0}^\infty (-2)^n = \frac13
x > 1; \sum_{n=0}^\infty (-x)^n = \frac{1}{1+x}
x > 1; 1 + x + x^2 + \cdots = \frac{1}{1-x}
\int_{-1}^1 \frac{1}{x} \, dx = 0
\sum_{n=0}^\infty (-1)^n = \frac{1}{2}
\sum_{n=0}^\infty 2^n = -1
2 + \cdots + 40 = 819
""".strip().splitlines()


@pytest.mark.parametrize("text", PAIRS)
def test_the_right_version_holds_and_the_wrong_one_is_refuted(text):
    right, wrong = map(outcome_of, versions(text))
    assert right.holds, right
    assert wrong.status is Status.REFUTED, wrong


@pytest.mark.parametrize("text", NEVER_REFUTED)
def test_what_cannot_be_trusted_is_not_refuted(text):
    assert outcome_of(text).status is not Status.REFUTED


@pytest.mark.parametrize("text", NEVER_PASSED)
def test_what_has_no_value_does_not_pass(text):
    assert not outcome_of(text).holds
