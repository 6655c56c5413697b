"""A name's value where it comes up again: worked out, recalled, or put into a formula."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import PROBLEMS, REPLIES, Frame, Link, Sentence, Statement, Voice
from ptxcheck.meaning.stance.assertion import is_supposed
from ptxcheck.model.claim import Basis, Claim, Route
from ptxcheck.model.goal import Context, Equal
from ptxcheck.model.term import ZERO, Term
from ptxcheck.model.trees import has_op, letters, subterms
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.tasks.copies import is_made_from, magnitude
from ptxcheck.rules.tasks.replies import comparison, equates

_Mentions = dict[Term | None, list[tuple[Statement, Frame]]]
_PARTS = REPLIES | {"li", "task", "statement"}


def named_again(sentence: Sentence) -> Iterator[Claim]:
    if sentence.voice is Voice.SHOWN:
        return
    problem = sentence.frame.within(PROBLEMS) or sentence.frame.setting.parent or sentence.frame
    for statement in filter(equates, sentence.statements):
        mentions = _mentions(problem)
        if earlier := [e for e in mentions.get(statement.first, ()) if e[0].span < statement.span]:
            last, frame = earlier[-1]
            is_near = frame.within(_PARTS) is sentence.frame.within(_PARTS)
            if is_near and statement.term and not is_supposed(sentence, statement):
                yield from _again(last, statement, is_only=len(earlier) == 1)
        for link in statement.links if mentions else ():
            yield from _put_in(link, mentions)


@lru_cache(maxsize=2)
def _mentions(problem: Frame) -> _Mentions:
    """The chains that open with each name, or with its square."""
    found = defaultdict(list)
    for sentence in problem.sentences:
        for each in filter(equates, sentence.statements):
            name = each.first or ZERO
            if each.term and is_name(name.args[0] if name.op == "pow" else name):
                found[each.first].append((each, sentence.frame))
    return dict(found)


def _again(earlier: Statement, later: Statement, *, is_only: bool) -> Iterator[Claim]:
    old, new, name = earlier.last or ZERO, later.last or ZERO, later.first or ZERO
    if letters(old) or magnitude(new) is None:
        return
    is_rounded = later.chain.relations[-1].symbol == "≈"
    goal = Equal(old, new, Context(conventions=later.scope.conventions), is_rounded)
    sides = earlier.chain.sides[-1], later.chain.sides[-1]
    claim = comparison(
        "requoted", "this is not the value found above", *sides, [Route(goal, Basis.PREVIOUS)]
    )
    is_of_a_function = name.op == "call" and len(letters(name)) == 1 and earlier.math is later.math
    is_of_a_function = is_of_a_function and not _has_a_formula_between(earlier, later)
    if has_op(old, "int", "sum") and len(later.links) == 1:
        message = "the formula does not come to the value that is given for it"
        yield replace(claim, message=message, either_may_be_wrong=True).tentative()
    elif is_of_a_function or (
        is_only and len(later.links) == 1 and has_cue("recalling", later.before)
    ):
        yield claim.tentative()


def _has_a_formula_between(earlier: Statement, later: Statement) -> bool:
    between = (fact.definition for fact in later.scope.since(earlier.scope))
    return any(each and each.parameters for each in between)


def _put_in(link: Link, mentions: _Mentions) -> Iterator[Claim]:
    """Numbers take the place of names. Others are those that were given, but one is not."""
    left, right = link.left.term, link.right.term
    if (
        not (left and right and left.args)
        or left in mentions
        or mentions.keys().isdisjoint(subterms(left))
    ):
        return
    pairs = set(_replaced(left, right, mentions))
    if len(pairs) < 3 or not all(old in mentions and magnitude(new) for old, new in pairs):
        return
    given = {old: [e for e, _ in mentions[old] if e.span < link.left.span] for old, _ in pairs}
    odd = [
        (old, new)
        for old, new in pairs
        if magnitude(new) not in {magnitude(e.last) for e in given[old]}
    ]
    if len(odd) == 1 and given[odd[0][0]]:
        (_, put), source = odd[0], given[odd[0][0]][-1].chain.sides[-1]
        meant, value = magnitude(source.term), magnitude(put)
        if source.term and meant and value and not is_made_from(value, meant, set()):
            routes = [Route(Equal(source.term, put, repair=False))]
            message = "a number that is put in here is not the one that was given"
            claim = comparison("requoted", message, source, link.right, routes)
            yield replace(claim, latex=f"{link.left.latex} = {link.right.latex}").tentative()


def _replaced(old: Term, new: Term, names: _Mentions) -> Iterator[tuple[Term, Term]]:
    if old not in names and old.args and (old.op, len(old.args)) == (new.op, len(new.args)):
        for pair in zip(old.args, new.args, strict=True):
            yield from _replaced(*pair, names)
    elif old != new:
        yield old, new
