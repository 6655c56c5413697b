"""Importing every module of the package, so that each registers what it offers."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from pkgutil import walk_packages

from ptxcheck import decide


@cache
def discover() -> None:
    for module in walk_packages(decide.__path__, f"{decide.__name__}."):
        import_module(module.name)
