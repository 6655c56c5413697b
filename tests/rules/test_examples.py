"""The examples that `ptxcheck rules` prints do what they say."""

import re
from pathlib import Path

import pytest

from ptxcheck import api
from ptxcheck.model.levels import LEVELS
from ptxcheck.rules.registry import all_rules

DOCINFO = (Path(__file__).parents[1] / "fixtures" / "docinfo.ptx").read_text(encoding="utf-8")
each_rule = pytest.mark.parametrize("rule", all_rules(), ids=lambda rule: rule.name)


def failures(example, folder):
    own_macros = re.fullmatch(r"<macros>.*</macros>", example, re.S)
    docinfo, body = (f"<docinfo>{example}</docinfo>", "") if own_macros else (DOCINFO, example)
    path = folder / "main.ptx"
    path.write_text(
        f"<pretext>{docinfo}<article><section>{body}</section></article></pretext>",
        encoding="utf-8",
    )
    (checked,) = api.check([path], jobs=1, use_cache=False)
    return [found.rule for found in checked.findings if found.verdict in ("wrong", "suspect")]


@each_rule
def test_wrong_example_fails_by_that_rule(rule, tmp_path):
    assert set(failures(rule.wrong_example, tmp_path)) == {rule.name}


@each_rule
def test_right_example_passes(rule, tmp_path):
    assert failures(rule.right_example, tmp_path) == []


def test_each_rule_has_a_level():
    assert list(LEVELS) == [rule.name for rule in all_rules()]
