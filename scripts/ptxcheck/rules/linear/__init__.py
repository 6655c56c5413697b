"""Rules about vectors and matrices."""
