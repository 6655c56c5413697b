"""Tables of the values of a function, in either orientation."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from ptxcheck.latex.write import to_latex
from ptxcheck.meaning.names import is_application, is_letter
from ptxcheck.meaning.passage import COMPARISONS, Cell, Table, Voice
from ptxcheck.meaning.scope import Scope
from ptxcheck.model.claim import Basis, Claim, Route
from ptxcheck.model.doubt import Cause, doubt
from ptxcheck.model.goal import Context, Equal, Goal, Holds
from ptxcheck.model.term import CHANCE_OPS, Term, rel
from ptxcheck.model.trees import has_op, letters, substitute
from ptxcheck.prose.cue import MATH, has_cue
from ptxcheck.rules.analysis.functions import (
    ends_of,
    function_named,
    is_transformed,
    is_turn_or_end,
    stated_ranges,
)
from ptxcheck.rules.registry import table_rule
from ptxcheck.rules.solving.contexts import routes_in


@table_rule("value-table")
def value_table(table: Table) -> Iterator[Claim]:
    r"""Each entry of a table of values is the function's value there.

    The headings are a variable and functions of it, along the top or down the side. An entry may
    be rounded, worked out, a comparison such as `> 0`, or a point. In a table of candidates, each
    input is a critical number or an end of the domain.

    Wrong:
        <p>Let <m>g(t) = t^2 - t</m>.</p>
        <tabular>
          <row><cell><m>t</m></cell><cell><m>2</m></cell><cell><m>5</m></cell></row>
          <row><cell><m>g(t)</m></cell><cell><m>2</m></cell><cell><m>15</m></cell></row>
        </tabular>

    Right:
        <p>Let <m>g(t) = t^2 - t</m>.</p>
        <tabular>
          <row><cell><m>t</m></cell><cell><m>2</m></cell><cell><m>5</m></cell></row>
          <row><cell><m>g(t)</m></cell><cell><m>2</m></cell><cell><m>20</m></cell></row>
        </tabular>
    """
    if table.frame.voice is Voice.SHOWN or table.scope.firm_facts("other-arithmetic"):
        return
    for series in (table.columns, table.rows):
        if len(series) > 1 and series[0] and (variable := _variable(series[0][0])):
            inputs = series[0][1:]
            if any(_number(cell) for cell in inputs):
                yield from _claims(table, variable, inputs, series[1:])
                return


def _variable(heading: Cell) -> Term | None:
    """The heading's one formula, if that is a letter: "x", or "t (seconds)"."""
    term = heading.statements[0].term if len(heading.statements) == 1 else None
    return term if term is not None and term.op == "sym" and is_letter(term) else None


def _number(cell: Cell) -> Term | None:
    value = cell.value
    is_plain = (
        value is not None and not letters(value) and not has_op(value, "dots", "infinity", "tuple")
    )
    return value if is_plain and not any(each.chain.opening for each in cell.statements) else None


def _claims(
    table: Table, variable: Term, inputs: Sequence[Cell], series: Sequence[Sequence[Cell]]
) -> Iterator[Claim]:
    scope = _scope(table)
    formula, outputs = None, inputs
    for heading, *cells in (each for each in series if each):
        if _is_for_points(heading, variable):
            if outputs is not inputs:
                yield from _point_claims(table, variable, inputs, outputs, cells)
            continue
        if _variable(heading) == variable:
            # A long table is set in several parts, side by side.
            inputs = outputs = cells
            continue
        if (other := _variable(heading)) and not function_named(other, scope):
            # A second input, or an output whose formula is not in sight.
            outputs = cells
            continue
        formula, outputs = _formula(heading, variable, scope), cells
        for given, cell in zip(inputs, cells, strict=False):
            if formula and (point := _number(given)):
                yield from _entry_claims(table, scope, formula, variable, point, cell)
    if formula and len(series) == 1 and any(each.says("candidates") for each in table.title):
        yield from _candidate_claims(table, scope, formula, variable, inputs)


def _scope(table: Table) -> Scope:
    """A formula in the title or the caption is what the table is of."""
    titled = table.frame.within({"table", "figure"})
    titles = titled.children("title", "caption") if titled else []
    return table.scope.learn(fact for each in titles for fact in each.closing.since(each.scope))


def _is_for_points(heading: Cell, variable: Term) -> bool:
    term = heading.term
    is_pair = term is not None and term.op == "tuple" and term.args[:1] == (variable,)
    return is_pair or has_cue("point-column", heading.text)


