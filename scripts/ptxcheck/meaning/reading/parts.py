"""What the items of a list, or the tasks of a problem, pass on to one another."""

from __future__ import annotations

from collections import Counter
from itertools import compress

from ptxcheck.meaning.names import CHANCE, is_value, subject_of
from ptxcheck.meaning.passage import REPLIES, Frame, outer_lists
from ptxcheck.meaning.scope import FRESH, Fact, Scope
from ptxcheck.model.term import pred


def _taught_by(frame: Frame) -> list[Fact]:
    """What a block cites is for its own use."""
    return [fact for fact in frame.closing.since(frame.scope) if not fact.cited_at]


def after_citing(paragraph: Frame) -> Scope:
    """The scope that follows a paragraph of running text, without what it has cited."""
    has_moved_on = paragraph.closing.horizon > paragraph.scope.horizon
    scope = paragraph.scope.learn(_taught_by(paragraph))
    return scope.leaving_behind() if has_moved_on else scope


def guesses_from(frame: Frame) -> list[Fact]:
    return [fact.guessed() for fact in _taught_by(frame)]


def counterpart_of(item: Frame) -> Frame | None:
    """The item in the same place of the statement's list, if the two lists are equally long."""
    listing = item.parent
    owner = listing.within(REPLIES | {"li"}) if listing else None
    if listing is None or owner is None:
        return None
    if owner.tag == "li":
        asked = [owner.counterpart] if owner.counterpart else []
    else:
        asked = owner.parent.children("statement", "p") if owner.parent else []
    length = sum(1 for _ in listing.block.blocks("li"))
    matching = [
        found
        for part in asked
        for found in outer_lists(part)
        if len(found.children("li")) == length
    ]
    ordered = [found for found in matching if found.tag == listing.tag] or matching
    return ordered[0].children("li")[len(listing.children("li"))] if len(ordered) == 1 else None


def as_asked_in(item: Frame) -> list[Fact]:
    """The facts of a statement's item, without the functions that only later items define."""
    siblings = item.parent.children("li") if item.parent else [item]
    later = (f for other in siblings[siblings.index(item) + 1 :] for f in _taught_by(other))
    names = (fact.definition.head for fact in later if fact.definition and fact.stated)
    unknown = [name for name in names if not item.closing.firm_definitions(subject_of(name))]
    fresh = [Fact(pred(FRESH, name), item.block.span) for name in unknown]
    return [*fresh, *item.closing.since(item.scope)]


def for_later_parts(part: Frame, outer: Scope) -> list[Fact]:
    """A part's new functions stay in force, but not its values, models or changes of set-up."""

    def lasts(fact: Fact) -> bool:
        if fact.definition is None:
            return fact.term.op == "pred"
        subject = subject_of(fact.definition.head)
        passing = is_value(fact.definition) or subject == CHANCE
        return not passing and not outer.firm_definitions(subject)

    # What a solution sets up is for its own use.
    posed = next(iter(part.children("statement")), part)
    until = 0 if part.within(REPLIES) else posed.closing.clock
    return [f if f.serial < until and lasts(f) else f.guessed() for f in _taught_by(part)]


def after_list(listing: Frame) -> Scope:
    """A name that several items define is no longer any one of them."""
    facts = [fact for item in listing.children("li") for fact in _taught_by(item)]
    topics = [_topic(fact) for fact in facts]
    stated = (fact.stated and not _is_for_one_item(fact) for fact in facts)
    counts = Counter(compress(topics, stated))
    return listing.scope.learn(
        fact if counts[topic] == 1 and not _changes(fact, listing.scope) else fact.guessed()
        for topic, fact in zip(topics, facts, strict=True)
    )


def _is_for_one_item(fact: Fact) -> bool:
    """The items of a list are often cases: here the events are disjoint, and there independent."""
    subject = subject_of(fact.definition.head) if fact.definition else None
    return fact.kind in (FRESH, "~") or subject == CHANCE


def _topic(fact: Fact) -> object:
    if fact.definition is None:
        return fact.topic or fact.term
    head = fact.definition.head
    return subject_of(head) if fact.definition.parameters else head


def _changes(fact: Fact, outer: Scope) -> bool:
    if fact.definition is None:
        return False
    earlier = outer.firm_definitions(subject_of(fact.definition.head))
    return any(_topic(old) == _topic(fact) for old in earlier)
