"""Notation that looks like other notation, and that only its whole chain gives away.

Each module rewrites the atoms of a chain's sides before they are parsed. `stacks` tells a binomial
coefficient from a column, `algebra` finds cycles and residue classes, `units` finds units typed as
letters, `moduli` a modulus inside a side, and `margins` the labels and notes beside an equation.
"""
