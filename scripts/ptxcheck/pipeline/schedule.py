"""Handing sections to workers. A goal on which a worker is lost costs only its own claims."""

from __future__ import annotations

from collections import defaultdict, deque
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
# So few are better spread over the workers, whatever they share.
_FEW_TASKS = 8


def check_sections(
    tasks: Sequence[Task],
    done: Callable[[int, Result], None],
    workers: Workers,
    jobs: int | None = None,
    stale: Event | None = None,
) -> None:
    """Call `done` with the place and the result of each task, in whatever order they finish."""
    calls: deque[Call] = deque()

    def submit(places: list[int], task: Task) -> None:
        """The first of the places goes to the worker that has just finished, if one has."""
        calls.appendleft(Call(stages.check_section, task, partial(accept, places, task)))

    def accept(places: list[int], task: Task, result: Result | Failure) -> None:
        if isinstance(result, Failure) and result.goal:
            submit(places, replace(task, lost={**task.lost, result.goal: result}))
            return
        if isinstance(result, Failure):
            result = Result((_unread(task.section.block.span, result),), is_sound=False)
        if later := places[1:]:
            submit(later, tasks[later[0]])
        done(places[0], result)

    # One worker takes all the versions of a section, since it remembers what they share.
    versions: dict[Span | int, list[int]] = defaultdict(list)
    for place, task in enumerate(tasks):
        versions[task.section.block.span if len(tasks) > _FEW_TASKS else place].append(place)
    sizes = [_size(task.section.block) for task in tasks]
    # The largest ends up first, so that the workers finish together.
    for places in sorted(versions.values(), key=lambda places: sum(sizes[e] for e in places)):
        submit(places, tasks[places[0]])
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
