"""The role of each relation: the one place that decides what an `=` means."""

from __future__ import annotations

from ptxcheck.meaning.known import firm_values, is_known, is_known_member
from ptxcheck.meaning.names import (
    is_application,
    is_derived_name,
    is_letter,
    is_name,
    parameters_of,
    subject_of,
)
from ptxcheck.meaning.passage import COMPARISONS, EQUALITIES, Link, Role, Statement
from ptxcheck.meaning.scope import Scope
from ptxcheck.meaning.sequences import starts_a_recurrence
from ptxcheck.meaning.stance.shapes import is_integer
from ptxcheck.model.formula import UNASSERTED_MARKS
from ptxcheck.model.term import ARRAY_OPS, CHANCE_OPS, LETTER_I, PI, ZERO, Op, Term, call
from ptxcheck.model.trees import differences, exact_value, has_op, letters, ops_in, subterms
from ptxcheck.prose.cue import MATH, has_cue

# A value is at hand if fewer than this many facts have come after it.
_RECENT = 6
# Characters of prose that may stand between two formulas that go together.
_BESIDE = 8
_PLAIN = frozenset("num sym add neg mul div".split())
OPERATIONS: tuple[Op, ...] = ("diff", "int", "lim", "sum", "prod", "bar", "at")


def roles_of(statement: Statement) -> tuple[Role, ...]:
    return tuple(_role(statement, link, place) for place, link in enumerate(statement.links))


def _role(statement: Statement, link: Link, place: int) -> Role:
    left, right = link.left.term, link.right.term
    if link.relation.mark in UNASSERTED_MARKS:
        return Role.CONDITION
    if link.relation.symbol not in EQUALITIES:
        closed = left is not None and right is not None and not letters(left) | letters(right)
        if closed and (link.relation.modulus is not None or link.relation.symbol == "∣"):
            return Role.CLAIM
        if not (closed and link.relation.symbol in COMPARISONS):
            return Role.CONDITION
        sides = statement.chain.sides
        return Role.UNCLEAR if all(is_integer(side.term) for side in sides) else Role.CLAIM
    if place > 0:
        return _later_role(statement, link, place)
    if left is not None and is_name(left):
        return _naming_role(statement, left, right)
    if left is None or right is None:
        return Role.CLAIM if len(statement.chain.relations) > 1 else Role.UNCLEAR
    if _defines_operation(left, right) or _is_another_pi(left, link.relation.symbol, right):
        return Role.DEFINITION
    if is_name(right) and right not in letters(left) and not is_known(right, statement.scope):
        return Role.DEFINITION
    return _opening_role(statement, left, right)


def _later_role(statement: Statement, link: Link, place: int) -> Role:
    """A link after the first is a step, unless it only names something or states an equation."""
    left, right = link.left.term, link.right.term
    if left is None or right is None:
        return Role.CLAIM
    if statement.chain.relations[place - 1].symbol not in EQUALITIES and is_name(left):
        return Role.UNCLEAR
    if link.relation.symbol == "=" and is_integer(left) and is_integer(right) and left != right:
        # Nobody writes 6 = 9 by accident.
        return Role.UNCLEAR
    if left == ZERO and letters(right):
        # A trial has come to nothing, and is set against what it should have given.
        return Role.UNCLEAR
    earlier = [side.term for side in statement.chain.sides[: place + 1] if side.term is not None]
    new = letters(right).difference(*map(letters, earlier))
    modelled = (letters(fact.term) for fact in statement.scope.firm_facts("~"))
    unknown = {
        letter
        for letter in new.difference(*modelled)
        if not statement.scope.firm_definitions(subject_of(letter))
    }
    if unknown and (is_letter(right) or any(letter.op == "word" for letter in unknown)):
        return Role.DEFINITION
    if unknown and has_cue("letting", statement.before) and not has_op(left, *OPERATIONS):
        return Role.DEFINITION
    if is_application(right) and not is_derived_name(right) and parameters_of(right, left):
        # `f(-x) = … = f(x)` comes back to a function that it set out from.
        returns = is_application(earlier[0]) and earlier[0].args[0] == right.args[0]
        return Role.CLAIM if returns and is_known(right, statement.scope) else Role.UNCLEAR
    if _gives_a_value(left, right, earlier, statement.scope):
        return Role.UNCLEAR
    return Role.CLAIM


