"""Voronoi cells, as exact polygons."""

import numpy as np

from playground.arrays import Floats
from playground.data.source import Bounds


def voronoi_cells(centres: Floats, bounds: Bounds) -> Floats:
    """The corners of each centre's cell within `bounds`: (centres, corners, 2), padded with NaN."""
    left, right, bottom, top = bounds
    sites = centres.tolist()
    cells = []
    for ax, ay in sites:
        cell = [(left, bottom), (right, bottom), (right, top), (left, top)]
        for bx, by in sites:
            # Cut away what lies beyond the bisector of a and b.
            beyond = [(x - (ax + bx) / 2) * (bx - ax) + (y - (ay + by) / 2) * (by - ay) for x, y in cell]
            kept = []
            for i, (x, y) in enumerate(cell):
                if (beyond[i - 1] > 0) != (beyond[i] > 0):
                    share, (x0, y0) = beyond[i - 1] / (beyond[i - 1] - beyond[i]), cell[i - 1]
                    kept.append((x0 + share * (x - x0), y0 + share * (y - y0)))
                if beyond[i] <= 0:
                    kept.append((x, y))
            cell = kept
        cells.append(cell)
    corners = max(map(len, cells))
    return np.array([cell + [(np.nan, np.nan)] * (corners - len(cell)) for cell in cells])
