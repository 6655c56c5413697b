"""Sample statistics, intervals, tests and regression, derived again from the data.

A `sheet` holds what a problem has stated, and `claims` turns what it derives into claims. The
rules are `sample_statistics`; `intervals` and `testing/`, which build on `estimators`;
`least_squares`, on `regression`; and `tables`, on `columns`.
"""
