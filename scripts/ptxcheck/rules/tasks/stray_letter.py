"""A letter that has strayed in from another problem."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from ptxcheck.meaning.context import Use, context_for
from ptxcheck.meaning.known import is_known
from ptxcheck.meaning.names import is_application, is_derived_name, subject_of, subjects_in
from ptxcheck.meaning.passage import Link, Role, Sentence, Statement, links_latex
from ptxcheck.meaning.stance.assertion import is_asserted, is_supposed
from ptxcheck.meaning.stance.commitment import is_firm, link_doubts
from ptxcheck.meaning.stance.lookalikes import is_lookalike
from ptxcheck.meaning.stance.shapes import is_collected
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.forms.solving import Follows
from ptxcheck.model.forms.tasks import NoMisprint, NoSlippedLetter
from ptxcheck.model.goal import Equal, Goal
from ptxcheck.model.term import CHANCE_OPS, ZERO, Term, rel, sym
from ptxcheck.model.text import show
from ptxcheck.model.trees import has_op, letters, ops_in, rewrite, size, subterms
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.links import earlier_sides
from ptxcheck.rules.registry import sentence_rule
from ptxcheck.rules.tasks.replies import equates

# Letters that stand in for each other, and that nobody uses for a constant without saying so.
_ALIKE = (frozenset(map(sym, "xyztθ")), frozenset(map(sym, "kn")))
_FUNCTIONS = frozenset(map(sym, "fgh"))
_ALGEBRA = frozenset("num sym index add neg mul div pow fn tuple vector choice call".split())
# Sizes of a side. Between short ones, some change of a letter fits too often by chance.
_SHORT, _LONG, _LONGEST = 5, 12, 60


@sentence_rule("stray-letter")
def stray_letter(sentence: Sentence) -> Iterator[Claim]:
    r"""A formula keeps to the letters of its problem.

    A letter that the text has not introduced is wrong if the step holds with another in its place.
    So is a formula for h(x) that is written in t, and a set of x whose condition is about t.
    A letter of the formula itself is wrong if retyping it in one place makes an identity.

    Wrong:
        <p>If <m>g(t) = t^3 + 5t</m>, then <m>g'(t) = 3x^2 + 5</m>.</p>

    Right:
        <p>If <m>g(t) = t^3 + 5t</m>, then <m>g'(t) = 3t^2 + 5</m>.</p>
    """
    for statement in sentence.statements:
        if statement.term is None:
            continue
        yield from _as_bound_letter(sentence, statement)
        if statement.roles:
            yield from _in_steps(sentence, statement)
            yield from _in_one_place(sentence, statement)
            yield from _as_function_name(sentence, statement)
            yield from _as_unknown(sentence, statement)


def _is_introduced(letter: Term, sentence: Sentence, statement: Statement) -> bool:
    """It has come up earlier in the problem, or is named or given a value anywhere in it."""
    if letter.op != "sym" or statement.scope.firm_definitions(letter):
        return True
    statements = sentence.frame.setting.statements
    earlier = (
        each
        for each in statements[: statements.index(statement)]
        if not _is_bound_in(letter, each, statement)
    )
    sides = (side for each in earlier for side in each.chain.sides)
    if any(letter in subjects_in(s.term) if s.term else letter.name in s.latex for s in sides):
        return True
    return any(each.first == letter and each is not statement for each in statements)


def _is_bound_in(letter: Term, formula: Statement, working: Statement) -> bool:
    """It is only the variable of some function that the working does not use."""
    head = formula.first
    if head is None or formula.roles[:1] != (Role.DEFINITION,) or not is_application(head):
        return False
    return letter in head.args[1:] and subject_of(head) not in subjects_in(working.term or ZERO)


def _renamed(term: Term, old: Term, new: Term) -> Term:
    return rewrite(term, lambda part: new if part == old else part)


def _claim(
    link: Link, stray: Term, candidates: Iterable[Term], goal: Callable[[Term, Term], Goal]
) -> Iterator[Claim]:
    """The link does not hold only once one of the candidates is put for the stray letter."""
    left, right = link.left.term or ZERO, link.right.term or ZERO
    routes = []
    for meant in dict.fromkeys(candidates):
        mended = _renamed(left, stray, meant), _renamed(right, stray, meant)
        # Sides that differ in nothing else are an equation, as in a proof that x = y.
        if mended[0] != mended[1]:
            witness = f"it holds with {show(meant)} in place of {show(stray)}"
            routes.append(Route(NoMisprint(goal(left, right), goal(*mended), witness)))
    if routes:
        yield Claim(
            "stray-letter",
            link.right.span,
            f"nothing says what {show(stray)} is",
            tuple(routes),
            may_be_given=True,
            latex=links_latex([link]),
        )


def _equal(statement: Statement, left: Term, right: Term) -> Goal:
    context = context_for(statement.scope, left, right, use=Use.NOTHING_MORE)
    return Equal(left, right, context, repair=False)


def _in_steps(sentence: Sentence, statement: Statement) -> Iterator[Claim]:
    if Role.CLAIM not in statement.roles:
        return
    whole = statement.term or ZERO
    if len(letters(whole)) < 2 or has_op(whole, "sum", "dots", "bar", *CHANCE_OPS):
        return
    functions = {subject_of(part) for part in subterms(whole) if part.op == "call"}
    rates = (part for part in subterms(whole) if part.op == "diff" and is_derived_name(part))
    seen = functions | {rate.args[1] for rate in rates}
    if has_op(whole, "int"):
        seen.add(sym("c"))
    for place, link in enumerate(statement.links):
        left, right = letters(link.left.term or ZERO), letters(link.right.term or ZERO)
        # Capitals name points, as in AP/OP = BQ/OQ, or constants of integration.
        new = sorted(each for each in (left ^ right) - seen if not each.name.isupper())
        seen |= left | right
        if link.relation.symbol != "=" or statement.roles[place] != Role.CLAIM:
            continue
        strays = [each for each in new if not _is_introduced(each, sentence, statement)]
        if not strays or link.relation.mark or not is_firm(link_doubts(sentence, statement, place)):
            continue
        # The first side of a chain brings in its own letters.
        stray = next((each for each in strays if each in right), strays[0])
        others = sorted((left | right) - (functions - right) - {stray})
        known = (
            each for each in others if each.op == "sym" and (each in left or each not in strays)
        )
        yield from _claim(link, stray, known, partial(_equal, statement))


def _in_one_place(sentence: Sentence, statement: Statement) -> Iterator[Claim]:
    """One of the formula's own letters stands for another, as in `a(b + c) = ab + bc`."""
    if len(letters(statement.term or ZERO)) < 2 or not equates(statement):
        return
    for place, link in enumerate(statement.links):
        right, role = link.right.term or ZERO, statement.roles[place]
        earlier = (side.term or ZERO for side in earlier_sides(statement, place))
        left = next((e for e in earlier if letters(e) & letters(right)), ZERO)
        sizes, lacking = sorted(map(size, (left, right))), letters(left) ^ letters(right)
        is_algebra = ops_in(left) | ops_in(right) <= _ALGEBRA
        if not is_algebra or sizes[0] < _SHORT or sizes[1] > _LONGEST or len(lacking) > 1:
            continue
        if role == Role.CLAIM:
            is_meant = is_firm(link_doubts(sentence, statement, place))
        else:
            is_plain = is_asserted(sentence, statement) and not is_supposed(sentence, statement)
            # The A of `9Ae^t = 9e^t` is being solved for.
            named = (e.first for e in sentence.frame.setting.statements if e.span > statement.span)
            is_plain = is_plain and role != Role.DEFINITION and lacking.isdisjoint(named)
            is_meant = is_plain and not is_lookalike(link, sentence.frame, statement.scope)
        if is_meant and not (is_collected(left) and is_collected(right)):
            context = context_for(statement.scope, left, right, use=Use.VALUES)
            is_long = role == Role.CLAIM and sizes[0] >= _LONG
            goal = NoSlippedLetter(Equal(left, right, context, repair=False), is_long)
            message, latex = "a letter here is mistyped or missing", links_latex([link])
            claim = Claim("stray-letter", link.right.span, message, (Route(goal),), latex=latex)
            yield replace(claim, slip=f"{statement.span}").tentative()


