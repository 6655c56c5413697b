"""A true identity is never refuted, and a perturbed one never passes, however it is typed."""

from hypothesis import given, settings
from hypothesis import strategies as st

from ptxcheck.model.goal import Status
from support.goals import link

seeded = settings(max_examples=100, derandomize=True, deadline=None, database=None)

BRACKETS = ["(%s)", r"\left(%s\right)", r"\big(%s\big)", r"\left[%s\right]"]
PRODUCTS = [r"%s \cdot %s", "%s%s", r"%s\,%s"]
QUOTIENTS = [
    r"\frac{%s}{%s}",
    r"\dfrac{%s}{%s}",
    r"{%s \over %s}",
    r"\left(%s\right)/\left(%s\right)",
]


class Hand:
    """Writes each operation in one of the ways that people do."""

    def __init__(self, draw):
        self.pick = lambda options: draw(st.sampled_from(options))

    def group(self, a):
        return self.pick(BRACKETS) % a

    def plus(self, a, b):
        return f"{a} + {self.group(b)}"

    def minus(self, a, b):
        return f"{a} - {self.group(b)}"

    def times(self, a, b):
        return self.pick(PRODUCTS) % (self.group(a), self.group(b))

    def over(self, a, b):
        return self.pick(QUOTIENTS) % (a, b)

    def square(self, a):
        return self.group(a) + self.pick(["^2", "^{2}"])

    def exp(self, a):
        return self.pick(["e^{%s}", r"\exp\left(%s\right)"]) % a

    def apply(self, name, a):
        return rf"\{name}{self.pick(BRACKETS[:3]) % a}"

    def positive(self, a):
        return self.plus(self.square(a), "1")


# Each law gives the two sides of an identity in any expressions a, b and c.
LAWS = [
    lambda h, a, b, c: (h.times(a, h.plus(b, c)), h.plus(h.times(a, b), h.times(c, a))),
    lambda h, a, b, c: (h.minus(h.square(a), h.square(b)), h.times(h.minus(a, b), h.plus(a, b))),
    lambda h, a, b, c: (h.minus(a, h.minus(b, c)), h.plus(h.minus(a, b), c)),
    lambda h, a, b, c: (
        h.plus(h.over(a, h.positive(b)), c),
        h.over(h.plus(a, h.times(c, h.positive(b))), h.positive(b)),
    ),
    lambda h, a, b, c: (h.exp(h.plus(a, b)), h.times(h.exp(a), h.exp(b))),
    lambda h, a, b, c: (
        h.apply("ln", h.times(h.positive(a), h.positive(b))),
        h.plus(h.apply("ln", h.positive(a)), h.apply("ln", h.positive(b))),
    ),
    lambda h, a, b, c: (
        h.plus(h.square(h.apply("sin", a)), b),
        h.minus(h.plus(b, "1"), h.square(h.apply("cos", a))),
    ),
    lambda h, a, b, c: (rf"\sqrt{{{h.square(a)}}}", rf"\left|{a}\right|"),
]
ATOMS = ["x", "y", r"\theta", "x_1", "2", "7", "0.25", r"\frac{2}{3}", r"\pi", r"\sqrt{5}", "3x"]
ERRORS = ["1", r"\frac{1}{1000}", r"\frac{1}{2^{100}}", r"\sin(x)", r"e^{-300}"]


@st.composite
def identities(draw):
    hand = Hand(draw)

    def expression(depth):
        if not depth or draw(st.booleans()):
            return hand.pick(ATOMS)
        operation = hand.pick([hand.plus, hand.minus, hand.times])
        return operation(expression(depth - 1), expression(depth - 1))

    return hand.pick(LAWS)(hand, *(expression(2) for _ in range(3)))


@seeded
@given(identities())
def test_a_true_identity_holds(sides):
    outcome = link(" = ".join(sides), identity=True)
    assert outcome.holds or outcome.reason == "too-large"


@seeded
@given(identities(), st.sampled_from(ERRORS), st.sampled_from("+-"))
def test_a_perturbed_identity_never_holds(sides, error, sign):
    left, right = sides
    outcome = link(f"{left} = {right} {sign} {error}", identity=True)
    assert outcome.status in (Status.REFUTED, Status.UNDECIDED)
