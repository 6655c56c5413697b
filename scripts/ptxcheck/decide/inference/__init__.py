"""Statistics as they are quoted: rounded, and often worked by hand from tables."""
