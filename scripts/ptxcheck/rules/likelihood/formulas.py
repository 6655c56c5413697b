"""What a problem's own formulas say of its letters: their definitions and their ranges."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.model.forms.likelihood import Parameter
from ptxcheck.model.notation import likeliest
from ptxcheck.model.term import EULER, INFINITY, ONE, TWO, Term, add, div, fn, neg, power, rel, sub
from ptxcheck.model.trees import exact_value, has_op, letters, map_args, substitute, subterms

_DEEPEST = 5
_FLIPPED = {">": "<", "≥": "≤"}


def filled_in(term: Term, story: Story, unknowns: Sequence[Term]) -> Term:
    """The term with each letter and function that the story defines written out."""
    definitions = dict(_definitions(story, unknowns))
    functions = {head.args[0]: head for head in definitions if head.op == "call"}

    def filled(part: Term, depth: int) -> Term:
        applied = likeliest(part)
        if depth < _DEEPEST and part in definitions:
            return filled(definitions[part], depth + 1)
        head = functions.get(applied.args[0]) if applied.op == "call" else None
        if depth < _DEEPEST and head is not None and len(head.args) == len(applied.args):
            given = dict(zip(head.args[1:], applied.args[1:], strict=True))
            return filled(substitute(definitions[head], given), depth + 1)
        return part if part.op == "index" else map_args(part, lambda each: filled(each, depth))

    return filled(term, 0)


def _definitions(story: Story, unknowns: Sequence[Term]) -> Iterator[tuple[Term, Term]]:
    for sentence in story.sentences:
        for statement in sentence.statements:
            relations, sides = statement.chain.relations, statement.chain.sides
            if not relations or relations[0].symbol != "=" or not (sides[0].term and sides[1].term):
                continue
            head, body = _solved(likeliest(sides[0].term), sides[1].term)
            is_trial = not letters(body) and sentence.says("trial-value")
            is_known = letters(head).isdisjoint(unknowns) or head.op == "call"
            if _is_definable(head) and is_known and not is_trial and head not in subterms(body):
                yield head, body


def _solved(head: Term, body: Term) -> tuple[Term, Term]:
    """A link function is moved to the other side: `log μ = η` defines μ."""
    match head:
        case Term("call", (Term("word", _, "logit"), chance)):
            return chance, div(ONE, add(ONE, power(EULER, neg(body))))
        case Term("fn", (Term("div", (chance, rest)),), "ln" | "log") if rest == sub(ONE, chance):
            return chance, div(ONE, add(ONE, power(EULER, neg(body))))
        case Term("fn", (mean,), "ln" | "log") if is_letter(mean):
            return mean, power(EULER, body)
        case Term("pow", (spread, exponent)) if exponent == TWO and is_letter(spread):
            return spread, fn("sqrt", body)
    return head, body


def _is_definable(head: Term) -> bool:
    return is_letter(head) or (head.op == "call" and all(map(is_letter, head.args)))


def bounds_on(letter: Term, propositions: Iterable[Term]) -> tuple[Term, Term]:
    """The tightest ends that the propositions give the letter."""
    lows, highs = [neg(INFINITY)], [INFINITY]
    for part in (
        part for each in propositions for part in (each.args if each.op == "and" else (each,))
    ):
        if part.op != "rel":
            continue
        left, right = part.args[::-1] if part.name in _FLIPPED else part.args
        if part.name == "∈" and left == letter and right.op == "tuple" and len(right.args) == 2:
            lows.append(right.args[0])
            highs.append(right.args[1])
        elif _FLIPPED.get(part.name, part.name) in ("<", "≤"):
            lows.extend([left] if right == letter else [])
            highs.extend([right] if left == letter else [])
    return max(lows, key=lambda end: _rank(end, 1)), min(highs, key=lambda end: _rank(end, -1))


def _rank(end: Term, inwards: int) -> Fraction | float:
    """An end that is no plain number counts as the tightest."""
    value = exact_value(end)
    if value is not None:
        return value
    return inwards * (-1 if has_op(end, "infinity") else 1) * float("inf")


def parameter(letter: Term, story: Story, implied: Iterable[Term] = ()) -> Parameter:
    """The letter with the range that the story states, inside the one that the model implies."""
    bounds = [*implied, *_ranges(story, letter)]
    closed = (part for each in bounds for part in (each.args if each.op == "and" else (each,)))
    return Parameter(
        letter, *bounds_on(letter, (each for each in closed if letters(each) == {letter}))
    )


def _ranges(story: Story, letter: Term) -> Iterator[Term]:
    for sentence in story.sentences:
        is_about_slopes = sentence.says("about-slopes")
        for statement in () if is_about_slopes else sentence.statements:
            if statement.first and has_op(statement.first, "prime", "diff"):
                break
            yield from [statement.term] if statement.term else []
        for phrase in sentence.cued("parameter-range"):
            if phrase.term("name") == letter and (interval := phrase.term("range")):
                yield rel(letter, "∈", interval)
        for phrase in () if is_about_slopes else sentence.cued("function-range"):
            function, interval = phrase.statements()[0].first, phrase.term("range")
            if function and interval and function.op == "call" and function.args[1:] == (letter,):
                yield from [] if has_op(function, "prime") else [rel(letter, "∈", interval)]
