"""Partial derivatives, gradients, divergences and curls, which are written as if defined."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ptxcheck.meaning.context import Use, select
from ptxcheck.meaning.passage import Sentence, Voice, links_latex
from ptxcheck.meaning.scope import Scope
from ptxcheck.meaning.stance.assertion import is_supposed
from ptxcheck.model.claim import Claim, Route, guess
from ptxcheck.model.customary_letters import SURFACE_NAMES
from ptxcheck.model.goal import Context, Definition, Equal
from ptxcheck.model.term import UNIT_VECTORS, Term
from ptxcheck.model.trees import letters, subterms
from ptxcheck.prose.cue import has_cue
from ptxcheck.rules.registry import sentence_rule
from ptxcheck.rules.routes import distinct, ladder

_OPERATORS = ("grad", "div", "curl")


@sentence_rule("partial-derivative")
def partial_derivative(sentence: Sentence) -> Iterator[Claim]:
    r"""A partial derivative, gradient, divergence or curl is that of the function in scope.

    Wrong:
        <p>Let <m>f(x, y) = x^2 e^{3y}</m>. Then <m>f_y = x^2 e^{3y}</m>.</p>

    Right:
        <p>Let <m>f(x, y) = x^2 e^{3y}</m>. Then <m>f_y = 3x^2 e^{3y}</m>.</p>
    """
    for statement in sentence.statements:
        link = next(iter(statement.links), None)
        if link is None or link.relation.symbol != "=":
            continue
        name, value = link.left.term, link.right.term
        source = name and _differentiated(name, statement.scope)
        if name is None or value is None or source is None:
            continue
        required = has_cue("requiring", statement.before) or is_supposed(sentence, statement)
        if sentence.voice == Voice.QUESTION or (required and not letters(value)):
            continue
        general, particular = (
            _from_the_source(statement.scope, source, value, use)
            for use in (Use.NOTHING_MORE, Use.VALUES)
        )
        identity = set() < letters(value).difference(UNIT_VECTORS) <= letters(source.body)
        excuses, premises = ladder(statement.scope, (name, value), partial(Equal, name, value))
        routes = (
            Route(Equal(name, value, general, identity=identity)),
            guess(Equal(name, value, particular)),
            *(route.guessed() for route in excuses),
        )
        yield Claim(
            "partial-derivative",
            link.right.span,
            "this is not that derivative of the function",
            distinct(routes),
            may_be_given=not any(part.name in _OPERATORS for part in subterms(name)),
            latex=links_latex([link]),
            against=link.left.span,
            parts=((value, link.right.span), *link.right.parts),
            premises=premises,
            slip=f"{statement.span}",
        )


def _from_the_source(scope: Scope, source: Definition, value: Term, use: Use) -> Context:
    """Without what an earlier line said of the derivative, which is not to be taken at its word."""
    context = select(scope, [source.body, value], use).context
    return replace(context, definitions=(source, *context.definitions))


def _differentiated(name: Term, scope: Scope) -> Definition | None:
    """The definition of the f of f_x, f_{xy}(1, 2) or ∇f."""
    head = name.args[0] if name.op == "choice" else name
    head = head.args[0] if head.op == "call" else head
    if head.op != "index" and (head.op != "fn" or head.name not in _OPERATORS):
        return None
    function = head.args[0].args[0] if head.args[0].op == "call" else head.args[0]
    subscripts = frozenset[Term]().union(*map(letters, head.args[1:]))
    for fact in scope.firm_definitions(function):
        found = fact.definition
        if found is None:
            continue
        if len(found.parameters) > 1 and found.head.args[0] == function:
            named = head.op == "fn" or (subscripts and subscripts <= set(found.parameters))
            return found if named else None
        if found.head == function:
            several = len(letters(found.body)) > 1 and function in SURFACE_NAMES
            named = head.op == "fn" or (
                several and subscripts and subscripts <= letters(found.body)
            )
            return found if named else None
    return None
