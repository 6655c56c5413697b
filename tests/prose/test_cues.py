from collections import defaultdict

import pytest

from ptxcheck.model.discovery import modules_of
from ptxcheck.prose.cue import find_cue
from ptxcheck.prose.keywords import keywords


def homes():
    found = defaultdict(set)
    for module in modules_of("ptxcheck.prose.cues"):
        for cue in module.CUES:
            found[cue.name].add(module.__name__)
    return found


def test_two_subjects_never_share_a_name_by_accident():
    assert {name: modules for name, modules in homes().items() if len(modules) > 1} == {}


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        (r"\bthe (?:mean|average) of", ("mean", "average")),
        (r"slopes? is", ("slope",)),
        (r"(?:steepest )?line|\bray", ("line", "ray")),
        (r"(?!negative)root [(|]{name:math}", ("root ",)),
        (r"(?:entirely ){0,2}odd", ("odd",)),
        (r"rate|\d+", ("rate", "")),
    ],
)
def test_keywords_are_only_what_every_match_must_hold(pattern, words):
    assert keywords(pattern) == words


def test_a_slot_takes_a_list_of_formulas():
    (found,) = find_cue("whole", "Here ¤, ¤ and ¤ are integers.")
    assert found["names"] == "¤, ¤ and ¤"
