"""Handing sections to workers. A goal on which a worker is lost costs only its own claims."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from threading import Event

from ptxcheck.model.claim import Verdict
from ptxcheck.model.document import Block, Math, Node, texts_in
from ptxcheck.model.finding import Finding
from ptxcheck.model.source import Span
from ptxcheck.pipeline import stages
from ptxcheck.pipeline.messages import Failure
from ptxcheck.pipeline.pool import Call, Workers
from ptxcheck.pipeline.stages import Result, Task

# So many nodes take about as long to check as a worker takes to start.
_NODES_FOR_A_WORKER = 1000
_CHARACTERS_IN_A_NODE = 8


def check_sections(
    tasks: Sequence[Task],
    done: Callable[[int, Result], None],
    workers: Workers,
    jobs: int | None = None,
    stale: Event | None = None,
) -> None:
    """Call `done` with the place and the result of each task, in whatever order they finish."""
    calls: deque[Call] = deque()

    def submit(place: int, task: Task) -> None:
        calls.appendleft(Call(stages.check_section, task, partial(accept, place, task)))

    def accept(place: int, task: Task, result: Result | Failure) -> None:
        if isinstance(result, Result):
            done(place, result)
        elif result.goal:
            submit(place, replace(task, lost={**task.lost, result.goal: result}))
        else:
            done(place, Result((_unread(task.section.block.span, result),), is_sound=False))

    sizes = [_size(task.section.block) for task in tasks]
    # The largest ends up first, so that the workers finish together.
    for place in sorted(range(len(tasks)), key=sizes.__getitem__):
        submit(place, tasks[place])
    workers.drain(calls, jobs, at_once=1 + sum(sizes) // _NODES_FOR_A_WORKER, stale=stale)


def _size(node: Node) -> int:
    """A guess at the work, in which a long formula counts for many nodes."""
    if isinstance(node, Math):
        return 1 + sum(len(row.text) for row in texts_in([node])) // _CHARACTERS_IN_A_NODE
    return sum(map(_size, node.children)) if isinstance(node, Block) else 1


def _unread(section: Span, failure: Failure) -> Finding:
    start = section._replace(end_line=section.line, end_column=section.column + 1)
    message = "nothing in this section was checked, as ptxcheck failed on it"
    return Finding(
        "section", start, Verdict.UNCHECKED, message, failure.reason, witness=failure.detail
    )
