"""Small edits that might mend a claim, the likeliest first. None of them has been checked."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ptxcheck.model.finding import Finding
from ptxcheck.model.fix import Edit
from ptxcheck.model.goal import Repair
from ptxcheck.model.source import SourceText, Span

_NUMERAL = re.compile(r"\d*\.\d+|\d+")
_TOKEN = re.compile(rf"\\(?:left|right)(?:\\[{{}}]|[][()|])|\\[a-zA-Z]+|\\.|{_NUMERAL.pattern}|\S")
# A letter or a command that a message names. "a" is more often the article.
_NAMED = re.compile(r"\\[a-zA-Z]+|\b[b-zA-Z]\b")
_RELATION = re.compile(r"[=<>,&]|\\(?:amp|approx|[lg](?:t|eq?)|sim|q?quad|text|\\)")
_SIZE = re.compile(r"\\(?:[bB]igg?[lmr]?|left|right)")
_OPENERS = r"( [ { \{ | \langle \left( \left[ \left\{ \left|".split()
_CLOSERS = r") ] } \} | \rangle \right) \right] \right\} \right|".split()
_ENDS_A_SIDE = ("", *r". = & \approx \amp \\ \quad \qquad \end".split())
_PRODUCTS = ("/", r"\cdot", r"\times")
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
        if span.overlaps(text.whole):
            found = list((_TOKEN if is_math else _NUMERAL).finditer(text.text))
            around = ["", *(each[0] for each in found), ""]
            tokens += [
                Token(each[0], text, each.start(), is_math, around[place], around[place + 2])
                for place, each in enumerate(found)
                if span.start <= text.position(each.start()) < span.end
            ]
    return tokens


def misprints(tokens: Sequence[Token]) -> Iterator[Edit]:
    """One sign changed, lost or added; one digit changed, added or moved; or x^12 unbraced."""
    for token in tokens:
        opens = token.is_math and (token.before in ("", *_OPENERS) or _is_relation(token.before))
        if token.text in _SIGNS:
            yield token.replaced("" if opens and token.text == "-" else _SIGNS[token.text])
        elif opens and not _is_relation(token.text) and token.text not in _CLOSERS:
            yield token.preceded("-")
    for token in tokens:
        if _NUMERAL.fullmatch(token.text):
            if token.before == "^" and token.text[1:]:
                yield token.replaced(f"{{{token.text}}}")
            retyped = _retyped(token.text)
            yield from (token.replaced(new) for new in retyped if not _is_idle(token, new))


def like(repair: Repair, tokens: Sequence[Token]) -> Iterator[Edit]:
    """Where in the source a decider's change of a numeral or a sign could lie."""
    if repair.old.op == repair.new.op == "num":
        return (each.replaced(repair.new.name) for each in tokens if each.text == repair.old.name)
    signs = (each for each in misprints(tokens) if not _NUMERAL.fullmatch(each.old))
    return iter(sorted(signs, key=lambda each: not each.old))


def _retyped(numeral: str) -> Iterator[str]:
    for place in reversed(range(len(numeral))):
        head, digit, tail = numeral[:place], numeral[place], numeral[place + 1 :]
        changed = [head + other + tail for other in "0123456789" if digit != "."]
        # Dropping the last decimal only rounds, and .5 is only another way to write 0.5.
        is_needed = ("." in head and not tail) or (not head and tail.startswith("."))
        dropped = [] if is_needed else [head + tail]
        for new in (*changed, head + tail[:1] + digit + tail[1:], *dropped):
            if new != numeral and _NUMERAL.fullmatch(new) and not re.match(r"0\d", new):
                yield new


def _is_idle(token: Token, new: str) -> bool:
    """Nobody meant to write 1x, 0x or x^1, and x^2 cannot become x^12 without braces."""
    is_script = token.before in ("^", "_")
    is_idle = new in ("0", "1") and (
        token.before == "^" or (token.after.isalpha() and not is_script)
    )
    return is_idle or (is_script and len(new) > 1)


