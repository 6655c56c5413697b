"""The figures of the notes, drawn from the formulas and tables in their source."""
