"""Point sets for the tests of unsupervised algorithms."""

import numpy as np
from hypothesis import strategies as st

# (factor, shift): changes of unit and origin that must not change what is found.
CHANGES_OF_UNIT = [(1, 1e8), (1e6, 0), (1e-6, 0)]


def cloud(seed, n=60, d=2):
    """Three loose groups, with no ties."""
    rng = np.random.default_rng(seed)
    return rng.normal(size=(n, d)) + 3 * rng.normal(size=(3, d))[np.arange(n) % 3]


def lattice(seed, n=30, d=2):
    """Small whole numbers: full of ties and duplicates, with at least four distinct points."""
    X = np.random.default_rng(seed).integers(1, 6, size=(n, d)).astype(float)
    X[:4, 0] = 1, 2, 3, 4
    return X


def drawn_from(make):
    return st.builds(make, st.integers(0, 10_000), st.integers(5, 60), st.integers(1, 4))


clouds = drawn_from(cloud)
point_sets = clouds | drawn_from(lattice)
