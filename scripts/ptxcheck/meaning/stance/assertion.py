"""Whether the author asserts something, as opposed to asking, supposing or denying it."""

from __future__ import annotations

from ptxcheck.meaning.keys import is_in_a_key
from ptxcheck.meaning.passage import Phrase, Sentence, Statement, Voice
from ptxcheck.model.trees import letters
from ptxcheck.prose.cue import has_cue


def is_asserted(sentence: Sentence, part: Statement | Phrase | None = None) -> bool:
    """The sentence is the author's own and no question, and does not hedge this part of it."""
    if sentence.voice != Voice.AUTHOR or sentence.text.endswith("?"):
        return False
    if isinstance(part, Phrase):
        return not has_cue("supposing", sentence.text[: part.found.start()])
    return part is None or not _is_hedged(part)


def _is_hedged(statement: Statement) -> bool:
    """The words just before it suppose or deny it, or "?" or "would" follows."""
    arithmetic = not any(letters(side.term) for side in statement.chain.sides if side.term)
    cue = "supposing-outright" if arithmetic else "supposing"
    return has_cue(cue, statement.before) or statement.after.startswith(("?", " would "))


def is_supposed(sentence: Sentence, statement: Statement) -> bool:
    """The words around it suppose it, ask about it or turn it down."""
    if is_in_a_key(sentence.frame) and not sentence.frame.within({"blocks", "feedback"}):
        # The key has answered its "true or false?", and the next sentence is another option's.
        return sentence.voice != Voice.AUTHOR or _is_hedged(statement)
    is_open = _is_hedged(statement) or sentence.text.endswith("?")
    return is_open or says_here_or_next(sentence, "rejecting")


def says_here_or_next(sentence: Sentence, cue: str) -> bool:
    sentences = sentence.frame.setting.sentences
    place = sentences.index(sentence)
    return any(near.says(cue) for near in sentences[place : place + 2])
