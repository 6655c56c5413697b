"""Densities, mass functions and cdfs."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ptxcheck.latex.write import to_latex
from ptxcheck.meaning.chance.formulas import Formula, formulas
from ptxcheck.meaning.chance.known import firm_law
from ptxcheck.meaning.chance.shorthand import shorthand_laws
from ptxcheck.meaning.passage import Sentence, Statement
from ptxcheck.meaning.stance.assertion import is_supposed
from ptxcheck.model.chance import Kind, free_constant, kind_of
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.forms.probability import Describes, IsDistribution
from ptxcheck.model.goal import Context, Definition, Equal, Some
from ptxcheck.model.laws import laws_named
from ptxcheck.model.term import ONE, Term, rel
from ptxcheck.model.trees import letters
from ptxcheck.rules.probability.claims import from_setup, is_put_to_the_reader
from ptxcheck.rules.registry import sentence_rule

_RULE = "density"
_NAMES = {Kind.DENSITY: "density", Kind.MASS: "mass function", Kind.CUMULATIVE: "cdf"}


@sentence_rule(_RULE)
def density(sentence: Sentence) -> Iterator[Claim]:
    r"""A density, mass function or cdf is one, and agrees with what else is said of its variable.

    A density is nonnegative with total 1 on its range, and a constant in it has the value that
    makes it so. A cdf rises from 0 to 1. The formula given for a named law is that law's.

    Wrong:
        <p>A variable <m>X</m> has pdf <m>f(x) = x^2/3</m> for <m>0 \le x \le 3</m>.</p>

    Right:
        <p>A variable <m>X</m> has pdf <m>f(x) = x^2/9</m> for <m>0 \le x \le 3</m>.</p>
    """
    claims = [claim for each in formulas(sentence) for claim in _formula_claims(sentence, each)]
    for statement in sentence.statements:
        claims += [*_constant(sentence, statement), *_shorthand(sentence, statement)]
    if claims and not is_put_to_the_reader(sentence.frame):
        yield from claims


def _formula_claims(sentence: Sentence, formula: Formula) -> Iterator[Claim]:
    known = firm_law(formula.statement.scope, formula.variable)
    if known is None:
        return
    if known.span != formula.statement.span:
        yield from _agreement(sentence, formula, known.term.args[1])
    elif not _goes_on(sentence, formula):
        yield _validity(sentence, formula, known.term.args[1])


def _goes_on(sentence: Sentence, formula: Formula) -> bool:
    """Another sentence gives a formula that starts where this one ends."""
    others = (each for other in sentence.frame.setting.sentences for each in formulas(other))
    starts = {each.description.args[1] for each in others if each.description}
    return formula.description is not None and formula.description.args[2] in starts


def _validity(sentence: Sentence, formula: Formula, description: Term) -> Claim:
    statement = formula.statement
    return from_setup(
        _RULE,
        statement.chain.sides[-1].span,
        f"this is not a {_NAMES[formula.kind]} on its range",
        statement.scope,
        (description,),
        partial(IsDistribution, description, sentence.frame.setting.says("continuous")),
        may_be_premise=True,
        slip=f"{statement.span}",
    )


def _agreement(sentence: Sentence, formula: Formula, description: Term) -> Iterator[Claim]:
    statement, side = formula.statement, formula.statement.chain.sides[1]
    supports: list[tuple[Term, ...]]
    supports = [each.support for each in laws_named(description, statement.scope.conventions)]
    if kind_of(description) in _NAMES:
        supports = [description.args[1:]]
    is_on_support = not formula.description or formula.description.args[1:] in supports
    # The step rule judges P(X = k) = ..., except where it defines a named law.
    defines = sentence.frame.setting.tag == "definition" and kind_of(description) is None
    if side.term and is_on_support and (defines or (statement.first or ONE).op == "call"):
        yield from_setup(
            _RULE,
            side.span,
            f"this is not the {_NAMES[formula.kind]} of the variable",
            statement.scope,
            (side.term,),
            partial(Describes, formula.kind, formula.variable, side.term, formula.argument),
            apart_from=statement.span,
            may_be_premise=True,
            latex=statement.latex,
            slip=f"{statement.span}",
        )


def _constant(sentence: Sentence, statement: Statement) -> Iterator[Claim]:
    """The value for the k of a density kx^2. Once it has one, the letter is free for other uses."""
    letter, value, scope = statement.first, statement.last, statement.scope
    if letter is None or value is None or letters(value) or scope.firm_definitions(letter):
        return
    descriptions = (fact.term.args[1] for fact in scope.firm_facts("~"))
    description = next((each for each in descriptions if free_constant(each) == letter), None)
    is_equated = {each.symbol for each in statement.chain.relations} == {"="}
    if description and is_equated and not is_supposed(sentence, statement):
        yield Claim(
            _RULE,
            statement.chain.sides[-1].span,
            f"with this value, the formula is not a {_NAMES[Kind(description.name)]}",
            (Route(IsDistribution(description, True, Context((Definition(letter, value),)))),),
            latex=to_latex(rel(letter, "=", value)),
            slip=f"{statement.span}",
        )


def _shorthand(sentence: Sentence, statement: Statement) -> Iterator[Claim]:
    """The author's own definition of `b(k; n, p)`."""
    head, sides = statement.first, statement.chain.sides
    if head is None or head.name != ";" or len(sides) != 2 or (written := sides[1].term) is None:
        return
    function, value, *parameters = head.args
    laws = shorthand_laws(function, tuple(parameters), statement.scope, sentence.text)
    # Other letters than the table's, as in f(x; a, b), may be another family's.
    usual = {each.name[0] for each in laws[0].distribution.parameters} if laws else None
    if usual == {letter.name for each in parameters for letter in letters(each)}:
        context = Context(assumptions=laws[0].domain)
        goal = Some(tuple(Equal(each.density(value), written, context) for each in laws))
        message = f"this is not the formula of the {laws[0].distribution.name} distribution"
        yield Claim(
            _RULE,
            sides[1].span,
            message,
            (Route(goal),),
            may_be_given=True,
            latex=statement.latex,
        )
