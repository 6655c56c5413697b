"""What each kind of sentence or table adds to the scope, through `meaning.learners`.

`relations` learns definitions and conditions from formulas, `letters` what the prose says of a
letter, `arithmetic` the base or modulus of a problem, and `tabulated` the values in a table. The
other modules serve one subject each.
"""
