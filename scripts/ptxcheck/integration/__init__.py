"""The ways into the checker other than its command: the build gate, pytest and `init`."""
