"""Small edits that might mend a claim, the likeliest first. None of them has been checked."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ptxcheck.model.finding import Finding
from ptxcheck.model.fix import Edit
from ptxcheck.model.source import SourceText, Span

_NUMERAL = re.compile(r"\d*\.\d+|\d+")
_TOKEN = re.compile(rf"\\(?:left|right)(?:\\[{{}}]|[][()|])|\\[a-zA-Z]+|\\.|{_NUMERAL.pattern}|\S")
# A letter or a command that a message names. "a" is more often the article.
_NAMED = re.compile(r"\\[a-zA-Z]+|\b[b-zA-Z]\b")
_RELATION = re.compile(r"[=<>,]|\\(?:amp|approx|[lg](?:t|eq?)|sim|q?quad|text|\\)")
_OPENERS = r"( [ { \{ | \langle \left( \left[ \left\{ \left|".split()
_CLOSERS = r") ] } \} | \rangle \right) \right] \right\} \right|".split()
_SIGNS = {"+": "-", "-": "+"}
_CONFUSED = (("+", r"\cdot"), (r"\cup", r"\cap"), (r"\lt", r"\gt"), (r"\leq", r"\geq"))


class Token(NamedTuple):
    """A numeral, a command or a character of `source`."""

    text: str
    source: SourceText
    start: int
    is_math: bool
    before: str
    after: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def replaced(self, new: str) -> Edit:
        return _edit(self.source, self.start, self.text, new)

    def preceded(self, new: str) -> Edit:
        return _edit(self.source, self.start, "", new)

    def followed(self, new: str) -> Edit:
        return _edit(self.source, self.end, "", new)


def _edit(source: SourceText, start: int, old: str, new: str) -> Edit:
    """A space keeps a command from running into a letter."""
    is_before_letter = source.text[start + len(old) :][:1].isalpha()
    new += " " if is_before_letter and re.search(r"\\[a-zA-Z]+$", new) else ""
    line, column = source.position(start)
    return Edit(Span(source.file, line, column, line, column + len(old)), old, new)


def tokens_in(texts: Sequence[tuple[SourceText, bool]], span: Span) -> list[Token]:
    """Those that start in the span. Of words, only the numerals count."""
    tokens = []
    for text, is_math in texts:
        if span.overlaps(text.span(0, len(text.text))):
            found = list((_TOKEN if is_math else _NUMERAL).finditer(text.text))
            around = ["", *(each[0] for each in found), ""]
            tokens += [
                Token(each[0], text, each.start(), is_math, around[place], around[place + 2])
                for place, each in enumerate(found)
                if span.start <= text.position(each.start()) < span.end
            ]
    return tokens


def misprints(tokens: Sequence[Token]) -> Iterator[Edit]:
    """One sign changed, lost or added; or one digit changed, added or swapped with the next."""
    for token in tokens:
        opens = token.is_math and (token.before in ("", *_OPENERS) or _is_relation(token.before))
        if token.text in _SIGNS:
            yield token.replaced("" if opens and token.text == "-" else _SIGNS[token.text])
        elif opens and not _is_relation(token.text) and token.text not in _CLOSERS:
            yield token.preceded("-")
    for token in tokens:
        if _NUMERAL.fullmatch(token.text):
            retyped = _retyped(token.text)
            yield from (token.replaced(new) for new in retyped if not _is_idle(token, new))


def _retyped(numeral: str) -> Iterator[str]:
    for place in reversed(range(len(numeral))):
        head, digit, tail = numeral[:place], numeral[place], numeral[place + 1 :]
        changed = [head + other + tail for other in "0123456789" if digit != "."]
        for new in (*changed, head + tail[:1] + digit + tail[1:], head + tail):
            if new != numeral and _NUMERAL.fullmatch(new) and not re.match(r"0\d", new):
                yield new


def _is_idle(token: Token, new: str) -> bool:
    """Nobody meant to write 1x or 0x, and x^2 cannot become x^12 without braces."""
    is_coefficient = token.after.isalpha() and token.before != "^"
    return (new in "01" and is_coefficient) or (token.before in ("^", "_") and len(new) > 1)


def hinted(finding: Finding, tokens: Sequence[Token], row: Sequence[Token]) -> Iterator[Edit]:
    """What the finding itself points to. `row` has the tokens around its own."""
    if finding.focus and (within := [e for e in tokens if _starts_in(e, finding.focus)]):
        # The suggestion for a bracketed group leaves out its brackets.
        if within[2:] and within[0].text in _OPENERS and within[-1].text in _CLOSERS:
            yield from _in_place_of(within[1:-1], finding.suggestion)
        yield from _in_place_of(within, finding.suggestion)
    named = _NAMED.findall(finding.message)
    for token in tokens:
        if token.is_math and token.text in named:
            yield from (token.replaced(new) for new in named if new != token.text)
    if finding.rule == "bracket" and tokens:
        yield from _partners(tokens[0], row)
    elif finding.rule in ("missing-operator", "unknown-command") and tokens:
        first, last = tokens[0], tokens[-1]
        if commands := [name for name in named if name.startswith("\\")]:
            yield from _in_place_of(tokens, commands[-1])
        elif "^" in finding.message:
            yield last.followed("^")
        elif "=" in finding.message and not _is_relation(first.text):
            yield from (first.preceded(f"{sign} ") for sign in "=+")
        else:
            yield from (last.replaced(""), first.replaced(""))
    elif (
        finding.witness and len(numerals := [e for e in tokens if _NUMERAL.fullmatch(e.text)]) == 1
    ):
        yield from _true_values(numerals[0], finding)


def _in_place_of(tokens: Sequence[Token], new: str) -> Iterator[Edit]:
    first, last = tokens[0], tokens[-1]
    if first.source is last.source:
        yield _edit(first.source, first.start, first.source.text[first.start : last.end], new)


def _starts_in(token: Token, span: Span) -> bool:
    return span.start <= token.source.position(token.start) < span.end


def _true_values(token: Token, finding: Finding) -> Iterator[Edit]:
    """The witness's first value, to the places of the numeral; then the numeral with a point."""
    places = len(token.text.partition(".")[2])
    for value in re.findall(rf" is -?({_NUMERAL.pattern})", finding.witness)[:1]:
        yield from map(token.replaced, [f"{float(value):.{places}f}"] * bool(places) + [value])
    if not places:
        yield token.replaced(f"0.{token.text}")


