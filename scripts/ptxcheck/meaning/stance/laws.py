"""Equations that the author puts forward as laws, and the ranges that claims are made on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ptxcheck.meaning.names import is_letter, is_name
from ptxcheck.meaning.passage import PROBLEMS, Role, Sentence, Statement, Voice
from ptxcheck.meaning.stance.assertion import is_supposed
from ptxcheck.meaning.stance.shapes import is_collected
from ptxcheck.model.claim import Premise
from ptxcheck.model.customary_letters import TRANSPOSE_MARKS
from ptxcheck.model.goal import ANY_MATRIX, ANY_VECTOR
from ptxcheck.model.term import REALS, Term, rel, sym
from ptxcheck.model.trees import has_op, is_call_or_product, letters, subterms
from ptxcheck.prose.cue import has_cue

_BOUNDS = frozenset("<≤>≥")
_KINDS = (ANY_MATRIX, ANY_VECTOR, "any-scalar")
# The identity matrix, and the marks of a transpose.
_FIXED = {sym("I"), *TRANSPOSE_MARKS}


def is_law(sentence: Sentence, statement: Statement) -> bool:
    """A lone equation in letters that is asserted: `recall that ln(xy) = ln x + ln y`."""
    if statement.roles not in ((Role.UNCLEAR,), (Role.CONDITION,)) or statement.term is None:
        return False
    (relation,), (left, right) = statement.chain.relations, statement.terms_at(0)
    if relation.symbol != "=" or relation.mark or not letters(left) or is_name(left):
        return False
    if sentence.frame.within({"definition", "axiom"}) or not (letters(right) or left.op == "add"):
        return False
    is_put_forward = _is_recalled(sentence, statement) or is_for_all(sentence, statement)
    is_own = sentence.voice is Voice.AUTHOR and not has_cue("in-a-hypothesis", statement.before)
    return is_put_forward and is_own and not is_supposed(sentence, statement)


def _is_recalled(sentence: Sentence, statement: Statement) -> bool:
    if all(map(is_collected, statement.terms_at(0))):
        # Neither side is a rewriting of the other, so it ties its letters together.
        return False
    setting = sentence.frame.setting
    is_lesson = setting.tag not in PROBLEMS and not setting.says("about-equations")
    cues = ("recalling", "having") if is_lesson else ("recalling",)
    return any(has_cue(cue, statement.before) for cue in cues)


def is_for_all(sentence: Sentence, statement: Statement) -> bool:
    """Every letter of it may be anything, and none is a function or a sequence with a property."""
    law = statement.term or REALS
    if has_op(law, "call", "index", "prime") or any(map(is_call_or_product, subterms(law))):
        return False
    if has_cue("naming-an-identity", statement.before):
        return True
    if has_cue("for-all", statement.before) or has_cue("for-all-after", statement.after):
        others = (each.term for each in sentence.statements if each is not statement and each.term)
        return len(letters(law)) == 1 or letters(law) <= set[Term]().union(*map(letters, others))
    return has_cue("following", statement.before) and _opens_on_any_letters(sentence, statement)


def _opens_on_any_letters(sentence: Sentence, statement: Statement) -> bool:
    """It is the first thing that is said after "let A and B be matrices"."""
    near = _up_to(sentence)[-2:]
    phrases = [phrase for each in near for kind in _KINDS for phrase in each.cued(kind)]
    free = {name for phrase in phrases for name in phrase.terms("names")}
    others = (each for found in near for each in found.statements if each.span < statement.span)
    is_tied = any(each.roles and not _is_a_bound(each) for each in others)
    return bool(free) and not is_tied and letters(statement.term or REALS) - _FIXED <= free


def _up_to(sentence: Sentence) -> list[Sentence]:
    """The sentences of its problem or paragraph, as far as itself."""
    setting = sentence.frame.setting.sentences
    return setting[: setting.index(sentence) + 1] if sentence in setting else [sentence]


def stated_ranges(sentence: Sentence) -> list[Premise]:
    """The ranges that the sentence's claims are made on: `for x < 0`, or `suppose x < 0` before it.

    A letter with several bounds nearby is being taken case by case, and has no one range.
    """
    bounds = [
        (near, each) for near in _up_to(sentence) for each in near.statements if _is_a_bound(each)
    ]
    counts = Counter(letter for _, each in bounds for letter in letters(each.term or REALS))
    ranges = [
        Premise(bound.term, bound.span)
        for near, bound in bounds
        if bound.term and all(counts[letter] == 1 for letter in letters(bound.term))
        if (near is sentence and has_cue("in-range", bound.before))
        or (has_cue("from-now-on", bound.before) and _reaches(near, sentence))
    ]
    return [
        *ranges,
        *(
            Premise(rel(each, "∈", REALS), sentence.span)
            for each in _any_reals(sentence)
            if not counts[each]
        ),
    ]


def _is_a_bound(statement: Statement) -> bool:
    symbols = {relation.symbol for relation in statement.chain.relations}
    return (
        bool(symbols)
        and symbols <= _BOUNDS
        and any(s.term and is_letter(s.term) for s in statement.chain.sides)
    )


def _reaches(supposing: Sentence, sentence: Sentence) -> bool:
    """What one item or task supposes does not hold in the next."""
    part = supposing.frame.within({"li", "task"})
    return part is None or part in sentence.frame.lineage()


def _any_reals(sentence: Sentence) -> Iterator[Term]:
    for phrase in sentence.cued("any-real"):
        yield from (
            each.term for each in phrase.statements("names") if each.term and is_letter(each.term)
        )
