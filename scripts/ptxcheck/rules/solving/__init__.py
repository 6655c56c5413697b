"""Equations and inequalities that are solved, and the answers drawn from them.

`reading/` turns a piece of working into lines, and `contexts` chooses the facts that a claim about
an unknown is tried with. The rules are `line_by_line/`, `conclusion`, `systems`, `checks`,
`coefficients` and `absent_unknown`.
"""
