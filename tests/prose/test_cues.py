from collections import defaultdict

import pytest

from ptxcheck.model.discovery import modules_of
from ptxcheck.prose.cue import find_cue
from ptxcheck.prose.keywords import KeywordIndex, needs_of


def homes():
    found = defaultdict(set)
    for module in modules_of("ptxcheck.prose.cues"):
        for cue in module.CUES:
            found[cue.name].add(module.__name__)
    return found


def test_two_subjects_never_share_a_name_by_accident():
    assert {name: modules for name, modules in homes().items() if len(modules) > 1} == {}


@pytest.mark.parametrize(
    ("pattern", "needs"),
    [
        (r"\bthe (?:mean|average) of", [{" the "}, {"mean", "average"}, {" of"}]),
        (r"slopes? is", [{"slope"}, {" is"}]),
        (r"(?:steepest )?line|\ba ray", [{"line", " ray"}]),
        (r"(?!negative)root [(|]{name:math}", [{"root "}]),
        (r"(?:entirely ){0,2}odd", [{"odd"}]),
        (r"so+n", [{"s"}, {"n"}]),
        (r"rate|\d+", []),
    ],
)
def test_keywords_are_only_what_every_match_must_hold(pattern, needs):
    assert needs_of(pattern) == needs


@pytest.mark.parametrize(
    ("text", "may_match"),
    [
        ("It is NOT differentiable.", True),
        ("(not) undifferentiated", True),
        ("It cannot be differentiated.", False),
        ("It is not continuous.", False),
    ],
)
def test_a_text_must_meet_every_need(text, may_match):
    pattern = r"\bnot\b.*differentia"
    index = KeywordIndex([pattern, "continuous"])
    assert (index.met_by(text) & index.needs[pattern] == index.needs[pattern]) == may_match


def test_a_slot_takes_a_list_of_formulas():
    (found,) = find_cue("whole", "Here ¤, ¤ and ¤ are integers.")
    assert found["names"] == "¤, ¤ and ¤"
