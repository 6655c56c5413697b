"""Check the mathematics of PreTeXt documents."""

__version__ = "0.1.0"
