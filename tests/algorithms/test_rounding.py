"""A run takes the same path on every processor."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import playground as pg
from playground.data.distances import distances
from playground.data.ties import (
    falling_order,
    first_max,
    first_min,
    first_within,
    is_positive,
    rising_order,
    rounded,
)
from tests.algorithms.paths import grid, path_of, paths_of_every_method
from tests.algorithms.point_sets import lattice

ABOVE = 0.1 + 0.2  # 0.3 but for rounding


def test_the_first_of_numbers_that_differ_by_rounding_wins():
    assert first_max(np.array([[0.1, 0.3, ABOVE], [-ABOVE, -0.3, -np.inf]])).tolist() == [1, 0]
    assert first_min(np.array([np.inf, ABOVE, 0.3])) == 1
    assert first_within(1e-9, np.array([-1, 0, ABOVE - 0.3])) == 1
    assert rising_order(np.array([ABOVE, np.inf, 0.3, -1])).tolist() == [3, 0, 2, 1]
    assert falling_order(np.array([0, ABOVE - 0.3, 0.3, ABOVE])).tolist() == [2, 3, 0, 1]
    assert is_positive(np.array([ABOVE - 0.3, 0.5])).tolist() == [False, True]


@pytest.mark.parametrize("unit", [1e-30, 1, 1e30])
def test_a_real_difference_decides_in_any_unit(unit):
    values = unit * np.array([1, 1 + 1e-8])
    assert first_max(values) == first_min(-values) == rising_order(-values)[0] == 1
    assert is_positive(values).all()
    np.testing.assert_allclose(rounded(values), values, rtol=1e-10)


def test_an_old_processor_takes_the_same_paths():
    extensions = np.show_config("dicts")["SIMD Extensions"].get("found", [])
    old = {"OPENBLAS_CORETYPE": "Nehalem", "NPY_DISABLE_CPU_FEATURES": " ".join(extensions)}
    code = "import json, tests.algorithms.paths as p; print(json.dumps(p.paths_of_every_method()))"
    printed = subprocess.check_output(
        [sys.executable, "-c", code], env=os.environ | old, cwd=Path(__file__).parents[2]
    )
    assert json.loads(printed) == paths_of_every_method()


@pytest.mark.parametrize(
    "algorithm",
    [
        pg.SVM(),
        pg.SVM(kernel="poly", coef0=1, C=100),
        pg.LiftedSVM(),
        pg.Perceptron(),
        pg.ThresholdSweep(pg.SVM()),
        pg.OneVsRest(pg.SVM()),
        pg.GaussianBayes(),
        pg.FilterSelection(),
        pg.L1Selection(),
        pg.PCA(),
    ],
    ids=lambda algorithm: type(algorithm).__name__,
)
def test_the_last_bits_of_the_data_do_not_pick_the_path(algorithm):
    rough = 0.1 * lattice(0, n=60)
    for X, y in grid(), (pg.Scaler.z_score(rough).apply(rough), np.arange(60) % 2):
        first, *others = (path_of(algorithm.fit(Z, y), Z) for Z in (X, X * (1 + 7e-16), X * (1 - 2e-15)))
        assert others == [first, first]


def test_a_distance_does_not_depend_on_the_points_that_are_measured_with_it():
    """As it would in a matrix product, whose blocks round differently."""
    X = 0.1 * lattice(0, n=37, d=5)
    alone = [[distances(a[None], b[None], "cosine").item() for b in X] for a in X]
    assert distances(X, X, "cosine").tolist() == alone
