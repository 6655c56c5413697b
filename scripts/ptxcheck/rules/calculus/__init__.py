"""The claims of calculus that are not links of a chain.

Each rule has the file or package of its name. `questions/` reads the tasks of `calculus_answer`.
They share `terms`, which builds derivatives and integrals, `slopes` and `formulas`.
"""
