"""Rules for what a text on probability claims beyond its steps.

`claims` has what they share. `distribution_table`, `density` and `finite_set` check a set-up,
`verdicts` and `chance_answer` what is concluded from it, and `normal_table` what is printed for
look-up. `out_of_range` and `wrong_symbol` find slips that need no set-up. `markov_chain`
has a set-up of its own.
"""
