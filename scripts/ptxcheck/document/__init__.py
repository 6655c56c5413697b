"""From files to a tree of blocks, words and mathematics with exact positions.

Finding what to read: `sources`, with `project`, `manifest`, `settings` and `surroundings`.
Reading one file: `files`, then `markup`, which `entities` and `budget` keep within limits.
Building the tree: `load`, then `blocks`, with `vocabulary`, `text` and `hints`. It follows
`includes`, and keeps what each came to in `parts`, for the cache.
"""
