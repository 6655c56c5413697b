"""Markov chains that are given by a matrix of numbers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, pairwise, product, repeat

from ptxcheck.meaning.passage import Sentence, Statement
from ptxcheck.meaning.stance.assertion import is_asserted
from ptxcheck.meaning.statistics.quotes import quote_of
from ptxcheck.model.claim import Claim, Premise, Route
from ptxcheck.model.forms.inference import Agrees
from ptxcheck.model.forms.probability import TotalsOne
from ptxcheck.model.forms.solving import MeetsSystem
from ptxcheck.model.goal import Context, Every, Goal
from ptxcheck.model.term import ONE, PI, ZERO, Term, add, all_of, mul, num, rel, sym
from ptxcheck.model.trees import exact_value, has_decimals, letters, subterms, whole_number
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.registry import sentence_rule

_RULE = "markov-chain"
_NOT_STOCHASTIC = "a row of this does not total 1"
_NOT_GIVEN = "this is not what the transition matrix gives"
_MOST_STATES, _MOST_STEPS = 6, 50
_STATIONARY = (PI, sym("vec(π)"))

Rows = list[list[Fraction]]


@sentence_rule(_RULE)
def markov_chain(sentence: Sentence) -> Iterator[Claim]:
    r"""A transition matrix is one, and gives the probabilities and the stationary distribution.

    Its rows may total 1 or its columns, and the states may count from 0 or from 1.

    Wrong:
        <p>A chain has the transition matrix <m>P = \begin{pmatrix} 0 \amp 1 \\ 0.25 \amp 0.75
        \end{pmatrix}</m>. Its stationary distribution is <m>(0.25, 0.75)</m>.</p>

    Right:
        <p>A chain has the transition matrix <m>P = \begin{pmatrix} 0 \amp 1 \\ 0.25 \amp 0.75
        \end{pmatrix}</m>. Its stationary distribution is <m>(0.2, 0.8)</m>.</p>
    """
    setting = sentence.frame.setting
    if not (sentence.statements and setting.says("transition-matrix") and is_asserted(sentence)):
        return
    named = [e for e in setting.statements if has_cue("transition-matrix", e.before) and _matrix(e)]
    # A change of basis has a transition matrix too.
    if len(named) != 1 or setting.says("other-chain") or not setting.section.says("about-chains"):
        return
    given, rows = named[0], _matrix(named[0])
    ways = [rows, list(map(list, zip(*rows, strict=True)))]
    chains = [each for each in ways if set(map(sum, each)) == {1}]
    claim = Claim(_RULE, given.chain.sides[-1].span, _NOT_STOCHASTIC, slip=f"{given.span}")
    if given in sentence.statements:
        written = [row.args for row in (given.last or ZERO).args]
        by_rows, by_columns = (list(map(sum, each)).count(1) for each in ways)
        lines = written if by_rows >= by_columns else zip(*written, strict=True)
        goal = Every(tuple(TotalsOne(add(*line), Context()) for line in lines))
        yield replace(claim, routes=(Route(goal),), latex=given.latex)
    claim = replace(claim, message=_NOT_GIVEN, premises=(Premise(given.last or ZERO, given.span),))
    readings = list(product(chains, _origins(setting.statements, len(rows))))
    for each in sentence.statements:
        if each.span > given.span and is_asserted(sentence, each):
            goals = chain(*(_goals(each, sentence, *reading) for reading in readings))
            if routes := tuple(map(Route, goals)):
                yield replace(
                    claim, span=each.chain.sides[-1].span, routes=routes, latex=each.latex
                )


def _matrix(statement: Statement) -> Rows:
    """Empty unless it is `P = ...` or stands alone, and is a square of probabilities."""
    term, name = statement.last or ZERO, statement.first or ZERO
    rows = [[exact_value(entry) for entry in row.args] for row in term.args if term.op == "matrix"]
    chances = [[each for each in row if each is not None and 0 <= each <= 1] for row in rows]
    is_square = set(map(len, chances + rows)) == {len(rows)} and 1 < len(rows) <= _MOST_STATES
    return chances if is_square and name.op in ("sym", "matrix") else []


def _visits(event: Term) -> dict[int, int]:
    """The state at each time of `X_0 = 1, X_2 = 3`. Empty for any other event."""
    parts = event.args if event.op == "and" else (event,)
    found = {}
    for each in (part for part in parts if part.name == "=" and part.args[0].op == "index"):
        time, state = whole_number(each.args[0].args[1]), whole_number(each.args[1])
        if time is not None and state is not None and 0 <= time <= _MOST_STEPS:
            found[time] = state
    return found if len(found) == len(parts) else {}


def _origins(statements: list[Statement], count: int) -> list[int]:
    """The numbers that the first state may have, given the states that are mentioned."""
    parts = [part for each in statements if each.term for part in subterms(each.term)]
    states = {state for each in parts for state in _visits(each).values()}
    labels = (each.args[1] for each in parts if each.op == "index" and each.args[0] == PI)
    states |= {whole_number(each) or 0 for each in labels if each.op == "num"}
    return [first for first in (1, 0) if states <= set(range(first, first + count))]


def _goals(statement: Statement, sentence: Sentence, rows: Rows, first: int) -> Iterator[Goal]:
    name, value, quote = statement.first or ZERO, statement.last or ZERO, quote_of(statement)
    if name.op == "prob" and len(name.args) == 2 and quote:
        later, known = map(_visits, name.args)
        if later and known and min(later) > max(known):
            path = sorted((known | later).items())[len(known) - 1 :]
            legs = (
                _after(rows, here - first, end - start)[there - first]
                for (start, here), (end, there) in pairwise(path)
            )
            yield Agrees((mul(*map(num, legs)),), quote.result, quote.precision)
    if not sentence.frame.setting.says("stationary") or sentence.says("initial-distribution"):
        return
    shares = [Term("index", (PI, num(first + place))) for place in range(len(rows))]
    inflows = (add(*map(mul, map(num, column), shares)) for column in zip(*rows, strict=True))
    balance = (*map(rel, inflows, repeat("="), shares), rel(add(*shares), "=", ONE))
    entries = [e for row in value.args for e in row.args] if value.op == "matrix" else value.args
    is_named = name in _STATIONARY or has_cue("gives-stationary", statement.before)
    is_listed = value.op in ("tuple", "vector", "matrix") and len(entries) == len(rows)
    # A share that is set to 1 is a free choice, to be scaled later.
    is_of_shares = statement.links and (value != ONE or name.op == "add")
    if is_named and is_listed and not letters(value):
        signs = ("≈" if has_decimals(each) else "=" for each in entries)
        yield MeetsSystem(balance, all_of(*map(rel, shares, signs, entries)))
    elif is_of_shares and statement.term and set() < letters(statement.term) <= set(shares):
        yield MeetsSystem(balance, statement.term)


def _after(rows: Rows, state: int, steps: int) -> list[Fraction]:
    """The distribution so many steps after a state."""
    now, columns = [Fraction(e == state) for e in range(len(rows))], list(zip(*rows, strict=True))
    for _ in range(steps):
        now = [Fraction(sum(map(Fraction.__mul__, now, column))) for column in columns]
    return now
