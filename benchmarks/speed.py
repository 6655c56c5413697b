"""Measure ptxcheck's speed on a PreTeXt source, as ratios taken in one run.

    python benchmarks/speed.py SOURCE [--only cold edit build baseline growth]

SOURCE is a project folder or a root file. It is copied first, and never changed.
"""

from __future__ import annotations

import argparse
import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any

import psutil
from html_build import HtmlBuild
from sympy_baseline import seconds_for_baseline

import ptxcheck
from ptxcheck.document.files import source_lines
from ptxcheck.document.project import project_folder
from ptxcheck.document.sources import sources_of
from ptxcheck.model.limits import MEGABYTE

TURNS = 9
EXAMPLES_IN_SHORT_TEXT = 100
EXAMPLES_IN_A_FILE = 10
NOT_SOURCE = shutil.ignore_patterns(".*", "output", "generated-assets", "node_modules")


@dataclass(frozen=True)
class Run:
    seconds: float
    # Of the command and its workers together, if they were watched.
    peak_bytes: int
    claims: list[dict[str, Any]]


def run_ptxcheck(root: Path, cache: Path | None = None, *, watch_memory: bool = False) -> Run:
    """Watching takes processor time from the run, which a short one would show."""
    command = [sys.executable, "-m", "ptxcheck", "--format", "json", str(root)]
    command += [] if cache else ["--no-cache"]
    environment = os.environ | {"PTXCHECK_CACHE": str(cache or "")}
    with tempfile.TemporaryFile() as report:
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(command, stdout=report, env=environment)
        while watch_memory and process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children()]))
                process.wait(0.1)
        process.wait()
        seconds = time.perf_counter() - start
        if process.returncode not in (0, 1):
            raise subprocess.CalledProcessError(process.returncode, command)
        report.seek(0)
        return Run(seconds, peak, json.load(report)["claims"])


