"""`ptxcheck rules`: what each rule checks."""

from __future__ import annotations

from textwrap import indent

from ptxcheck.model.errors import CannotCheck
from ptxcheck.model.levels import LEVELS
from ptxcheck.rules.registry import all_rules


def render(name: str | None) -> str:
    rules = {rule.name: rule for rule in all_rules()}
    if name is None:
        column = max(map(len, rules))
        lines = [f"{key:<{column}}  {LEVELS[key]}  {rule.summary}" for key, rule in rules.items()]
        return "\n".join([*lines, "", "`ptxcheck rules NAME` explains one, with examples.\n"])
    if name not in rules:
        raise CannotCheck(f"no rule is named {name}; the rules are {', '.join(rules)}")
    rule = rules[name]
    parts = (
        f"{rule.name}: {rule.summary}",
        rule.explanation,
        f"Its level is {LEVELS[name]}, unless ptxcheck.toml sets another.",
        f"Wrong:\n{indent(rule.wrong_example, '    ')}",
        f"Right:\n{indent(rule.right_example, '    ')}",
    )
    return "\n\n".join(filter(None, parts)) + "\n"
