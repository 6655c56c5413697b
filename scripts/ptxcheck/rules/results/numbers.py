"""Results in words and in the cells of tables."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.numbers import echoes, numbers_before
from ptxcheck.meaning.passage import Cell, Phrase, Sentence, Table
from ptxcheck.meaning.stance.assertion import is_asserted
from ptxcheck.model.claim import Claim
from ptxcheck.model.trees import exact_value, letters
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.results.claims import ANSWERS, closes_a_lesson, underived

_AS_LATEX = str.maketrans({"%": r"\%", "$": r"\$"})


def in_words(sentence: Sentence) -> Iterator[Claim]:
    """In a solution or a conclusion: a value that is new to the problem, and a test's outcome."""
    reply = sentence.frame.within(ANSWERS)
    end = sentence.statements[-1].span if sentence.statements else sentence.span
    is_final = reply or closes_a_lesson(sentence, end)
    if not (is_final or sentence.says("concluding")):
        return
    phrases = [(each, "") for each in sentence.cued("conclusion")]
    phrases += [(each, "value") for each in sentence.cued("stated-value") if _is_new_formula(each)]
    is_closing = sentence is (reply or sentence.frame.setting).sentences[-1]
    numbers = sentence.cued("numeral" if is_closing and reply else "stated-value")
    if is_closing and not reply:
        # The numbers that come before a lesson's "so" are its data.
        numerals = sentence.cued("numeral")
        numbers += [e for e in numerals if has_cue("concluding", sentence.text[: e.found.start()])]
    phrases += [(each, "value") for each in numbers if _is_new_number(each)]
    for phrase, slot in phrases:
        is_led_to = is_final or has_cue("concluding", sentence.text[: phrase.found.start()])
        if is_led_to and is_asserted(sentence, phrase):
            yield underived(phrase.span(slot), sentence.latex)


def _is_new_formula(phrase: Phrase) -> bool:
    value, own = phrase.term("value"), phrase.statements("value")
    if value is None or exact_value(value) is not None or is_name(value) or not own or own[0].roles:
        return False
    others = (each for each in phrase.sentence.frame.setting.statements if each not in own)
    return all(side.term != value for each in others for side in each.chain.sides)


def _is_new_number(phrase: Phrase) -> bool:
    """A number that is spelt out, as in "the two roots", is seldom a result."""
    value = phrase.term("value")
    if value is None or exact_value(value) is None or phrase.words("value")[0].isalpha():
        return False
    if any(each.roles for each in phrase.statements("value")):
        return False
    earlier = numbers_before(phrase.sentence.frame.setting, phrase.span("value"))
    return bool(earlier) and not echoes(value, earlier)


def in_cells(table: Table) -> Iterator[Claim]:
    """The new numbers of a table that is worked out, and those under a formula or a total."""
    is_worked = table.frame.within(ANSWERS) or _is_said_to_be_computed(table)
    given = numbers_before(table.frame.setting, table.span) if is_worked else set()
    for row in table.rows[1:]:
        for heading, cell in zip(table.rows[0][1:], row[1:], strict=False):
            is_computed = is_worked or _computes(heading) or _computes(row[0])
            is_number = is_computed and cell.term and exact_value(cell.term) is not None
            if is_number and cell.term and not echoes(cell.term, given):
                latex = (
                    cell.statements[0].latex if cell.statements else cell.text.translate(_AS_LATEX)
                )
                yield underived(cell.span, latex)


def _is_said_to_be_computed(table: Table) -> bool:
    """By its title, or by the paragraph that leads up to it."""
    whole = table.frame.within({"table"}) or table.frame
    siblings = whole.parent.children() if whole.parent else [whole]
    leading = [each for each in siblings[: siblings.index(whole)][-1:] if each.tag == "p"]
    return any(each.says("tabulating") for each in (*whole.children("title"), *leading))


def _computes(heading: Cell) -> bool:
    is_formula = heading.term and letters(heading.term) and not is_name(heading.term)
    return bool(is_formula) or has_cue("computed-heading", heading.text)
