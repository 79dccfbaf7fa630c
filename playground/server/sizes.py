"""How much memory a result holds."""

import dataclasses
import sys
from typing import Any

import numpy as np


def bytes_held(*roots: Any) -> int:
    """By arrays, and by the dataclasses and containers that lead to them. What is shared counts once."""
    sizes: dict[int, int] = {}
    pending = list(roots)
    while pending:
        if id(item := pending.pop()) in sizes:
            continue
        sizes[id(item)] = sys.getsizeof(item)
        if isinstance(item, np.ndarray):
            pending.append(item.base)
        elif isinstance(item, (list, tuple)):
            pending += item
        elif isinstance(item, dict):
            pending += item.values()
        elif dataclasses.is_dataclass(type(item)):
            pending += vars(item).values()
    return sum(sizes.values())
