"""Measure ptxcheck's speed on PreTeXt sources, as ratios taken in one run.

    python benchmarks/speed.py --against f427b77 --cold A B C --build D --uses E --growth

A source is a project folder or a root file. It is copied first, and never changed.
"""

from __future__ import annotations

import argparse
import compileall
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from importlib import import_module
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any

import psutil
from html_build import HtmlBuild, project_around

from ptxcheck.document.files import source_lines
from ptxcheck.document.project import project_folder
from ptxcheck.document.sources import sources_of
from ptxcheck.model.limits import MEGABYTE

REPOSITORY = Path(__file__).resolve().parents[1]
TURNS = 9
TURNS_OF_A_BUILD = 5
EXAMPLES_ON_A_PAGE = 8
EXAMPLES_IN_SHORT_TEXT = 100
EXAMPLES_IN_A_FILE = 10
FORMATS = ("text", "json", "github", "sarif", "html")
NOT_SOURCE = shutil.ignore_patterns(".*", "output", "generated-assets", "node_modules")
# All that the gate does before PreTeXt builds. It prints the seconds that it took.
GATE = """
import time, pretext.project
target, start = pretext.project.Project.parse().get_target(), time.perf_counter()
from ptxcheck.integration.checked_build import checked_build
with checked_build(target):
    print(time.perf_counter() - start)
"""


@dataclass(frozen=True)
class Run:
    seconds: float
    # Of the command and its workers together, if they were watched.
    peak_bytes: int
    output: bytes

    @cached_property
    def claims(self) -> list[dict[str, Any]]:
        return list(json.loads(self.output)["claims"])


def run_python(
    words: list[str], changes: dict[str, str], folder: Path, *, watch_memory: bool = False
) -> Run:
    """Watching takes processor time from the run, which a short one would show."""
    environment = os.environ | {"PYTHONPATH": str(REPOSITORY / "scripts")} | changes
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(
            [sys.executable, *words], stdout=output, stderr=errors, env=environment, cwd=folder
        )
        while watch_memory and process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children()]))
                process.wait(0.1)
        process.wait()
        seconds = time.perf_counter() - start
        output.seek(0)
        errors.seek(0)
        if process.returncode not in (0, 1) or b"Traceback" in errors.read():
            errors.seek(0)
            raise SystemExit(f"{words} failed:\n{errors.read().decode(errors='replace')}")
        return Run(seconds, peak, output.read())


def run_ptxcheck(root: Path, cache: Path | None = None, code: dict[str, str] | None = None) -> Run:
    words = ["-m", "ptxcheck", "--format", "json", str(root), *([] if cache else ["--no-cache"])]
    return run_python(words, {"PTXCHECK_CACHE": str(cache or ""), **(code or {})}, root.parent)


