"""Reads LaTeX: a math element and the document's macros in, a formula of terms out.

The ways in are `read`, and `balance` for the brackets of a paragraph. `write` goes the other way.
`element` takes a text through these stages, within `limits`, and `page` quotes and places a side:

1. `tokens` and `macros`: TeX's tokens, with the macros of the author and of `packages` expanded.
2. `scanning/`: tokens to `atoms`, which are what a reader sees on the page.
3. `layout/`: atoms to chains of sides, with the help of `words`.
4. `faults/`: what is malformed in them.
5. `lookalikes/` and `parsing/`: each side to a term.
"""
