"""Change one numeral, sign or letter in claims that pass, and list the changes that still pass.

Each project is copied first. A survivor is either still true, as `0 · 7` is after `0 · 5`, or
shows a pass that was never earned: somebody must read it.
"""

from __future__ import annotations

import argparse
import random
import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ptxcheck import api
from ptxcheck.model.finding import Finding

# Markup, words, commands and subscripts, whose characters carry no value.
INERT = re.compile(
    r"<[^>]*>|&#?\w+;|\\(?:text\w*|mbox|math\w+|operatorname|\w*phantom|\w*color|\wspace|begin|end"
    r"|tag|unit\w*)\*?\s*(?:\{[^{}]*\})+|\\[a-zA-Z]+|_\s*(?:\{[^{}]*\}|\w)|[a-zA-Z]{2,}"
    r"|\[[\d.]+(?:pt|ex|em|mm|in)\]|\+\s*[CcK]\b"
)
# Mutants of one file keep this many lines apart, so that one seldom bears on another.
APART = 12


class Mutant(NamedTuple):
    file: str
    line: int
    column: int
    old: str
    new: str


def findings_of(roots: list[Path], jobs: int | None) -> list[Finding]:
    return [found for checked in api.check(roots, jobs=jobs) for found in checked.findings]


def lines_of(file: str) -> list[str]:
    return Path(file).read_bytes().decode(errors="surrogateescape").split("\n")


def changed(character: str, rng: random.Random) -> str:
    if character.isdigit():
        return rng.choice([digit for digit in "123456789" if digit != character])
    return {"+": "-", "-": "+"}.get(character) or rng.choice("abmpqw".replace(character, ""))


def mutants_of(passed: list[Finding], share: float, rng: random.Random) -> Iterator[Mutant]:
    by_file = defaultdict(list)
    for found in rng.sample(passed, len(passed)):
        by_file[found.span.file].append(found.span)
    for file, spans in sorted(by_file.items()):
        lines = lines_of(file)
        taken: list[int] = []
        for span in spans if rng.random() < share else ():
            if span.line != span.end_line or any(abs(span.line - line) < APART for line in taken):
                continue
            text = INERT.sub(lambda inert: " " * len(inert[0]), lines[span.line - 1])
            spots = re.compile(r"[-+\da-z]").finditer(text, span.column - 1, span.end_column - 1)
            if choices := list(spots):
                spot = rng.choice(choices)
                taken.append(span.line)
                yield Mutant(file, span.line, spot.start() + 1, spot[0], changed(spot[0], rng))


def apply(mutant: Mutant) -> None:
    lines = lines_of(mutant.file)
    line = lines[mutant.line - 1]
    lines[mutant.line - 1] = line[: mutant.column - 1] + mutant.new + line[mutant.column :]
    Path(mutant.file).write_bytes("\n".join(lines).encode(errors="surrogateescape"))


def survivors(mutants: list[Mutant], findings: list[Finding]) -> Iterator[tuple[Mutant, Finding]]:
    """Those that lie in a claim that passes, and in none that is doubted."""
    on_line = defaultdict(list)
    for found in findings:
        for line in range(found.span.line, found.span.end_line + 1):
            on_line[found.span.file, line].append(found)
    for mutant in mutants:
        place = mutant.line, mutant.column
        near = on_line[mutant.file, mutant.line]
        judged = [f for f in near if f.span.start <= place < f.span.end and f.verdict != "given"]
        if judged and all(found.basis for found in judged):
            yield mutant, judged[0]


def tried(
    mutants: list[Mutant], roots: list[Path], jobs: int | None
) -> list[tuple[Mutant, Finding]]:
    """The survivors, with all the changes made at once. The files are left as they were."""
    for mutant in mutants:
        apply(mutant)
    alive = list(survivors(mutants, findings_of(roots, jobs)))
    for mutant in mutants:
        apply(mutant._replace(new=mutant.old))
    return alive


def run(project: str, arguments: argparse.Namespace) -> tuple[int, int]:
    """How many mutants there were, and how many survived."""
    folder, _, roots = project.partition("=")
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch).resolve() / Path(folder).resolve().name
        shutil.copytree(folder, copy, copy_function=shutil.copyfile)
        paths = [copy / root for root in roots.split(",")]
        passed = [found for found in findings_of(paths, arguments.jobs) if found.basis]
        mutants = list(mutants_of(passed, arguments.share, random.Random(arguments.seed)))
        waiting = [mutant for mutant, _ in tried(mutants, paths, arguments.jobs)]
        alive = []
        while waiting:
            # Two changes can agree, as in an answer and its solution, so each must pass alone.
            apart = list({mutant.file: mutant for mutant in waiting}.values())
            waiting = [mutant for mutant in waiting if mutant not in apart]
            alive += tried(apart, paths, arguments.jobs)
        for mutant, found in alive:
            place = f"{Path(mutant.file).relative_to(copy.parent)}:{mutant.line}:{mutant.column}"
            latex = " ".join(found.latex.split())
            print(place, f"{mutant.old} to {mutant.new}", found.rule, latex, sep="\t", flush=True)
    return len(mutants), len(alive)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", help="each a FOLDER, or FOLDER=ROOT,ROOT")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--share", type=float, default=1, help="of the files to change")
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    counts = [run(project, arguments) for project in arguments.projects]
    made, alive = map(sum, zip(*counts, strict=True))
    print(f"{alive} of {made} mutants still pass")


if __name__ == "__main__":
    main()
