"""The value of a term at a point: exact while that is possible, and otherwise at high precision.

numbers.py, values.py    what a value can be, and arithmetic on single numbers
precision.py, roots.py   the precision of inexact numbers, and finding a zero to it
evaluate.py              the registry of evaluators, which the next six files fill
arithmetic.py, functions.py, arrays.py, sets.py, logic.py
generic.py               values for letters, and for functions that have no formula
agreement.py             whether two values differ by more than rounding error
"""
