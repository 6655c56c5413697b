"""Where the author stands on a formula.

`roles` says what each relation is doing, and `voices` who is speaking. `assertion` is the test,
for every rule, of whether something is said outright. `commitment` weighs these for one link of
a chain, with `lookalikes` for notation that is not the arithmetic it seems.
"""
