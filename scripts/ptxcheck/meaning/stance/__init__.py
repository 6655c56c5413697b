"""Where the author stands on a formula: what its `=` is doing, and whether it is asserted."""
