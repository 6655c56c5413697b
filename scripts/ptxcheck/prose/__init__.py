"""What the words around the mathematics say."""
