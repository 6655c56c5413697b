"""Values that are read off a table."""

from __future__ import annotations

from collections.abc import Iterator

from ptxcheck.meaning.names import is_application, subject_of
from ptxcheck.meaning.passage import Frame, Role, Sentence, Voice
from ptxcheck.meaning.stance.assertion import is_supposed
from ptxcheck.model.claim import Claim, Route
from ptxcheck.model.goal import Equal
from ptxcheck.model.source import Span
from ptxcheck.model.trees import letters
from ptxcheck.rules.registry import sentence_rule


@sentence_rule("table-reading")
def table_reading(sentence: Sentence) -> Iterator[Claim]:
    r"""A value that the text quotes for a tabulated function is the one in the table.

    Wrong:
        <example><tabular>
          <row><cell><m>t</m></cell><cell>1</cell><cell>2</cell></row>
          <row><cell><m>v(t)</m></cell><cell>15</cell><cell>22</cell></row>
        </tabular><p>We see that <m>v(1) = 22</m>.</p></example>

    Right:
        <example><tabular>
          <row><cell><m>t</m></cell><cell>1</cell><cell>2</cell></row>
          <row><cell><m>v(t)</m></cell><cell>15</cell><cell>22</cell></row>
        </tabular><p>We see that <m>v(2) = 22</m>.</p></example>
    """
    for statement in sentence.statements if sentence.voice is Voice.AUTHOR else ():
        name = statement.first
        if name is None or not is_application(name) or statement.roles[:1] != (Role.DEFINITION,):
            continue
        _, relation, side = statement.links[0]
        if side.term is None or letters(side.term) or relation.symbol != "=":
            continue
        for fact in statement.scope.firm_definitions(subject_of(name)):
            entry = fact.definition
            is_entry = entry and entry.head == name and _is_in_a_table(fact.span, sentence.frame)
            if entry and is_entry and not is_supposed(sentence, statement):
                route = Route(Equal(entry.body, side.term))
                message = "the table has another value here"
                yield Claim("table-reading", side.span, message, (route,), against=fact.span)


def _is_in_a_table(span: Span, frame: Frame) -> bool:
    """In the one table of the problem, so that no other can be meant."""
    tables = [each.table for each in frame.setting.frames() if each.table]
    return len(tables) == 1 and tables[0].span.contains(span)
