"""Bounds on the work that one formula can cause. Each is far above what real books need."""

from ptxcheck.model.term import Term

# Tokens in one element, and tokens that its macros may produce.
MAX_TOKENS = 50_000
# Brackets, braces and arguments inside one another.
MAX_NESTING = 40
# Atoms outside all brackets in one element, and atoms at any depth in one side.
MAX_ELEMENT_ATOMS = 3_000
MAX_SIDE_ATOMS = 2_000
# Atoms in a side whose unread parts are looked for, which takes a parse of each part.
MAX_ATOMS_WITH_UNKNOWNS = 200
MAX_DIGITS = 1_000
# Nodes and levels in one side's term, with every reading of every choice counted.
MAX_TERM_SIZE = 20_000
MAX_TERM_DEPTH = 120
# Parses of one side. Each kind of ambiguous notation in it doubles their number.
MAX_READINGS = 32
# Factors read in one parse. Some notation has its parts read twice, and it can be nested.
MAX_FACTORS = 10_000
# Brackets without a partner, in one list, for which a reason is sought.
MAX_EXCUSED_STRAYS = 10
# Unknown commands reported in one element.
MAX_UNKNOWN = 10


class Unread(Exception):
    """Gives up on a side, or on a whole element, with a reason code."""

    def __init__(self, reason: str = "unparsed") -> None:
        super().__init__(reason)
        self.reason = reason


def check_size(term: Term) -> None:
    """Refuse a term that is too large. Readings share their parts, so a small text can be."""
    level = [term]
    size = 0
    for _ in range(MAX_TERM_DEPTH):
        size += len(level)
        if size > MAX_TERM_SIZE:
            break
        level = [argument for part in level for argument in part.args]
        if not level:
            return
    raise Unread("too-large")
