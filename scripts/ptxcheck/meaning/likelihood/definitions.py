"""Writing out the letters and functions that a problem defines, such as a mean function."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.statistics.story import Story
from ptxcheck.model.notation import likeliest
from ptxcheck.model.term import EULER, ONE, TWO, Term, add, div, fn, neg, power, sub
from ptxcheck.model.trees import letters, map_args, substitute, subterms

_DEEPEST = 5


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
