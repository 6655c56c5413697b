"""What a calculus question gives: its functions, interval, point and values."""

from __future__ import annotations

from dataclasses import dataclass, field

from ptxcheck.meaning.names import is_letter, is_name, parameters_of
from ptxcheck.meaning.passage import Phrase, Statement
from ptxcheck.meaning.questions import Question
from ptxcheck.model.customary_letters import X, Y
from ptxcheck.model.term import INFINITY, Term
from ptxcheck.model.trees import exact_value, has_op, letters, whole_number
from ptxcheck.rules.calculus.formulas import variable_of
from ptxcheck.rules.calculus.terms import GivenFunction, Interval

_ORDINALS = "first second third fourth fifth sixth seventh eighth".split()


@dataclass(slots=True)
class Givens:
    """Each formula of the question, under the one heading that it belongs to."""

    functions: list[GivenFunction] = field(default_factory=list)
    # Formulas with no relation that are more than a name.
    expressions: list[Term] = field(default_factory=list)
    # Equations that give no name a formula.
    equations: list[Term] = field(default_factory=list)
    intervals: list[Interval] = field(default_factory=list)
    # The x of a ≤ x ≤ b.
    bounded: list[Term] = field(default_factory=list)
    points: list[tuple[Term, ...]] = field(default_factory=list)
    # Letters and the numbers that they are set to.
    values: list[tuple[Term, Term]] = field(default_factory=list)
    names: list[Term] = field(default_factory=list)
    # The x of "about the x-axis", or the equation of the line that a region is turned about.
    turned_about: list[Statement] = field(default_factory=list)
    # The x of "bounded by the x-axis".
    axes: set[Term] = field(default_factory=set)
    # Anything unread, or of another kind. It may change what is asked.
    others: int = 0
    # The subject comes from the instructions.
    is_inherited: bool = False

    @property
    def has_subject(self) -> bool:
        return bool(self.functions or self.expressions or self.equations)

    @property
    def function(self) -> GivenFunction | None:
        """The one function that the question is about, named or not."""
        if self.others or self.equations or len(self.functions) + len(self.expressions) != 1:
            return None
        if self.functions:
            return self.functions[0]
        (body,) = self.expressions
        variable = variable_of(body)
        is_plain = not has_op(body, "int", "sum", "lim", "diff", "dots", "set", "tuple")
        return GivenFunction(None, variable, body) if variable and is_plain else None

    @property
    def expression(self) -> Term | None:
        alone = not (self.others or self.equations or self.functions)
        return self.expressions[0] if alone and len(self.expressions) == 1 else None

    @property
    def curve(self) -> Term | None:
        """The one equation of the question, if it is in x and y and gives neither outright."""
        if len(self.equations) != 1 or self.functions or self.others:
            return None
        (curve,) = self.equations
        is_plain = not has_op(curve, "diff", "prime", "differential", "call", "int")
        return curve if is_plain and letters(curve) == {X, Y} else None

    @property
    def series(self) -> Term | None:
        found = self.expression
        return found if found and found.op == "sum" and found.args[3:] == (INFINITY,) else None

    @property
    def sequence(self) -> GivenFunction | None:
        """The general term, from a_n = ..., {a_n} = {...} or {...}."""
        given = [*self.expressions, *(each.args[1] for each in self.equations)]
        bodies = [each.args[0] for each in given if each.op == "set" and len(each.args) == 1]
        bodies += [each.body for each in self.functions if each.name and each.name.op == "index"]
        bodies = [each for each in bodies if each.op != "index"]
        if len(bodies) != 1 or self.others or [each.op for each in letters(bodies[0])] != ["sym"]:
            return None
        return GivenFunction(None, min(letters(bodies[0])), bodies[0])

    @property
    def numbers(self) -> set[Term]:
        """The values, ends and places that an answer should depend on."""
        ends = (end for each in self.intervals for end in each)
        return {*(value for _, value in self.values), *ends, *(each[0] for each in self.points)}

    def values_of(self, *names: Term) -> list[Term]:
        return list(dict.fromkeys(value for name, value in self.values if name in names))

    def interval_in(self, variable: Term) -> Interval | None:
        """As [a, b] or a ≤ x ≤ b, or from x = a to x = b."""
        ends = self.values_of(variable)
        if set(self.bounded) - {variable}:
            return None
        if len(ends) == 2 and not self.intervals:
            return Interval(*ends)
        return self.intervals[0] if len(set(self.intervals)) == 1 and not ends else None


