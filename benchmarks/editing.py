"""Measure `ptxcheck server` on a PreTeXt source, through the protocol, as an editor drives it.

    python benchmarks/editing.py SOURCE --against f427b77 [--file NAME ...]
    python benchmarks/editing.py SOURCE --file NAME --keystrokes 6000

The first times an edit until its findings arrive, against a git revision's command after the same
edit. The edits are spread through the source, and then through each file that is named.

The second types worked examples into a file one character at a time, and reports the memory of all
the server's processes and the most findings that were ever shown. SOURCE is never changed.
"""

from __future__ import annotations

import argparse
import asyncio
import compileall
import os
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from functools import partial
from itertools import count, islice
from pathlib import Path

import psutil
from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient
from speed import TURNS, Benchmark, code_at, examples, median_ratio, run_ptxcheck

import ptxcheck
from ptxcheck.document.files import read_text
from ptxcheck.model.limits import MEGABYTE

# Long enough for the server to finish what it does in a pause.
REST_SECONDS = 1.0
MEMORY_READINGS = 10
KEYSTROKES_BETWEEN_RESTS = 200


class Editor(LanguageClient):
    def __init__(self) -> None:
        super().__init__("benchmark", "1")
        self._versions = count(1)
        self._published: asyncio.Queue[lsp.PublishDiagnosticsParams] = asyncio.Queue()
        self.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda p: self._published.put_nowait(p))

    async def show(self, file: Path, text: str) -> int:
        """Open the file, and wait for the number of its findings."""
        uri, version = file.as_uri(), next(self._versions)
        self.text_document_did_open(
            lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(uri, "pretext", version, text))
        )
        return await self._findings(version)

    async def change(self, file: Path, text: str) -> int:
        name = lsp.VersionedTextDocumentIdentifier(next(self._versions), file.as_uri())
        change = lsp.TextDocumentContentChangeWholeDocument(text)
        self.text_document_did_change(lsp.DidChangeTextDocumentParams(name, [change]))
        return await self._findings(name.version)

    async def _findings(self, version: int) -> int:
        while (published := await self._published.get()).version != version:
            pass
        return len(published.diagnostics)


@asynccontextmanager
async def editor_with(cache: Path) -> AsyncIterator[Editor]:
    editor, environment = Editor(), os.environ | {"PTXCHECK_CACHE": str(cache)}
    await editor.start_io(sys.executable, "-m", "ptxcheck", "server", env=environment)
    await editor.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities()))
    editor.initialized(lsp.InitializedParams())
    try:
        yield editor
    finally:
        await editor.shutdown_async(None)
        editor.exit(None)
        await editor.stop()  # type: ignore[no-untyped-call]


async def measure_edits(copy: Benchmark, revision: str, names: list[str]) -> None:
    """Each edit makes one formula wrong, and stays. The two take turns, as a machine drifts."""
    code = code_at(revision, copy.scratch / "earlier")
    run_earlier = partial(run_ptxcheck, copy.root, copy.scratch / "earlier-cache", code)
    async with editor_with(copy.cache) as editor:
        for name in ["", *names]:
            claims = run_earlier().claims
            proved = [c for c in claims if c["verdict"] == "proved" and c["file"].endswith(name)]
            served, commanded = [], []
            for turn in range(TURNS):
                claim = proved[len(proved) * (2 * turn + 1) // (2 * TURNS)]
                file = copy.root.parent / claim["file"]
                await editor.show(file, read_text(file))
                await asyncio.sleep(REST_SECONDS)
                copy.spoil(file, claim)
                start = time.perf_counter()
                await editor.change(file, read_text(file))
                served.append(time.perf_counter() - start)
                await asyncio.sleep(REST_SECONDS)
                commanded.append(run_earlier().seconds)
            title = f"an edit in {name or 'any file'}, against the command of {revision}"
            print(median_ratio(title, served, commanded), flush=True)


def typed(text: str) -> Iterator[str]:
    """The text as each new example is typed at its end. The editor closes the elements."""
    head, mark, tail = text.rpartition("</")
    for number, example in enumerate(examples(10_000)):
        for length in range(1, len(example) + 1):
            part = example[:length]
            yield f"{head}{part}{_end_tags(part) if number % 4 else ''}{mark}{tail}"


def _end_tags(part: str) -> str:
    tags = ("m", "mrow", "md", "p", "example")
    return "".join(f"</{t}>" for t in tags if part.count(f"<{t}>") > part.count(f"</{t}>"))


async def measure_typing(copy: Benchmark, name: str, keystrokes: int) -> None:
    file = next(each for each in copy.folder.rglob("*") if str(each).endswith(name))
    async with editor_with(copy.cache) as editor:
        most = at_first = await editor.show(file, text := read_text(file))
        for number, edited in enumerate(islice(typed(text), keystrokes), start=1):
            most = max(most, await editor.change(file, edited))
            if number % KEYSTROKES_BETWEEN_RESTS == 0:
                await asyncio.sleep(REST_SECONDS)
            if number % max(1, keystrokes // MEMORY_READINGS) == 0:
                processes = psutil.Process().children(recursive=True)
                sizes = " + ".join(f"{p.memory_info().rss / MEGABYTE:.0f}" for p in processes)
                print(f"after {number:,} keystrokes: {sizes} MB", flush=True)
    print(f"findings shown: {at_first} at first, and never more than {most}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("source", type=Path, help="a project folder or a root file")
    parser.add_argument("--file", metavar="NAME", nargs="+", default=[], help="its path's end")
    measure = parser.add_mutually_exclusive_group(required=True)
    measure.add_argument("--against", metavar="REV")
    measure.add_argument("--keystrokes", metavar="N", type=int)
    options = parser.parse_args()
    compileall.compile_dir(ptxcheck.__path__[0], quiet=1)
    print(f"{options.source}, on {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as scratch:
        copy = Benchmark(options.source, Path(scratch))
        if options.against:
            asyncio.run(measure_edits(copy, options.against, options.file))
        for name in (options.file or [copy.root.name]) if options.keystrokes else ():
            asyncio.run(measure_typing(copy, name, options.keystrokes))


if __name__ == "__main__":
    main()
