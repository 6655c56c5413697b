"""What a text says of a function: its roots, signs, trends, extrema, values and graph."""
