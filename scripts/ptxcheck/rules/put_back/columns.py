"""The cells of a table's row, put into a heading that is made of the other headings."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ptxcheck.latex.write import to_latex
from ptxcheck.meaning.names import is_name
from ptxcheck.meaning.passage import Cell, Statement, Table, Voice
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.doubt import Cause
from ptxcheck.model.goal import Context, Equal
from ptxcheck.model.term import ONE, ZERO, Term, fn, rel, sub
from ptxcheck.model.trees import exact_value, has_op, letters, rewrite, substitute, subterms
from ptxcheck.prose.cue import MATH

_TRUTHS = {"1": ONE, "t": ONE, "true": ONE, "0": ZERO, "f": ZERO, "false": ZERO}
_MARKUP = re.compile(r"\\[a-z]+|[{}\s]")
_IN_BRACKETS = re.compile(r"\([^()]*\)")
_ARROWS = {f"{MATH} {sign} {MATH}": "→" for sign in "⇒⟹"} | {
    f"{MATH} {sign} {MATH}": "↔" for sign in "↔⇔⟺"
}


def in_columns(table: Table) -> Iterator[Claim]:
    if table.frame.voice is Voice.SHOWN or table.scope.firm_facts("other-arithmetic"):
        return
    for grid in (table.rows, table.columns):
        headings = list(map(_heading, grid[0])) if grid else []
        for place, heading in enumerate(headings):
            if (
                heading
                and not is_name(heading)
                and letters(heading)
                and is_name(headings[0] or ZERO)
            ):
                rows = grid[1:-1] if _ends_in_totals(grid) else grid[1:]
                for row in (each for each in rows if len(each) == len(headings)):
                    yield from _claims(table, headings, place, row, grid[0][place])


def _ends_in_totals(grid: Sequence[Sequence[Cell]]) -> bool:
    """Its first column ends in a label, or in the sum of the entries above."""
    if grid[-1] and grid[-1][0].value is None and grid[1:] and grid[1] and grid[1][0].value:
        return True
    *above, last = (exact_value(row[0].value or ONE) if row else None for row in grid)
    return len(above) > 3 and last == sum(each or 0 for each in above[1:])


def _heading(cell: Cell) -> Term | None:
    terms = list(filter(None, map(_negated_by_a_tilde, cell.statements)))
    if cell.text in _ARROWS and len(terms) == 2:
        return rel(terms[0], _ARROWS[cell.text], terms[1])
    return terms[0] if cell.text == MATH and terms else None


def _negated_by_a_tilde(heading: Statement) -> Term | None:
    """`~p` and `~(p ∧ q)` are read as carrying on a chain. `~p ∧ q` is left alone."""
    if not (heading.term and heading.chain.opening):
        return heading.term
    is_whole = not heading.term.args or _IN_BRACKETS.fullmatch(heading.latex)
    return (
        Term("not", (heading.term,)) if heading.chain.opening.symbol == "~" and is_whole else None
    )


def _claims(
    table: Table, headings: list[Term | None], place: int, row: Sequence[Cell], top: Cell
) -> Iterator[Claim]:
    formula = headings[place] or ZERO
    is_logic = has_op(formula, "and", "or", "not") or formula.name in ("→", "↔")
    values = [_truth(each) if is_logic else _number(each) for each in row]
    known = {h: v for h, v in zip(headings, values, strict=True) if h and v and h != formula}
    # The first columns are used where they are enough, so that no slip is carried on.
    filled = substitute(formula, {name: value for name, value in known.items() if is_name(name)})
    filled = substitute(formula, known) if letters(filled) else filled
    used = known.keys() & set(subterms(formula))
    is_of_one_variable = not is_logic and letters(formula) == used == {headings[0]}
    is_repeated = (
        len(set(filter(None, headings))) < len(list(filter(None, headings))) and not is_logic
    )
    if is_repeated or not (shown := values[place]) or letters(filled) or is_of_one_variable:
        return
    filled = rewrite(filled, _as_arithmetic) if is_logic else filled
    if not has_op(filled, "rel"):
        goal = Equal(
            filled, shown, Context(conventions=table.scope.conventions), repair=not is_logic
        )
        yield Claim(
            "put-back",
            row[place].span,
            "this entry is not what its heading gives",
            (Route(goal),),
            latex=rf"{to_latex(formula)}\colon {to_latex(shown)}",
            slip=f"{top.span}",
            is_a_cell=True,
        ).doubted(Cause.UNNAMED_TASK, top.span, when=not is_logic)


def _number(cell: Cell) -> Term | None:
    return cell.value if cell.value and exact_value(cell.value) is not None else None


def _truth(cell: Cell) -> Term | None:
    written = cell.statements[0].latex if cell.text == MATH else cell.text
    return _TRUTHS.get(_MARKUP.sub("", written).lower())


def _as_arithmetic(term: Term) -> Term:
    """With 1 for true and 0 for false."""
    match term:
        case Term("not", (operand,)):
            return sub(ONE, operand)
        case Term("and" | "or", parts):
            return fn("min" if term.op == "and" else "max", *parts)
        case Term("rel", (first, second), "→"):
            return fn("max", sub(ONE, first), second)
        case Term("rel", (first, second), "↔"):
            return sub(ONE, fn("abs", sub(first, second)))
    return term
