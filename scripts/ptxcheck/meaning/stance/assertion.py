"""Whether the author asserts something, as opposed to asking, supposing or denying it."""

from __future__ import annotations

from ptxcheck.meaning.keys import is_in_a_key
from ptxcheck.meaning.passage import Phrase, Sentence, Statement, Voice
from ptxcheck.model.trees import letters
from ptxcheck.prose.cue import find_cue, has_cue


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
    return is_open or is_turned_down(sentence, statement, "rejecting")


def is_turned_down(sentence: Sentence, statement: Statement, cue: str) -> bool:
    """The cue stands in the formula's own clause, after it, or in a remark that refers back to it.

    It does in `so 2 + 2 = 5. That is absurd`, but not in `this is absurd, since 2 + 2 = 4`.
    """
    breaks = (found.end() for found in find_cue("clause-break", statement.before))
    if has_cue(cue, statement.before[max(breaks, default=0) :]) or has_cue(cue, statement.after):
        return True
    sentences = sentence.frame.setting.sentences
    following = sentences[sentences.index(sentence) + 1 :][:1]
    return any(each.says("referring-back") and each.says(cue) for each in following)