def _partners(stray: Token, row: Sequence[Token]) -> Iterator[Edit]:
    """A partner at the far end of the side, the bracket dropped, or a partner nearer by."""
    places: list[tuple[bool, Edit]] = []
    if stray.text in _OPENERS:
        closer = _CLOSERS[_OPENERS.index(stray.text)]
        for token in (each for each in row if each.start > stray.start):
            is_last = token.after in ("", ".") or _is_relation(token.after)
            if (is_last or token.after in (*_SIGNS, "^", *_CLOSERS)) and _is_operand(token.text):
                places.append((is_last, token.followed(closer)))
    elif stray.text in _CLOSERS:
        opener = _OPENERS[_CLOSERS.index(stray.text)]
        for token in (each for each in reversed(row) if each.start < stray.start):
            is_first = not token.before or _is_relation(token.before)
            if (is_first or token.before in (*_SIGNS, *_OPENERS)) and not _is_relation(token.text):
                places.append((is_first, token.preceded(opener)))
    far = [edit for is_far, edit in places if is_far]
    dropped = [stray.replaced("")]
    yield from far[:1] + dropped if stray.text in _OPENERS else dropped + far[:1]
    yield from (edit for _, edit in places)


def _is_relation(text: str) -> bool:
    return bool(_RELATION.fullmatch(text))


def _is_operand(text: str) -> bool:
    return text not in (".", *_SIGNS) and not _is_relation(text)


def rewrites(finding: Finding, tokens: Sequence[Token], others: Sequence[Token]) -> Iterator[Edit]:
    """A numeral or a letter changed for one of `others`, or an operation for its like."""
    texts = dict.fromkeys(each.text for each in (*others, *tokens))
    for token in tokens:
        if _NUMERAL.fullmatch(token.text):
            yield from _true_values(token, finding)
            alike = [new for new in texts if _NUMERAL.fullmatch(new) and not _is_idle(token, new)]
        elif token.text.isalpha():
            alike = [new for new in texts if new.isalpha()]
        else:
            alike = [new for pair in _CONFUSED if token.text in pair for new in pair]
        yield from (token.replaced(new) for new in alike if new != token.text)
