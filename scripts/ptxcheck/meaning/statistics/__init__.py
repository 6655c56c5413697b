"""Reading the set-up of a problem in statistics: its data, and the values that it quotes."""
