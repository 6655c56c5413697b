"""Feeds the LaTeX reader random formulas, and reports any that it mishandles.

    python tools/fuzz_latex.py --seconds 600 [--seed 1] [PATH ...]

Inputs are random runs of tokens, and mutations of the formulas in the PreTeXt sources given.
The reader must not raise, must keep every span inside the text, and must stay fast.
"""

from __future__ import annotations

import argparse
import random
import signal
import sys
import time
import traceback
from collections.abc import Iterator
from pathlib import Path

from ptxcheck.document.load import load_documents
from ptxcheck.latex.balance import bracket_faults
from ptxcheck.latex.macros import Macros, macros_from
from ptxcheck.latex.read import read_math
from ptxcheck.latex.scanning.commands import KNOWN_COMMANDS
from ptxcheck.latex.tokens import tokenize
from ptxcheck.latex.write import to_latex
from ptxcheck.model.document import BLANK, Block, Intertext, Math
from ptxcheck.model.formula import Chain, Formula
from ptxcheck.model.source import Anchor, SourceText, Span
from ptxcheck.model.text import show
from ptxcheck.model.trees import exact_value, subterms

SLOW_SECONDS = 1.0
NEW_ROW = "\0"
COMMON = [
    *"0129xyfdeEPCT+-=<>()[]{}{}^^__|,.;:!'/&?%#$~ ²₁½√−λ٣",
    *r"""\frac \sqrt \left \right \left( \right) \left. \right| \int \sum \prod \lim \to \sin \ln
    \log \cdot \cdots \quad \, \\ \{ \} \mid \text{ \text{or} \text{ft} \text{(mod} \Pr \pmod
    \overline \hline \choose \partial \nabla \Delta \circ \equiv \implies \cancel \boxed \underbrace
    \begin{aligned} \end{aligned} \begin{array}{cc} \end{array} \begin{cases} \end{cases} dx 1,000
    \begin{bmatrix} \end{bmatrix} \frac{d}{dx} _0^1 _{k=1}^n _{x\to0} \twice \loop \def""".split(),
    BLANK,
    NEW_ROW,
]
COMMANDS = sorted(KNOWN_COMMANDS)
DEFINITIONS = r"\newcommand{\twice}[2][+]{#2#1#2} \def\loop{x\loop}"


def source(text: str, line: int = 1) -> SourceText:
    return SourceText(text, "fuzz", (Anchor(0, line, 1),))


def formulas_in(block: Block) -> Iterator[list[str]]:
    for child in block.children:
        if isinstance(child, Block):
            yield from formulas_in(child)
        elif isinstance(child, Math):
            text = NEW_ROW.join(row.text for row in child.rows if isinstance(row, SourceText))
            yield [text[start:end] for _, start, end in tokenize(text)]


def random_token(chance: random.Random) -> str:
    token = chance.choice(COMMON if chance.random() < 0.93 else COMMANDS)
    return token + " " if token[0] == "\\" and token[-1].isalpha() else token


def random_latex(chance: random.Random, corpus: list[list[str]]) -> str:
    if not corpus or chance.random() < 0.4:
        return "".join(random_token(chance) for _ in range(chance.randint(1, 14)))
    tokens = list(chance.choice(corpus))
    for _ in range(chance.randint(1, 4)):
        start = chance.randint(0, len(tokens))
        stretch = slice(start, start + chance.randint(0, 4))
        repeated = tokens[stretch] * (300 if chance.random() < 0.003 else 2)
        tokens[stretch] = chance.choice([[], [random_token(chance)], repeated])
    return "".join(tokens)


def check(latex: str, macros: Macros) -> None:
    texts = latex.split(NEW_ROW)
    rows = [source(text, line) if text else Intertext(()) for line, text in enumerate(texts, 1)]
    whole = Span("fuzz", 1, 1, len(texts), len(texts[-1]) + 1)
    math = Math(tuple(rows), True, whole)
    formula = read_math(math, macros)
    faults = [*formula.faults, *bracket_faults([math], macros)]
    for span in [*(fault.span for fault in faults), *checked_spans(formula)]:
        assert whole.contains(span), span
        assert (span.line, span.column) <= (span.end_line, span.end_column), span


def checked_spans(formula: Formula) -> Iterator[Span]:
    for chain in formula.items:
        if not isinstance(chain, Chain):
            continue
        assert len(chain.sides) == len(chain.relations) + 1
        yield from (relation.span for relation in chain.relations)
        for side in chain.sides:
            assert (side.term is None) == bool(side.unread)
            yield from [side.span, *(span for _, span in side.parts)]
            if side.term is not None:
                show(side.term)
                to_latex(side.term)
                for part in subterms(side.term):
                    assert part.op != "num" or exact_value(part) is not None


def give_up(*_: object) -> None:
    raise TimeoutError


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    documents = [document for path in options.paths for document in load_documents(path)]
    corpus = [tokens for d in documents for tokens in formulas_in(d.root) if len(tokens) > 8]
    macros = macros_from((source(DEFINITIONS), *(text for d in documents for text in d.macros)))
    chance = random.Random(options.seed)
    # The shortest input for each kind of failure.
    failures: dict[str, str] = {}
    tried = 0
    signal.signal(signal.SIGVTALRM, give_up)
    deadline = time.monotonic() + options.seconds
    while time.monotonic() < deadline:
        latex = random_latex(chance, corpus)
        signal.setitimer(signal.ITIMER_VIRTUAL, SLOW_SECONDS)
        try:
            check(latex, macros)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            place = frames[-2 if isinstance(error, TimeoutError) else -1]
            failure = f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
            failures[failure] = min(failures.get(failure, latex), latex, key=len)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        tried += 1
    for failure, latex in sorted(failures.items()):
        print(f"{failure}: {latex[:300]!r}")
    print(f"{tried} formulas, {len(failures)} kinds of failure")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
