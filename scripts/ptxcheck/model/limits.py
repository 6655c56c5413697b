"""Bounds on what a document may ask of the checker, all far above what real books need."""

MEGABYTE = 2**20

# One source file.
FILE_BYTES = 16 * MEGABYTE
# All the files of one document, each counted as often as it is included.
DOCUMENT_BYTES = 64 * MEGABYTE
INCLUDES = 10_000
INCLUDE_DEPTH = 24
# Elements inside elements, counted through includes.
NESTING = 100
# The characters that one file's entity references expand to.
ENTITY_CHARACTERS = 1_000_000
ENTITY_DEPTH = 24
