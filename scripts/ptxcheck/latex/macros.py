"""The author's macros: their definitions, and their expansion as tokens."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from ptxcheck.latex import packages
from ptxcheck.latex.limits import MAX_TOKENS, Unread
from ptxcheck.latex.tokens import Stream, Token, spell, tokenize
from ptxcheck.model.source import SourceText

# The body of a macro that exists but that we cannot expand.
UNSUPPORTED = "\\@unsupported"
_ENDS = ("\\begin", "\\end")
_LONGEST_NAME = 40


class Macro(NamedTuple):
    # Tokens, and the positions of parameters, from 0.
    body: tuple[str | int, ...]
    parameters: int = 0
    # The value of an optional first argument.
    default: tuple[str, ...] | None = None
    # Made by \let from a built-in command, so its body is not expanded again.
    alias: bool = False
    # A star may follow the name, and changes only the size of its brackets.
    starred: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Macros:
    """A document's macros by name. Compared by identity, which makes it a cheap cache key."""

    table: Mapping[str, Macro]


class Definition(NamedTuple):
    definer: str
    name: Token
    macro: Macro


@lru_cache(maxsize=64)
def macros_from(sources: tuple[SourceText, ...]) -> Macros:
    table: dict[str, Macro] = {}
    for source in sources:
        for definition in definitions_in(source.text, table):
            _define(definition, table)
    return Macros(_package_macros() | table)


@cache
def _package_macros() -> dict[str, Macro]:
    return {each.name[0]: each.macro for each in definitions_in(packages.DEFINITIONS, {})}


def expand(
    tokens: list[Token], macros: Macros, calls: list[tuple[int, int]]
) -> tuple[list[Token], Macros]:
    """Replace every macro by its body, and note in `calls` where those with arguments stood.

    Tokens from a body point at the call, and arguments keep their own places. The macros that
    come back include any that the tokens define.
    """
    if not any(text in macros.table or text in _EXPANDED for text, _, _ in tokens):
        return tokens, macros
    table = macros.table
    stream = Stream(tokens)
    expanded: list[Token] = []
    budget = MAX_TOKENS
    while stream.pending:
        token = text, start, end = _take_name(stream, table)
        if text in _DEFINERS:
            local = dict(table)
            if definition := _read_definition(text, stream, local):
                _define(definition, local)
            table = local
            budget -= len(local)
        elif (macro := table.get(text)) is None:
            expanded.append(token)
        else:
            body = _substitute(macro, token, stream, budget)
            budget -= len(body) + 1
            if stream.end > end:
                calls.append((start, stream.end))
            (expanded.extend if macro.alias else stream.push)(body)
        if budget < 0:
            raise Unread("too-large")
    return expanded, Macros(table)


def _take_name(stream: Stream, table: Mapping[str, Macro]) -> Token:
    """The next token. Either end of an environment that the author has defined counts as one."""
    token = text, start, _ = stream.take()
    if text in _ENDS:
        upcoming = "".join(stream.upcoming(_LONGEST_NAME))
        if (name := text + upcoming[: upcoming.find("}") + 1]) != text and name in table:
            stream.argument()
            return name, start, stream.end
    return token


def _substitute(macro: Macro, call: Token, stream: Stream, budget: int) -> list[Token]:
    _, start, end = call
    arguments = []
    if macro.starred:
        stream.accept("*")
    if macro.default is not None:
        given = stream.optional()
        arguments.append([(text, start, end) for text in macro.default] if given is None else given)
    while len(arguments) < macro.parameters:
        arguments.append(stream.argument())
    end = max(end, stream.end)
    body: list[Token] = []
    for piece in macro.body:
        if isinstance(piece, str):
            body.append((piece, start, end))
        else:
            body.extend(arguments[piece])
            if len(body) > budget:
                raise Unread("too-large")
    return body


def definitions_in(text: str, table: Mapping[str, Macro]) -> Iterator[Definition]:
    stream = Stream(tokenize(text))
    while stream.pending:
        definer = stream.take()[0]
        if definer in ("\\newenvironment", "\\renewenvironment"):
            yield from _environment(definer, stream)
        elif definer in _DEFINERS and (definition := _read_definition(definer, stream, table)):
            yield definition


def _environment(definer: str, stream: Stream) -> Iterator[Definition]:
    name = spell(stream.argument())
    macros = _new_command(stream, {}), Macro(_body(stream.argument(), 0))
    for end, macro in zip(_ENDS, macros, strict=True):
        yield Definition(definer, (f"{end}{{{name}}}", stream.end, stream.end), macro)


def _read_definition(definer: str, stream: Stream, table: Mapping[str, Macro]) -> Definition | None:
    stream.accept("*")
    names = [token for token in stream.argument() if token[0] != " "]
    macro = _DEFINERS[definer](stream, table)
    if len(names) != 1 or not names[0][0].startswith("\\"):
        return None
    return Definition(definer, names[0], macro)


def _define(definition: Definition, table: dict[str, Macro]) -> None:
    name = definition.name[0]
    if definition.definer != "\\providecommand" or name not in table:
        table[name] = definition.macro


def _body(tokens: list[Token], parameters: int) -> tuple[str | int, ...]:
    body: list[str | int] = []
    for text, _, _ in tokens:
        if body and body[-1] == "#" and text in list("123456789"[:parameters]):
            body[-1] = int(text) - 1
        else:
            body.append(text)
    return tuple(body)


def _new_command(stream: Stream, _: Mapping[str, Macro]) -> Macro:
    count = spell(stream.optional() or [])
    parameters = int(count) if count in list("123456789") else 0
    default = stream.optional()
    texts = None if default is None else tuple(text for text, _, _ in default)
    return Macro(_body(stream.argument(), parameters), parameters, texts)


def _def(stream: Stream, _: Mapping[str, Macro]) -> Macro:
    pattern = ""
    while stream.peek() not in ("{", ""):
        pattern += stream.take()[0].strip()
    parameters = pattern.count("#")
    body = _body(stream.argument(), parameters)
    undelimited = pattern == "".join(f"#{number + 1}" for number in range(parameters))
    return Macro(body, parameters) if undelimited else Macro((UNSUPPORTED,))


def _let(stream: Stream, table: Mapping[str, Macro]) -> Macro:
    stream.accept("=")
    original = spell(stream.argument())
    return table.get(original, Macro((original or " ",), alias=True))


def _operator(stream: Stream, _: Mapping[str, Macro]) -> Macro:
    return Macro(("\\operatorname", "{", *_body(stream.argument(), 0), "}"))


def _paired_delimiter(stream: Stream, _: Mapping[str, Macro]) -> Macro:
    opener, closer = _body(stream.argument(), 0), _body(stream.argument(), 0)
    return Macro(("\\left", *opener, 1, "\\right", *closer), 2, default=(), starred=True)


_DEFINERS: dict[str, Callable[[Stream, Mapping[str, Macro]], Macro]] = {
    "\\newcommand": _new_command,
    "\\renewcommand": _new_command,
    "\\providecommand": _new_command,
    "\\DeclareRobustCommand": _new_command,
    "\\def": _def,
    "\\gdef": _def,
    "\\let": _let,
    "\\DeclareMathOperator": _operator,
    "\\DeclarePairedDelimiter": _paired_delimiter,
}
_EXPANDED = frozenset([*_DEFINERS, *_ENDS])
