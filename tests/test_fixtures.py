"""Each fixture is a section with `<!-- expect: VERDICT [RULE], ... -->` beside its lines.

`holds` stands for proved or tested. Whatever is wrong or suspect must be expected.
The `.verdicts` file beside it pins every claim. `pytest --pin-verdicts` rewrites those files.
"""

import re
from pathlib import Path

import pytest

from ptxcheck import api

FIXTURES = Path(__file__).parent / "fixtures"
EXPECTATION = re.compile(r"<!-- expect: (.*?) -->")


def expectations(path):
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
        for listed in EXPECTATION.findall(line):
            for expected in listed.split(","):
                verdict, _, rule = expected.strip().partition(" ")
                yield number, verdict, rule


def meets(finding, line, verdict, rule):
    verdicts = ("proved", "tested") if verdict == "holds" else (verdict,)
    return finding.span.line == line and finding.verdict in verdicts and rule in ("", finding.rule)


def described(finding):
    return f"{finding.verdict} {finding.rule} {finding.reason} {finding.witness}".strip()


def pinned(finding):
    """Whether a pass is a proof can turn on SymPy's time limit, so that is left open."""
    verdict = "holds" if finding.basis else finding.verdict
    span = finding.span
    return f"{span.line}:{span.column} {verdict} {finding.rule} {finding.reason}".strip() + "\n"


@pytest.mark.parametrize(
    "path", sorted(FIXTURES.glob("*/*.ptx")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_fixture_gets_the_expected_verdicts(path, pytestconfig):
    (checked,) = api.check([path], jobs=1, use_cache=False)
    expected = list(expectations(path))
    assert expected

    unmet = [
        f"line {line}: expected {verdict} {rule}, "
        f"got {[described(found) for found in checked.findings if found.span.line == line]}"
        for line, verdict, rule in expected
        if not any(meets(finding, line, verdict, rule) for finding in checked.findings)
    ]
    unexpected = [
        f"line {finding.span.line}: unexpected {described(finding)}"
        for finding in checked.findings
        if finding.verdict in ("wrong", "suspect") or finding.reason == "internal-error"
        if not any(meets(finding, *expectation) for expectation in expected)
    ]
    assert not unmet + unexpected, "\n".join(unmet + unexpected)

    snapshot, verdicts = path.with_suffix(".verdicts"), "".join(map(pinned, checked.findings))
    if pytestconfig.getoption("pin_verdicts"):
        snapshot.write_text(verdicts, encoding="utf-8", newline="\n")
    assert verdicts == snapshot.read_text(encoding="utf-8")
