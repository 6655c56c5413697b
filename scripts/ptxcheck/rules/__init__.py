"""What the text claims, put as goals for `decide` to settle.

`collect` runs every rule that `registry` and `questions` have declared, and then applies the
`hints`. `step` is the rule for any relation, with `links` and `routes` for the ways in which one
can hold, and `malformed` reports faults of form. Each folder holds the rules of one subject, and
`cells` has what their rules for tables share.
"""
