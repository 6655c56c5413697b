"""What a section is about. It keeps the rules of statistics out of other subjects."""

from __future__ import annotations

from functools import lru_cache

from ptxcheck.meaning.passage import Frame
from ptxcheck.meaning.statistics.quantities import spelling

# Symbols that show the subject by themselves, and those that do so beside a hint in the words.
_TELLTALES = frozenset(["χ²", "RSS", "SSE", "SST", "hat(y)"])

_HINTS = frozenset(["H_0", "s²", "z", "p", "bar(x)"])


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
    firsts = filter(None, (each.first for each in section.statements))
    names = {spelling(each) for each in firsts if each.op in ("sym", "word", "index", "pow")}
    if not names.isdisjoint(_TELLTALES):
        return True
    return not names.isdisjoint(_HINTS) and section.says("hinting-at-inference")


def section_of(frame: Frame) -> Frame:
    while frame.parent is not None:
        frame = frame.parent
    return frame
