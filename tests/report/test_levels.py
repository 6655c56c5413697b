import json

import pytest

from support.projects import WRONG, write_project

MISSPELT = "<p><m>\\alhpa</m></p>"


def judged(ptxcheck, *words):
    status, out, _ = ptxcheck("--format", "json", *words)
    (claim,) = json.loads(out)["claims"]
    return status, claim["verdict"], claim["reason"]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ('[rules]\nstep = "warn"', (0, "suspect", "rule-warns")),
        ('strict = true\n[rules]\nstep = "warn"', (0, "suspect", "rule-warns")),
        ('strict = true\n[rules]\nstep = "off"', (0, "unchecked", "rule-off")),
        ('[rules]\nbracket = "off"', (1, "wrong", None)),
        ('[rules]\nall = "off"\nstep = "fail"', (1, "wrong", None)),
        ('[paths."source/lesson.ptx"]\nstep = "off"', (0, "unchecked", "rule-off")),
        ('[paths."./source/"]\nall = "warn"', (0, "suspect", "rule-warns")),
        ('[paths."*/less*"]\nall = "warn"', (0, "suspect", "rule-warns")),
        ("[paths.'source\\lesson.ptx']\nall = 'warn'", (0, "suspect", "rule-warns")),
        ('[paths."source/less"]\nall = "off"', (1, "wrong", None)),
        ('[paths.source]\nstep = "fail"\n[rules]\nstep = "off"', (1, "wrong", None)),
    ],
)
def test_the_settings_give_a_rule_its_level(ptxcheck, tmp_path, settings, expected):
    folder = write_project(tmp_path / "notes [2027]", WRONG, settings=settings)
    assert judged(ptxcheck, str(folder)) == expected


def test_a_rule_that_only_warns_can_be_made_to_fail(ptxcheck, tmp_path):
    write_project(tmp_path, MISSPELT)
    assert judged(ptxcheck) == (0, "suspect", "unproven-rule")
    write_project(tmp_path, MISSPELT, settings='[rules]\nunknown-command = "fail"')
    assert judged(ptxcheck) == (1, "wrong", None)


def test_explain_minds_the_level(ptxcheck, tmp_path):
    write_project(tmp_path, WRONG, settings='[rules]\nstep = "warn"')
    assert "the settings make its rule a warning" in ptxcheck("explain", "source/lesson.ptx:2").out
