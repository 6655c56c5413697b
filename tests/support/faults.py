"""Calls that misbehave in a worker process, which imports them from here."""

import os
import time
from functools import partial
from unittest.mock import patch

from ptxcheck.model.term import num
from ptxcheck.pipeline import stages
from ptxcheck.pipeline.stages import check_section


def act(order, announce=None):
    """Do as ordered, or return the order and the id of this process."""
    while order == "count":
        announce(1)
    if order == "toil":
        for goal in range(1, 7):
            announce(goal)
            until = time.process_time() + 0.1
            while time.process_time() < until:
                pass
    if order == "die":
        os._exit(3)
    if order == "raise":
        raise ValueError("first line\nsecond line")
    if order == "print":
        print("stray output", flush=True)
    if order == "nap":
        time.sleep(0.5)
    if order == "sleep":
        time.sleep(600)
    if order == "read":
        assert os.read(0, 1) == b""
    if order == "grip":
        # One long call into C, during which no other thread can end the process.
        sum(range(10**15))
    hoard = []
    while order in ("spin", "hoard"):
        if order == "hoard" and len(hoard) < 200:
            hoard.append(b"x" * 2**20)
    return order, os.getpid()


def _check_with_a_fault_on_13(order, task, announce):
    from ptxcheck.decide import dispatch

    def decide_unless_13(goal, decide=dispatch.decide):
        if repr(num(13)) in repr(goal):
            act(order)
        return decide(goal)

    # Modules that are loaded meanwhile would keep the faulty function.
    dispatch.modules_of("ptxcheck.decide")
    stages._slot_for.cache_clear()
    with patch.object(dispatch, "decide", decide_unless_13):
        return check_section(task, announce)


die_on_13 = partial(_check_with_a_fault_on_13, "die")
raise_on_13 = partial(_check_with_a_fault_on_13, "raise")


def refuse_to_read_13(task, announce):
    if "= 13" in repr(task.section):
        act("raise")
    return check_section(task, announce)
