"""Equations and inequalities solved line by line, and the answers drawn from them."""
