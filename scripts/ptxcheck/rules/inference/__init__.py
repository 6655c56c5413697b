"""Sample statistics, intervals, tests and regression, derived again from the data.

`sheet` holds what a problem has stated, and makes every claim. `estimators` finds the mean or
proportion that `intervals` and `testing/` build on. `sample_statistics`, `least_squares` and
`tables` are one rule each.
"""
