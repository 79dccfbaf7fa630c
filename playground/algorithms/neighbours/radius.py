"""The points within a radius of a point, found one point at a time, so that memory stays O(n)."""

import numpy as np

from playground.arrays import Floats, Ints


class RadiusSearch:
    """Sorts the points along their widest feature, and measures only the strip around each query.

    SciPy's k-d tree answers with Python lists, which is much slower for a large radius.
    """

    def __init__(self, X: Floats, radius: float) -> None:
        from scipy.spatial.distance import cdist

        x = X[:, np.ptp(X, axis=0).argmax()]
        self.X, self.order, self.squared_radius, self.cdist = X, x.argsort(), radius * radius, cdist
        self.sorted_X, sorted_x = X[self.order], x[self.order]
        reach = radius * (1 + 1e-9)  # rounding must not narrow the strip
        self.starts = sorted_x.searchsorted(x - reach).tolist()
        self.stops = sorted_x.searchsorted(x + reach, side="right").tolist()

    def neighbours(self, p: int) -> Ints:
        """The rows within the radius of row p, in no particular order. They include p and the rim."""
        strip = slice(self.starts[p], self.stops[p])
        squared = self.cdist(self.X[p : p + 1], self.sorted_X[strip], "sqeuclidean")[0]
        return self.order[strip][squared <= self.squared_radius]
