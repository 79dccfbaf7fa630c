"""The handles with which the user moves the clusters' starting centres."""

import numpy as np

from playground.arrays import Floats
from playground.scene.panels import Handle


def starting_centres(table: Floats) -> Floats:
    return table[np.isfinite(table).all(axis=(1, 2)).argmax()]


def start_handles(table: Floats, noun: str) -> list[Handle]:
    return [
        Handle(
            "start",
            f"Start of {noun} {j + 1}",
            x,
            y,
            index=j,
            color=j,
            since=int(np.isfinite(table[:, j, 0]).argmax()),
        )
        for j, (x, y) in enumerate(starting_centres(table).tolist())
    ]