def _as_function_name(sentence: Sentence, statement: Statement) -> Iterator[Claim]:
    """`f(4) = 4^2 + 3`, in a problem whose function is g."""
    name = statement.first
    if not (name and is_application(name) and statement.roles[:1] == (Role.DEFINITION,)):
        return
    stray, link = subject_of(name), statement.links[0]
    value = link.right.term
    is_worked = is_derived_name(name) or (letters(name) == {stray} and len(statement.links) > 1)
    if not (value and is_worked and stray in _FUNCTIONS):
        return
    if _is_introduced(stray, sentence, statement):
        return
    heads = (each.first for each in sentence.frame.setting.statements)
    named = (subject_of(head) for head in heads if head and is_application(head))
    known = (each for each in named if is_known(_renamed(name, stray, each), statement.scope))
    unused = (each for each in known if each not in letters(value))
    yield from _claim(link, stray, unused, partial(_equal, statement))


def _as_unknown(sentence: Sentence, row: Statement) -> Iterator[Claim]:
    """The next row of a solution, or its conclusion, changes the letter being solved for."""
    if len(row.links) != 1 or row.term is None or len(letters(row.term)) not in (1, 2):
        return
    statements = sentence.frame.setting.statements
    above = statements[statements.index(row) - 1]
    is_next_row = above.math is row.math and above.chain.sides[0].row < row.chain.sides[0].row
    concludes = has_cue("solution-is", row.before)
    if not ((is_next_row or concludes) and above.term and len(above.links) == 1):
        return
    old, new = letters(above.term), letters(row.term) - letters(above.term)
    if len(old) != 1 or len(new) != 1 or (is_next_row and above.roles[0] == Role.DEFINITION):
        return
    (meant,), (stray,), symbol = old, new, row.links[0].relation.symbol
    if not _is_introduced(stray, sentence, row):
        premise = above.term
        yield from _claim(
            row.links[0], stray, [meant], lambda a, b: Follows(premise, rel(a, symbol, b))
        )


def _as_bound_letter(sentence: Sentence, statement: Statement) -> Iterator[Claim]:
    """The letter of `h(x) = ...` or `{x | ...}` is missing from a formula in another variable."""
    match statement.first, statement.links:
        case Term("setbuilder", (Term("sym") as bound, body)), []:
            pass
        case Term("call" | "index", (Term("sym"), Term("sym") as bound)), [link]:
            body = link.right.term or ZERO
            uses = sum(part in letters(body) for part in subterms(body))
            if statement.roles[0] != Role.DEFINITION or (body.op != "add" and uses < 2):
                return
        case _:
            return
    used = letters(body)
    if len(used) != 1 or bound in used or not any({bound, *used} <= each for each in _ALIKE):
        return
    others = (each for each in sentence.frame.setting.statements if each is not statement)
    if not any(each.term and {bound, *used} <= letters(each.term) for each in others):
        message = f"this is written in {show(min(used))}, but its variable is {show(bound)}"
        yield Claim("stray-letter", statement.span, message, latex=statement.latex)
