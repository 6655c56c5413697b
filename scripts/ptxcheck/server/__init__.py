"""`ptxcheck server`: the language server.

protocol.py     the messages of the protocol, and the one thread that checks
snapshot.py     the open files at one moment, and what has been found in them
diagnostics.py  findings as the editor shows them, at positions in its own units
hover.py        how the formula at the cursor was read and decided
actions.py      quick fixes: repairs and hints
"""
