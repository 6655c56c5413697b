"""Each line of a solution against the lines before it.

`rule` makes the claims and `derivations` their routes. A route may convict only if `intent` finds
that the line was meant to follow, for which `likeness` compares the shapes of the two.
"""
