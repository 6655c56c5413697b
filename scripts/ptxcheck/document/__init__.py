"""From files to a tree of blocks, words and mathematics with exact positions.

Finding what to read: `sources`, with `project`, `manifest`, `publication`, `settings` and
`surroundings`. `versions` adds the text that no target publishes, and `unread` names what is left.
Reading one file: `files`, then `markup`, which `entities` and `budget` keep within limits.
Building the tree: `load`, then `blocks`, with `vocabulary`, `text`, `hints` and `interactive`.
It takes one version's elements from `assembly`, follows `includes` with their `pointers` inside
the `boundary`, and keeps what each came to in `parts`, for the cache.
For editors and `--since`: `files` can read from an overlay, `revision` makes one from git, and
`elements` finds what stands at a place.
"""
