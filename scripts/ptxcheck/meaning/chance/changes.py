"""Whether a sentence may have left the set-up that was in force, and kept its letters.

From there on the old set-up can still pass a line, but no longer fail one.
"""

from __future__ import annotations

from ptxcheck.meaning.chance.known import earlier_sentences
from ptxcheck.meaning.names import CHANCE
from ptxcheck.meaning.passage import REPLIES, Sentence, Statement
from ptxcheck.meaning.scope import Fact, Scope
from ptxcheck.model.chance import LAW_KINDS, kind_of
from ptxcheck.model.laws import laws_named
from ptxcheck.model.term import CHANCE_OPS
from ptxcheck.model.trees import exact_value, letters
from ptxcheck.prose.cue import has_cue

_PARTS = REPLIES | {"li", "task"}


def changes_setup(sentence: Sentence, before: Scope) -> bool:
    """The further a problem has got, the less it takes: after a result, "however" is enough."""
    models, values = before.firm_facts("~"), before.firm_definitions(CHANCE)
    if not models and not values:
        return False
    laws = [fact for fact in models if kind_of(fact.term.args[1]) in LAW_KINDS]
    is_used = bool(values) and (not laws or values[0].span > laws[0].span)
    # Nobody changes a law in the words that introduce it.
    is_opening = laws and not (is_used or sentence.statements or sentence.frame.within(_PARTS))
    return (
        sentence.says("changing-the-model")
        or (is_used and not sentence.frame.within(REPLIES) and sentence.says("contrasting"))
        or (not is_opening and _has_new_measure(sentence))
        or _has_rival_law(sentence, laws)
        or any(_answers_again(sentence, each, values) for each in sentence.statements)
    )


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


def _has_rival_law(sentence: Sentence, laws: list[Fact]) -> bool:
    """It names a law of no variable, such as a posterior, and one like it is in force."""
    conventions = sentence.scope.conventions
    olds = [old for fact in laws for old in laws_named(fact.term.args[1], conventions)]
    bare = (each.term for each in sentence.statements if each.term and olds)
    news = (new for term in bare for new in laws_named(term, conventions) if new not in olds)
    is_rival = any(new.distribution == old.distribution for new in news for old in olds)
    return is_rival and not sentence.says("has-written-law")


def _answers_again(sentence: Sentence, statement: Statement, values: list[Fact]) -> bool:
    """It gives a probability or a moment a second value, with words that do more than recall it."""
    name, value = statement.first, statement.last
    if name is None or name.op not in CHANCE_OPS or value is None or letters(value):
        return False
    results = (fact.result or fact.definition for fact in values)
    olds = [each.body for each in results if each and each.head == name and not letters(each.body)]
    if not olds or (exact_value(value) or value) in [exact_value(old) or old for old in olds]:
        return False
    remarks = [each.text for each in earlier_sentences(sentence)[-1:] if not each.statements]
    return not all(has_cue("only-reasoning", text) for text in (*remarks, statement.before))
