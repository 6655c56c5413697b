"""What a text says of a function: its roots, signs, trends, extrema, values and graph.

`functions` and `curves` find what a sentence is about, and `bare_answers` lets an answer borrow
the words of its task. Each other file holds the rule of its name.
"""