def code_at(revision: str, folder: Path) -> dict[str, str]:
    """The environment in which to run a revision, as its own requirements would install it."""
    command = ["git", "archive", "--end-of-options", revision, "scripts", "pyproject.toml"]
    with tarfile.open(
        fileobj=io.BytesIO(subprocess.check_output(command, cwd=REPOSITORY))
    ) as files:
        files.extractall(folder, filter="data")
    compileall.compile_dir(folder, quiet=1)
    has_gmpy = "gmpy2" in (folder / "pyproject.toml").read_text(encoding="utf-8")
    without = {} if has_gmpy else {"MPMATH_NOGMPY": "1", "SYMPY_GROUND_TYPES": "python"}
    return {"PYTHONPATH": str(folder / "scripts"), **without}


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
    def cached(self) -> Run:
        """A run with nothing new, after one that fills the cache."""
        run_ptxcheck(self.root, self.cache)
        return run_ptxcheck(self.root, self.cache)

    def spoil(self, file: Path, claim: dict[str, Any]) -> None:
        """Make a formula wrong. No edit is made twice, as its findings would be remembered."""
        lines = source_lines(str(file))
        line, column = lines[claim["line"] - 1], claim["column"] - 1
        lines[claim["line"] - 1] = f"{line[:column]}{next(self.addends)} + {line[column:]}"
        file.write_text("\n".join(lines), encoding="utf-8")

    def edited(self, turn: int, turns: int) -> Run:
        """A run after one formula is made wrong. The turns are spread evenly through the text."""
        proved = [claim for claim in self.cached.claims if claim["verdict"] == "proved"]
        claim = proved[len(proved) * (2 * turn + 1) // (2 * turns)]
        original = (file := self.root.parent / claim["file"]).read_bytes()
        self.spoil(file, claim)
        edited = run_ptxcheck(self.root, self.cache)
        file.write_bytes(original)
        run_ptxcheck(self.root, self.cache)
        if edited.claims == self.cached.claims:
            raise SystemExit(f"the edit at {file}:{claim['line']} changed no finding")
        return edited


def measure_cold(benchmark: Benchmark, earlier: dict[str, str] | None) -> Iterator[str]:
    run = run_ptxcheck(benchmark.root)
    yield f"no cache: {run.seconds:.2f} s for {len(run.claims):,} claims"
    if earlier:
        before = run_ptxcheck(benchmark.root, code=earlier)
        name = f"the earlier revision, for {len(before.claims):,} claims, against this"
        yield ratio(name, before.seconds, run.seconds)


def measure_build(benchmark: Benchmark) -> Iterator[str]:
    """The three take turns, since the speed of a shared machine drifts."""
    build = HtmlBuild(project_around(benchmark.folder, benchmark.root, benchmark.scratch))
    colds, builds, edits = [], [], []
    for turn in range(TURNS_OF_A_BUILD):
        colds.append(run_ptxcheck(benchmark.root).seconds)
        builds.append(build.seconds())
        edits.append(benchmark.edited(turn, TURNS_OF_A_BUILD).seconds)
    yield median_ratio("no cache, against pretext build", colds, builds)
    yield median_ratio("one edited formula, against pretext build", edits, builds)


def measure_uses(benchmark: Benchmark) -> Iterator[str]:
    """The first run fills the cache, and records a baseline so that the gate and pytest pass."""
    project = project_around(benchmark.folder, benchmark.root, benchmark.scratch)
    (project / "ptxcheck.toml").touch()
    changes = {"PTXCHECK_CACHE": str(benchmark.cache), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    run = partial(run_python, changes=changes, folder=project)
    first = run(["-m", "ptxcheck", "baseline"], watch_memory=True)
    yield f"the first run: {first.seconds:.2f} s, and {first.peak_bytes / MEGABYTE:.0f} MB at most"
    reports = {name: run(["-m", "ptxcheck", "--format", name]) for name in FORMATS}
    seconds = {f"the {name} report": each.seconds for name, each in reports.items()}
    proved = [claim for claim in reports["json"].claims if claim["verdict"] == "proved"]
    claim = proved[len(proved) // 2]
    place = f"{claim['file']}:{claim['line']}"
    seconds["explain"] = run(["-m", "ptxcheck", "explain", place]).seconds
    seconds["pytest"] = run(["-m", "pytest", "-p", "ptxcheck.integration.pytest_plugin"]).seconds
    seconds["the gate"] = float(run(["-c", GATE]).output)
    benchmark.spoil(project / claim["file"], claim)
    seconds["the command after an edit"] = run(["-m", "ptxcheck"]).seconds
    yield from (f"{name}: {each:.2f} s" for name, each in seconds.items())


def measure_baseline(benchmark: Benchmark) -> Iterator[str]:
    from sympy_baseline import seconds_for_baseline

    seconds, links = seconds_for_baseline(benchmark.root)
    name = f"SymPy alone on {links:,} links, against no cache"
    yield ratio(name, seconds, run_ptxcheck(benchmark.root).seconds)


def measure_growth(scratch: Path) -> Iterator[str]:
    """On generated text, since the goals in ten copies of a source would be decided only once."""
    for name, write in (("many files", write_many_files), ("one section", write_one_section)):
        short, long = (
            run_ptxcheck(write(Path(tempfile.mkdtemp(dir=scratch)), examples(size)))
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--against", metavar="REVISION", help="what --cold is compared with")
    for name in ("cold", "build", "uses", "baseline"):
        parser.add_argument(f"--{name}", metavar="SOURCE", type=Path, nargs="+", default=[])
    parser.add_argument("--worksheet", action="store_true", help="--uses on one generated page")
    parser.add_argument("--growth", action="store_true")
    options = parser.parse_args()
    # As pip leaves them. Otherwise each process might compile them afresh.
    for package in ("ptxcheck", "sympy", "mpmath", "numpy", "scipy"):
        folder = import_module(package).__path__[0]
        compileall.compile_dir(folder, quiet=2, rx=re.compile(r"\btests\b"))
    print(f"on {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as scratch:

        def fresh() -> Path:
            return Path(tempfile.mkdtemp(dir=scratch))

        if options.worksheet:
            options.uses.insert(0, write_many_files(fresh(), examples(EXAMPLES_ON_A_PAGE)))
        earlier = code_at(options.against, fresh()) if options.against else None
        measures: dict[str, Callable[[Benchmark], Iterator[str]]] = {
            "cold": partial(measure_cold, earlier=earlier),
            "build": measure_build,
            "uses": measure_uses,
            "baseline": measure_baseline,
        }
        for name, measure in measures.items():
            for source in getattr(options, name):
                print("a one-page worksheet" if source.is_relative_to(scratch) else source)
                for line in measure(Benchmark(source, fresh())):
                    print(f"  {line}", flush=True)
        for line in measure_growth(fresh()) if options.growth else ():
            print(line, flush=True)


if __name__ == "__main__":
    main()
