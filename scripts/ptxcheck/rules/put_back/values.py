"""Values for all the unknowns, against the system or the augmented matrix just before them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from ptxcheck.meaning.likelihood.names import without_hats
from ptxcheck.meaning.names import is_letter
from ptxcheck.meaning.passage import Frame, Statement
from ptxcheck.meaning.stance.assertion import is_asserted
from ptxcheck.model.claim import Claim, Route, guess
from ptxcheck.model.customary_letters import X, Y, Z
from ptxcheck.model.doubt import Cause
from ptxcheck.model.forms.solving import Corroborated, Follows, MeetsSystem, Strictness
from ptxcheck.model.goal import Equal, Goal, Holds
from ptxcheck.model.term import ZERO, Term, add, all_of, any_of, mul, num, rel, sub
from ptxcheck.model.text import show
from ptxcheck.model.trees import has_decimals, has_op, letters, rewrite, substitute
from ptxcheck.prose.cue import MATH, has_cue
from ptxcheck.rules.tasks.replies import equates


def satisfied(equations: Term, values: dict[Term, Term]) -> Goal:
    """With rounded values, the sides need only be near."""
    filled = substitute(equations, values)
    if any(map(has_decimals, values.values())):
        filled = rewrite(filled, lambda part: part._replace(name="≈") if part.name == "=" else part)
    return Holds(filled)


def claim_about(values: Sequence[Statement], message: str, routes: tuple[Route, ...]) -> Claim:
    span = values[0].span.through(values[-1].span)
    return Claim("put-back", span, message, routes, latex=r",\ ".join(e.latex for e in values))


def assignment(statements: Sequence[Statement], unknowns: frozenset[Term]) -> dict[Term, Term]:
    """One number for each unknown: from `x = 1, y = 2`, `(x, y) = (1, 2)` or just `(1, 2)`."""
    point = statements[0].term
    if len(statements) == 1 and point and point.op == "tuple" and not letters(point):
        is_usual = unknowns <= {X, Y, Z} and len(unknowns) == len(point.args)
        return dict(zip(sorted(unknowns), point.args, strict=True)) if is_usual else {}
    pairs = [pair for each in statements for pair in _values(each)]
    is_whole = all(map(_values, statements)) and sorted(name for name, _ in pairs) == sorted(
        unknowns
    )
    return dict(pairs) if is_whole else {}


def _values(statement: Statement) -> list[tuple[Term, Term]]:
    """What it gives to letters, if it does nothing else: `A = B = 1/2`, `(x, y) = (1, 2)`."""
    sides = [side.term for side in statement.chain.sides if side.term]
    if not (equates(statement) and statement.term) or letters(sides[-1]):
        return []
    names = [side for side in sides if letters(side)]
    value = sides[len(names)]
    if len(names) == 1 and names[0].op == value.op == "tuple":
        pairs = list(zip(names[0].args, value.args, strict=False))
    else:
        pairs = [(name, value) for name in names]
    is_plain = all(
        is_letter(name) and not has_op(each, "pm", "tuple", "matrix", "vector")
        for name, each in pairs
    )
    return pairs if is_plain else []


def in_systems(section: Frame) -> Iterator[Claim]:
    for _, sentences in groupby(section.sentences, lambda each: each.frame.setting):
        owners = {each: sentence for sentence in sentences for each in sentence.statements}
        formulas = (each for each in owners if each.links or (each.term and each.term.args))
        runs = [list(run) for _, run in groupby(formulas, lambda each: bool(_values(each)))]
        known: dict[Term, Term] = {}
        for before, given in pairwise(runs):
            known |= (pair for each in before for pair in _values(each))
            if _values(given[0]) and is_asserted(owners[given[0]], given[0]):
                own = [each for each in given if owners[each] is owners[given[0]]]
                last = [each for each in before if owners[each] is owners[before[-1]]]
                yield from list(_claims(last, own, {})) or _claims(before, own, known)
                yield from _numbered_roots(last[-1], own)


def as_matrices(section: Frame) -> Iterator[Claim]:
    """A system, and then its augmented matrix. A row that is far off may have been reduced."""
    formulas = (each for each in section.statements if each.term and each.term.args)
    displays = (list(run) for _, run in groupby(formulas, lambda each: id(each.math)))
    for system, (shown, *_) in pairwise(displays):
        matrix = next((e.term for e in shown.chain.sides if e.term and e.term.args), ZERO)
        equations = [e.term for e in system if e.term and equates(e) and len(e.links) == 1]
        if matrix.op != "matrix" or letters(matrix) or len(matrix.args) != len(equations):
            continue
        rows = _rows(matrix, sorted(letters(all_of(*equations)), key=show))
        for statement, row in zip(system, rows, strict=False):
            goal = Equal(sub(*row.args), sub(*statement.terms_at(0)), identity=True)
            message = "this equation is not its row of the matrix"
            claim = claim_about([statement], message, (Route(goal).in_part(),))
            claim = replace(claim, against=shown.span).doubted(Cause.EQUATION)
            yield claim.doubted(Cause.UNNAMED_TASK, shown.span)


def _rows(matrix: Term, unknowns: list[Term]) -> list[Term]:
    rows = [row.args for row in matrix.args if len(row.args) == len(unknowns) + 1]
    return [rel(add(*map(mul, row, unknowns)), "=", row[-1]) for row in rows]


def _claims(
    before: list[Statement], given: list[Statement], known: dict[Term, Term]
) -> Iterator[Claim]:
    """An estimate may solve equations in its parameter."""
    pairs = [(without_hats(name), value) for each in given for name, value in _values(each)]
    values = dict(pairs)
    equations = _equations(before, list(values), {k: known[k] for k in known.keys() - values})
    if 1 < len(pairs) == len(values) == len(equations):
        signs = [satisfied(each, values) for each in equations]
        signs += _signs(equations, values) if has_cue("arriving-at", given[0].before) else ()
        goal = Corroborated(satisfied(all_of(*equations), values), tuple(signs))
        claim = claim_about(given, "these values do not satisfy all the equations", (Route(goal),))
        yield replace(claim, against=before[-1].span)
        if any(map(has_decimals, values.values())):
            # Sides that need only be near cannot fail, but values that have swapped places can.
            whole = (Holds(substitute(all_of(*equations), e)) for e in (values, _swapped(values)))
            route = Route(Corroborated(next(whole), (*whole,))).in_part()
            yield replace(claim, routes=(route,), against=before[-1].span)


def _swapped(values: dict[Term, Term]) -> dict[Term, Term]:
    return dict(zip(values, reversed(values.values()), strict=True))


def _signs(equations: list[Term], values: dict[Term, Term]) -> Iterator[Goal]:
    """That the values are meant for the system: one is right, or they have swapped places."""
    yield satisfied(all_of(*equations), _swapped(values))
    plain = tuple(each.args[0] if each.op == "and" else each for each in equations)
    for name, value in values.items():
        yield MeetsSystem(plain, rel(name, "=", value))
        if len(plain) == 2:
            first, second = (substitute(each, {name: value}) for each in plain)
            yield Follows(first, second, Strictness.EXACT)


def _numbered_roots(equation: Statement, given: list[Statement]) -> Iterator[Claim]:
    """`x_1 = 2, x_2 = 5`, just after an equation in x."""
    pairs = [pair for each in given for pair in _values(each)]
    unknown = next(iter(pairs[0][0].args), ZERO)
    numbered = [Term("index", (unknown, num(count + 1))) for count in range(len(pairs))]
    if len(pairs) < 2 or [name for name, _ in pairs] != numbered or not equates(equation):
        return
    problem = rel(equation.chain.sides[-2].term or ZERO, "=", equation.last or ZERO)
    is_one_case = equation.chain.column or equation.before.rstrip().endswith(
        (f"{MATH} or", f"{MATH} and", f"{MATH},")
    )
    if (
        equation.term
        and letters(problem) == {unknown}
        and unknown not in problem.args
        and not is_one_case
    ):
        roots = [rel(unknown, "=", value) for _, value in pairs]
        goal = Follows(problem, any_of(*roots), Strictness.SOME, unknown=unknown)
        each_alone = tuple(replace(goal, conclusion=root) for root in roots)
        is_drawn = given[0].math is equation.math or has_cue("drawing", given[0].before)
        some = Route(goal if is_drawn else Corroborated(goal, each_alone)).in_part()
        routes = (guess(replace(goal, strictness=Strictness.EXACT)), some)
        claim = claim_about(given, "these are not roots of the equation", routes)
        yield replace(claim, against=equation.span)


def _equations(
    before: list[Statement], unknowns: list[Term], known: dict[Term, Term]
) -> list[Term]:
    """The rows of an augmented matrix, or the last equations that are in these unknowns alone."""
    matrix = before[-1].last
    if matrix and matrix.op == "matrix" and not letters(matrix):
        rows = tuple(row for row in matrix.args if set(row.args) != {ZERO})
        # Back substitution finds the last unknown first.
        is_usual = all(each in (X, Y, Z) or each.op == "index" for each in unknowns)
        return _rows(matrix._replace(args=rows), sorted(unknowns) if is_usual else unknowns)
    equations = []
    for statement in reversed(before):
        term = statement.term and substitute(without_hats(statement.term), known)
        if not (term and equates(statement) and set() < letters(term) <= set(unknowns)):
            break
        if has_op(term, "differential", "diff", "prime", "int", "call"):
            break
        equations.append(term)
    return equations if any(len(letters(each)) > 1 for each in equations) else []
