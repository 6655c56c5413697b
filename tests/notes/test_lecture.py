"""Any small change to a claim of the first lecture is caught, on the line that was changed.

A claim is a formula inside an <example>, or a word there that gives a direction. The formulas in
PREMISES are not: they state the model and the data, or give a name to something.

A change is one of these: a number, exponents included, goes up by one or down by two in its last
digit, and stays positive; a + becomes a -, a < becomes a >, or the reverse; a direction becomes its
opposite. Subscripts are names. The changes in STILL_TRUE are no slips, and must not be reported.
"""

import re
from dataclasses import replace
from decimal import Decimal
from functools import cache
from pathlib import Path

import pytest

from ptxcheck import api
from ptxcheck.decide.dispatch import decide
from ptxcheck.document.load import load_documents
from ptxcheck.judge import settle
from ptxcheck.meaning.sections import sections_of
from ptxcheck.model.goal import Equal
from ptxcheck.rules.collect import claims_of

SOURCE = Path(__file__).parents[2] / "source"
LECTURE = (SOURCE / "notes/2-10.ptx").read_text(encoding="utf-8")
MACROS = re.search(r"<macros>.*</macros>", (SOURCE / "docinfo.ptx").read_text("utf-8"), re.S)[0]
EXAMPLES = {
    found[1]: found[0]
    for found in re.finditer(r'<example xml:id="(.*?)">.*?</example>', LECTURE, re.S)
}

PREMISES = (
    "<cell><m>0.3</m>",
    "<cell><m>0.5</m>",
    r"\frac{1}{\text{average wait}}",
    r"S \sim \Bin(100, p)",
    r"p \in [0, 1]",
    r"\lambda \gt 0",
    r"\lambda \in (0, \infty)",
    "t_1 = 0.3",
    "t_2 = 0.5",
)
STILL_TRUE = (
    # Halves that round to the printed value.
    r"\frac{3.34 + 2}{2} \approx 2.67.",
    r"\frac{0.4 + 0.5}{2} \amp = 0.4",
    r"\frac{0.3 + 0.6}{2} \amp = 0.4",
    # Other test points on the same side of the root.
    r"\L'(3) \amp = (+)(+) = (+)",
    r"\L'(4) \amp = (+)(-) = (-).",
    r"\L'(7) \amp = (+)(-) = (-).",
    r"\L'(5) \amp = (+)(+)(-) = (-).",
)
OPPOSITES = {"+": "-", r"\gt": r"\lt", "increasing": "decreasing", "maximum": "minimum"}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}
FORMULA = re.compile(r"(?<=<m>).*?(?=</m>)|(?<=<mrow>).*?(?=</mrow>)")
TOKEN = re.compile(r"(?<![_\d.])\d+(?:\.\d+)?|[-+]|\\[gl]t")
DIRECTION = re.compile(r"(?:in|de)creasing|m(?:ax|in)imum")


@cache
def decided(goal):
    """Most goals recur from one change to the next, and no suggestion is needed."""
    return decide(replace(goal, repair=False) if isinstance(goal, Equal) else goal)


def replacements(token):
    if token in OPPOSITES:
        return [OPPOSITES[token]]
    number = Decimal(token)
    unit = Decimal(1).scaleb(number.as_tuple().exponent)
    return [str(each) for each in (number + unit, number - 2 * unit) if each > 0]


def changes(line):
    """Each changed line, with the formula or word as it then reads."""
    claimed = line
    for premise in PREMISES:
        claimed = claimed.replace(premise, " " * len(premise))
    spots = [
        (formula, token)
        for formula in FORMULA.finditer(claimed)
        for token in TOKEN.finditer(claimed, *formula.span())
    ]
    for whole, token in [*spots, *((word, word) for word in DIRECTION.finditer(line))]:
        for new in replacements(token[0]):
            shown = line[whole.start() : token.start()] + new + line[token.end() : whole.end()]
            yield line[: token.start()] + new + line[token.end() :], shown


def document(folder, body):
    path = folder / "main.ptx"
    macros = " ".join(MACROS.split())
    path.write_text(
        f"<pretext><docinfo>{macros}</docinfo><article><section>{body}</section></article></pretext>",
        encoding="utf-8",
    )
    return path


def is_wrong_at(path, line):
    (loaded,) = load_documents(path)
    claims = [c for each in sections_of(loaded) for c in claims_of(each) if c.span.line == line]
    outcomes = []
    for claim in claims:
        outcomes.append([])
        for route in claim.routes:
            outcomes[-1].append(decided(route.goal))
            if outcomes[-1][-1].holds:
                break
    return any(finding.verdict == "wrong" for finding in settle(claims, outcomes))


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_change_to_a_claim_is_caught_on_its_line(name, tmp_path):
    lines = EXAMPLES[name].splitlines()
    tried, misjudged = 0, []
    for place, line in enumerate(lines):
        for changed, shown in changes(line):
            path = document(tmp_path, "\n".join([*lines[:place], changed, *lines[place + 1 :]]))
            tried += 1
            if is_wrong_at(path, place + 1) == (shown in STILL_TRUE):
                misjudged.append(f"{shown}    in    {line.strip()}")
    assert tried
    assert not misjudged, "\n".join(misjudged)


def rewritten(text, numbers):
    def number(found):
        return numbers.get(found[0], found[0])

    return re.sub(r"(?<![\w.-])\d+(?:\.\d+)?|(?<=-)\d+\.\d+", number, text)


def test_other_data_pass_when_the_working_is_changed_to_match(tmp_path):
    coin = {"100": "80", "52": "37", "48": "43", "51": "36", "47": "42", "0.52": "0.4625"}
    times = {"0.3": "0.2", "0.5": "0.7", "0.8": "0.9", "3.33": "5.00", "0.4": "0.45"}
    times |= {"2.5": "2.222", "2.67": "3.21"}
    text = rewritten(
        LECTURE[LECTURE.index("<subsection") : LECTURE.index("</section>")], coin | times
    )
    text = text.replace("1/0.7 = 2", r"1/0.7 \approx 1.429").replace("5.00 + 2}", "5.00 + 1.429}")
    assert "37 heads in 80 flips" in text
    assert "t_1 = 0.2</m> and <m>t_2 = 0.7" in text

    (checked,) = api.check([document(tmp_path, text)], jobs=1, use_cache=False)

    assert {found.verdict for found in checked.findings} <= {"proved", "tested", "given"}
    assert sum(found.rule == "estimate" for found in checked.findings) == 7
