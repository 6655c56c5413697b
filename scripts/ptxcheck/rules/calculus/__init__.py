"""The claims of calculus that are not links of a chain.

`questions/` re-derives an answer from its question, and `differential_equations/` follows the
solving of one. `partials`, `rates` and `carried_out` check a line against an earlier one. They
share `terms`, which builds derivatives and integrals, `slopes` and `formulas`.
"""
