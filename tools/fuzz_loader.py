"""Damage a small project at random, and see that the loader either refuses it or places it exactly.

    python tools/fuzz_loader.py [--seconds 600] [--seed 0]

A failure prints its seed and leaves its files in a temporary folder.
"""

from __future__ import annotations

import argparse
import random
import shutil
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ptxcheck.document.files import source_lines
from ptxcheck.document.load import load_documents
from ptxcheck.model.document import Block, Hint, Intertext, Math, Node, Words
from ptxcheck.model.errors import CannotCheck
from ptxcheck.model.source import SourceText

SLOW_SECONDS = 2.0

XI = 'xmlns:xi="http://www.w3.org/2001/XInclude"'
PROJECT = {
    "project.ptx": '<project ptx-version="2" source="."><targets><target/></targets></project>',
    "ptxcheck.toml": 'strict = true\n[conventions]\nlog-base = "e"\n',
    "main.ptx": f'<pretext {XI}><xi:include href="info.ptx"/>\n'
    '<article><xi:include href="a/one.ptx"/></article></pretext>',
    "info.ptx": f'<docinfo {XI}><macros><xi:include href="m.tex" parse="text" encoding="utf-8"/>'
    "</macros></docinfo>",
    "m.tex": "\\newcommand{\\half}{\\frac12}\n",
    "a/one.ptx": f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE section [<!ENTITY two "1 + 1"><!ENTITY f "<m>f(&two;)</m>">]>
<section {XI} xml:id="s"><title>Café</title>
  <!-- ptxcheck: assume 0 < x -->
  <p>A <q>short <em>one</em></q>: <m>&two; &lt; 3<!-- sic --></m><mdash/>and &f;.
    <md><mrow>x &amp;= <![CDATA[a < b]]></mrow><intertext>so <m>λ</m></intertext>
    <mrow>= <fillin/></mrow></md> <quantity><mag>2</mag><unit base="m"/></quantity></p>
  <xi:include href="two.ptx" xpointer="t"><xi:fallback><p/></xi:fallback></xi:include>
</section>""",
    "a/two.ptx": '<li><p xml:id="t">More<fn>a <m>𝑥</m></fn> <xref ref="s"/></p></li>',
}
SCRAPS = [
    *"< > / & ; \" ' = % # [ ] . .. \\ é 𝑥 &two; &f; &amp; &#10; &#13; &#0; %00 ]]> -->".split(),
    *["\n", "\r", "\r\n", "\t", "\0", "\ufeff", "\u2028", "\x85", "a" * 300, "<?pi x?>"],
    *["<![CDATA[\n&]]>", "<!-- ptxcheck: skip\n-->", "<!-- ptxcheck: -->", "<m/>", "<md/>"],
    *["<mrow/>", "<macros>x</macros>", "<docinfo/>", "<em><p>x</p></em>", "<idx/>"],
    *(f'<xi:include href="{name}"/>' for name in ("two.ptx", "../main.ptx", ".", "../m.tex")),
    '<xi:include href="two.ptx" parse="text"/>',
]
ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "latin-1", "utf-7", "rot13", "idna"]


def damaged(text: str, chance: random.Random) -> bytes:
    if chance.random() < 0.1:
        text = text.replace("UTF-8", chance.choice(ENCODINGS))
        text = text.replace("utf-8", chance.choice(ENCODINGS))
    for _ in range(chance.choice([0, 1, 1, 1, 2, 4])):
        # Damage just after a tag more often leaves the file well formed, and so reaches further.
        after_tags = [place + 1 for place, character in enumerate(text) if character == ">"]
        at = chance.choice(chance.choice([after_tags or [0], range(len(text) + 1)]))
        start = chance.randrange(len(text) + 1)
        copied = text[start : start + chance.randrange(60)]
        inserted = chance.choice(["", copied, chance.choice(SCRAPS), chance.choice(SCRAPS)])
        text = text[:at] + inserted + text[at + chance.choice([0, 0, 0, 1, 8]) :]
    encoding = chance.choice(ENCODINGS[:5]) if chance.random() < 0.1 else "utf-8"
    return text.encode(encoding, errors="replace")


def texts_in(node: Node | Intertext | SourceText) -> Iterator[SourceText]:
    match node:
        case SourceText():
            yield node
        case Words(source) | Hint(argument=source):
            yield source
        case Block(children=children) | Intertext(children):
            for child in children:
                yield from texts_in(child)
        case Math(rows=rows, hints=hints):
            for part in (*rows, *hints):
                yield from texts_in(part)


def check_positions(source: SourceText) -> None:
    """Each character stands at itself, or at the reference or the element that it came from."""
    lines = source_lines(source.file)
    for offset, character in enumerate(source.text):
        line, column = source.position(offset)
        found = (lines[line - 1] + "\n")[column - 1]
        assert found in (character, "&", "<"), f"{character!r} is placed at {line}:{column}"


def try_one(folder: Path, seed: int) -> str:
    chance = random.Random(seed)
    victim = chance.choice([*PROJECT, *["a/one.ptx"] * 7])
    for name, text in PROJECT.items():
        (folder / name).write_bytes(damaged(text, chance) if name == victim else text.encode())
    if chance.random() < 0.2:
        (folder / "project.ptx").unlink()
    try:
        documents = load_documents(folder / chance.choice(["", "main.ptx", "a/one.ptx"]))
    except CannotCheck as error:
        assert error.file and error.cause
        return "refused"
    for document in documents:
        for source in texts_in(document.root):
            check_positions(source)
    return "loaded"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="fuzz-loader-"))
    (folder / "a").mkdir()
    tally: Counter[str] = Counter()
    deadline = time.monotonic() + options.seconds
    while time.monotonic() < deadline:
        seed, start = options.seed + tally.total(), time.process_time()
        try:
            tally[try_one(folder, seed)] += 1
            assert time.process_time() - start < SLOW_SECONDS, "too slow"
        except Exception:
            traceback.print_exc()
            raise SystemExit(f"seed {seed} failed; its files are in {folder}") from None
    shutil.rmtree(folder)
    print(f"{tally['loaded']:,} loaded and {tally['refused']:,} refused, with no failure")


if __name__ == "__main__":
    main()
