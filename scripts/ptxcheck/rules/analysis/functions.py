"""Finding the function that a sentence is about, and the domain that the text gave it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ptxcheck.meaning.names import is_application, is_letter, subject_of
from ptxcheck.meaning.passage import Frame, Phrase, Sentence, Statement
from ptxcheck.meaning.scope import BOUND_KINDS, Scope
from ptxcheck.meaning.stance.assertion import is_asserted
from ptxcheck.model.forms.solving import Follows, Strictness, critical
from ptxcheck.model.goal import Context, Equal, Goal, Some
from ptxcheck.model.term import INFINITY, Term, call, neg, num, rel
from ptxcheck.model.trees import exact_value, has_op, letters, subterms
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.solving.reading.background import background
from ptxcheck.rules.solving.reading.solution_sets import is_set


@dataclass(frozen=True, slots=True)
class Function:
    """A named function of one variable, or one of its derivatives."""

    name: Term
    variable: Term
    # It is written f(x), and not just y.
    is_called: bool
    order: int = 0

    @property
    def value(self) -> Term:
        if not self.is_called:
            return (
                Term("diff", (self.name, self.variable, num(self.order)))
                if self.order
                else self.name
            )
        primed = Term("prime", (self.name, num(self.order))) if self.order else self.name
        return call(primed, self.variable)

    def derived(self, times: int) -> Function:
        return Function(self.name, self.variable, self.is_called, self.order + times)


def function_named(term: Term, scope: Scope) -> Function | None:
    """From `f`, `f'(x)`, `y` or `dy/dx`, if a formula for it is in force."""
    argument, order = None, 0
    if is_application(term) and len(term.args) == 2:
        term, argument = term.args
    if term.op in ("prime", "diff"):
        term, order = term.args[0], int(exact_value(term.args[-1]) or 0)
        if not order:
            return None
    if not is_letter(term) or (argument is not None and argument.op != "sym"):
        return None
    for fact in scope.firm_definitions(subject_of(term)):
        definition = fact.definition
        if definition is None or term not in subterms(definition.head):
            continue
        if definition.head.op == "call" and len(definition.parameters) == 1:
            if definition.parameters[0] in letters(definition.body):
                return Function(term, argument or definition.parameters[0], True, order)
        elif definition.head == term and argument is None and len(letters(definition.body)) == 1:
            return Function(term, min(letters(definition.body)), False, order)
    return None


def function_in(statement: Statement) -> Function | None:
    """The function that a formula names or defines: `f`, `y = f(x)` or `f(x) = x^2`."""
    first, last = statement.first, statement.last
    if first is None or last is None:
        return None
    if is_letter(first) and is_application(last):
        return function_named(last, statement.scope)
    return function_named(first, statement.scope)


def _functions_in_view(sentence: Sentence) -> list[Function]:
    """The functions with a formula that the text has lately mentioned, the latest first."""
    names = (each.first for each in background(sentence.frame, sentence) if each.first)
    scope = sentence.statements[-1].scope if sentence.statements else sentence.scope
    found = (function_named(name, scope) for name in dict.fromkeys(names))
    return list(dict.fromkeys(each.derived(-each.order) for each in found if each))


def subject_of_phrase(phrase: Phrase, variable: Term | None = None) -> Function | None:
    """The function that the phrase names, or else the only one in view in that variable."""
    sentence = phrase.sentence
    if sentence.says("in-degrees"):
        return None
    if named := phrase.statements("function"):
        return function_in(named[0]) or _defined_by(named[0], sentence)
    fitting = [each for each in _functions_in_view(sentence) if variable in (None, each.variable)]
    if len(fitting) != 1 or any(map(_is_another_function, background(sentence.frame, sentence))):
        return None
    return None if is_transformed(sentence.frame) or _has_another_subject(phrase) else fitting[0]


def is_transformed(frame: Frame) -> bool:
    """The words make a new function out of the one that has a formula."""
    return frame.setting.says("transforming")


def _has_another_subject(phrase: Phrase) -> bool:
    """The words before it speak of the derivative, say, or its "it" may stand for that."""
    sentence, (start, end) = phrase.sentence, phrase.found.span()
    if not has_cue("it", sentence.text[:end]):
        return has_cue("related-function", sentence.text[:start])
    sentences = sentence.frame.setting.sentences
    place = sentences.index(sentence) if sentence in sentences else 0
    near = [*sentences[:place][-1:], sentence]
    heads = (statement.first for each in near for statement in each.statements)
    is_derived = any(each and has_op(each, "prime", "diff") for each in heads)
    return is_derived or any(each.says("related-function") for each in near)


def _is_another_function(statement: Statement) -> bool:
    """A mention of a function with no formula, or of one such as f(1 - x) that is built anew."""
    term = statement.first
    if function := function_in(statement):
        # A higher derivative is brought in for its own sake, as to bound an error.
        return function.order > 2
    if term is None or statement.links:
        return False
    if is_application(term):
        return any(map(letters, term.args[1:]))
    return term.name in ("f", "g", "h")


def _defined_by(statement: Statement, sentence: Sentence) -> Function | None:
    """The sentence's own `f(x) = x^2`, which is in scope only from its next formula on."""
    if statement.first is None or not statement.chain.relations:
        return None
    return function_named(statement.first, sentence.statements[-1].scope)


def stated_ranges(frame: Frame, sentence: Sentence | None, variable: Term) -> list[Term]:
    """The bounds on the variable and the intervals before a sentence, the earliest first."""
    found = []
    for statement in reversed(list(background(frame, sentence))):
        term, chain = statement.term, statement.chain
        symbols = {relation.symbol for relation in chain.relations}
        if sentence and statement in sentence.statements:
            continue
        if term and symbols and symbols <= set(BOUND_KINDS):
            found += [term] if any(side.term == variable for side in chain.sides) else []
        elif term and is_set(term) and has_cue("before-a-range", statement.before):
            found.append(rel(variable, "∈", term))
    return list(dict.fromkeys(found))


def ends_of(condition: Term, variable: Term) -> list[Term]:
    """The finite ends of the intervals that a condition describes."""
    if condition in (variable, INFINITY, neg(INFINITY)):
        return []
    if condition.op in ("rel", "and", "or", "tuple", "union"):
        return [end for part in condition.args for end in ends_of(part, variable)]
    return [condition]


def is_turn_or_end(
    slope: Term, variable: Term, point: Term, ends: Iterable[Term], context: Context
) -> Goal:
    """The goal that the point is one of the ends, or that the slope may change its sign there."""
    turns = Follows(critical(slope), rel(variable, "=", point), Strictness.SOME, context, variable)
    return Some((turns, *(Equal(end, point, context) for end in ends)))


def is_phrase_stated(phrase: Phrase) -> bool:
    return is_stated_at(phrase.sentence, phrase.found.start())


def is_stated_at(sentence: Sentence, offset: int) -> bool:
    """The author says what follows this place, and does not ask for it, suppose it or deny it."""
    hedges, before = ("supposing", "asking-for", "rejecting"), sentence.text[:offset]
    return is_asserted(sentence) and not any(has_cue(cue, before) for cue in hedges)