class Benchmark:
    def __init__(self, source: Path, scratch: Path) -> None:
        original = sources_of(source)[0].file
        folder = project_folder(original) or original.parent
        self.folder = scratch / "copy"
        shutil.copytree(folder, self.folder, ignore=NOT_SOURCE, copy_function=shutil.copyfile)
        self.root = self.folder / original.relative_to(folder)
        self.scratch = scratch
        self.cache = scratch / "cache"
        self.addends = count(17)

    @cached_property
    def cold(self) -> Run:
        return run_ptxcheck(self.root, watch_memory=True)

    @cached_property
    def cached(self) -> Run:
        """A run with nothing new, after one that fills the cache."""
        run_ptxcheck(self.root, self.cache)
        return run_ptxcheck(self.root, self.cache)

    def edited(self, turn: int) -> Run:
        """A run after one formula is made wrong. The turns are spread evenly through the text."""
        proved = [claim for claim in self.cached.claims if claim["verdict"] == "proved"]
        claim = proved[len(proved) * (2 * turn + 1) // (2 * TURNS)]
        file, lines = Path(claim["file"]), source_lines(claim["file"])
        line, column = lines[claim["line"] - 1], claim["column"] - 1
        # No edit is made twice, as its findings would be remembered.
        lines[claim["line"] - 1] = f"{line[:column]}{next(self.addends)} + {line[column:]}"
        original = file.read_bytes()
        file.write_text("\n".join(lines), encoding="utf-8")
        edited = run_ptxcheck(self.root, self.cache)
        file.write_bytes(original)
        run_ptxcheck(self.root, self.cache)
        if edited.claims == self.cached.claims:
            raise SystemExit(f"the edit at {file}:{claim['line']} changed no finding")
        return edited


def measure_cold(benchmark: Benchmark) -> Iterator[str]:
    run = benchmark.cold
    yield f"no cache: {run.seconds:.2f} s for {len(run.claims):,} claims"
    yield f"peak memory, all processes: {run.peak_bytes / MEGABYTE:.0f} MB"


def measure_edit(benchmark: Benchmark) -> Iterator[str]:
    cold = benchmark.cold.seconds
    yield ratio("nothing new, against no cache", benchmark.cached.seconds, cold)
    edits = [benchmark.edited(turn).seconds for turn in range(TURNS)]
    yield median_ratio("one edited formula, against no cache", edits, [cold] * TURNS)


def measure_build(benchmark: Benchmark) -> Iterator[str]:
    """The three take turns, since the speed of a shared machine drifts."""
    build = HtmlBuild(benchmark.folder, benchmark.root, benchmark.scratch)
    colds, builds, edits = [], [], []
    for turn in range(TURNS):
        colds.append(run_ptxcheck(benchmark.root).seconds)
        builds.append(build.seconds())
        edits.append(benchmark.edited(turn).seconds)
    yield median_ratio("no cache, against pretext build", colds, builds)
    yield median_ratio("one edited formula, against pretext build", edits, builds)


def measure_baseline(benchmark: Benchmark) -> Iterator[str]:
    seconds, links = seconds_for_baseline(benchmark.root)
    yield ratio(
        f"SymPy alone on {links:,} links, against no cache", seconds, benchmark.cold.seconds
    )


def measure_growth(benchmark: Benchmark) -> Iterator[str]:
    """On generated text, since the goals in ten copies of a source would be decided only once."""
    for name, write in (("many files", write_many_files), ("one section", write_one_section)):
        short, long = (
            run_ptxcheck(write(Path(tempfile.mkdtemp(dir=benchmark.scratch)), examples(size)))
            for size in (EXAMPLES_IN_SHORT_TEXT, 10 * EXAMPLES_IN_SHORT_TEXT)
        )
        yield ratio(f"ten times the text, in {name}", long.seconds, short.seconds)


def ratio(name: str, seconds: float, against: float) -> str:
    return f"{name}: {seconds:.2f} s / {against:.2f} s = {seconds / against:.2f}×"


def median_ratio(name: str, seconds: list[float], against: list[float]) -> str:
    ratios = [one / other for one, other in zip(seconds, against, strict=True)]
    times = f"{median(seconds):.2f} s and {median(against):.2f} s"
    return f"{name}: {median(ratios):.2f}× ({min(ratios):.2f} to {max(ratios):.2f}; {times})"


def examples(size: int) -> list[str]:
    """Half are worked examples, and half plain paragraphs whose definitions stay in scope."""
    paragraphs = [
        rf"<p>Let <m>f(x) = (x + {n})^2</m> and <m>c_{{{n}}} = {n}</m>. Then"
        rf"<md><mrow>f(x) - {n * n} \amp = x^2 + {2 * n}x</mrow><mrow>\amp = x(x + {2 * n})</mrow>"
        rf"</md> and <m>f(c_{{{n}}}) = {4 * n * n}</m>.</p>"
        for n in range(2, size + 2)
    ]
    return [f"<example>{p}</example>" if n % 2 else p for n, p in enumerate(paragraphs)]


def write_one_section(folder: Path, blocks: list[str], name: str = "main.ptx") -> Path:
    (folder / name).write_text("\n".join(["<section>", *blocks, "</section>"]), encoding="utf-8")
    return folder / name


def write_many_files(folder: Path, blocks: list[str]) -> Path:
    lines = ['<article xmlns:xi="http://www.w3.org/2001/XInclude">']
    for start in range(0, len(blocks), EXAMPLES_IN_A_FILE):
        file = write_one_section(folder, blocks[start : start + EXAMPLES_IN_A_FILE], f"{start}.ptx")
        lines.append(f'<xi:include href="{file.name}"/>')
    (folder / "main.ptx").write_text("\n".join([*lines, "</article>"]), encoding="utf-8")
    return folder / "main.ptx"


MEASURES: dict[str, Callable[[Benchmark], Iterator[str]]] = {
    "cold": measure_cold,
    "edit": measure_edit,
    "build": measure_build,
    "baseline": measure_baseline,
    "growth": measure_growth,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("source", type=Path, help="a project folder or a root file")
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    options = parser.parse_args()
    # As an installed wheel is. Otherwise each process might compile the package afresh.
    compileall.compile_dir(ptxcheck.__path__[0], quiet=1)
    print(f"{options.source}, on {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(options.source, Path(scratch))
        for name in options.only:
            for line in MEASURES[name](benchmark):
                print(line, flush=True)


if __name__ == "__main__":
    main()
