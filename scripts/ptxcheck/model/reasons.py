"""Why a claim is unchecked or suspect: each reason code with its sentence."""

from __future__ import annotations

REASONS = {
    "after-a-slip": "it rests on a slip that is reported above",
    "approximation": "an approximation with no stated accuracy",
    "big-o": "it has an order-of-magnitude term",
    "blank": "it has a blank or a generated value",
    "crashed": "the process that was checking it died",
    "different-letters": "the sides are in different unknowns, and nothing in scope relates them",
    "ellipsis": "the pattern behind the dots is not clear",
    "estimate": "it may be an estimate rather than a rounding",
    "guessed-context": "it could only be judged by facts that may not apply here",
    "idle-hint": "the hint does nothing",
    "internal-error": "ptxcheck failed on it",
    "other-arithmetic": "it may be meant in another base or modulus",
    "partial-domain": "it holds only for some values, and the text does not say which are meant",
    "skipped": "a hint skips it",
    "timeout": "checking it took too long",
    "too-large": "it is past a limit on size",
    "truncated": "the digits are cut off rather than rounded",
    "unbalanced": "its brackets do not balance",
    "unknown-command": "it has an unknown command",
    "unparsed": "its LaTeX could not be read",
    "unsupported-notation": "it has notation that ptxcheck does not read",
    "words": "it has words in place of mathematics",
}


def describe(code: str) -> str:
    return REASONS.get(code, code.replace("-", " "))
