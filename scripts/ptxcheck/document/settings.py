"""Reading `ptxcheck.toml`. The fields of `Settings` and their types say what it may hold."""

from __future__ import annotations

import glob
import json
import os
import re
import tomllib
from dataclasses import is_dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from ptxcheck.document.files import read_text
from ptxcheck.model.errors import CannotCheck
from ptxcheck.model.levels import LEVELS, Level
from ptxcheck.model.settings import ALL_RULES, Levels, Settings

SETTINGS_FILE = "ptxcheck.toml"

_Table = TypeVar("_Table")
_Choice = TypeVar("_Choice")


class _BadSetting(Exception):
    """Its arguments are the key, and what is wrong with it."""


def read_settings(file: Path) -> Settings:
    text = read_text(file)
    try:
        return _build(Settings, tomllib.loads(text), file.parent)
    except tomllib.TOMLDecodeError as error:
        at_line = re.search(r"at line (\d+)", str(error))
        line = int(at_line[1]) if at_line else text.rstrip().count("\n") + 1
        raise CannotCheck(f"malformed TOML: {error}", str(file), line) from error
    except (RecursionError, ValueError) as error:
        raise CannotCheck("a value is too long or too deeply nested", str(file), 1) from error
    except _BadSetting as error:
        key, cause = error.args
        raise CannotCheck(cause, str(file), _line_of(key, text)) from error


def _build(table_type: type[_Table], table: dict[str, Any], folder: Path) -> _Table:
    types = get_type_hints(table_type)
    values: dict[str, object] = {}
    for key, value in table.items():
        name = key.replace("-", "_")
        if name not in types:
            known = ", ".join(field.replace("_", "-") for field in types)
            raise _BadSetting(key, f"unknown setting {key!r}; the settings here are {known}")
        if name == "rules":
            values[name] = (Levels(_levels(key, value)),)
        elif name == "paths":
            values[name] = tuple(
                Levels(_levels(path, levels), _pattern(path, folder))
                for path, levels in _table(key, value).items()
            )
        elif is_dataclass(types[name]):
            values[name] = _build(types[name], _table(key, value), folder)
        else:
            values[name] = _choice(key, value, _choices(types[name]))
    return table_type(**values)


def _table(key: str, value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise _BadSetting(key, f"{key} must be a table, written [{key}]")
    return value


def _levels(key: str, value: object) -> tuple[tuple[str, Level], ...]:
    table = _table(key, value)
    for rule, level in table.items():
        if isinstance(level, dict):
            raise _BadSetting(rule, 'a path needs quotation marks, as in [paths."source/old.ptx"]')
        if rule not in LEVELS and rule != ALL_RULES:
            raise _BadSetting(rule, f"no rule is named {rule!r}; `ptxcheck rules` lists them")
    return tuple((rule, _choice(rule, level, tuple(Level))) for rule, level in table.items())


def _pattern(path: str, folder: Path) -> str:
    return os.path.normpath(Path(glob.escape(folder.as_posix()), path.replace("\\", "/")))


def _choice(key: str, value: object, choices: tuple[_Choice, ...]) -> _Choice:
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
