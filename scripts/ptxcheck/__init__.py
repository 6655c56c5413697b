"""Check the mathematics of PreTeXt documents.

The gate's .pth file imports this package before pytest starts, so PYTEST_DONT_REWRITE.
"""

__version__ = "0.2.0"
