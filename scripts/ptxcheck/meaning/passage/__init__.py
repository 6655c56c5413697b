"""The text as rules see it.

A `frame` is a block, of a kind that `tags` names. It holds frames and `sentence`s, and may be a
`table`. Each formula in a sentence is a `statement`. All of them carry their scope.
"""

from ptxcheck.meaning.passage.frame import Frame, outer_lists
from ptxcheck.meaning.passage.sentence import Phrase, Piece, Sentence, Voice
from ptxcheck.meaning.passage.statement import (
    COMPARISONS,
    EQUALITIES,
    Link,
    Role,
    Statement,
    links_latex,
    relation_latex,
)
from ptxcheck.meaning.passage.table import Cell, Table
from ptxcheck.meaning.passage.tags import EXAMPLES, EXERCISES, LISTS, PROBLEMS, REPLIES, RESULTS

__all__ = [
    "COMPARISONS",
    "EQUALITIES",
    "EXAMPLES",
    "EXERCISES",
    "LISTS",
    "PROBLEMS",
    "REPLIES",
    "RESULTS",
    "Cell",
    "Frame",
    "Link",
    "Phrase",
    "Piece",
    "Role",
    "Sentence",
    "Statement",
    "Table",
    "Voice",
    "links_latex",
    "outer_lists",
    "relation_latex",
]
