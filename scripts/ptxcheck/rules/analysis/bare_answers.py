"""A bare answer, read as if it repeated the words of its task."""

from __future__ import annotations

from ptxcheck.meaning.passage import Phrase, Sentence, Statement
from ptxcheck.meaning.questions import question_for
from ptxcheck.model.record import record
from ptxcheck.model.source import Span
from ptxcheck.rules.solving.reading.lines import working_around


@record()
class _Answering(Phrase):
    task: Phrase

    def _has(self, slot: str) -> bool:
        return not slot or slot in self.found.groupdict()

    def words(self, slot: str = "") -> str:
        return Phrase.words(self, slot) if self._has(slot) else self.task.words(slot)

    def statements(self, slot: str = "") -> tuple[Statement, ...]:
        return Phrase.statements(self, slot) if self._has(slot) else self.task.statements(slot)

    def span(self, slot: str = "") -> Span:
        return Phrase.span(self, slot if self._has(slot) else "")


def told_or_answered(sentence: Sentence, cue: str, task_cue: str, bare_cue: str) -> list[Phrase]:
    """Where the sentence has the cue, or else is all of the reply to a question with one task."""
    if not sentence.statements:
        return []
    bare = sentence.cued(bare_cue)
    reply = working_around(sentence.frame) if bare else None
    question = question_for(reply) if reply and len(reply.sentences) == 1 else None
    if question is None:
        return sentence.cued(cue)
    tasks = question.cued(task_cue) if len(question.wording) <= 2 and question.is_sincere else []
    return [_Answering(sentence, bare[0].found, tasks[0])] if len(tasks) == 1 else []
