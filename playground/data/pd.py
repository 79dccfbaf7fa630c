"""pandas, imported at first use. That takes a third of a second, and generated points need no table."""

from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    return getattr(import_module("pandas"), name)
