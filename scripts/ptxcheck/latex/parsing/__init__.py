"""From the atoms of one side to a term.

`readings` parses a side once for each way to read it. `parser` knows the precedence of operators,
and `factors` has the reader for each kind of operand: `names` with their `calls`, `enclosures`,
`grids`, `functions`, `derivatives`, `big_operators` and `probability`, each followed by its
`suffixes`. `extents` finds how much an operator or a bar covers, and `points` reads a bar's limits.
`unknowns` sketches a side that cannot be read whole.
"""
