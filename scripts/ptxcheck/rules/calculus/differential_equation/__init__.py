"""The one rule for differential equations.

`problems` reads equations, initial values and formulas for the unknowns. `rule` walks the text,
and hands stated solutions to `solutions`, the lines on the way to `first_order`, and
characteristic equations and power series to `trials`.
"""
