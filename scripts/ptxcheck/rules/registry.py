"""Rules, and how one is declared.

A rule is a function from a sentence, a table or a frame to claims. Its docstring is what
`ptxcheck rules` prints: a summary line, an explanation, then the sections `Wrong:` and `Right:`,
each with indented PreTeXt. The tests run both examples.
"""

from __future__ import annotations

import inspect
import re
import textwrap
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypeVar

from ptxcheck.meaning.passage import Frame, Sentence, Table
from ptxcheck.model.claim import Claim
from ptxcheck.model.discovery import modules_of

Subject = TypeVar("Subject")
Check: TypeAlias = Callable[[Subject], Iterable[Claim]]
Kind: TypeAlias = Literal["sentence", "table", "frame"]


@dataclass(frozen=True, slots=True)
class Rule:
    name: str
    summary: str
    explanation: str
    wrong_example: str
    right_example: str
    kind: Kind
    check: Check[Any]
    # For a frame rule, the tags that it is called on; all, if empty.
    tags: frozenset[str] = frozenset()


_RULES: dict[str, Rule] = {}


def all_rules() -> list[Rule]:
    modules_of("ptxcheck.rules")
    return [_RULES[name] for name in sorted(_RULES)]


def sentence_rule(name: str) -> Callable[[Check[Sentence]], Check[Sentence]]:
    """Its claims cannot fail in a mistake on show, a true/false item or a distractor."""
    return lambda check: _register(name, "sentence", check)


def table_rule(name: str) -> Callable[[Check[Table]], Check[Table]]:
    """It minds the table's voice itself, since the data of a true/false item are still meant."""
    return lambda check: _register(name, "table", check)


def frame_rule(name: str, tags: Iterable[str] = ()) -> Callable[[Check[Frame]], Check[Frame]]:
    """It sees a whole block, and minds the voice itself."""
    return lambda check: _register(name, "frame", check, frozenset(tags))


def _register(
    name: str, kind: Kind, check: Check[Subject], tags: frozenset[str] = frozenset()
) -> Check[Subject]:
    prose, wrong, right = re.split(r"^(?:Wrong|Right):\n", inspect.getdoc(check) or "", flags=re.M)
    summary, _, explanation = prose.strip().partition("\n\n")
    examples = (textwrap.dedent(example).strip() for example in (wrong, right))
    if name in _RULES:
        raise ValueError(f"two rules are named {name}")
    _RULES[name] = Rule(
        name, summary, explanation, next(examples), next(examples), kind, check, tags
    )
    return check
