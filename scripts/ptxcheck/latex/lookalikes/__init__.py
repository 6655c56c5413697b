"""Notation that looks like other notation, and that only its whole chain gives away.

Each module rewrites the atoms of a chain's sides before they are parsed. `stacks` tells a binomial
coefficient from a column, `algebra` finds cycles, classes and moduli, and `units` italic units.
"""