def _gives_a_value(left: Term, right: Term, earlier: list[Term], scope: Scope) -> bool:
    """The `b = 1` of `a = b = 1`, or the `g(0) = 1` of `f(0) = g(0) = 1`."""
    if is_letter(left):
        return left not in letters(right)
    if earlier[0] in letters(left) and not letters(right):
        # `s = s + x = 3` is an assignment, and the value is that of the new s.
        return True
    return all(is_application(term) and not is_known(term, scope) for term in earlier)


def _naming_role(statement: Statement, name: Term, value: Term | None) -> Role:
    """`name = value` defines the name, unless the text has already fixed what the name is."""
    if value is not None and name in subterms(value):
        return Role.CONDITION
    if value is not None and _puts_values_in(statement, name, value):
        return Role.CLAIM
    symbols = [relation.symbol for relation in statement.chain.relations]
    if symbols == ["≈", "="] and is_letter(value or ZERO) and not is_letter(name):
        # The M of `∫ f ≈ M = 0.41` is new, whatever it stood for before.
        return Role.UNCLEAR
    if starts_a_recurrence(name, statement.scope):
        return Role.DEFINITION
    if is_letter(name) and not is_known_member(name, statement.scope):
        return Role.DEFINITION
    if name.op in CHANCE_OPS:
        return Role.CLAIM
    if not is_known(name, statement.scope):
        is_condition = value is not None and _equates_functions(name, value, statement.scope)
        return Role.UNCLEAR if is_condition else Role.DEFINITION
    is_a_choice = name.op == "differential" or (name.op == "diff" and _chooses_parts(statement))
    if is_a_choice and _was_stated_before(name, statement.scope):
        # A second round of integration by parts chooses dv, or df/dx, before it has a new v.
        return Role.DEFINITION
    if value is None:
        return Role.CLAIM
    return _role_of_known_name(statement, name, value)


def _chooses_parts(statement: Statement) -> bool:
    """A derivative is chosen, and not worked out, beside a formula for another letter."""
    near = statement.before[-_BESIDE:] + statement.after[:_BESIDE]
    return bool(statement.scope.facts("by-parts")) and MATH in near


def _equates_functions(name: Term, value: Term, scope: Scope) -> bool:
    """`f(x) = g(x)` gives f no formula unless g has one."""
    are_plain = all(is_application(each) and not is_derived_name(each) for each in (name, value))
    return are_plain and name.args[1:] == value.args[1:] and not is_known(value, scope)


def _role_of_known_name(statement: Statement, name: Term, value: Term) -> Role:
    """A value or derivative of a known function is a claim, and a new formula redefines it."""
    before = statement.before
    general = name.op not in ("call", "index", "lim", "int") or bool(
        _free_parameters(name, statement.scope)
    )
    restates = general and is_application(name) and not is_derived_name(name)
    if len(statement.chain.relations) > 1:
        return Role.DEFINITION if restates else Role.CLAIM
    if name.op == "call" and name.args[0] in subterms(value):
        # `f(-x) = -f(x)` is a property that f may not have.
        return Role.UNCLEAR
    # Nobody solves for where a derivative is one particular vector.
    is_a_vector = value.op == "vector" and set(value.args) != {ZERO} and is_derived_name(name)
    if general and ((not letters(value) and not is_a_vector) or is_application(value)):
        return Role.UNCLEAR
    at_a_point = name.op not in ("lim", "int") and not letters(name) - {subject_of(name)}
    if name.op != "differential" and has_cue("imposing" if at_a_point else "requiring", before):
        return Role.UNCLEAR
    if restates:
        return Role.DEFINITION
    return Role.UNCLEAR if has_cue("supposing", before) else Role.CLAIM


def _free_parameters(name: Term, scope: Scope) -> set[Term]:
    """After `p(x) = x - a`, `p(t)` is a formula again but `p(a)` is one value."""
    definitions = [fact.definition for fact in scope.firm_definitions(subject_of(name))]
    constants = (letters(d.body) - set(d.parameters) for d in definitions if d and d.parameters)
    return set(parameters_of(name, name)).difference(*constants)


def _was_stated_before(name: Term, scope: Scope) -> bool:
    return any(
        f.definition and f.definition.head == name for f in scope.definitions(subject_of(name))
    )


