"""Telling an identity, which holds for all values, from an equation, which holds for some."""

from __future__ import annotations

from ptxcheck.meaning.known import firm_values
from ptxcheck.meaning.names import is_letter, is_name, subject_of
from ptxcheck.meaning.passage import Frame, Role, Sentence, Statement
from ptxcheck.meaning.scope import Scope
from ptxcheck.meaning.stance.roles import OPERATIONS, computes
from ptxcheck.meaning.stance.shapes import is_collected
from ptxcheck.meaning.stance.standing import display_mates
from ptxcheck.meaning.stance.topics import Topic, is_about
from ptxcheck.model.source import Span
from ptxcheck.model.term import CHANCE_OPS, ZERO, Term
from ptxcheck.model.trees import differ_in_one_place, differences, has_op, letters, size, subterms
from ptxcheck.prose.cue import has_cue

# Parts of a formula, its operations included.
_LONG = 8


def may_be_identity(sentence: Sentence, statement: Statement, place: int) -> bool:
    """An unclear `A = B` in the same letters, with no sign that it is to be solved."""
    left, right = statement.terms_at(place)
    if place or is_name(left) or is_name(right):
        return False
    substituted = is_substitution(left, right, statement.scope)
    if not letters(left) or (letters(left) != letters(right) and not substituted):
        return False
    if statement.chain.sides[0].row != statement.chain.sides[1].row:
        # A new row for the right side is how a step is set out.
        return not computes(left, statement)
    if differ_in_one_place(left, right):
        return False
    if len(statement.roles) > 1:
        # `2(x + 1) = 2x + 2 = 8` is rewritten before it is solved.
        return not computes(left, statement)
    setting = sentence.frame.setting
    if has_cue("requiring", statement.before) or setting.says("about-solving"):
        return False
    # A letter that goes on to get a value was being solved for.
    named = {s.first for s in setting.statements if s.roles[:1] == (Role.DEFINITION,)}
    return substituted or letters(left).isdisjoint(subject_of(name) for name in named if name)


def may_be_an_equation(sentence: Sentence, statement: Statement, place: int) -> bool:
    """If the link is far from true, it is more likely to be solved than to be a slip."""
    setting, first = sentence.frame.setting, statement.first or ZERO
    left, right = statement.terms_at(place)
    if statement.roles[place] == Role.UNCLEAR:
        rewrites = setting.says("about-identities") and not setting.says("about-equations")
        if not rewrites or len(statement.roles) > 1 or len(display_mates(sentence, statement)) > 1:
            return True
    if letters(left) and letters(right) and is_collected(left) and is_collected(right):
        # Neither can be a rewriting of the other, except in the order of its terms.
        return not is_name(left)
    is_formula = bool(letters(first)) and not is_name(first) and not computes(first, statement)
    if is_formula and len(statement.roles) == 2 and has_cue("equating", statement.before):
        return statement.last != ZERO
    if not is_formula or place or len(statement.roles) == 1 or statement.last == ZERO:
        return False
    # A polynomial is set equal to a quotient more often than it is turned into one.
    if is_collected(left) and right.op == "div" and letters(left) == letters(right):
        return True
    if _brings_a_new_bracket(left, right) and is_collected(statement.last or ZERO):
        return True
    is_later_row = display_mates(sentence, statement)[0].span != statement.span
    return (setting if is_later_row else sentence).says("about-solving")


def _brings_a_new_bracket(left: Term, right: Term) -> bool:
    """Expanding brings in none, so the first link of `x(x + 5) = (x + 2)^2 = …` is no step."""
    sums = {part for part in subterms(right)[1:] if part.op == "add" and letters(part)}
    are_linear = all(is_collected(part) and not has_op(part, "pow") for part in sums)
    return bool(sums) and are_linear and sums.isdisjoint(subterms(left))


