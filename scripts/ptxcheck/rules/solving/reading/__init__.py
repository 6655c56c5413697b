"""What a piece of working says, before anything is claimed of it.

`lines` cuts it into lines, `posed` finds the problem that the question set, and `runs` joins each
line to the one it comes from, minding the `constants` of integration. `solution_sets` reads an
answer, and `background` finds the formulas that a sentence can be about.
"""
