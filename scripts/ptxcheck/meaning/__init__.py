"""What the text means: its sentences in nested scopes, and the role of each relation.

`sections` cuts up a document, and `reading/` turns each section into the frames of `passage/`. On
the way, the `learners` in `facts/` add to the `scope`, and `stance/` says what is asserted. Rules
then ask `names` and `known` about a term, and `context/` for the facts that a goal needs. The
other modules serve one subject each.
"""
