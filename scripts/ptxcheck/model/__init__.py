"""The types that the stages pass on. Standard library only.

source.py, document.py    a document as blocks, with positions
formula.py                a math element as chains of sides
term.py, trees.py         mathematics as a tree; text.py and notation.py print it
claim.py, goal.py         what a rule asks, and the answer; forms/ has each subject's goals
finding.py, reasons.py    the result of a run
settings.py, limits.py, errors.py
discovery.py              how registries fill themselves
"""
