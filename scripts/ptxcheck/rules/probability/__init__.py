"""Rules for what a text on probability claims beyond its steps."""
