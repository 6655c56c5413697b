from collections import defaultdict

from ptxcheck.model.discovery import modules_of
from ptxcheck.prose.cue import find_cue


def homes():
    found = defaultdict(set)
    for module in modules_of("ptxcheck.prose.cues"):
        for cue in module.CUES:
            found[cue.name].add(module.__name__)
    return found


def test_two_subjects_never_share_a_name_by_accident():
    assert {name: modules for name, modules in homes().items() if len(modules) > 1} == {}


def test_a_slot_takes_a_list_of_formulas():
    (found,) = find_cue("whole", "Here ¤, ¤ and ¤ are integers.")
    assert found["names"] == "¤, ¤ and ¤"
