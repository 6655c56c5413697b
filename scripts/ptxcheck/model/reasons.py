"""Why a claim is unchecked or suspect: each reason code with its sentence."""

from __future__ import annotations

REASONS = {
    "after-a-slip": "it rests on a slip that is reported above",
    "ambiguous": "it can be read in too many ways",
    "circular-definition": "its definitions lead back to themselves",
    "dependent-variable": "the variable of differentiation is itself defined by others",
    "mixed-kinds": "it combines numbers, vectors or sets in a way that could not be followed",
    "no-differential": "an integral has no differential",
    "non-scalar": "its letters may be matrices, vectors or sets",
    "plus-minus": "only one side has ±",
    "rounded": "it is true only after rounding",
    "rounded-operands": "it is right only if the printed operands stand for longer values",
    "rounded-values": "the difference may come from rounded decimals",
    "undefined": "a side has no value at any point tried",
    "units": "the units are unknown, on one side only or roughly converted",
    "unknown-function": "it applies a function that is not defined",
    "unstable": "its value is lost in rounding error",
    "unsupported": "it has an operation that ptxcheck cannot evaluate",
    "unused-assumption": "an assumption about its letters could not be taken into account",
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
