"""What `ptxcheck.toml` can say."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Conventions:
    """Notation that differs between courses. None means the notes' own definition, or either."""

    normal_parameter: Literal["variance", "sd"] | None = None
    exponential_parameter: Literal["rate", "mean"] | None = None
    geometric_start: Literal[0, 1] | None = None
    log_base: Literal["e", "10", "2"] | None = None


@dataclass(frozen=True, slots=True)
class Settings:
    strict: bool = False
    conventions: Conventions = Conventions()
