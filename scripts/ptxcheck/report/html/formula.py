"""A claim's LaTeX, made ready for MathJax."""

from __future__ import annotations

import re
from itertools import accumulate

from ptxcheck.model.document import BLANK
from ptxcheck.report.wording.plain import one_line

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)
_PAIRS = (("{", "}"), (r"\left", r"\right"), (r"\begin", r"\end"))
_ALIGNMENT = {"&", r"\amp", "\\\\"}
# Each of these reaches outside its formula: it links, styles, defines, numbers or ends something.
_UNSAFE = set(
    r"""\href \url \knowl \class \cssId \style \data \mmlToken \require \tag \label \ref \eqref
    \def \gdef \let \newcommand \renewcommand \DeclareMathOperator \( \) \[ \] \ % # $""".split()
)


def typesettable(latex: str) -> str | None:
    """LaTeX that can be typeset alone. A claim is cut from a formula, so there may be none."""
    tokens = _TOKEN.findall(latex)
    if not tokens or _UNSAFE.intersection(tokens) or not all(_paired(tokens, *p) for p in _PAIRS):
        return None
    text = one_line("".join(r"\square " if token == BLANK else token for token in tokens))
    # A control space at the very end has lost its space.
    text += " " * text.endswith("\\")
    return rf"\begin{{aligned}}{{}}{text}\end{{aligned}}" if _ALIGNMENT & set(tokens) else text


def _paired(tokens: list[str], opener: str, closer: str) -> bool:
    depths = list(accumulate((token == opener) - (token == closer) for token in tokens))
    return min(depths) >= 0 and depths[-1] == 0
