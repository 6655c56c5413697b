"""Equations and inequalities that are solved, and the answers drawn from them.

`reading/` turns a piece of working into lines. `intent` says whether one was meant to follow from
another, for which `likeness` compares their shapes. `contexts` chooses the facts that a claim about
an unknown is tried with. Each other file is a rule.
"""
