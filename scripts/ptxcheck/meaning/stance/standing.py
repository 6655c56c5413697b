"""Whether the author stands behind one link of a chain, or only brings it up."""

from __future__ import annotations

from ptxcheck.meaning.keys import is_in_a_key
from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import COMPARISONS, RESULTS, Frame, Role, Sentence, Statement, Voice
from ptxcheck.meaning.stance.assertion import is_supposed, is_turned_down
from ptxcheck.meaning.stance.roles import computes
from ptxcheck.meaning.stance.shapes import is_integer
from ptxcheck.meaning.stance.topics import Topic, is_about
from ptxcheck.meaning.stance.voices import replies_to_a_judgement
from ptxcheck.model.term import ZERO
from ptxcheck.model.trees import has_op, letters
from ptxcheck.prose.cue import has_cue


def stands_behind(sentence: Sentence, statement: Statement, place: int) -> bool:
    if sentence.voice == Voice.SHOWN or has_cue("disowning", statement.after):
        return False
    if statement.chain.relations[place].mark == "tick":
        return True
    symbols = [relation.symbol for relation in statement.chain.relations]
    if len(symbols) > 1 and any(symbol not in COMPARISONS for symbol in symbols):
        # Whoever writes 9 ≤ … = 8 can see that it fails.
        is_plain = all(map(is_integer, (statement.first, statement.last)))
        if symbols[place] in COMPARISONS and (is_plain or is_supposed(sentence, statement)):
            return False
        return not _is_absurd(statement) and not _is_premise_of_chain(sentence, statement, place)
    return _is_lone_assertion(sentence, statement)


def _is_lone_assertion(sentence: Sentence, statement: Statement) -> bool:
    first, last, frame = statement.first or ZERO, statement.last or ZERO, sentence.frame
    if sentence.voice == Voice.QUESTION and not _is_vouched_for(statement):
        return False
    if is_supposed(sentence, statement) or _is_mentioned(sentence, statement):
        return False
    is_worked = computes(first, statement) or (first.op == "fn" and has_op(last, "dots"))
    if is_worked and not _follows_an_equation(sentence, statement):
        repeated = (other.term == statement.term for other in frame.setting.statements)
        return not (replies_to_a_judgement(frame) and sum(repeated) > 1)
    if letters(first) and frame.setting.says("about-solving"):
        # Values are put into an equation to see whether they fit.
        return is_name(first)
    lists_laws = frame.setting.tag in RESULTS and bool(letters(first))
    return not replies_to_a_judgement(frame) and (
        lists_laws or not _follows_an_equation(sentence, statement)
    )


def _is_vouched_for(statement: Statement) -> bool:
    """In a question, "we have" may bring in a given, but plain arithmetic is none."""
    is_arithmetic = statement.term is not None and not letters(statement.term)
    return has_cue("vouching", statement.before) or (
        is_arithmetic and has_cue("having", statement.before)
    )


def _is_absurd(statement: Statement) -> bool:
    """Nobody goes from one bare integer to another, as in `5 = … = 7`, without noticing."""
    is_exact = all(relation.symbol == "=" for relation in statement.chain.relations)
    first, last = statement.first, statement.last
    are_integers = is_integer(first) and is_integer(last)
    return is_exact and first != last and are_integers and not statement.resumed


def _is_premise_of_chain(sentence: Sentence, statement: Statement, place: int) -> bool:
    """A calculation is asserted wherever it stands, but it may set out from an equation."""
    first = statement.first
    if first is None or is_name(first) or computes(first, statement):
        return False
    if place == 0 and is_turned_down(sentence, statement, "contradicting"):
        return True
    sides = statement.chain.sides
    if not letters(first) or statement.last == ZERO or sides[0].row != sides[-1].row:
        return False
    required = has_cue("equating", statement.before) and len(statement.chain.relations) == 2
    return required and (place == 0 or letters(first) == letters(statement.last or ZERO))


def _is_mentioned(sentence: Sentence, statement: Statement) -> bool:
    """A text on logic quotes false sums as sample sentences, and a failed check is one too."""
    if statement.first is None or letters(statement.first):
        return False
    quoted = statement.before.endswith("“") and statement.after.startswith(("”", ".”", ",”"))
    if quoted or has_cue("failing", statement.after) or is_about(sentence.frame, Topic.LOGIC):
        return True
    is_offered = _introduction(sentence.frame.setting).says("about-sentences")
    return is_offered and not is_in_a_key(sentence.frame)


def _introduction(setting: Frame) -> Frame:
    """A paragraph that is only a list takes its wording from the one before."""
    if setting.tag != "p" or not setting.parent or len(setting.children()) < len(setting.items):
        return setting
    siblings = setting.parent.children()
    return siblings[max(0, siblings.index(setting) - 1)]


def _follows_an_equation(sentence: Sentence, statement: Statement) -> bool:
    """It is a row in the solving or checking of an equation, which may well end in a falsehood."""
    if statement.first is not None and is_name(statement.first):
        return False
    mates = display_mates(sentence, statement)
    later = (each.chain.relations for each in mates if each.span > statement.span)
    is_a_failed_trial = any(len(each) == 1 and each[0].symbol == "≠" for each in later)
    if is_a_failed_trial or any(map(_is_absurd, mates)):
        return True
    above = [each for each in mates if each.span < statement.span]
    column = (other for other in above if other.chain.column == statement.chain.column)
    return any(other.roles[:1] in ((Role.CONDITION,), (Role.UNCLEAR,)) for other in column)


def display_mates(sentence: Sentence, statement: Statement) -> list[Statement]:
    return [other for other in sentence.frame.statements if other.math is statement.math]
