"""Hypothesis tests.

`hypotheses` reads what is tested, and `tallies` a table of counts. From them `scores`,
`criticals` and `probabilities` derive a test's numbers. The rules are `results`, for those
numbers, `decisions`, for the conclusion, and `quantiles`, for values quoted from tables.
"""
