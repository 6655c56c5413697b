"""What the rules about vectors and matrices share."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from ptxcheck.meaning.arrays import spelt_out
from ptxcheck.meaning.context import Use, select
from ptxcheck.meaning.facts.linear import OTHER_INNER_PRODUCT
from ptxcheck.meaning.known import values_of
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Phrase, Sentence
from ptxcheck.meaning.scope import Scope
from ptxcheck.meaning.stance.assertion import is_asserted
from ptxcheck.model.claim import Basis, Claim, Route, guess
from ptxcheck.model.customary_letters import USUAL_VARIABLES
from ptxcheck.model.doubt import Cause, doubt
from ptxcheck.model.formula import Side
from ptxcheck.model.goal import Context, Goal
from ptxcheck.model.term import ARRAY_OPS, LETTER_I, Term
from ptxcheck.model.trees import has_op, letters, subterms
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.routes import distinct

_VALUES_TRIED = 6


def claim_about(
    rule: str,
    message: str,
    said: Side,
    scope: Scope,
    terms: Sequence[Term],
    goal: Callable[[Context], Goal],
) -> Claim:
    """A claim that the values of letters can fail, since a matrix is never renamed silently."""
    # A small letter that both sides keep is no matrix, and many a false identity holds at t = 0.
    kept = letters(terms[0]) & letters(terms[-1]) if len(terms) > 1 else frozenset()
    varying = frozenset(each for each in kept if each in USUAL_VARIABLES)
    stated, guessed = (
        select(scope, terms, use, varying=varying if Use.GUESSES in use else frozenset())
        for use in (Use.VALUES, Use.ALL_KNOWN)
    )
    others = (guessed.context, *islice(_with_earlier_values(stated.context, scope), _VALUES_TRIED))
    excuses = (guess(goal(each), Basis.PREVIOUS) for each in others)
    return Claim(
        rule,
        said.span,
        message,
        distinct([Route(goal(stated.context)), *excuses]),
        doubts=doubt(Cause.OTHER_ARITHMETIC, when=_has_other_arithmetic(terms, scope)),
        parts=((said.term, said.span), *said.parts) if said.term else (),
        premises=stated.premises,
    )


def _with_earlier_values(context: Context, scope: Scope) -> Iterator[Context]:
    """A letter such as v or λ stands for each eigenvector or eigenvalue in turn."""
    for newest in context.definitions:
        for value in sorted(values_of(scope, newest.head) - {newest.body}):
            earlier = replace(newest, body=value)
            kept = (earlier if each is newest else each for each in context.definitions)
            yield replace(context, definitions=tuple(kept))


def _has_other_arithmetic(terms: Sequence[Term], scope: Scope) -> bool:
    """The text has its own field or inner product, or complex entries for a dot to conjugate."""
    parts = [part for term in terms for part in subterms(term)]
    if scope.firm_facts(OTHER_INNER_PRODUCT) and any(p.name in ("·", "norm", "abs") for p in parts):
        return True
    dotted = (each for part in parts if part.name == "·" for each in spelt_out(part, scope))
    return bool(scope.firm_facts("other-arithmetic")) or any(
        LETTER_I in subterms(e) for e in dotted
    )


def is_stated(phrase: Phrase) -> bool:
    """It is asserted, of the arrays as they were given, and is no condition to be met."""
    sentence = phrase.sentence
    is_required = has_cue("requiring", sentence.text[: phrase.found.start()])
    return is_asserted(sentence, phrase) and not is_required and not follows_a_change(sentence)


def follows_a_change(sentence: Sentence) -> bool:
    """Since entries were last given a name, words have changed an array but not its name."""
    sentences = sentence.frame.setting.sentences
    for earlier in reversed(sentences[: sentences.index(sentence) + 1]):
        named = (each.last for each in earlier.statements if each.first and is_letter(each.first))
        if any(value and has_op(value, *ARRAY_OPS) for value in named):
            return earlier.says("changed-array") or sentence.says("another-case")
        if earlier.says("changed-array") or earlier.says("described-array"):
            return True
    return sentence.says("another-case")
