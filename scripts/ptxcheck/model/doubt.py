"""Reasons to hold back from calling a refuted claim wrong. `judge.doubts` says what each does."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from ptxcheck.model.source import Span


class Cause(StrEnum):
    """Each is a reason code, with its sentence in `reasons`."""

    # Whether the author claims it.
    NOT_ASSERTED = "not-asserted"
    ON_SHOW = "on-show"
    EQUATION = "equation"
    RECALLED = "recalled"
    SYSTEM = "system"
    NEW_EQUATION = "new-equation"
    ASIDE = "aside"
    OPTION = "option"
    QUESTIONED = "questioned"
    LISTED = "listed"
    OTHER_SUBJECT = "other-subject"
    # Whether it was read as it is meant.
    OTHER_ARITHMETIC = "other-arithmetic"
    OTHER_CONVENTION = "other-convention"
    NOT_A_NUMBER = "not-a-number"
    UNREAD_PART = "unread-part"
    HABIT = "habit"
    TWIN = "twin"
    LATER_TWIN = "later-twin"
    OTHER_ROW = "other-row"
    RUN_ON = "run-on"
    UNRELATED = "unrelated"
    TWO_FORMULAS = "two-formulas"
    MAY_BE_MEANT = "may-be-meant"
    IDLE_HINT = "idle-hint"
    UNNAMED_TASK = "unnamed-task"
    UNPROVEN_RULE = "unproven-rule"
    # Whether the right facts were used.
    STALE_FACT = "stale-fact"
    RIVAL_FACT = "rival-fact"
    HYPOTHESIS = "hypothesis"
    RELATED_LETTERS = "related-letters"
    RESTATED = "restated"
    UNSTATED_PROPERTY = "unstated-property"
    STATED_PROPERTY = "stated-property"
    PARTIAL_DOMAIN = "partial-domain"
    GENERAL_TERM = "general-term"
    OTHER_QUADRANT = "other-quadrant"
    UNITS = "units"
    # How exact it is meant to be.
    ESTIMATE = "estimate"
    WHOLE_ANSWER = "whole-answer"
    ROUNDED_VALUES = "rounded-values"
    ROUNDED = "rounded"
    ROUNDED_OPERANDS = "rounded-operands"
    ROUNDED_TWICE = "rounded-twice"
    ROUNDED_UP = "rounded-up"
    TRUNCATED = "truncated"
    PADDED = "padded"
    OPTIMIZER_TOLERANCE = "optimizer-tolerance"


@dataclass(frozen=True, slots=True)
class Doubt:
    cause: Cause
    # What raised it, if that is not the claim itself.
    span: Span | None = None
    # The evidence that has closed it, in words, and where that stands.
    closed_by: str = ""
    closed_at: Span | None = None


def doubt(cause: Cause, span: Span | None = None, *, when: object = True) -> tuple[Doubt, ...]:
    """One doubt or none, so that a rule can add them up: `doubt(A) + doubt(B, when=rounded)`."""
    return (Doubt(cause, span),) if when else ()
