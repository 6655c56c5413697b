"""Whether a rule may fail a run. It earns that by its precision on real projects."""

from __future__ import annotations

from enum import StrEnum


class Level(StrEnum):
    FAIL = "fail"
    WARN = "warn"
    OFF = "off"


FAIL, WARN = Level.FAIL, Level.WARN

# Every rule, with its level where the settings say nothing. docs/measurements.md has the test.
LEVELS = {
    "absent-unknown": FAIL,
    "akaike": FAIL,
    "answer": FAIL,
    "answer-and-solution": FAIL,
    "approach": FAIL,
    "bracket": FAIL,
    "calculus-answer": FAIL,
    "chance-answer": FAIL,
    "check": FAIL,
    "confidence-interval": FAIL,
    "convergence": FAIL,
    "data-table": FAIL,
    "decision": FAIL,
    "density": FAIL,
    "differential-equation": FAIL,
    "distribution-table": FAIL,
    "domain": FAIL,
    "equal-in-words": FAIL,
    "estimate": FAIL,
    "expected": FAIL,
    "extremum": FAIL,
    "finite-set": FAIL,
    "fit": FAIL,
    "fit-table": FAIL,
    "graph-point": FAIL,
    "hint": FAIL,
    "implicit-derivative": FAIL,
    "independence": FAIL,
    "least-squares": FAIL,
    "likelihood": FAIL,
    "macro-clash": WARN,
    "markov-chain": FAIL,
    "matrix-algebra": FAIL,
    "matrix-quantity": FAIL,
    "missing-operator": FAIL,
    "normal-table": FAIL,
    "odd-copy": FAIL,
    "out-of-range": FAIL,
    "partial-derivative": FAIL,
    "parts": FAIL,
    "points-and-lines": FAIL,
    "posterior": FAIL,
    "put-back": FAIL,
    "recurrence": FAIL,
    "requoted": FAIL,
    "restated": FAIL,
    "result": FAIL,
    "root": FAIL,
    "row-reduction": FAIL,
    "sample-statistic": FAIL,
    "sign-chart": FAIL,
    "solution-set": FAIL,
    "solving": FAIL,
    "stated-law": FAIL,
    "step": FAIL,
    "stray-letter": FAIL,
    "system": FAIL,
    "test": FAIL,
    "trend": FAIL,
    "unbiased": FAIL,
    "unknown-command": WARN,
    "value-table": FAIL,
    "wrong-symbol": FAIL,
}
