"""The description of a problem in statistics: its data, its model, and the values that it quotes.

The learners of `meaning.facts.statistics` put `givens` in the scope, and a `problem` is those that
bear on one place. `quotes` reads printed values, each of one of the `quantities`, and `series` the
numbers of a table, or `results` its statistics. `wording` asks for evidence that the problem has
been understood.
"""
