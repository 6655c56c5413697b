"""Whether a sentence may have left the set-up that was in force, and kept its letters.

The further a problem has got, the less it takes. A circumstance that is new casts doubt on its own
sentence while the givens are still being listed, and on all that follows once they are complete.
And once a value has been worked out, another value for the same thing needs no cue at all.
"""

from __future__ import annotations

from enum import Enum, auto

from ptxcheck.meaning.chance.known import earlier_sentences, is_poisson
from ptxcheck.meaning.names import CHANCE
from ptxcheck.meaning.passage import REPLIES, Sentence, Statement
from ptxcheck.meaning.scope import Fact, Scope
from ptxcheck.model.chance import LAW_KINDS, kind_of, only_steers_reading
from ptxcheck.model.term import CHANCE_OPS, Term
from ptxcheck.model.trees import exact_value, letters
from ptxcheck.prose.cue import has_cue

_PARTS = REPLIES | {"li", "task"}


class Change(Enum):
    # The sentence may be about another case, or may add a given to this one.
    PASSING = auto()
    LASTING = auto()


def change_of_setup(sentence: Sentence, before: Scope) -> Change | None:
    models, values = before.firm_facts("~"), before.firm_definitions(CHANCE)
    if not models and not values:
        return None
    again = (_answers_again(sentence, statement, before) for statement in sentence.statements)
    if sentence.says("changing-the-model") or any(again):
        return Change.LASTING
    laws = [fact for fact in models if kind_of(fact.term.args[1]) in LAW_KINDS]
    if not _has_new_circumstance(sentence, before, laws, values):
        return None
    is_open = values and not laws and _lacks_givens(sentence, values, models)
    return Change.PASSING if is_open else Change.LASTING


def _has_new_circumstance(
    sentence: Sentence, before: Scope, laws: list[Fact], values: list[Fact]
) -> bool:
    is_used = bool(values) and (not laws or values[0].span > laws[0].span)
    may_contrast = is_used and not sentence.frame.within(REPLIES)
    if sentence.says("new-circumstance") or (may_contrast and sentence.says("contrasting")):
        return True
    # Nobody changes a law before using it, but a rate is often asked of another window.
    is_story = bool(laws) and not (is_used or sentence.statements or sentence.frame.within(_PARTS))
    may_measure = not is_story or any(is_poisson(each, before) for each in laws)
    return may_measure and _has_new_measure(sentence)


def _lacks_givens(sentence: Sentence, values: list[Fact], models: list[Fact]) -> bool:
    """Two events take three numbers to fix, and three take seven. Independence counts as one."""
    heads = {fact.definition.head for fact in values if fact.definition}
    coming = (
        each.first for each in sentence.statements if each.first and each.first.op in CHANCE_OPS
    )
    events = {each for head in (*heads, *coming) for each in letters(head)}
    relations = [fact for fact in models if fact.term.args[0].op == "tuple"]
    return len(heads) + len(relations) < (1 << len(events)) - 1


def _has_new_measure(sentence: Sentence) -> bool:
    """A number in words, as in "a three-page letter", that the problem has not had before."""
    if not sentence.says("unexplained-measure"):
        return False
    told = {
        each.words()
        for earlier in earlier_sentences(sentence)
        for each in earlier.cued("a-measure")
    }
    return not told or any(each.words() not in told for each in sentence.cued("a-measure"))


def _answers_again(sentence: Sentence, statement: Statement, before: Scope) -> bool:
    """It gives a probability or a moment a second value, with words that do more than recall it."""
    name, value = statement.first, statement.last
    if name is None or name.op not in CHANCE_OPS or value is None or letters(value):
        return False
    results = (fact.result or fact.definition for fact in before.firm_definitions(CHANCE))
    olds = [each.body for each in results if each and each.head == name and not letters(each.body)]
    if not olds or any(_is_same(old, value) for old in olds):
        return False
    # The sentence may itself say what is different, and then the rest still holds.
    if any(_sets_up(fact) for fact in statement.scope.since(before)):
        return False
    remarks = [each.text for each in earlier_sentences(sentence)[-1:] if not each.statements]
    return not all(has_cue("only-reasoning", text) for text in (*remarks, statement.before))


def _sets_up(fact: Fact) -> bool:
    if fact.definition is not None:
        return fact.stated and fact.definition.head.op not in CHANCE_OPS
    return fact.kind == "~" and not only_steers_reading(fact.term)


def _is_same(old: Term, new: Term) -> bool:
    return old == new or (exact_value(old) is not None and exact_value(old) == exact_value(new))
