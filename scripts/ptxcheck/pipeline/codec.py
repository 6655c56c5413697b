"""The model's frozen dataclasses as JSON, and back. Decoding builds only the type asked for."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable
from dataclasses import is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from ptxcheck.model.record import values_in

Decoder = Callable[[Any], Any]


def encode(value: object) -> bytes:
    """A tuple becomes a list, and a dataclass `{"Name": [its fields]}`."""
    return _ENCODER.encode(value).encode()


def fingerprint(value: object) -> str:
    """Tells values apart as their `repr` does, in a fraction of the time."""
    return hashlib.blake2b(encode(value), digest_size=20).hexdigest()


def decode(data: bytes, expected: Any) -> Any:
    return _decoder(expected)(json.loads(data))


def _plain(value: object) -> object:
    kind: type = type(value)
    if not hasattr(kind, "__dataclass_fields__"):
        return {kind.__name__: repr(value)}
    return {_name(kind): values_in(value)}


_ENCODER = json.JSONEncoder(default=_plain, check_circular=False, separators=(",", ":"))


@cache
def _name(kind: type) -> str:
    # Two subjects may each have a form of goal with the same name.
    return f"{kind.__module__.rpartition('.')[2]}.{kind.__name__}"


def _as_it_is(value: Any) -> Any:
    return value


@cache
def _decoder(expected: Any) -> Decoder:
    origin, arguments = get_origin(expected), get_args(expected)
    if origin in (Union, UnionType):
        return _union_decoder(arguments)
    if origin is tuple and arguments[-1] is ...:
        member = _decoder(arguments[0])
        return lambda values: tuple(map(member, values))
    if origin is tuple:
        members = [_decoder(argument) for argument in arguments]
        return lambda values: tuple(each(v) for each, v in zip(members, values, strict=True))
    if is_dataclass(expected):
        return _dataclass_decoder(expected)
    if isinstance(expected, type) and issubclass(expected, tuple):
        return lambda values: _build(expected, values)
    if isinstance(expected, type) and issubclass(expected, Enum):
        return expected
    return _as_it_is


def _union_decoder(members: tuple[Any, ...]) -> Decoder:
    """A union is of dataclasses, or of one other type, and perhaps None."""
    kinds = [member for member in members if member is not NoneType]
    decoder = _decoder(kinds[0]) if len(kinds) == 1 else _dataclass_decoder(*kinds)
    return lambda value: None if value is None else decoder(value)


def _dataclass_decoder(*bases: Any) -> Decoder:
    kinds = {_name(kind): kind for base in bases for kind in (base, *base.__subclasses__())}

    def decode_dataclass(value: dict[str, list[Any]]) -> Any:
        ((name, values),) = value.items()
        return _build(kinds[name], values)

    return decode_dataclass


def _build(kind: type, values: list[Any]) -> Any:
    for place, decoder in _field_decoders(kind):
        values[place] = decoder(values[place])
    return kind(*values)


@cache
def _field_decoders(kind: type) -> list[tuple[int, Decoder]]:
    """Looked up only once a value is met, since types such as `Term` contain themselves."""
    decoders = enumerate(_decoder(hint) for hint in get_type_hints(kind).values())
    return [(place, decoder) for place, decoder in decoders if decoder is not _as_it_is]
