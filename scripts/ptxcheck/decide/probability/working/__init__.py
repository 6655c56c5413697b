"""Turning each probability and moment into ordinary mathematics.

`work_out` is the way in. `operators` takes a probability to `events`, which counts `outcomes` or
measures `intervals` under a curve, and a moment to `moments`, which works on `polynomials`.
What is still unknown is solved for, by `elimination`, from the `givens`.
"""
