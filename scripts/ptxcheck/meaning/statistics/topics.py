"""What a section is about. It keeps the rules of statistics out of other subjects."""

from __future__ import annotations

from functools import lru_cache

from ptxcheck.meaning.passage import Frame
from ptxcheck.model.text import show

_TELLTALES = frozenset(["χ^2", "RSS", "SSE", "SST"])

_HINTS = frozenset(["H_0", "s^2", "z", "p"])


def is_about(frame: Frame, cue: str) -> bool:
    """The cue is somewhere in the frame's section. It keeps these rules out of other subjects."""
    return section_of(frame).says(cue)


def is_about_inference(frame: Frame) -> bool:
    return _is_about_inference(section_of(frame))


@lru_cache(maxsize=2)
def _is_about_inference(section: Frame) -> bool:
    """A short problem may show its subject only by its symbols."""
    if section.says("about-inference"):
        return True
    names = {
        show(each.first) for each in section.statements if each.first and not each.first.args[2:]
    }
    is_hinted = section.says("hinting-at-inference") and not names.isdisjoint(_HINTS)
    return is_hinted or not names.isdisjoint(_TELLTALES)


def section_of(frame: Frame) -> Frame:
    *_, section = frame.lineage()
    return section
