"""What `ptxcheck.toml` can say."""

from __future__ import annotations

from dataclasses import dataclass
from fnmatch import fnmatch
from typing import Literal, TypeAlias

from ptxcheck.model.levels import Level

AngleUnit: TypeAlias = Literal["radians", "degrees"]
LogBase: TypeAlias = Literal["e", "10", "2"]


@dataclass(frozen=True, slots=True)
class Conventions:
    """Notation that differs between courses. None means the notes' own definition, or either."""

    normal_parameter: Literal["variance", "sd"] | None = None
    exponential_parameter: Literal["rate", "mean"] | None = None
    geometric_start: Literal[0, 1] | None = None
    log_base: LogBase | None = None
    # Of an angle that has no degree sign.
    angle_unit: AngleUnit | None = None


# Stands in a table of levels for every rule that it does not name.
ALL_RULES = "all"


@dataclass(frozen=True, slots=True)
class Levels:
    """One table of rules and their levels."""

    of_rule: tuple[tuple[str, Level], ...]
    # A shell pattern for the absolute names of its files, or of folders above them.
    pattern: str = "*"

    def level(self, rule: str, file: str) -> Level | None:
        if not fnmatch(file, self.pattern) and not fnmatch(file, f"{self.pattern}/*"):
            return None
        named = dict(self.of_rule)
        return named.get(rule, named.get(ALL_RULES))


@dataclass(frozen=True, slots=True)
class Settings:
    strict: bool = False
    conventions: Conventions = Conventions()
    # The project's table, and then those for some paths. A later one prevails.
    rules: tuple[Levels, ...] = ()
    paths: tuple[Levels, ...] = ()

    def level(self, rule: str, file: str) -> Level | None:
        tables = reversed(self.rules + self.paths)
        return next(filter(None, (table.level(rule, file) for table in tables)), None)
