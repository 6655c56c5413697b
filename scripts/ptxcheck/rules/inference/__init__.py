"""Sample statistics, intervals, tests and regression, re-derived from the data."""
