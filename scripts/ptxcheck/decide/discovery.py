"""Importing every module of the package, so that each registers what it offers."""

from __future__ import annotations

from functools import partial

from ptxcheck.model.discovery import modules_of

discover = partial(modules_of, "ptxcheck.decide")
