"""The distributions that coins and dice give.

An experiment is told over several sentences, so each detail is kept as what a phrase means, and
a variable gets its law once all that it needs has been said.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from ptxcheck.meaning.chance.known import (
    Details,
    detail_fact,
    firm_law,
    is_chance,
    law_fact,
    lost_law,
    meaning_facts,
    meanings,
    named_value,
    names_related,
    sole,
    subjects_listed,
    without_clashes,
)
from ptxcheck.meaning.learners import learns_from_sentence
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Sentence
from ptxcheck.meaning.scope import Fact
from ptxcheck.model.chance import OUTCOME, TALLIES, Kind, family, group, table, word
from ptxcheck.model.goal import Definition
from ptxcheck.model.laws import law
from ptxcheck.model.source import Span
from ptxcheck.model.term import ONE, TWO, Term, div, fn, mul, num, pred, rel, sub, sym
from ptxcheck.model.trees import whole_number

_HALF = num(Fraction(1, 2))
_ROLL = word("roll")
_OF_THE_EXPERIMENT = (OUTCOME, TALLIES["heads"], TALLIES["tails"])
_FEWEST_SIDES, _USUAL_SIDES, _MOST_SIDES = 4, 6, 100
# The maximum or the product of more rolls than this is too much to enumerate.
_MOST_COMPARED = 4
_EXTREMES = {"maximum": "max", "larger": "max", "minimum": "min", "smaller": "min"}


@learns_from_sentence
def coins_and_dice(sentence: Sentence) -> Iterator[Fact]:
    if not sentence.says("about-trials") or not (told := _details(sentence)):
        return
    span, scope = sentence.span, sentence.scope
    known = meanings(scope)
    told |= without_clashes({name: told[name] for name in _SETTINGS if name in told}, known)
    yield from meaning_facts(told, span)
    if any(known.get(name) and told.get(name) == () for name in _SETTINGS):
        yield from (lost_law(each, span) for each in _OF_THE_EXPERIMENT)
        return
    details = {name: terms for name, terms in (known | told).items() if terms}
    written = names_related(sentence)
    unclear = (known | told).keys() - details.keys()
    if "faces" in unclear:
        details.pop("fair die", None)
    outcomes = () if "trials" in unclear else _outcomes(details, span)
    for fact in (*outcomes, *_variables(details, span)):
        subject = fact.term.args[0]
        is_named_here = any(subject in each for each in told.values())
        is_open = firm_law(scope, subject) is None and not scope.firm_definitions(subject)
        if subject not in written and (is_open or is_named_here or subject in _OF_THE_EXPERIMENT):
            yield fact


def _details(sentence: Sentence) -> Details:
    """What the sentence tells of the experiment. A detail that it leaves unclear is empty."""
    found = {name: read(sentence) for name, read in _SETTINGS.items()}
    told = {name: terms for name, terms in found.items() if terms is not None}
    if sentence.says("fair-die") and not sentence.says("doubting-fairness"):
        told["fair die"] = (ONE,)
    for phrase in sentence.cued("until-first"):
        told["until"] = (word(phrase.words("what")),)
    return told | dict(_named_variables(sentence) if sentence.statements else ())


def _number_of_trials(sentence: Sentence) -> tuple[Term, ...] | None:
    if sentence.says("repeated-until"):
        return ()
    counts = {
        TWO if phrase.words("two") else named_value(phrase, "count") or ONE
        for phrase in sentence.cued("repeated")
    }
    return sole(counts) if counts else None


def _chance_of_heads(sentence: Sentence) -> tuple[Term, ...] | None:
    chances = {named_value(phrase, "value") for phrase in sentence.cued("success-chance")}
    if sentence.says("fair-coin") and not sentence.says("doubting-fairness"):
        chances.add(_HALF)
    return tuple(filter(is_chance, sole(chances))) if chances else None


def _faces(sentence: Sentence) -> tuple[Term, ...] | None:
    if not sentence.says("about-dice"):
        return None
    if sentence.says("marked-faces"):
        faces = tuple(face for each in sentence.cued("die-faces") for face in each.terms("faces"))
        return faces if len(set(faces)) == len(faces) >= _FEWEST_SIDES else ()
    for phrase in sentence.cued("die-sides")[-1:]:
        sides = whole_number(phrase.term("count") or num(phrase.words("digits") or 0)) or 0
        return _numbered(sides) if sides <= _MOST_SIDES else ()
    return None


def _numbered(sides: int) -> tuple[Term, ...]:
    return tuple(map(num, range(1, sides + 1)))


# An experiment has one value of each of these. A second one belongs to another experiment.
_SETTINGS = {"trials": _number_of_trials, "heads": _chance_of_heads, "faces": _faces}


def _named_variables(sentence: Sentence) -> Iterator[tuple[str, tuple[Term, ...]]]:
    """Each is kept under its cue and what it counts, as "counts-successes heads"."""
    for cue in ("counts-successes", "counts-trials", "counts-all-trials", "of-the-rolls"):
        for phrase in sentence.cued(cue):
            if (name := phrase.term("name")) is not None and is_letter(name):
                yield f"{cue} {phrase.words('what')}", (name,)
    for cue in ("indicate-heads", "one-roll"):
        for phrase in sentence.cued(cue):
            yield cue, tuple(subjects_listed(phrase.statements("names")))


def _die(details: Details) -> Term | None:
    if "fair die" not in details:
        return None
    faces = details.get("faces") or _numbered(_USUAL_SIDES)
    return table((face, num(Fraction(1, len(faces)))) for face in faces)


def _outcomes(details: Details, span: Span) -> Iterator[Fact]:
    die, heads = _die(details), details.get("heads")
    coin = table([(sym("H"), heads[0]), (sym("T"), sub(ONE, heads[0]))]) if heads else None
    trial = die or coin
    if trial and not (die and coin):
        (count,) = details.get("trials", (ONE,))
        yield law_fact(OUTCOME, pred(Kind.TRIALS.value, count, trial), span)


def _success(what: str, details: Details) -> Term | None:
    """The chance that one flip gives "heads" or "tails"."""
    (heads,) = details.get("heads", (None,))
    return sub(ONE, heads) if heads and what.startswith("tail") else heads


def _variables(details: Details, span: Span) -> Iterator[Fact]:
    (count,), die = details.get("trials", (None,)), _die(details)
    for side in ("heads", "tails"):
        if count and count != ONE and (chance := _success(side, details)):
            yield law_fact(TALLIES[side], law("binomial", count, chance).term, span)
    for name, subjects in details.items():
        cue, _, what = name.partition(" ")
        if cue == "counts-all-trials" and "until" in details:
            cue, what = "counts-trials", details["until"][0].name
        chance = _success(what, details) if what or cue == "indicate-heads" else None
        if cue == "counts-successes" and count and chance:
            yield law_fact(subjects[0], law("binomial", count, chance).term, span)
        elif cue == "counts-trials" and chance:
            yield law_fact(subjects[0], law("geometric", chance).term, span)
        elif cue == "indicate-heads" and chance:
            yield from _alike(subjects, law("Bernoulli", chance).term, span)
        elif cue == "one-roll" and die and (count in (None, ONE) or subjects[0].op == "index"):
            yield from _alike(subjects, die, span)
        elif cue == "of-the-rolls" and die and count and (formula := _of_rolls(what, count)):
            yield from _alike((family(_ROLL),), die, span)
            yield Fact(
                rel(subjects[0], "=", formula), span, definition=Definition(subjects[0], formula)
            )


def _alike(subjects: tuple[Term, ...], description: Term, span: Span) -> Iterator[Fact]:
    yield from (law_fact(subject, description, span) for subject in subjects)
    yield detail_fact(group(*subjects), Kind.INDEPENDENT, span)


def _of_rolls(what: str, count: Term) -> Term | None:
    place = sym("k")
    total = Term("sum", (Term("index", (_ROLL, place)), place, ONE, count))
    if what in ("sum", "total", "average"):
        return div(total, count) if what == "average" else total
    number = whole_number(count) or 0
    if not 1 < number <= _MOST_COMPARED:
        return None
    rolls = [Term("index", (_ROLL, num(each + 1))) for each in range(number)]
    return fn(_EXTREMES[what], *rolls) if what in _EXTREMES else mul(*rolls)
