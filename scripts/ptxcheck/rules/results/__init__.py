"""The last resort for results that the author states, and that no other rule judges."""
