"""Exact algebra, which proves what the numbers suggest.

prove.py      the two things that are proved: an equality, and a sign
normal.py     a normal form with counted work, which settles most steps
convert.py    terms as SymPy expressions; back.py goes the other way
as_written.py the same for `ptxcheck.notes`, whose callers see the expressions
guard.py      a time limit for SymPy
"""
