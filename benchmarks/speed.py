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
from pathlib import Path
from typing import Any

import psutil
from html_build import seconds_to_build
from sympy_baseline import seconds_for_baseline

import ptxcheck
from ptxcheck.document.files import source_lines
from ptxcheck.document.project import project_folder
from ptxcheck.document.sources import sources_of
from ptxcheck.model.limits import MEGABYTE

EXAMPLES_IN_SHORT_TEXT = 100
EXAMPLES_IN_A_FILE = 10
NOT_SOURCE = shutil.ignore_patterns(".*", "output", "generated-assets", "node_modules")


@dataclass(frozen=True)
class Run:
    seconds: float
    # Of the command and its workers together.
    peak_bytes: int
    claims: list[dict[str, Any]]


def run_ptxcheck(root: Path, cache: Path | None = None) -> Run:
    command = [sys.executable, "-m", "ptxcheck", "--format", "json", str(root)]
    command += [] if cache else ["--no-cache"]
    environment = os.environ | {"PTXCHECK_CACHE": str(cache or "")}
    with tempfile.TemporaryFile() as report:
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(command, stdout=report, env=environment)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children()]))
                process.wait(0.1)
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

    @cached_property
    def cold(self) -> Run:
        return run_ptxcheck(self.root)

    @cached_property
    def warm(self) -> tuple[Run, Run]:
        """A run with nothing new, and one after a formula in the middle of the text is edited."""
        cache = self.scratch / "cache"
        proved = [c for c in run_ptxcheck(self.root, cache).claims if c["verdict"] == "proved"]
        unchanged = run_ptxcheck(self.root, cache)
        claim = proved[len(proved) // 2]
        file, lines = Path(claim["file"]), source_lines(claim["file"])
        line, column = lines[claim["line"] - 1], claim["column"] - 1
        lines[claim["line"] - 1] = f"{line[:column]}17 + {line[column:]}"
        original = file.read_bytes()
        file.write_text("\n".join(lines), encoding="utf-8")
        edited = run_ptxcheck(self.root, cache)
        file.write_bytes(original)
        if edited.claims == unchanged.claims:
            raise SystemExit(f"the edit at {file}:{claim['line']} changed no finding")
        return unchanged, edited


def measure_cold(benchmark: Benchmark) -> Iterator[str]:
    run = benchmark.cold
    yield f"no cache: {run.seconds:.2f} s for {len(run.claims):,} claims"
    yield f"peak memory, all processes: {run.peak_bytes / MEGABYTE:.0f} MB"


def measure_edit(benchmark: Benchmark) -> Iterator[str]:
    unchanged, edited = benchmark.warm
    yield ratio("nothing new, against no cache", unchanged.seconds, benchmark.cold.seconds)
    yield ratio("one edited formula, against no cache", edited.seconds, benchmark.cold.seconds)


def measure_build(benchmark: Benchmark) -> Iterator[str]:
    build = seconds_to_build(benchmark.folder, benchmark.root, benchmark.scratch)
    yield ratio("no cache, against pretext build", benchmark.cold.seconds, build)
    yield ratio("one edited formula, against pretext build", benchmark.warm[1].seconds, build)


def measure_baseline(benchmark: Benchmark) -> Iterator[str]:
    seconds, links = seconds_for_baseline(benchmark.root)
    yield ratio(
        f"SymPy alone on {links:,} links, against no cache", seconds, benchmark.cold.seconds
    )


def measure_growth(benchmark: Benchmark) -> Iterator[str]:
    """On generated text, since the goals in ten copies of a source would be decided only once."""
    for name, write in (("many files", write_many_files), ("one section", write_one_section)):
        short, long = (
            run_ptxcheck(write(Path(tempfile.mkdtemp(dir=benchmark.scratch)), examples(count)))
            for count in (EXAMPLES_IN_SHORT_TEXT, 10 * EXAMPLES_IN_SHORT_TEXT)
        )
        yield ratio(f"ten times the text, in {name}", long.seconds, short.seconds)


def ratio(name: str, seconds: float, against: float) -> str:
    return f"{name}: {seconds:.2f} s / {against:.2f} s = {seconds / against:.2f}×"


def examples(count: int) -> list[str]:
    """Half are worked examples, and half plain paragraphs whose definitions stay in scope."""
    paragraphs = [
        rf"<p>Let <m>f(x) = (x + {n})^2</m> and <m>c_{{{n}}} = {n}</m>. Then"
        rf"<md><mrow>f(x) - {n * n} \amp = x^2 + {2 * n}x</mrow><mrow>\amp = x(x + {2 * n})</mrow>"
        rf"</md> and <m>f(c_{{{n}}}) = {4 * n * n}</m>.</p>"
        for n in range(2, count + 2)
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
