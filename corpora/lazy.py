"""Exports that are imported on first use, so that a package starts without its heavy dependencies."""

import importlib
from collections.abc import Callable
from typing import Any


def lazy_exports(package: str, **names_by_module: list[str]) -> Callable[[str], Any]:
    """A module `__getattr__` for the package, given the names that each of its modules provides."""
    modules = {name: module for module, names in names_by_module.items() for name in names}

    def export(name: str) -> Any:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{package}.{modules[name]}"), name)

    return export
