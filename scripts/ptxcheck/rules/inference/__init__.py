"""Sample statistics, intervals, tests and regression, derived again from the problem's data.

Each rule has the file of its name, and `claims` turns what it derives into claims. Intervals and
tests build on the table of `procedures`, and on `chi_squared` for a table of counts. Regression
and analysis of variance build on `identities`.
"""
