import numpy as np
import pytest
from scipy.spatial.distance import cdist

from playground.data.distances import METRICS, distances, squared_distances
from tests.algorithms.point_sets import cloud


def test_worked_by_hand():
    found = {
        metric: distances(np.array([[3.0, 0]]), np.array([[0, 4.0]]), metric).item() for metric in METRICS
    }
    assert found == {"euclidean": 5, "manhattan": 7, "chebyshev": 4, "cosine": 1}


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("d", [1, 2, 7])
@pytest.mark.parametrize("factor", [1e-6, 1, 1e6])
def test_agrees_with_scipy(metric, d, factor):
    A, B = factor * cloud(0, 9, d), factor * cloud(1, 14, d)
    expected = cdist(A, B, metric.replace("manhattan", "cityblock"))
    assert distances(A, B, metric) == pytest.approx(expected, rel=1e-10, abs=1e-15)


def test_a_far_origin_loses_nothing():
    X = np.array([[0.0, 0], [1, 2]]) + 1e8
    assert squared_distances(X, X).tolist() == [[0, 5], [5, 0]]


def test_the_origin_has_a_finite_cosine_distance():
    assert distances(np.zeros((1, 2)), np.ones((1, 2)), "cosine").item() == 1