def equates_two_formulas(statement: Statement) -> bool:
    """`t = 30/(v + 2) = 20/(v - 2)`, on one line, gives two formulas for one quantity."""
    name, *formulas = statement.chain.sides
    if len(formulas) != 2 or formulas[-1].row != name.row or not is_letter(name.term or ZERO):
        return False
    left, right = statement.terms_at(1)
    if not letters(left) or letters(left) != letters(right) or computes(left, statement):
        return False
    # Two long formulas that are made of the same numerals are one formula, rearranged.
    numerals = [{part for part in subterms(side) if part.op == "num"} for side in (left, right)]
    return numerals[0] != numerals[1] or min(size(left), size(right)) < _LONG


def may_rest_on_a_hypothesis(frame: Frame, scope: Scope, left: Term, right: Term) -> bool:
    """The text has said something of the link's letters that no goal can take into account."""
    if not (present := letters(left)) or is_name(left):
        return False
    if any(fact.term.args[0] in present for fact in scope.firm_facts("special")):
        return True
    if has_op(left, *OPERATIONS, *CHANCE_OPS):
        return False
    if any(fact.term.args[0] in present for fact in scope.firm_facts("described")):
        return True
    if scope.firm_facts("other-arithmetic") or is_about(frame, Topic.STRUCTURES):
        return True
    # A part of the left side is gone, and an earlier equation was about that part.
    equations = (fact.term for fact in scope.facts("=") if fact.serial >= scope.horizon)
    sides = {side for equation in equations for side in equation.args if letters(side)}
    gone = sides.intersection(subterms(left)[1:]).difference(subterms(right))
    return any(part.op in ("add", "mul", "pow") for part in gone)


def reason_for(sentence: Sentence, statement: Statement, place: int) -> Span | None:
    """Where the text may give a reason why a link holds for its letters, though not for all.

    That is a remark on its row, an equation in its letters earlier in the problem, or a proof.
    """
    left, right = statement.terms_at(place)
    present = letters(left) | letters(right)
    sides, scope = statement.chain.sides, statement.scope
    if not letters(left) or is_name(left) or has_op(left, *CHANCE_OPS):
        return None
    if has_op(left, *OPERATIONS):
        return _tying(present, scope) if left.op == "lim" else None
    end = sides[place + 2].span if place + 2 < len(sides) else None
    for piece in sentence.pieces:
        remark, word = piece.origin, sentence.text[piece.offset :][:3].strip("( ")
        if isinstance(remark, Span) and statement.math.span.contains(remark):
            is_on_row = sides[place + 1].span < remark and (end is None or remark < end)
            if is_on_row and word[:1].isalpha() and statement.math.display:
                return remark
    changes = list(differences(left, right))
    if all(is_letter(old) and old not in letters(right) and new.args for old, new in changes):
        # The link itself says what a letter stands for.
        return sides[place].span
    if len(present) < 2:
        return None
    proof = sentence.frame.within({"proof"})
    in_words = proof.block.span if proof else _abbreviating(sentence, present)
    return _tying(present, scope) or in_words


def _abbreviating(sentence: Sentence, present: frozenset[Term]) -> Span | None:
    """Words that stand for a formula, as in "write s and c for the sine and cosine"."""
    near = (each for each in sentence.frame.setting.sentences if each.span <= sentence.span)
    phrases = (phrase for each in near for phrase in each.cued("abbreviating"))
    return next(
        (e.span() for e in phrases if len(present.intersection(e.terms("names"))) > 1), None
    )


def _tying(present: frozenset[Term], scope: Scope) -> Span | None:
    """An earlier equation of the problem in two or more of these letters."""
    facts = (fact for fact in scope.facts("=") if fact.serial >= scope.horizon)
    return next((fact.span for fact in facts if len(letters(fact.term) & present) > 1), None)


def is_substitution(left: Term, right: Term, scope: Scope) -> bool:
    """The right side is in just the letters that the left has once its formulas are put in."""
    traded = letters(left) - letters(right)
    bodies = [next(iter(firm_values(letter, scope)), ZERO) for letter in traded]
    brought = frozenset[Term]().union(*map(letters, bodies))
    is_new = bool(letters(right) - letters(left))
    return bool(traded) and all(map(letters, bodies)) and is_new and letters(right) <= brought