def givens_of(question: Question) -> Givens:
    """Its own wording, with whatever that leaves out taken from its instructions."""
    turned = [each for phrase in question.cued("axis") for each in phrase.statements("axis")]
    instructing = [each for sentence in question.instructions for each in sentence.statements]
    own, shared = (_sorted(each, turned) for each in (question.statements, instructing))
    own.turned_about, own.axes = turned, own.axes | shared.axes
    # What it mentions, such as f(g(x)), may be its subject in place of a shared function.
    plain = not any(has_op(part, "call") for each in own.names for part in each.args[1:])
    if not own.has_subject and plain:
        own.is_inherited = True
        own.functions, own.expressions = shared.functions, shared.expressions
        own.equations, own.others = shared.equations, own.others + shared.others
    named = {name for name, _ in own.values}
    own.values += [pair for pair in shared.values if pair[0] not in named]
    if not own.intervals:
        own.intervals, own.bounded = shared.intervals, shared.bounded
    own.points = own.points or shared.points
    own.names = own.names or shared.names
    return own


def _sorted(statements: list[Statement], left_out: list[Statement]) -> Givens:
    givens = Givens()
    for statement in (each for each in statements if each not in left_out):
        terms = [side.term for side in statement.chain.sides if side.latex.strip()]
        read = [term for term in terms if term is not None]
        symbols = {relation.symbol for relation in statement.chain.relations}
        if not read or len(read) < len(terms):
            givens.others += 1
        elif statement.after.lstrip("- ").startswith("axis"):
            givens.axes.add(read[0])
        elif len(read) == 1:
            _file_expression(read[0], givens)
        elif symbols == {"="}:
            _file_equation(read, givens)
        elif symbols <= {"<", "≤"} and len(read) == 3 and is_letter(read[1]):
            givens.intervals.append(Interval(read[0], read[2]))
            givens.bounded.append(read[1])
        elif not (symbols <= {"<", "≤", ">", "≥", "≠"} and is_letter(read[0])):
            givens.others += 1
    return givens


def _file_expression(term: Term, givens: Givens) -> None:
    if term.op == "choice" and is_name(term.args[0]):
        term = term.args[0]
    if is_name(term) or exact_value(term) is not None:
        givens.names.append(term)
    elif term.op == "tuple" and term.name == "[]" and len(term.args) == 2:
        givens.intervals.append(Interval(*term.args))
    elif term.op == "tuple" and not letters(term):
        givens.points.append(term.args)
    elif term not in givens.expressions:
        givens.expressions.append(term)


def _file_equation(sides: list[Term], givens: Givens) -> None:
    # In y = f(x) = x^2, the last name is the function's.
    while len(sides) > 1 and is_name(sides[0]) and is_name(sides[1]) and sides[1].op == "call":
        sides = sides[1:]
    head, *bodies = sides
    if not bodies:
        givens.names.append(head)
        return
    body = bodies[0]
    parameters = parameters_of(head, body) if head.op == "call" else ()
    if len(parameters) == 1 and is_letter(head.args[0]) and head.args[0] not in letters(body):
        function = GivenFunction(head.args[0], parameters[0], body)
    elif is_letter(head) and not letters(body):
        if body.op == "tuple":
            _file_expression(body, givens)
        else:
            givens.values.append((head, body))
        return
    elif is_letter(head) and head not in letters(body) and (variable := variable_of(body)):
        function = GivenFunction(head, variable, body)
    else:
        givens.equations.append(Term("rel", (head, body), "="))
        return
    if function not in givens.functions:
        givens.functions.append(function)


def count_in(phrase: Phrase) -> int | None:
    """The whole number in a cue's slot `count`, or the ordinal in its slot `order`."""
    if word := phrase.words("order"):
        return int(word[0]) if word[0].isdigit() else _ORDINALS.index(word) + 1
    count = phrase.term("count")
    return whole_number(count) if count else None
