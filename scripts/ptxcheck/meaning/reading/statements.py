"""Understanding one sentence: its statements in order, and what they add to the scope."""

from __future__ import annotations

from dataclasses import replace

from ptxcheck.meaning import learners
from ptxcheck.meaning.chance.changes import changes_setup
from ptxcheck.meaning.facts.letters import introductions
from ptxcheck.meaning.names import is_name, is_value
from ptxcheck.meaning.passage import Frame, Role, Sentence, Statement
from ptxcheck.meaning.reading.calls import resolve_calls
from ptxcheck.meaning.reading.sentences import Draft
from ptxcheck.meaning.scope import BOUND_KINDS, Fact, Scope
from ptxcheck.meaning.stance.roles import roles_of
from ptxcheck.model.document import Math
from ptxcheck.model.formula import Chain, Side

# Characters of prose on each side of a statement that can bear on it.
_NEARBY = 120
# Later statements of a sentence that can explain an earlier one, as in "..., where r = 2".
_LOOKAHEAD = 6


def understand(
    draft: Draft, frame: Frame, scope: Scope, previous: Statement | None
) -> tuple[Sentence, Scope]:
    """The sentence, and the scope after it. `previous` is the last statement before it."""
    sentence, after = _understand(draft, frame, scope, previous)
    if changes_setup(sentence, scope):
        scope = scope.leaving_behind().learn(scope.firm_formulas())
        sentence, after = _understand(draft, frame, scope, previous)
    # "Suppose f is differentiable and f(3) = 1" is about a new f from its first word.
    if fresh := list(introductions(sentence)):
        return _understand(draft, frame, scope.learn(fresh), previous)
    return sentence, after


def _understand(
    draft: Draft, frame: Frame, scope: Scope, previous: Statement | None
) -> tuple[Sentence, Scope]:
    text, opening = draft.text, scope
    statements: list[Statement] = []
    taught: list[list[Fact]] = []
    for chain, math, offset in draft.chains:
        before = text[max(0, offset - _NEARBY) : offset]
        after = text[offset + 1 : offset + 1 + _NEARBY]
        chain, readings = resolve_calls(chain, scope)
        if (sides := tuple(_in_notation(side, scope) for side in chain.sides)) != chain.sides:
            chain = replace(chain, sides=sides)
        for rewrite in learners.CHAIN_NOTATIONS:
            chain = rewrite(chain, scope, text)
        joined = _continued(chain, math, previous, before) if previous else chain
        resumed = joined.opening != chain.opening
        loosely = resumed and previous is not None and not _adjoins(previous, math, before)
        statement = Statement(joined, math, scope, before, after, (), readings, resumed, loosely)
        statement = replace(statement, roles=roles_of(statement))
        facts = [fact for learn in learners.STATEMENT_LEARNERS for fact in learn(statement)]
        scope = scope.learn(facts)
        statements.append(statement)
        taught.append(facts)
        previous = statement
    sentence = Sentence(text, tuple(statements), tuple(draft.pieces), frame, opening)
    said = [fact for learn in learners.SENTENCE_LEARNERS for fact in learn(sentence)]
    for place, statement in enumerate(statements):
        later = [fact for facts in taught[place + 1 : place + 1 + _LOOKAHEAD] for fact in facts]
        others = (fact for fact in said if not _restates_a_law(fact, statement))
        if extra := [*others, *(fact.guessed() for fact in later if _looks_back(fact))]:
            statements[place] = replace(statement, scope=statement.scope.learn(extra))
    sentence = Sentence(text, tuple(statements), sentence.pieces, frame, opening.learn(said))
    return sentence, scope.learn(said)


def _in_notation(side: Side, scope: Scope) -> Side:
    term = side.term
    if term is None:
        return side
    for rewrite in learners.NOTATIONS:
        term = rewrite(term, scope)
    return side if term is side.term else replace(side, term=term)


def _restates_a_law(fact: Fact, statement: Statement) -> bool:
    """`P(X = k) = …` is to be checked by the law that X has, and not by the one that it gives."""
    is_own = statement.roles[:1] == (Role.CLAIM,) and fact.span == statement.span
    return is_own and any(each.topic == fact.topic for each in statement.scope.firm_facts("~"))


def _looks_back(fact: Fact) -> bool:
    return is_value(fact.definition) if fact.definition else fact.kind in BOUND_KINDS


def _continued(chain: Chain, math: Math, previous: Statement, before: str) -> Chain:
    """Join a chain to the one that an earlier element began."""
    earlier, is_same = previous.chain, previous.math is math
    if is_same and (chain.apart or chain.opening is None):
        # The layout of the display has had its say.
        return chain
    if chain.opening is not None:
        displays = math.display and previous.math.display and earlier.column == chain.column
        if displays or before.rstrip().endswith("¤"):
            sides, relations = (earlier.sides[-1], *chain.sides), (chain.opening, *chain.relations)
            return replace(chain, sides=sides, relations=relations, opening=None)
    elif _dangles(previous) and not before.strip(" ¤") and not _starts_afresh(chain):
        sides = (earlier.sides[0], *chain.sides)
        return replace(chain, sides=sides, relations=(*earlier.relations, *chain.relations))
    return chain


def _adjoins(previous: Statement, math: Math, before: str) -> bool:
    # A display that opens with a minus, just after another, may be the rest of its last side.
    is_a_rest = (
        not previous.roles and previous.latex.startswith("-") and previous.before.endswith("¤ ")
    )
    is_next = previous.math.display == math.display and before.rstrip(" ,").endswith("¤")
    return is_next and not is_a_rest


def _starts_afresh(chain: Chain) -> bool:
    first = chain.sides[0].term
    is_drill = not chain.sides[-1].latex.strip()
    return bool(chain.relations) and (first is None or is_name(first) or is_drill)


def _dangles(statement: Statement) -> bool:
    """It is `f(x) =`, with the rest in the next element or cell."""
    sides = statement.chain.sides
    return len(sides) == 2 and not sides[1].latex.strip() and not statement.after.strip(" ¤")