def hinted(finding: Finding, tokens: Sequence[Token]) -> Iterator[Edit]:
    """What the finding itself points to, by its suggestion, its message or its witness."""
    if finding.focus and (within := [e for e in tokens if _starts_in(e, finding.focus)]):
        # The suggestion for a bracketed group leaves out its brackets.
        if within[2:] and within[0].text in _OPENERS and within[-1].text in _CLOSERS:
            yield from _in_place_of(within[1:-1], finding.suggestion)
        yield from _in_place_of(within, finding.suggestion)
    named = _NAMED.findall(finding.message)
    numerals = [each for each in tokens if _NUMERAL.fullmatch(each.text)]
    # A letter's last use is the likeliest stray.
    for token in (each for each in reversed(tokens) if each.text in named):
        yield from (token.replaced(new) for new in named if new != token.text)
    if tokens and finding.rule == "bracket":
        yield from _partners(tokens[0])
    elif tokens and finding.rule in ("missing-operator", "unknown-command"):
        yield from _operators(finding.message, tokens)
    elif tokens and tokens[-1].text == r"\}":
        yield from (tokens[-1].preceded(f", {each}") for each in _NUMERAL.findall(finding.witness))
    elif finding.witness and len(numerals) == 1:
        yield from _true_values(numerals[0], finding)


def _operators(message: str, tokens: Sequence[Token]) -> Iterator[Edit]:
    """The command or sign that the message names, or else one of two signs dropped."""
    first, last = tokens[0], tokens[-1]
    if commands := re.findall(r"\\[a-zA-Z]+", message):
        yield from _in_place_of(tokens, commands[-1])
    elif "^" in message:
        yield last.followed("^")
    elif "=" in message and not _is_relation(first.text):
        yield from (first.preceded(f"{sign} ") for sign in "=+")
    else:
        yield from (last.replaced(""), first.replaced(""))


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


def _partners(stray: Token) -> Iterator[Edit]:
    """A partner at the end of the side, of a factor or of a term; and the bracket dropped."""
    row = tokens_in([(stray.source, True)], stray.source.span(0, len(stray.source.text)))
    # TeX takes a bare % for a comment, which hides the closing brace.
    if signs := [each for each in row if each.text == "%" and not each.before.isdigit()]:
        yield signs[0].replaced(r"\%")
        return
    opens = stray.text in _OPENERS
    own, other = (_OPENERS, _CLOSERS) if opens else (_CLOSERS, _OPENERS)
    if stray.text not in own:
        return
    partner, place = other[own.index(stray.text)], row.index(stray)
    inside = row[place + 1 :] if opens else row[:place][::-1]
    ends, factors, terms, depth = [], [], [], 0
    for token in inside:
        depth += (token.text in own) - (token.text in other)
        beyond = token.after if opens else token.before
        if depth < 0:
            break
        if (
            depth
            or not _is_operand(token.text)
            or _SIZE.fullmatch(token.text if opens else token.before)
        ):
            continue
        edit = token.followed(partner) if opens else token.preceded(partner)
        # The first = of P(X = 2 = 0.3 belongs inside, as does that of N(0, σ = 2.
        is_inner = token is inside[0] and sum(each.text == "=" for each in inside) > 1
        is_inner |= beyond == "=" and token.before == ","
        if (beyond in (*_ENDS_A_SIDE, *other) or _SIZE.fullmatch(beyond)) and not is_inner:
            ends.append(edit)
        elif beyond in _PRODUCTS or (beyond in own and token.text in other):
            factors.append(edit)
        elif beyond in _SIGNS or _is_relation(beyond):
            terms.append(edit)
    # The stray is only the one left over, so any bracket of its kind could be the one too many.
    alike = [each for each in row if each.text == stray.text]
    yield from (_dropped(each, row) for each in alike if each.before == each.text and opens)
    outer, dropped = stray.before if opens else stray.after, [_dropped(stray, row)]
    if outer not in (*_ENDS_A_SIDE, *_SIGNS, *own):
        yield from (*ends, *factors, *terms, *dropped)
    else:
        # Brackets around a whole side or term do nothing, so they are the less likely.
        yield from (*factors, *ends, *terms, *dropped) if opens else (*dropped, *factors, *ends)
    yield from (_dropped(each, row) for each in alike)


def _dropped(bracket: Token, row: Sequence[Token]) -> Edit:
    """With the command that sizes it, which cannot stand alone."""
    first = row[row.index(bracket) - 1] if _SIZE.fullmatch(bracket.before) else bracket
    return next(_in_place_of([first, bracket], ""))


def _is_relation(text: str) -> bool:
    return bool(_RELATION.fullmatch(text))


def _is_operand(text: str) -> bool:
    return text not in (".", *_PRODUCTS, *_SIGNS) and not _is_relation(text)


def rewrites(finding: Finding, tokens: Sequence[Token], others: Sequence[Token]) -> Iterator[Edit]:
    """A numeral or letter from `others`, a like operation, or a function's name put back."""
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
        if token.text == "(" and token.before in _SIGNS:
            yield from (
                token.preceded(e.before) for e in tokens if e.text == "(" and _NAMED.match(e.before)
            )