def _opening_role(statement: Statement, left: Term, right: Term) -> Role:
    """The first link between two expressions."""
    if is_integer(left) and right.op != "div" and exact_value(right) is not None:
        return Role.UNCLEAR
    if not letters(left) | letters(right):
        return Role.CLAIM
    if _differentiates_an_equation(left, right):
        return Role.UNCLEAR
    last = statement.last or ZERO
    if len(statement.chain.relations) > 1:
        ends_as_equation = last != ZERO and bool(letters(left)) != bool(letters(last))
        is_worked = computes(left, statement) or _has_values_in(left, right, statement.scope)
        return Role.UNCLEAR if ends_as_equation and not is_worked else Role.CLAIM
    expands = has_op(right, "sum", "dots") and letters(left) == letters(right)
    if (expands or computes(left, statement)) and not has_cue("requiring", statement.before):
        return Role.CLAIM
    if _puts_values_in(statement, left, right):
        return Role.CLAIM
    return Role.UNCLEAR if letters(left) and letters(right) else Role.CONDITION


def _has_values_in(formula: Term, copy: Term, scope: Scope) -> bool:
    """`b^2 - 4ac = 7^2 - 4(2)(3)`, where each of the letters has been given a number."""
    values = [firm_values(letter, scope) for letter in letters(formula)]
    is_alike = all(is_letter(old) for old, _ in differences(formula, copy))
    if letters(copy) or not (is_alike or (len(values) > 1 and copy.op in ("add", "div", "mul"))):
        return False
    is_copied = len(values) > 1 or formula.args
    return bool(is_copied) and all(had and not letters(had[0]) for had in values)


def _puts_values_in(statement: Statement, formula: Term, value: Term) -> bool:
    """ "With r = 3, πr² = 9π", or "when x = 2, y = 4" where y has a formula in x."""
    scope = statement.scope
    if letters(value) - {LETTER_I} or not announces_values(statement, formula):
        return False
    if has_cue("requiring", statement.before.rpartition(MATH)[2]):
        return False
    if is_letter(formula):
        bodies = [body for body in firm_values(formula, scope) if letters(body)]
        if not bodies or MATH not in statement.before:
            return False
        formula = bodies[0]
    unknowns = letters(formula)
    recent = (firm_values(letter, scope, scope.clock - _RECENT) for letter in unknowns)
    return bool(unknowns) and all(had and not letters(had[0]) - {LETTER_I} for had in recent)


def announces_values(statement: Statement, formula: Term) -> bool:
    """The words before the formula say that values just given are put into it."""
    if has_cue("putting-in", statement.before):
        return True
    scope = statement.scope
    just_given = (firm_values(letter, scope, scope.clock - 1) for letter in letters(formula))
    return has_cue("concluding-from", statement.before) and any(just_given)


def _differentiates_an_equation(left: Term, right: Term) -> bool:
    """`d/dx[x y] = d/dx[y^2]` and the rows after it hold only along a curve."""
    derivatives = [part for part in subterms(left) if part.op == "diff" and not part.name]
    if not derivatives or len(letters(left) | letters(right)) < 2:
        return False
    return left.op != "diff" or right.op == "diff" or not letters(right)


def computes(term: Term, statement: Statement) -> bool:
    """It asks for something to be worked out: an operation of calculus, or a known function."""
    if has_op(term, *CHANCE_OPS):
        return True
    for part in subterms(term):
        if part.op == "compose":
            if all(is_known(call(function, ZERO), statement.scope) for function in part.args):
                return True
        elif is_name(part) and not is_letter(part) and part.op != "int":
            worked = len(statement.chain.relations) > 1 and not any(map(letters, part.args[1:]))
            particular = worked and _is_stated(part, statement.scope)
            if particular or is_known(part, statement.scope):
                return True
        elif part.op in OPERATIONS or (part.op == "prime" and not is_name(part)):
            return True
    return False


def _is_stated(name: Term, scope: Scope) -> bool:
    facts = scope.firm_definitions(subject_of(name))
    return any(fact.definition and fact.definition.head == name for fact in facts)


def _is_another_pi(left: Term, symbol: str, right: Term) -> bool:
    """A proportion or a profit, as opposed to the constant with some of its digits."""
    is_plain = left == PI and PI not in subterms(right) and ops_in(right) <= {*_PLAIN, *ARRAY_OPS}
    return is_plain and symbol == "=" and not right.name.startswith("3.")


def _defines_operation(left: Term, right: Term) -> bool:
    starred = left.op == "mul" and left.name == "*"
    return starred and all(part.op == "sym" for part in left.args) and not has_op(right, "choice")
