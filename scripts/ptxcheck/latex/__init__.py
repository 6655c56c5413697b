"""Reads LaTeX: a math element and the document's macros in, a formula of terms out.

The stages are `tokens`, `macros`, `scan` (tokens to atoms), `rows` and `chains` (layout), and
`parser` (the atoms of one side to a term). `read` runs them in turn.
"""
