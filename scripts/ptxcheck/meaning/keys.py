"""What an interactive exercise keys as correct, and whether that says that it is true."""

from __future__ import annotations

from ptxcheck.meaning.passage import Frame, Sentence
from ptxcheck.model.document import BLANK
from ptxcheck.model.trees import letters
from ptxcheck.prose.cue import MATH

_MAY_BE_KEYED = frozenset(["choice", "key", "statement", "block"])


def is_keyed(frame: Frame) -> bool:
    """A Parsons block is correct unless it says otherwise, or its choices do."""
    default = "yes" if frame.tag == "block" else "no"
    return frame.tag in _MAY_BE_KEYED and (frame.block.attribute("correct") or default) == "yes"


def stands_aside(frame: Frame) -> bool:
    """An option is no premise for what follows, unless it is a line of a Parsons argument."""
    if frame.within({"block"}) and frame.tag in ("block", "choice"):
        return not is_keyed(frame)
    return frame.tag in ("choice", "key", "feedback")


def is_in_a_key(frame: Frame) -> bool:
    options = [around for around in frame.lineage() if around.tag in ("choice", "block")]
    return is_keyed(options[0]) if options else any(map(is_keyed, frame.lineage()))


def keyed_replies(asking: Frame) -> list[Frame]:
    """The one correct choice, or the key to the blanks. One of several is no whole answer."""
    choices = (each for listing in asking.children("choices") for each in listing.children())
    keyed = [*filter(is_keyed, choices), *asking.children("key")]
    if len(keyed) != 1 or seeks_a_falsehood(keyed[0]):
        return []
    return keyed[0].children("statement") or keyed


def is_a_blank_for(sentence: Sentence, replies: tuple[Frame, ...]) -> bool:
    """It is only the `x = ...` that a key completes, and so no part of what is asked."""
    filled = (each for reply in replies if reply.tag == "key" for each in reply.statements)
    return sentence.text.strip(f" .{BLANK}") == MATH and any(
        each.math.span.start == sentence.statements[0].math.span.start for each in filled
    )


def is_keyed_true(keyed: Frame) -> bool:
    """To be the correct choice is not yet to be true: it may be the false one that was sought."""
    if blocks := keyed.within({"blocks"}):
        return not seeks_a_falsehood(keyed) and _has_whole_lines(blocks)
    own = next(iter(keyed.children("statement")), keyed)
    if seeks_a_falsehood(keyed) or own.says("compounding") or _supposes_arithmetic(own):
        return False
    if keyed.tag == "key":
        return not _says(keyed, "other-than-value")
    return keyed.tag == "statement" or _says(keyed, "seeking-truth") or not _says(keyed, "picking")


def seeks_a_falsehood(option: Frame) -> bool:
    return _says(option, "seeking-falsehood") or _says(option, "on-show")


def _says(option: Frame, cue: str) -> bool:
    """In the wording of the question, or in what introduces it."""
    for around in option.lineage():
        if around.tag in ("exercise", "task", "exercisegroup", "query") or around is option.setting:
            wording = around.children("title", "statement", "introduction")
            if any(part.says(cue) for part in wording):
                return True
    return False


def _supposes_arithmetic(text: Frame) -> bool:
    """`If 1 + 1 = 3, then 2 + 2 = 6` is true."""
    equations = (each.term for each in text.statements if each.links and each.term)
    return text.says("conditional") and any(not letters(term) for term in equations)


def _has_whole_lines(blocks: Frame) -> bool:
    """Blocks in a row may be the pieces of one formula, such as `2 +` and `3 = 5`."""
    lines = (block for block in blocks.children("block") if is_keyed(block))
    return blocks.block.attribute("layout") != "horizontal" or all(
        line.statements and all(each.links and each.term for each in line.statements)
        for line in lines
    )
