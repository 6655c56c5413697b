"""What a relation teaches: definitions, bounds, distributions and constraints."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.known import firm_values
from ptxcheck.meaning.learners import learns_from_statement
from ptxcheck.meaning.names import is_application, is_letter, is_name, parameters_of, subject_of
from ptxcheck.meaning.passage import EQUALITIES, Link, Role, Statement
from ptxcheck.meaning.scope import BOUND_KINDS, FRESH, Fact, Scope
from ptxcheck.model.goal import Definition
from ptxcheck.model.term import CHANCE_OPS, ZERO, Term, pred, rel, sym
from ptxcheck.model.trees import differences, has_op, letters, subterms
from ptxcheck.prose.cue import has_cue

_BOUNDS = frozenset("< ≤ > ≥ ∈".split())
_COORDINATES = frozenset(map(sym, "xyz"))


def defining(head: Term, body: Term) -> Definition:
    return Definition(head, body, parameters_of(head, body))


@learns_from_statement
def definitions(statement: Statement) -> Iterator[Fact]:
    links = _leading_equalities(statement)
    if not links or statement.roles[0] == Role.CONDITION:
        return
    head, *bodies = (links[0].left.term, *(link.right.term for link in links))
    role = statement.roles[0]
    if head is not None and bodies[0] is not None and not is_name(head) and is_name(bodies[0]):
        head, bodies = bodies[0], [head]
    if head is None or not (is_name(head) or role == Role.DEFINITION):
        return
    usable = [body for body in bodies if body is not None and head not in subterms(body)]
    if usable and head.op == "call" and _is_along_a_curve(head, usable[0]):
        return
    if len(usable) > 1 and usable[-1] == ZERO and parameters_of(head, usable[0]):
        # `f'(x) = 2x - 4 = 0` ends in an equation to solve, not in a result.
        usable.pop()
    if not usable:
        if role == Role.DEFINITION and head.op != "index":
            yield Fact(pred(FRESH, head), statement.span)
        return
    first, last = defining(head, usable[0]), defining(head, usable[-1])
    given = role == Role.DEFINITION or head.op in CHANCE_OPS
    if role == Role.UNCLEAR:
        yield Fact(rel(head, "=", first.body), statement.span, stated=False)
        return
    yield Fact(
        rel(head, "=", first.body),
        statement.span,
        stated=given and not _is_passing(statement, first),
        definition=first,
        result=last if last != first else None,
        derived=not given,
    )


def _is_along_a_curve(head: Term, body: Term) -> bool:
    """`f(x, y) = f(x, 4 - x) = …` puts a constraint in, and leaves f as it was."""
    return body.op == "call" and body.args[0] == head.args[0] and len(head.args) > 2


def _leading_equalities(statement: Statement) -> list[Link]:
    links = statement.links
    others = (i for i, link in enumerate(links) if link.relation.symbol not in EQUALITIES)
    return links[: next(others, len(links))]


def _is_passing(statement: Statement, definition: Definition) -> bool:
    """A value that the text names but does not take up, or a formula that it has not spelt out."""
    if has_op(definition.body, "pm") or statement.chain.aside:
        return True
    if has_cue("trailing-percent", statement.after) or _is_a_branch(definition, statement.scope):
        return True
    if statement.chain.relations[0].symbol == "≈" and letters(definition.body):
        return True
    in_pieces = (fact.term.args[0] for fact in statement.scope.firm_facts("in-pieces"))
    if (
        definition.head.op == "call"
        and letters(definition.head.args[-1])
        and (_is_one_piece(statement) or subject_of(definition.head) in in_pieces)
    ):
        return True
    if definition.parameters and has_cue("unsettled", statement.before):
        return True
    listed = statement.before.endswith((" or ", " nor at ")) or statement.after.startswith(" or ")
    return listed and is_letter(definition.head)


def _is_a_branch(definition: Definition, scope: Scope) -> bool:
    """A plain formula for a function that its problem defines by cases holds in one of them."""
    earlier = scope.firm_definitions(subject_of(definition.head))
    branches = {
        b for fact in earlier for p in subterms(fact.term) if p.op == "cases" for b in p.args
    }
    return bool(definition.parameters) and definition.body in branches


def _is_one_piece(statement: Statement) -> bool:
    """The formula follows "on [0, 2]," or a bound on its variable, as in "if x < 0, then"."""
    name, scope = statement.first, statement.scope
    if name is None or not is_application(name) or statement.roles[:1] != (Role.DEFINITION,):
        return False
    latest = [fact for kind in BOUND_KINDS for fact in scope.facts(kind)[:1]]
    just_bounded = (f.term for f in latest if f.serial == scope.clock - 1)
    bounded = any(letters(bound).intersection(name.args[1:]) for bound in just_bounded)
    before = statement.before
    return has_cue("on-one-stretch", before) or (bounded and has_cue("in-one-case", before))


@learns_from_statement
def pieces(statement: Statement) -> Iterator[Fact]:
    """Once a function has a formula for one stretch, no later formula need be its only one."""
    if statement.first is not None and _is_one_piece(statement):
        yield Fact(pred("in-pieces", subject_of(statement.first)), statement.span)


@learns_from_statement
def other_namings(statement: Statement) -> Iterator[Fact]:
    """Values that are given in some other way than `name = value`."""
    for name, value in (*_shared(statement), *_by_entry(statement), *_named_last(statement)):
        yield Fact(rel(name, "=", value), statement.span, definition=Definition(name, value))


def _shared(statement: Statement) -> list[tuple[Term, Term]]:
    """`a = b = 1`."""
    if len(links := _leading_equalities(statement)) < max(2, len(statement.links)):
        return []
    names, value = [link.left.term or ZERO for link in links], statement.last
    if value is None or letters(value) or not all(map(is_letter, names)):
        return []
    return [(name, value) for name in names]


def _by_entry(statement: Statement) -> list[tuple[Term, Term]]:
    """`(h, k) = (2, -1)`."""
    match statement.term:
        case Term("rel", (Term("tuple", names), Term("tuple", values) as point), "="):
            # A point (x, y) is one of many, and leaves x and y free unless they had values.
            free = {name for name in _COORDINATES if not firm_values(name, statement.scope)}
            are_names = all(is_letter(name) and name not in free for name in names)
            if are_names and len(names) == len(values) and not letters(point):
                return list(zip(names, values, strict=True))
    return []


def _named_last(statement: Statement) -> list[tuple[Term, Term]]:
    """The U of `EA = [ … ] = U`, and the n of "let `q = S/50 = S/n`"."""
    if len(statement.roles) < 2 or statement.roles[-1] != Role.DEFINITION:
        return []
    value, name = statement.terms_at(len(statement.roles) - 1)
    if value.op != "matrix" and not has_cue("letting", statement.before):
        return []
    return [
        (new, old) for new, old in differences(name, value) if is_letter(new) and not letters(old)
    ]


@learns_from_statement
def conditions(statement: Statement) -> Iterator[Fact]:
    term = statement.term
    if term is None or not statement.chain.relations or not letters(term):
        return
    symbols = {relation.symbol for relation in statement.chain.relations}
    if any(relation.mark for relation in statement.chain.relations):
        return
    if symbols <= _BOUNDS:
        yield Fact(term, statement.span)
    elif symbols == {"~"} and term.op == "rel" and is_letter(term.args[0]):
        yield Fact(term, statement.span, topic=term.args[0])
    elif symbols == {"="} and statement.roles[0] in (Role.CONDITION, Role.UNCLEAR):
        first, second = statement.chain.sides[0].term, statement.chain.sides[1].term
        if first is not None and second is not None and not is_name(first):
            yield Fact(rel(first, "=", second), statement.span, stated=False)
