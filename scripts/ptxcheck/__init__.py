"""Check the mathematics of PreTeXt documents."""
