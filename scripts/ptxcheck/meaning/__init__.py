"""What the mathematics means where it stands: scopes, voices and the role of each relation."""
