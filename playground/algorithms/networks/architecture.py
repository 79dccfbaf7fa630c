"""What a network is made of: its input features and the widths of its hidden layers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.algorithms.features import polynomial_features
from playground.arrays import Floats
from playground.errors import InputError
from playground.settings import Text

MAX_LAYERS, MAX_NEURONS = 5, 8  # that a page can draw

FEATURES = {
    "x1": "x₁",
    "x2": "x₂",
    "x1x1": "x₁²",
    "x1x2": "x₁x₂",
    "x2x2": "x₂²",
    "sin1": "sin 2x₁",
    "sin2": "sin 2x₂",
}
FEATURES_OF_ONE = {"x1": "x", "x1x1": "x²", "sin1": "sin 2x"}


def available_features(n_columns: int) -> dict[str, str]:
    return FEATURES if n_columns > 1 else FEATURES_OF_ONE


def input_features(X: Floats, chosen: Sequence[str]) -> Floats:
    """The chosen features of the first two columns. Any further columns go in as they are."""
    plane = X[:, :2]
    wanted = [name in chosen for name in available_features(X.shape[1])]
    if not any(wanted):
        raise InputError("The network has no inputs. Switch on at least one input feature.")
    every = np.hstack([polynomial_features(plane, 2), np.sin(2 * plane)])
    return np.ascontiguousarray(np.hstack([every[:, wanted], X[:, 2:]]))


def widths_in(text: str) -> list[int]:
    return [int(width) for width in text.replace(",", " ").split()]


@dataclass(frozen=True)
class Widths(Text):
    """Neurons per hidden layer, given as (6, 4) or as "6, 4", and kept as the text."""

    def checked(self, name: str, value: Any) -> Any:
        listed = " ".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
        if len(listed) > self.max_length or not re.fullmatch(r"[ ,]*([1-9][0-9]{0,2}([ ,]+|\Z))*", listed):
            raise InputError(
                f"{name} must list each hidden layer’s neurons, from 1 to 999, such as 6, 4. "
                "Leave it empty for no hidden layer."
            )
        return ", ".join(map(str, widths_in(listed)))

    def checked_for_page(self, name: str, value: Any) -> Any:
        text = self.checked(name, value)
        widths = widths_in(text)
        if len(widths) > MAX_LAYERS or max(widths, default=0) > MAX_NEURONS:
            raise InputError(
                f"This page draws up to {MAX_LAYERS} hidden layers of {MAX_NEURONS} neurons each."
            )
        return text

    def describe(self, value: Any) -> str:
        return str(value or "none")
