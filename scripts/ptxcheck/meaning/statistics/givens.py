"""What the text can tell of a statistical problem. Each given is the reading of one `Fact`."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from statistics import mean

from ptxcheck.meaning.passage import Statement
from ptxcheck.meaning.statistics.quantities import Quantity, Whose, spelling
from ptxcheck.meaning.statistics.quotes import Quote
from ptxcheck.meaning.statistics.series import Series
from ptxcheck.model.forms.likelihood import Likelihood, Model
from ptxcheck.model.source import Span
from ptxcheck.model.term import Term
from ptxcheck.model.trees import exact_value


@dataclass(frozen=True, eq=False)
class Given:
    span: Span
    # The cross-reference that brought it in from another problem.
    cited_at: Span | None = field(default=None, kw_only=True)

    @property
    def start(self) -> tuple[int, int]:
        """Where it enters the problem."""
        return (self.cited_at or self.span).start


@dataclass(frozen=True, eq=False)
class Wording(Given):
    """The words of one sentence."""

    text: str
    is_reply: bool
    # The task or item whose question it is part of.
    part: Span | None
    # The numbers of a set-up that are part of no other given.
    strays: frozenset[Fraction]


@dataclass(frozen=True, eq=False)
class Formula(Given):
    statement: Statement
    # It is tried or tested, as in "at p = 0.5", and so defines nothing.
    is_trial: bool


@dataclass(frozen=True, eq=False)
class Condition(Given):
    """A range of a letter. With a label, such as "H_0", it is a hypothesis instead."""

    term: Term
    label: str = ""


@dataclass(frozen=True, eq=False)
class Quoted(Given):
    """A value that the text gives a quantity, by its symbol or by its name."""

    quantity: Quantity
    quote: Quote
    # What stands before the `=`, if anything does.
    symbol: Term | None = None
    # The words that lead up to it, within its clause.
    lead: str = ""
    whose: Whose = Whose.UNSAID
    # The parameter of an estimate or a standard error, where that is said.
    target: Term | None = None

    @property
    def name(self) -> str:
        """Its symbol as one word. Empty if it has none."""
        return spelling(self.symbol) if self.symbol else ""


@dataclass(frozen=True, eq=False)
class Sample(Given):
    # Numbers, or one letter as in "the observed time is t". Empty for `x_1, ..., x_n`.
    values: tuple[Term, ...]
    # The x of `x_1`.
    letter: Term | None = None
    # The n of `x_1, ..., x_n`.
    size: Term | None = None
    # They are lengths of time, and so no counts.
    is_timed: bool = False

    @property
    def numbers(self) -> list[Fraction]:
        """Empty if the observations are letters."""
        return [value for each in self.values if (value := exact_value(each)) is not None]


@dataclass(frozen=True, eq=False)
class Successes(Given):
    count: Term
    trials: Term
    # What was counted, where it is one of a usual pair: "head".
    outcome: str = ""


@dataclass(frozen=True, eq=False)
class Events(Given):
    count: Term


@dataclass(frozen=True, eq=False)
class Stretch(Given):
    """A length of time or of space, such as that in which events were counted."""

    length: Term
    unit: str


@dataclass(frozen=True, eq=False)
class Grid(Given):
    """The series of a table that is read one way round."""

    layout: tuple[Series, ...]


@dataclass(frozen=True, eq=False)
class Points(Given):
    xs: list[Fraction]
    ys: list[Fraction]
    # The letter of the xs, in lower case, if they have one.
    across: str = ""

    @cached_property
    def scatter(self) -> tuple[Fraction, ...]:
        """The sums of products of deviations from the means: xx, xy and yy."""
        x, y = mean(self.xs), mean(self.ys)
        pairs = [(a - x, b - y) for a, b in zip(self.xs, self.ys, strict=True)]
        products = ((a * a, a * b, b * b) for a, b in pairs)
        return tuple(sum(each, Fraction(0)) for each in zip(*products, strict=True))

    @property
    def line(self) -> tuple[Fraction, Fraction]:
        """The slope and the intercept of least squares."""
        slope = self.scatter[1] / self.scatter[0]
        return slope, mean(self.ys) - slope * mean(self.xs)


@dataclass(frozen=True, eq=False)
class Modelled(Given):
    """The distribution of one observation, under each convention that its name allows."""

    models: tuple[Model, ...]
    subject: Term | None = None
    # Words alone describe it, and so it yields to one with a symbol.
    is_worded: bool = False


@dataclass(frozen=True, eq=False)
class OtherLaw(Given):
    """The distribution of a sum or of an estimator, which is no model of the data."""

    models: tuple[Model, ...]
    subject: Term | None


@dataclass(frozen=True, eq=False)
class Belief(Given):
    """A distribution of a parameter, under each convention that its name allows."""

    models: tuple[Model, ...]
    subject: Term | None
    whose: Whose


@dataclass(frozen=True, eq=False)
class Joint(Given):
    """The density of two variables, as a prior with no data."""

    model: Likelihood
    # The k of `kxy`, which the model takes as 1.
    constant: Term | None


@dataclass(frozen=True, eq=False)
class Groups(Given):
    """A table that holds nothing but several labelled samples."""

    samples: list[list[Fraction]]


DATA = (Sample, Successes, Events, Points, Grid, Groups)
