"""Bounds on what a document may ask of the checker, all far above what real books need."""

MEGABYTE = 2**20

# One source file.
FILE_BYTES = 16 * MEGABYTE
# All the files of one document, each counted as often as it is included.
DOCUMENT_BYTES = 64 * MEGABYTE
# Tags, lines and references.
FILE_ITEMS = 1_000_000
DOCUMENT_ITEMS = 5_000_000
INCLUDES = 10_000
INCLUDE_DEPTH = 24
# Versions that are made up for one root, to check text that no target publishes.
DRAFTS = 16
# The examples, tables and equations that one section brings in from others, and through how many
# cross-references in a row.
CITED = 200
CITATION_DEPTH = 3
# Elements inside elements, counted through includes.
NESTING = 100
# The characters that one file's entity references expand to.
ENTITY_CHARACTERS = 1_000_000
ENTITY_DEPTH = 24

# Backstops for a worker process, in processor time, so that a busy machine changes nothing.
GOAL_SECONDS = 30.0
READING_SECONDS = 120.0
WORKER_BYTES = 1024 * MEGABYTE
# A worker that uses no processor time at all for this long is stuck.
STALL_SECONDS = 60.0

# Thresholds for the garbage collector. Terms and SymPy's objects are many and hold few cycles.
RARE_COLLECTION = (3_000_000, 5, 5)
# For a process that runs for hours, whose few cycles hold on to whole files.
STEADY_COLLECTION = (50_000, 3, 3)
