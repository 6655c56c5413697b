"""Mathematics too large to work out is declined by counted work, long before a worker's limits."""

import pytest

from ptxcheck import api
from support.notes import article, docinfo, section, write_files

MACROS = r"\newcommand{\again}{\again} \newcommand{\twice}[1]{\twice{#1#1}}"
FORMULAS = {
    "tower": "9^{9^{9^9}} = 1",
    "factorial": "(10^9)! = 1",
    "long-sum": r"\sum_{k=1}^{10^{12}} \frac{\sin k}{k^k + 1} = 1",
    "brackets": "(" * 50_000 + "1" + ")" * 50_000 + " = 2",
    "braces": "{" * 50_000 + "1" + "}" * 50_000 + " = 2",
    "digits": "7" * 100_000 + " + 1 = 2",
    "macro-loop": r"\again = 1",
    "macro-growth": r"\twice{x} = 1",
}


@pytest.mark.parametrize("name", FORMULAS)
def test_it_is_not_passed_and_the_next_claim_is_still_checked(tmp_path, name):
    body = section(f"<p><m>{FORMULAS[name]}</m></p>\n<p><m>2 + 2 = 4</m></p>")
    write_files(tmp_path, {"main.ptx": article(body, docinfo(MACROS))})
    *hostile, plain = api.check([tmp_path], jobs=1, use_cache=False)[0].findings
    assert plain.verdict == "proved"
    assert hostile
    assert not any(finding.unfinished for finding in hostile)
    assert all(finding.verdict in ("unchecked", "suspect", "wrong") for finding in hostile)
