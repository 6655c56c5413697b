"""`ptxcheck rules`: what each rule checks."""

from __future__ import annotations

from textwrap import indent

from ptxcheck.model.errors import CannotCheck
from ptxcheck.rules.registry import all_rules


def render(name: str | None) -> str:
    rules = {rule.name: rule for rule in all_rules()}
    if name is None:
        column = max(map(len, rules))
        lines = [f"{rule.name:<{column}}  {rule.summary}" for rule in rules.values()]
        return "\n".join([*lines, "", "`ptxcheck rules NAME` explains one, with examples.\n"])
    if name not in rules:
        raise CannotCheck(f"no rule is named {name}; the rules are {', '.join(rules)}")
    rule = rules[name]
    parts = (
        f"{rule.name}: {rule.summary}",
        rule.explanation,
        f"Wrong:\n{indent(rule.wrong_example, '    ')}",
        f"Right:\n{indent(rule.right_example, '    ')}",
    )
    return "\n\n".join(filter(None, parts)) + "\n"
