"""A letter that has strayed in from another problem."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.commitment import commitment
from ptxcheck.meaning.context import Use, context_for
from ptxcheck.meaning.names import is_application, is_derived_name, subject_of, subjects_in
from ptxcheck.meaning.passage import Role, Sentence, Statement, links_latex
from ptxcheck.meaning.roles import is_known
from ptxcheck.model.claim import Claim, Route, Verdict
from ptxcheck.model.forms.solving import Follows
from ptxcheck.model.forms.tasks import NoMisprint
from ptxcheck.model.goal import Equal, Goal
from ptxcheck.model.source import Span
from ptxcheck.model.term import Term, sym
from ptxcheck.model.text import show
from ptxcheck.model.trees import has_op, letters, rewrite, subterms
from ptxcheck.rules.registry import sentence_rule

# Letters that nobody uses for a constant without saying so.
_VARIABLES = frozenset(map(sym, "xyztθ"))


@sentence_rule("stray-letter")
def stray_letter(sentence: Sentence) -> Iterator[Claim]:
    r"""A formula keeps to the letters of its problem.

    A letter that the text has not introduced is wrong if the step holds with another in its place.
    So is a formula for h(x) that is written in t, and a set of x whose condition is about t.

    Wrong:
        <p>If <m>g(t) = t^3 + 5t</m>, then <m>g'(t) = 3x^2 + 5</m>.</p>

    Right:
        <p>If <m>g(t) = t^3 + 5t</m>, then <m>g'(t) = 3t^2 + 5</m>.</p>
    """
    for place, statement in enumerate(sentence.statements):
        if statement.term is not None:
            yield from _in_steps(sentence, statement)
            yield from _as_function_name(sentence, statement)
            yield from _as_bound_letter(sentence, statement)
            if place:
                yield from _as_unknown(sentence, sentence.statements[place - 1], statement)


def _is_introduced(letter: Term, sentence: Sentence, statement: Statement) -> bool:
    """It has come up earlier in the problem, or is named or given a value anywhere in it."""
    if letter.op != "sym" or statement.scope.firm_definitions(letter):
        return True
    statements = sentence.frame.setting.statements
    earlier = statements[: statements.index(statement)]
    sides = (side for each in earlier for side in each.chain.sides)
    if any(letter in subjects_in(s.term) if s.term else letter.name in s.latex for s in sides):
        return True
    return any(each.first == letter and each is not statement for each in statements)


def _renamed(term: Term, old: Term, new: Term) -> Term:
    return rewrite(term, lambda part: new if part == old else part)


def _claim(span: Span, latex: str, stray: Term, mends: dict[Term, Goal]) -> Iterator[Claim]:
    routes = tuple(
        Route(NoMisprint(goal, f"it holds with {show(meant)} in place of {show(stray)}"))
        for meant, goal in mends.items()
    )
    if routes:
        message = f"nothing says what {show(stray)} is"
        yield Claim("stray-letter", span, message, routes, if_undecided=Verdict.GIVEN, latex=latex)


def _in_steps(sentence: Sentence, statement: Statement) -> Iterator[Claim]:
    seen: frozenset[Term] = frozenset()
    for place, link in enumerate(statement.links):
        left, right = link.left.term, link.right.term
        assert left is not None and right is not None
        named = {subject_of(part) for part in subterms(statement.term or left) if part.op == "call"}
        present = (letters(left) | letters(right)) - named
        strays = (letters(left) ^ letters(right)) - seen - named
        seen |= present
        if link.relation.symbol != "=" or statement.roles[place] != Role.CLAIM or len(present) != 2:
            continue
        for stray in sorted(strays):
            (meant,) = present - {stray}
            sides = [_renamed(side, stray, meant) for side in (left, right)]
            if (
                sides[0] == sides[1]
                or has_op(left, "int")
                or _is_introduced(stray, sentence, statement)
            ):
                continue
            is_old = (
                place > 0 or meant in letters(left) or _is_introduced(meant, sentence, statement)
            )
            if is_old and commitment(sentence, statement, place).verdict == Verdict.WRONG:
                context = context_for(statement.scope, *sides, use=Use.NOTHING_MORE)
                mended = Equal(sides[0], sides[1], context, repair=False)
                yield from _claim(link.right.span, links_latex([link]), stray, {meant: mended})
                break


def _as_function_name(sentence: Sentence, statement: Statement) -> Iterator[Claim]:
    """`f(4) = 4^2 + 3`, in a problem whose function is g."""
    name = statement.first
    if not (name and is_application(name) and statement.roles[:1] == (Role.DEFINITION,)):
        return
    stray, link = subject_of(name), statement.links[0]
    value = link.right.term
    is_worked = is_derived_name(name) or (letters(name) == {stray} and len(statement.links) > 1)
    if not (value and is_worked) or _is_introduced(stray, sentence, statement):
        return
    heads = (each.first for each in sentence.frame.setting.statements)
    mends: dict[Term, Goal] = {}
    for meant in (subject_of(head) for head in heads if head and is_application(head)):
        mended = _renamed(name, stray, meant)
        if (
            is_known(mended, statement.scope)
            and meant not in letters(value)
            and meant.name != f"vec({stray.name})"
        ):
            context = context_for(statement.scope, mended, value, use=Use.NOTHING_MORE)
            mends[meant] = Equal(mended, value, context, repair=False)
    yield from _claim(link.left.span, links_latex([link]), stray, mends)


def _as_unknown(sentence: Sentence, above: Statement, row: Statement) -> Iterator[Claim]:
    """A row of a solution changes the letter that is being solved for."""
    is_next_row = above.math is row.math and above.chain.sides[0].row < row.chain.sides[0].row
    if not (is_next_row and above.term and row.term and len(above.links) == len(row.links) == 1):
        return
    old, new = letters(above.term), letters(row.term)
    if len(old) != 1 or len(new) != 1 or old == new or above.roles[0] == Role.DEFINITION:
        return
    (meant,), (stray,) = old, new
    if not _is_introduced(stray, sentence, row):
        mended = Follows(above.term, _renamed(row.term, stray, meant))
        yield from _claim(row.span, row.latex, stray, {meant: mended})


def _as_bound_letter(sentence: Sentence, statement: Statement) -> Iterator[Claim]:
    """The letter of `h(x) = ...` or `{x | ...}` is missing from a formula in another variable."""
    match statement.first, statement.links:
        case Term("setbuilder", (Term("sym") as bound, body)), []:
            pass
        case Term("call", (Term("sym"), Term("sym") as bound)), [link] if link.right.term:
            body = link.right.term
            if statement.roles[0] != Role.DEFINITION or body.op != "add":
                return
        case _:
            return
    used = letters(body)
    if len(used) != 1 or bound in used or not {bound, *used} <= _VARIABLES:
        return
    others = (each for each in sentence.frame.setting.statements if each is not statement)
    if not any(each.term and {bound, *used} <= letters(each.term) for each in others):
        message = f"this is written in {show(min(used))}, but its variable is {show(bound)}"
        yield Claim("stray-letter", statement.span, message, latex=statement.latex)
