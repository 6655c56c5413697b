"""Putting a goal's definitions into its terms.

`expansion` walks a term. It looks names up in a `glossary`, which binds their parameters.
"""
