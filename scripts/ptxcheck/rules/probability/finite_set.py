"""Unions, intersections, complements and sizes of sets that the text has listed."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ptxcheck.meaning.chance.known import firm_details
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Sentence, Statement, Voice, links_latex
from ptxcheck.meaning.scope import Scope
from ptxcheck.meaning.stance.assertion import is_supposed
from ptxcheck.model.chance import SAMPLE_SPACES, Kind
from ptxcheck.model.claim import Claim
from ptxcheck.model.formula import Side
from ptxcheck.model.goal import Equal
from ptxcheck.model.term import Term
from ptxcheck.model.trees import exact_value
from ptxcheck.rules.probability.claims import from_setup
from ptxcheck.rules.registry import sentence_rule

_OPERATIONS = ("union", "intersection", "setminus", "complement", "add", "neg")


def is_of_listed_sets(term: Term, scope: Scope) -> bool:
    """It combines sets whose members are in force, or counts them."""
    if term.op == "choice":
        return is_of_listed_sets(term.args[0], scope)
    if term.op in _OPERATIONS or (term.op, term.name) == ("fn", "abs"):
        return all(is_of_listed_sets(part, scope) for part in term.args)
    facts = scope.firm_definitions(term) if is_letter(term) else []
    return any(fact.definition and fact.definition.body.op == "set" for fact in facts)


def _listing(statement: Statement, name: Term, listed: Side) -> Iterator[Claim]:
    """The outcomes of an event that was put in words."""
    if listed.term is None or listed.term.op != "set":
        return
    if meant := firm_details(statement.scope, Kind.EVENT).get(name):
        yield from_setup(
            "finite-set",
            listed.span,
            "these are not the outcomes of the event",
            statement.scope,
            (listed.term,),
            partial(Equal, Term("set", meant), listed.term),
            latex=statement.latex,
        )


@sentence_rule("finite-set")
def finite_set(sentence: Sentence) -> Iterator[Claim]:
    r"""A union, intersection, difference or complement of listed sets has the members given for it.

    So has an event about fair dice or coins that was put in words, such as "the sum is even".

    Wrong:
        <p>Let <m>A = \{1, 4, 6\}</m> and <m>B = \{4, 5, 6\}</m>. Then <m>A \cap B = \{4\}</m>.</p>

    Right:
        <p>Let <m>A = \{1, 4, 6\}</m> and <m>B = \{4, 5, 6\}</m>.
        Then <m>A \cap B = \{4, 6\}</m>.</p>
    """
    for statement in sentence.statements if sentence.voice == Voice.AUTHOR else ():
        for link in statement.links[:1]:
            left, right = link.left.term, link.right.term
            if left is None or right is None or link.relation.symbol != "=":
                continue
            if is_letter(left):
                yield from _listing(statement, left, link.right)
            elif _is_worked_out(left, right, statement.scope) and _is_about_them(
                sentence, statement
            ):
                yield from_setup(
                    "finite-set",
                    link.right.span,
                    "this is not what the listed sets give",
                    statement.scope,
                    (left, right, *SAMPLE_SPACES),
                    partial(Equal, left, right),
                    latex=links_latex([link]),
                    slip=f"{statement.span}",
                )


def _is_worked_out(left: Term, right: Term, scope: Scope) -> bool:
    is_result = right.op == "set" or (left.op == "fn" and exact_value(right) is not None)
    return is_result and is_of_listed_sets(left, scope)


def _is_about_them(sentence: Sentence, statement: Statement) -> bool:
    """The letters stand for the listed sets, and not for any sets."""
    return not is_supposed(sentence, statement) and not sentence.says("sets-in-general")
