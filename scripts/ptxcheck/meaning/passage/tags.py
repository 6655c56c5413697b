"""The kinds of block that bear on meaning, by their PreTeXt tags."""

EXERCISES = frozenset("exercise activity exploration investigation project".split())
EXAMPLES = frozenset("example question problem".split())
RESULTS = frozenset(
    """theorem corollary lemma proposition claim fact identity algorithm definition axiom principle
    conjecture heuristic hypothesis assumption assemblage insight remark note observation warning
    convention aside""".split()
)
# Blocks that set up their own letters.
PROBLEMS = EXERCISES | EXAMPLES | RESULTS | {"exercisegroup"}
REPLIES = frozenset(["hint", "answer", "solution"])
LISTS = frozenset(["ol", "ul", "dl"])