def _formula(heading: Cell, variable: Term, scope: Scope) -> Term | None:
    """What the heading stands for, as an expression in the variable."""
    if len(heading.statements) != 1 or (term := heading.statements[0].last) is None:
        return None
    if any(each.symbol != "=" for each in heading.statements[0].chain.relations):
        return None
    if any(has_cue(cue, heading.text) for cue in ("other-units", "made-from", "inexact-column")):
        return None
    if function := function_named(term, scope):
        return function.value if function.variable == variable else None
    if has_op(term, *CHANCE_OPS, "tuple") or variable not in letters(term):
        return None
    others = letters(term) - {variable}
    is_bare = heading.text.strip() == MATH or heading.statements[0].chain.relations
    is_known = all(function_named(each, scope) for each in others)
    return term if is_known and (is_bare or is_application(term)) else None


def _entry_claims(
    table: Table, scope: Scope, formula: Term, variable: Term, point: Term, cell: Cell
) -> Iterator[Claim]:
    statement = cell.statements[0] if cell.statements and cell.text.startswith(MATH) else None
    shown = statement.first if statement else cell.term
    if shown and statement and statement.links and is_application(shown):
        shown = statement.chain.sides[1].term
    if shown is None or letters(shown) or has_op(shown, "dots", "sign", "tuple", "infinity"):
        return
    opening = statement.chain.opening if statement else None
    value = (
        Term("at", (formula, variable, point))
        if formula.op in ("sym", "diff")
        else substitute(formula, {variable: point})
    )

    def goal(context: Context) -> Goal:
        if opening is not None and opening.symbol in COMPARISONS:
            return Holds(rel(value, opening.symbol, shown), context)
        return Equal(value, shown, context, approximate=_is_rounded(cell, shown))

    # Beside a fitted line, y heads the data.
    around = (table.frame.setting,) if formula.op == "sym" else ()
    is_measured = any(each.says("inexact-table") for each in (*table.title, *around))
    # A transformed graph has a y of its own, whereas f stays f.
    is_another = formula.op == "sym" and not table.title and is_transformed(table.frame)
    side = statement.chain.sides[0] if statement else None
    yield Claim(
        "value-table",
        side.span if side else cell.span,
        "this is not the value of the function here",
        routes_in(scope, (formula,), variable, goal),
        doubts=doubt(Cause.OTHER_SUBJECT, when=is_measured or is_another),
        latex=to_latex(rel(value, opening.symbol if opening else "=", shown)),
        parts=((shown, side.span if side else cell.span), *(side.parts if side else ())),
        slip=_slip(table, cell),
        is_a_cell=True,
    )


def _point_claims(table: Table, variable: Term, *series: Sequence[Cell]) -> Iterator[Claim]:
    """Each point has the input and the output that stand beside it."""
    for given, output, cell in zip(*series, strict=False):
        last = output.statements[-1].last if output.statements else output.term
        point, x = cell.term, _number(given)
        is_pair = point is not None and point.op == "tuple" and len(point.args) == 2
        if point and is_pair and x and last and not letters(last):
            pair = Term("tuple", (last, x) if variable.name == "y" else (x, last), point.name)
            yield Claim(
                "value-table",
                cell.span,
                "this point does not have the input and the output beside it",
                (Route(Equal(pair, point), Basis.PREVIOUS),),
                latex=f"{to_latex(pair)} = {to_latex(point)}",
                slip=_slip(table, cell),
                is_a_cell=True,
            )


def _candidate_claims(
    table: Table, scope: Scope, formula: Term, variable: Term, inputs: Sequence[Cell]
) -> Iterator[Claim]:
    function = function_named(formula, scope)
    ranges = stated_ranges(table.frame, None, variable)
    edges = [end for each in ranges for end in ends_of(each, variable)]
    if function is None or not edges:
        return
    slope, points = function.derived(1).value, [_number(cell) for cell in inputs]
    for cell, point in zip(inputs, points, strict=True):
        claim = Claim("value-table", cell.span, "", slip=_slip(table, cell))
        if point and points.count(point) > 1:
            yield replace(claim, message="this candidate is listed twice")
        elif point:
            goal = partial(is_turn_or_end, slope, variable, point, edges)
            message = "this is neither a critical number nor an end of the domain"
            routes, latex = (
                routes_in(scope, (slope,), variable, goal),
                to_latex(rel(variable, "=", point)),
            )
            yield replace(claim, message=message, routes=routes, latex=latex)


def _slip(table: Table, cell: Cell) -> str:
    """One wrong heading fails every entry, and one slip in a chain fails a step of it too."""
    is_chain = bool(cell.statements) and bool(cell.statements[-1].chain.relations)
    return f"{cell.statements[-1].span if is_chain else table.span}"


def _is_rounded(cell: Cell, shown: Term) -> bool:
    """Tables round long whole numbers without saying so."""
    chains = (statement.chain for statement in cell.statements[:1])
    relations = [each for chain in chains for each in (chain.opening, *chain.relations) if each]
    is_long = shown.op == "num" and len(shown.name.rstrip("0")) > 2
    return is_long or any(each.symbol == "≈" for each in relations)
