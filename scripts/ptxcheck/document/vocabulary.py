"""What PreTeXt's elements are to the checker. An element that no table names is a block."""

from ptxcheck.document.markup import Element
from ptxcheck.model.document import BLANK

ROOTS = frozenset({"pretext", "mathbook"})

DISPLAY_MATH = frozenset("me men md mdn".split())
MATH = DISPLAY_MATH | {"m"}

# Markup within a sentence, and what is printed before and after its text.
INLINE = {
    **dict.fromkeys(
        """em term alert c foreign pubtitle articletitle abbr acro init url dataurl email kbd tag
        tage attr taxon genus species insert""".split(),
        ("", ""),
    ),
    "q": ("“", "”"),
    "sq": ("‘", "’"),
    "angles": ("⟨", "⟩"),
    "dblbrackets": ("⟦", "⟧"),
}

# Elements that stand for a fixed text.
CHARACTERS = {
    "var": BLANK,
    "fillin": BLANK,
    "eval": BLANK,
    "nbsp": "\xa0",
    "mdash": "—",
    "ndash": "–",
    "ellipsis": "…",
    "times": "×",
    "minus": "−",
    "plusminus": "±",
    "obelus": "÷",
    "solidus": "/",
    "midpoint": "·",
    "swungdash": "⁓",
    "degree": "°",
    "prime": "′",
    "dblprime": "″",
    "percent": "%",
    "permille": "‰",
    "dollar": "$",
    "ampersand": "&",
    "less": "<",
    "greater": ">",
    "hash": "#",
    "lq": "“",
    "rq": "”",
    "lsq": "‘",
    "rsq": "’",
    "langle": "⟨",
    "rangle": "⟩",
    "pilcrow": "¶",
    "section-mark": "§",
    "copyright": "©",
    "registered": "®",
    "trademark": "™",
    "ie": "i.e.",
    "eg": "e.g.",
    "etc": "etc.",
    "etal": "et al.",
    "ca": "ca.",
    "vs": "vs.",
    "viz": "viz.",
    "nb": "NB",
    "ps": "PS",
    "ad": "AD",
    "bc": "BC",
    "am": "a.m.",
    "pm": "p.m.",
    "tex": "TeX",
    "latex": "LaTeX",
}

# Elements that stand for their name when empty, and are otherwise blocks.
NAMES = {"pretext": "PreTeXt", "webwork": "WeBWorK"}

# Blocks of which only descriptions and instructions are read. That they were there still matters.
OPAQUE = frozenset("image video audio interactive xref pre".split())

# The code that grades a reply, of which only the feedback is read.
GRADING = frozenset({"evaluation", "setup"})

# Code, pictures, apparatus, and what is struck out.
DROPPED = frozenset(
    """latex-image asymptote sageplot prefigure mermaid program sage console cd datafile
    pg-code pg-macros idx index-list notation usage script icon today
    timeofday enlarge-page delete stale""".split()
)

# Blocks that sit inside a sentence, so the spaces around them count.
WITHIN_SENTENCE = frozenset({"xref", "fn"})

# What a PreTeXt file can have as its outermost element.
FILE_ROOTS = (
    ROOTS
    | DISPLAY_MATH
    | OPAQUE
    | GRADING
    | DROPPED
    | frozenset(
        """docinfo macros book article letter memo slideshow slide part chapter section subsection
        subsubsection paragraphs frontmatter backmatter titlepage bibinfo abstract preface foreword
        acknowledgement dedication biography colophon appendix glossary references index solutions
        introduction conclusion objectives outcomes exercises subexercises exercisegroup
        reading-questions worksheet handout page exercise task webwork statement hint answer
        solution example question problem project activity exploration investigation theorem lemma
        corollary proposition claim fact identity algorithm proof case definition axiom conjecture
        principle heuristic hypothesis assumption remark convention note observation warning insight
        computation technology data openproblem openquestion openconjecture aside biographical
        historical assemblage figure table tabular listing list sidebyside sbsgroup stack p ol ul dl
        li blockquote poem fragment slate""".split()
    )
)


def has_math(element: Element) -> bool:
    return any(each.tag in MATH for each in element.walk())
