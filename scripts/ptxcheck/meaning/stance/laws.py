"""Equations that the author puts forward as laws, and the ranges that claims are made on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from ptxcheck.meaning.facts.letters import signed
from ptxcheck.meaning.names import is_letter, is_name
from ptxcheck.meaning.passage import PROBLEMS, Phrase, Role, Sentence, Statement, Voice
from ptxcheck.meaning.stance.assertion import is_supposed
from ptxcheck.meaning.stance.shapes import is_collected
from ptxcheck.model.claim import Premise
from ptxcheck.model.customary_letters import TRANSPOSE_MARKS
from ptxcheck.model.goal import ANY_COMPLEX, ANY_MATRIX, ANY_VECTOR
from ptxcheck.model.term import REALS, Term, all_of, num, rel, sym
from ptxcheck.model.trees import has_op, is_call_or_product, letters, subterms
from ptxcheck.prose.cue import MATH, has_cue

_BOUNDS = frozenset("<≤>≥")
_QUADRANTS = "first second third fourth i ii iii iv".split()
_BRANCHING = frozenset("ln log sqrt root abs sgn arcsin arccos arctan".split())
_KINDS = (ANY_MATRIX, ANY_VECTOR, ANY_COMPLEX, "any-scalar")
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
    if _is_set_to_prove(sentence):
        return True
    is_put_forward = _is_recalled(sentence, statement) or is_for_all(sentence, statement)
    is_own = sentence.voice is Voice.AUTHOR and not has_cue("in-a-hypothesis", statement.before)
    return is_put_forward and is_own and not is_supposed(sentence, statement)


def _is_set_to_prove(sentence: Sentence) -> bool:
    """A formula alone, in a list or a group whose instruction is to prove each identity."""
    if sentence.voice is not Voice.QUESTION or sentence.text.strip(". ") != MATH:
        return False
    holder = sentence.frame.within({"exercisegroup"}) or sentence.frame.setting
    wording = (*holder.children("introduction"), *sentence.frame.setting.children("statement"))
    return any(each.says("proving-identities") for each in wording)


def _is_recalled(sentence: Sentence, statement: Statement) -> bool:
    if all(map(is_collected, statement.terms_at(0))):
        # Neither side is a rewriting of the other, so it ties its letters together.
        return False
    setting, (left, right) = sentence.frame.setting, statement.terms_at(0)
    # A range for its one letter puts it forward too: `for x < 0, |x| = -x`.
    may_turn = turns_on_a_range(left) and letters(left) == letters(right)
    ranges = stated_ranges(sentence) if may_turn and not setting.says("about-solving") else []
    if any(letters(each.term) == letters(left) for each in ranges):
        return True
    is_lesson = setting.tag not in PROBLEMS and not setting.says("about-equations")
    cues = ("recalling", "having") if is_lesson else ("recalling",)
    return any(has_cue(cue, statement.before) for cue in cues)


def turns_on_a_range(term: Term) -> bool:
    parts = subterms(term)
    has_root = any(part.op == "pow" and part.args[1].op == "div" for part in parts)
    branches = has_root or any(part.op == "infinity" or part.name in _BRANCHING for part in parts)
    return bool(letters(term)) and branches


def is_for_all(sentence: Sentence, statement: Statement) -> bool:
    """Every letter of it may be anything, and none is a function or a sequence with a property."""
    law = statement.term or REALS
    if has_op(law, "call", "index", "prime") or any(map(is_call_or_product, subterms(law))):
        return False
    if has_cue("naming-an-identity", statement.before) or _is_set_to_prove(sentence):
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
    bounds = [(near, *each) for near in _up_to(sentence) for each in _bounds_in(near)]
    counts = Counter(each for _, bound, _ in bounds for each in letters(bound.term))
    ranges = [
        bound
        for near, bound, before in bounds
        if all(counts[letter] == 1 for letter in letters(bound.term))
        if (has_cue("in-range", before) and (near is sentence or near.frame.within({"statement"})))
        or has_cue("from-now-on", before)
        if _reaches(near, sentence)
    ]
    reals = (rel(each, "∈", REALS) for each in _any_reals(sentence) if not counts[each])
    return [*ranges, *(Premise(each, sentence.span) for each in reals)]


@lru_cache(maxsize=1 << 8)
def _bounds_in(sentence: Sentence) -> list[tuple[Premise, str]]:
    """Each bound on a letter, in symbols or in words, with the words that lead up to it."""
    written = filter(_is_a_bound, sentence.statements)
    bounds = [(Premise(each.term, each.span), each.before) for each in written if each.term]
    for phrase in (*sentence.cued("signed"), *sentence.cued("in-a-range")):
        before = sentence.text[: phrase.found.start()]
        for letter in filter(is_letter, phrase.terms("names")):
            bounds += [(Premise(each, phrase.span()), before) for each in _in_words(letter, phrase)]
    return bounds


def _in_words(letter: Term, phrase: Phrase) -> Iterator[Term]:
    ends = phrase.terms("ends")
    if quadrant := phrase.words("ordinal") or phrase.words("roman"):
        ends = [Term("degrees", (num(_QUADRANTS.index(quadrant) % 4 * 90 + e),)) for e in (0, 90)]
    if sign := phrase.words("sign"):
        yield signed(letter, sign)
    elif len(ends := list(ends[0].args) if ends and ends[0].op == "tuple" else ends) == 2:
        yield all_of(rel(ends[0], "<", letter), rel(letter, "<", ends[1]))


def _is_a_bound(statement: Statement) -> bool:
    symbols = {relation.symbol for relation in statement.chain.relations}
    return (
        bool(symbols)
        and symbols <= _BOUNDS
        and any(s.term and _is_a_size(s.term) for s in statement.chain.sides)
    )


def _is_a_size(term: Term) -> bool:
    return is_letter(term.args[0] if term.name == "abs" else term)


def _reaches(supposing: Sentence, sentence: Sentence) -> bool:
    """What one item or task supposes does not hold in the next."""
    part = supposing.frame.within({"li", "task"})
    return part is None or part in sentence.frame.lineage()


def _any_reals(sentence: Sentence) -> Iterator[Term]:
    for phrase in sentence.cued("any-real"):
        yield from (
            each.term for each in phrase.statements("names") if each.term and is_letter(each.term)
        )
