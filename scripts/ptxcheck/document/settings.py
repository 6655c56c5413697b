"""Reading `ptxcheck.toml`. The fields of `Settings` and their types say what it may hold."""

from __future__ import annotations

import json
import re
import tomllib
from dataclasses import is_dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from ptxcheck.document.files import read_text
from ptxcheck.model.errors import CannotCheck
from ptxcheck.model.settings import Settings

SETTINGS_FILE = "ptxcheck.toml"

_Table = TypeVar("_Table")


class _BadSetting(Exception):
    def __init__(self, key: str, cause: str) -> None:
        self.key = key
        self.cause = cause


def read_settings(file: Path) -> Settings:
    text = read_text(file)
    try:
        return _build(Settings, tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        at_line = re.search(r"at line (\d+)", str(error))
        line = int(at_line[1]) if at_line else text.rstrip().count("\n") + 1
        raise CannotCheck(f"malformed TOML: {error}", str(file), line) from error
    except (RecursionError, ValueError) as error:
        raise CannotCheck("a value is too long or too deeply nested", str(file), 1) from error
    except _BadSetting as error:
        raise CannotCheck(error.cause, str(file), _line_of(error.key, text)) from error


def _build(table_type: type[_Table], table: dict[str, Any]) -> _Table:
    types = get_type_hints(table_type)
    values = {}
    for key, value in table.items():
        name = key.replace("-", "_")
        if name not in types:
            known = ", ".join(field.replace("_", "-") for field in types)
            raise _BadSetting(key, f"unknown setting {key!r}; the settings here are {known}")
        values[name] = _value(key, value, types[name])
    return table_type(**values)


def _value(key: str, value: object, expected: Any) -> object:
    if isinstance(expected, type) and is_dataclass(expected):
        if not isinstance(value, dict):
            raise _BadSetting(key, f"{key} must be a table, written [{key}]")
        return _build(expected, value)
    choices = _choices(expected)
    for choice in choices:
        # 10 and "10" are the same setting.
        if str(choice) == str(value):
            return choice
    allowed = " or ".join(json.dumps(choice) for choice in choices)
    raise _BadSetting(key, f"{key} must be {allowed}, not {json.dumps(value, default=str)}")


def _choices(expected: Any) -> tuple[object, ...]:
    if expected is bool:
        return (True, False)
    if get_origin(expected) is Literal:
        return get_args(expected)
    return tuple(choice for member in get_args(expected) for choice in _choices(member))


def _line_of(key: str, text: str) -> int:
    """The first line that names the key outside a comment. tomllib keeps no positions."""
    named = re.compile(rf"""(?<![\w-]){re.escape(key)}["']?\s*[=.\]]""")
    lines = enumerate(text.split("\n"), start=1)
    return next((number for number, line in lines if named.search(line.partition("#")[0])), 1)
