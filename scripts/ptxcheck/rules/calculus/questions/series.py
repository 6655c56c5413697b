"""Taylor polynomials, the terms and sums of a series, and the value of an integral or a limit."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.names import is_derived_name
from ptxcheck.model.claim import Claim
from ptxcheck.model.term import DOTS, INFINITY, ONE, TWO, ZERO, Term, add, num, sub, sym
from ptxcheck.model.trees import has_op, letters, substitute, whole_number
from ptxcheck.rules.calculus.convergence import NOUNS, verdict_claim
from ptxcheck.rules.calculus.questions.givens import count_in
from ptxcheck.rules.calculus.questions.task import RULE, Result, Task, result_of, sole_result
from ptxcheck.rules.calculus.terms import GivenFunction, taylor_polynomial

_MOST_DEGREE = 10
_POLYNOMIAL_NAMES = frozenset(map(sym, "TPp"))
_USUAL_FIRST_INDICES = (ONE, ZERO, TWO)


def taylor(task: Task) -> Iterator[Claim]:
    """A polynomial such as `T_3(x)`, or a bare polynomial or series."""
    function = task.givens.function
    if function is None or any(map(is_derived_name, task.givens.names)):
        return
    named = [(_degree_of(name), result) for name, result in task.named_results()]
    named = [each for each in named if each[0] is not None]
    if not named and (bare := sole_result(task.reply)):
        if has_op(bare.value, "sum", "dots") and function.variable in letters(bare.value):
            yield task.claim("the series of the function", bare, function.body)
        degrees = set(map(count_in, task.question.cued("degree")))
        degrees |= set(map(_degree_of, task.givens.names)) - {None}
        named = [(degrees.pop(), bare)] if len(degrees) == 1 else []
    centre = _centre(task, function)
    for degree, result in named if centre else ():
        is_spelt_out = {function.variable} <= letters(result.value) <= letters(function.body)
        if centre and degree and degree <= _MOST_DEGREE and is_spelt_out:
            expected = taylor_polynomial(function, centre, degree)
            yield task.claim(f"the Taylor polynomial of degree {degree}", result, expected)


def _degree_of(name: Term) -> int | None:
    """The 3 of T_3(x)."""
    match name:
        case Term("call", (Term("index", (letter, degree)), Term("sym"))):
            return whole_number(degree) if letter in _POLYNOMIAL_NAMES else None
    return None


def _centre(task: Task, function: GivenFunction) -> Term | None:
    first = Term("index", (function.variable, ZERO))
    centres = task.givens.values_of(function.variable, first, sym("a"), sym("c"))
    centres += [each for p in task.question.cued("centre") if (each := p.term("centre"))]
    centres = centres or ([ZERO] if task.says("maclaurin") else [])
    return centres[0] if len(set(centres)) == 1 else None


def partial_sums(task: Task) -> Iterator[Claim]:
    """S_n ends with the term of index n in some books, and has n terms in others."""
    if (series := task.givens.series) is None:
        return
    body, index, first, _ = series.args
    dummy = sym(f"{index.name}′")
    for name, result in task.named_results():
        is_sum = name.op == "index" and name.args[0].name in ("S", "s")
        if is_sum and letters(result.value) <= letters(name.args[1]) | letters(series):
            ends = [name.args[1], add(name.args[1], sub(first, ONE))]
            general = substitute(body, {index: dummy})
            sums = [Term("sum", (general, dummy, first, end)) for end in ends]
            yield task.claim("that partial sum", result, *sums[: 1 if task.says("to-index") else 2])


def first_terms(task: Task) -> Iterator[Claim]:
    """A list of the first terms, or partial sums, of a sequence or series."""
    series, sequence = task.givens.series, task.givens.sequence
    listings = (each.statements for each in task.reply.sentences if each.statements)
    listed = [each for each in next(listings, ()) if each.term != DOTS]
    is_list = len(listed) > 2 and not any(each.links for each in listed)
    for place, result in enumerate(map(result_of, listed if is_list else ())):
        what = f"number {place + 1} of the list"
        if result and series:
            body, index, first, _ = series.args
            last = add(first, num(place))
            start = first if task.says("partial-sum") else last
            yield task.claim(what, result, Term("sum", (body, index, start, last)))
        elif result and sequence:
            firsts = [*task.givens.values_of(sequence.variable)[:1], *_USUAL_FIRST_INDICES]
            yield task.claim(what, result, *(sequence.at(add(each, num(place))) for each in firsts))


def value_or_divergence(task: Task) -> Iterator[Claim]:
    """Of the one integral, limit, sum or sequence that the question gives."""
    sequence, sentences = task.givens.sequence, task.reply.sentences
    limit = sequence and Term("lim", (sequence.body, sequence.variable, INFINITY))
    subject = limit or task.givens.expression
    if subject is None or not has_op(subject, "int", "sum", "lim", "dots"):
        return
    # A verdict in the middle of the reply may be about a part or a comparison.
    for phrase in (p for each in (*sentences[:1], *sentences[-1:]) for p in each.cued("verdict")):
        if NOUNS.get(phrase.words("noun"), subject.op) == subject.op:
            if not letters(subject) and subject.op in NOUNS.values():
                yield verdict_claim(RULE, subject, phrase, task.question.scope)
            return
    result = sole_result(task.reply) or _closed_form(task, subject)
    is_asked = task.says("work-out") and not task.says("not-the-value")
    is_value = result and result.value != subject and not has_op(result.value, "int", "lim")
    if is_asked and result and is_value and not result.statement.links:
        yield task.claim("the value asked for", result, subject)


def _closed_form(task: Task, subject: Term) -> Result | None:
    """A derivation may end in its closed form, standing alone in a display."""
    ending = next((result_of(s) for s in task.reply.statements[-1:] if s.math.display), None)
    is_formula = bool(letters(subject)) and subject.op != "int"
    return ending if ending and is_formula and letters(ending.value) == letters(subject) else None
