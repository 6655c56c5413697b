"""A solution of a differential equation is put into it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ptxcheck.meaning.context import Use, select
from ptxcheck.meaning.passage import Frame, Sentence, Statement, Voice
from ptxcheck.meaning.questions import ASKING, Question, questions_in
from ptxcheck.model.claim import Claim, Route, Verdict
from ptxcheck.model.forms.calculus import Satisfies
from ptxcheck.model.goal import Context, Every, Goal
from ptxcheck.model.term import ZERO, Term, mul, sub, sym
from ptxcheck.model.trees import has_op, letters, rewrite, subterms
from ptxcheck.rules.calculus.first_order import working
from ptxcheck.rules.calculus.unknowns import (
    RULE,
    Equation,
    Problem,
    Solution,
    filled,
    is_arbitrary,
    is_rounded,
    problem_in,
    solution,
    variable_in,
)
from ptxcheck.rules.registry import frame_rule
from ptxcheck.rules.routes import distinct


@frame_rule(RULE, ASKING | {"p"})
def solves(frame: Frame) -> Iterator[Claim]:
    r"""A stated solution satisfies its differential equation or system, and its initial values.

    So does an implicit solution. A series that is put into an equation gives that equation.

    Wrong:
        <exercise><statement><p>Solve <m>y' + 2y = 6</m>, <m>y(0) = 1</m>.</p></statement>
        <answer><p><m>y = 3 + e^{-2x}</m></p></answer></exercise>

    Right:
        <exercise><statement><p>Solve <m>y' + 2y = 6</m>, <m>y(0) = 1</m>.</p></statement>
        <answer><p><m>y = 3 - 2e^{-2x}</m></p></answer></exercise>
    """
    if frame.tag == "p":
        if frame.voice == Voice.AUTHOR and not frame.within({"answer", "solution", "hint"}):
            yield from _in_running_text(frame)
        return
    for question in questions_in(frame):
        shared = [each for sentence in question.instructions for each in sentence.statements]
        problem = problem_in(question.statements) or problem_in([*shared, *question.statements])
        if problem and question.is_sincere:
            yield from _in_question(question, problem)


def _in_running_text(paragraph: Frame) -> Iterator[Claim]:
    sentences = [item for item in paragraph.items if isinstance(item, Sentence)]
    for sentence in sentences:
        if not sentence.says("gives-solution") or sentence.says("other-solution"):
            continue
        setting = paragraph.setting.sentences
        earlier = setting[: setting.index(sentence) + 1]
        problems = [found for each in earlier if (found := problem_in(each.statements))]
        if problems:
            yield from _announced(sentence, problems[-1], problems[:-1])


def _announced(sentence: Sentence, problem: Problem, others: list[Problem]) -> Iterator[Claim]:
    """The formulas that a sentence calls a solution, with the rest of their display."""
    called = [s for p in sentence.cued("gives-solution") for s in p.statements("formulas")]
    together = [s for s in sentence.statements if any(s.math is each.math for each in called)]
    yield from _claims(together, problem, others, loosely=sentence.says("homogeneous"))


def _in_question(question: Question, problem: Problem) -> Iterator[Claim]:
    if question.says("verify-solution") and not any(
        s.says("other-solution") for s in question.wording
    ):
        yield from _claims(question.statements, problem, [], loosely=question.says("homogeneous"))
    for reply in question.replies:
        yield from _series_put_in(question, problem, reply)
        if question.says("verify-solution") or question.says("not-to-solve"):
            continue
        if question.says("solve-equation"):
            yield from working(problem, reply)
        others = [found for each in reply.sentences if (found := problem_in(each.statements))]
        sentences = [each for each in reply.sentences if not each.says("other-solution")]
        short = len(reply.statements) <= 2 * len(problem.unknowns) + 1
        if short and question.says("solve-equation"):
            statements = [each for sentence in sentences for each in sentence.statements]
            yield from _claims(statements, problem, others, loosely=question.says("homogeneous"))
            continue
        for sentence in sentences:
            yield from _announced(sentence, problem, others)
        last = next((each for each in reversed(reply.sentences) if each.statements), None)
        ends = last in sentences and question.says("solve-equation")
        if last and ends and not last.says("gives-solution"):
            yield from _claims(last.statements[-len(problem.unknowns) :], problem, others)


def _claims(
    statements: Sequence[Statement],
    problem: Problem,
    others: Sequence[Problem],
    *,
    loosely: bool = False,
) -> Iterator[Claim]:
    found = [each for s in statements if (each := solution(s, problem.unknowns))]
    is_system = len(problem.unknowns) > 1
    if is_system and sorted(each.unknown for each in found) != sorted(problem.unknowns):
        return
    for solutions in [found] if is_system else ([each] for each in found):
        variable = variable_in(problem.equations, solutions)
        if variable is None or not any(variable in letters(each.formula) for each in solutions):
            continue
        labelled = any(each.is_labelled for each in solutions)
        yield _claim(
            solutions, variable, problem, others, labelled or loosely, len(found) == len(solutions)
        )


def _goal(
    equations: Sequence[Equation], formulas: dict[Term, Term], variable: Term, context: Context
) -> Goal:
    sides = ((filled(side, formulas, variable) for side in each[:2]) for each in equations)
    return Every(tuple(Satisfies(left, right, context) for left, right in sides))


def _claim(
    solutions: Sequence[Solution],
    variable: Term,
    problem: Problem,
    others: Sequence[Problem],
    loosely: bool,
    is_only: bool,
) -> Claim:
    formulas = {each.unknown: each.formula for each in solutions}
    statement = solutions[0].statement
    in_formulas = frozenset[Term]().union(*map(letters, formulas.values())) - {variable}
    in_equations = frozenset[Term]().union(*(letters(e.whole) for e in problem.equations))
    parameters = in_equations - problem.unknowns - {variable}
    constants = in_formulas - parameters
    particular = is_only and not constants and not loosely
    wanted = [*problem.equations, *(problem.initial_values if particular else ())]
    known = select(statement.scope, sorted(parameters | constants), Use.VALUES).context
    fixed = {variable, *problem.unknowns}
    known = replace(
        known, definitions=tuple(d for d in known.definitions if not letters(d.head) & fixed)
    )
    # A parameter that is missing from the solution has been given a value somewhere.
    certain = parameters <= in_formulas and all(map(is_arbitrary, constants))
    certain = certain and not any(each.name.isupper() for each in parameters & known_heads(known))
    has_matrix = any(has_op(each.body, "matrix") for each in known.definitions)
    routes = [
        Route(_goal(wanted, formulas, variable, Context()), convicts=certain and not has_matrix),
        Route(_goal(wanted, formulas, variable, known), convicts=has_matrix),
    ]
    excuses = [each.equations for each in others if each.unknowns == problem.unknowns]
    excuses = [
        each for each in excuses if each != problem.equations and not _restates(each, formulas)
    ]
    excuses += [tuple(map(_homogeneous, problem.equations))] if loosely else []
    routes += (Route(_goal(each, formulas, variable, known), convicts=False) for each in excuses)
    rounded = any(is_rounded(part) for formula in formulas.values() for part in subterms(formula))
    return Claim(
        RULE,
        statement.chain.sides[1].span,
        "this does not satisfy the differential equation"
        + (" with its initial values" if len(wanted) > len(problem.equations) else ""),
        distinct(routes),
        otherwise=Verdict.UNCHECKED if rounded else Verdict.WRONG,
        reason="rounded-values",
        slip=f"working of {problem.equations[0].statement.span}",
        latex=r", \quad ".join(each.statement.latex for each in solutions),
    )


def known_heads(context: Context) -> set[Term]:
    return {each.head for each in context.definitions}


def _restates(equations: Sequence[Equation], formulas: dict[Term, Term]) -> bool:
    """It only says what the derivative of a formula is, as a check of the solution does."""
    return any(
        not letters(each.right) & formulas.keys() and each.left.op != "add" for each in equations
    )


def _homogeneous(equation: Equation) -> Equation:
    """The equation without the terms that are free of the unknown."""
    gap = sub(equation.left, equation.right)
    forcing = filled(gap, dict.fromkeys(equation.unknowns, ZERO), sym("□"))
    return equation._replace(left=gap, right=forcing)


def _series_put_in(question: Question, problem: Problem, reply: Frame) -> Iterator[Claim]:
    """An equation in the coefficients is a multiple of the one that the series was put into."""
    statements = [*question.statements, *reply.statements]
    found = (solution(each, problem.unknowns) for each in statements)
    series = next((each for each in found if each and each.formula.op == "sum"), None)
    if series is None or len(problem.equations) > 1:
        return
    families = sorted(each for each in letters(series.formula) if _is_family(each, series.formula))
    variables = sorted(letters(series.formula).difference(families))
    if len(families) != 1 or len(variables) != 1:
        return
    residual = filled(
        sub(*problem.equations[0][:2]), {series.unknown: series.formula}, variables[0]
    )
    for statement in reply.statements:
        said = statement.term
        if said is None or said.name != "=" or not has_op(said, "sum") or has_op(said, "dots"):
            continue
        if letters(said) - {*families, *variables} - _members(said, families[0]):
            continue
        gap = sub(*said.args)
        other_gap, other_residual = (_renamed(each, families[0]) for each in (gap, residual))
        routes = (
            Route(Satisfies(mul(gap, other_residual), mul(other_gap, residual))),
            # It may be an identity, as when an index is shifted.
            Route(Satisfies(said.args[0], said.args[1]), convicts=False),
        )
        message = "this is not the equation with the series put into it"
        yield Claim(RULE, statement.span, message, routes, latex=statement.latex)


def _is_family(letter: Term, term: Term) -> bool:
    return any(part.op == "index" and part.args[0] == letter for part in subterms(term))


def _members(term: Term, family: Term) -> set[Term]:
    return {part for part in subterms(term) if part.op == "index" and part.args[0] == family}


def _renamed(term: Term, family: Term) -> Term:
    other = sym(f"{family.name}′")
    return rewrite(term, lambda part: other if part == family else part)
