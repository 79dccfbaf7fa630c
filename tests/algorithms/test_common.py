"""What every algorithm promises, found from the topics."""

import dataclasses
import subprocess
import sys

import numpy as np
import pytest

import playground as pg
from playground.algorithms.run import OPENING_STEPS, Algorithm, Ending
from playground.experiments import catalog
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from tests.experiments.common import METHODS


@pytest.fixture
def job(slug, method):
    plan = Plan.of(catalog.load(slug), Setup(method=method))
    problem = plan.fit().problem
    return plan.algorithm, np.array(problem.X), np.array(problem.y) if plan.algorithm.target else None


def arrays_of(step):
    return [value for value in vars(step).values() if isinstance(value, np.ndarray | float)]


@pytest.mark.parametrize(("slug", "method"), METHODS)
def test_the_contract_of_fit(job):
    algorithm, X, y = job
    assert getattr(pg, type(algorithm).__name__, type(algorithm)) is type(algorithm)
    before = X.copy(), None if y is None else y.copy()
    run = algorithm.fit(X, y)
    np.testing.assert_equal((X, y), before)
    assert X.flags.writeable
    assert run.status in ("converged", "capped", "diverged", "infeasible") and run.reason

    again = algorithm.fit(X.tolist(), None if y is None else y.tolist())
    assert again.indices == run.indices
    np.testing.assert_equal(arrays_of(again.final), arrays_of(run.final))

    brief = algorithm.fit(X, y, history=False)
    assert (brief.indices, brief.status) == (run.indices[-1:], run.status)
    np.testing.assert_equal(arrays_of(brief.final), arrays_of(run.final))

    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(run.final, dataclasses.fields(run.final)[0].name, None)
    assert not any(a.flags.writeable for a in arrays_of(run.final) if isinstance(a, np.ndarray))

    for spoilt in (np.nan, np.inf):
        with pytest.raises(pg.InputError, match="missing or infinite"):
            algorithm.fit(np.vstack([X[:-1], np.full(X.shape[1], spoilt)]), y)
    with pytest.raises(pg.InputError, match="empty"):
        algorithm.fit([], y)
    if y is not None:
        with pytest.raises(pg.InputError, match="one value per row"):
            algorithm.fit(X, y[:-1])


ENTRANTS = [
    case
    for case in METHODS
    if case.values[1] and catalog.load(case.values[0]).methods[case.values[1]].arena_presets
]


@pytest.mark.parametrize(("slug", "method"), ENTRANTS)
def test_whole_numbers_text_labels_and_three_features(job):
    algorithm = job[0]
    X = np.random.default_rng(0).integers(0, 3, (40, 3)) + np.repeat([[0], [4]], 20, axis=0)
    labels = ["cat"] * 20 + ["dog"] * 20
    run = algorithm.fit(X, labels if algorithm.target else None)
    if algorithm.target:
        assert np.mean(run.predict(X) == labels) > 0.9
        with pytest.raises(pg.InputError, match="columns"):
            run.predict(X[:, :2])
    else:
        assert not {*run.final.labels[:20]} & {*run.final.labels[20:]} - {-1}


@dataclasses.dataclass(frozen=True)
class Tick:
    t: int


@pytest.mark.parametrize("length", [1, 229, 230, 231, 1000, 54321])
def test_long_runs_are_thinned_but_keep_their_opening_and_their_end(length):
    class Counting(Algorithm):
        def learn(self, X, y):
            yield from map(Tick, range(length))
            return Ending("capped", "Done.")

    run = Counting().fit([[0]])
    assert [step.t for step in run.steps] == list(run.indices) == sorted(set(run.indices))
    assert run.indices[:OPENING_STEPS] == tuple(range(min(length, OPENING_STEPS)))
    assert run.final.t == length - 1
    assert min(length, OPENING_STEPS + 100) <= len(run.steps) <= OPENING_STEPS + 200


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"n_clusters": 0}, "at least 1"),
        ({"n_clusters": 2.5}, "whole number"),
        ({"n_clusters": "3"}, "finite number"),
        ({"init": "best"}, "one of 'random', 'k-means\\+\\+'"),
        ({"init": [[0, np.nan]] * 3}, "finite"),
    ],
)
def test_a_bad_setting_names_itself(settings, message):
    with pytest.raises(pg.InputError, match=f"{next(iter(settings))} .*{message}"):
        pg.KMeans(**settings)


@pytest.mark.parametrize("y", [["a", None], ["a", float("nan")], [1.0, float("nan")], ["a", 1]])
def test_missing_or_mixed_labels_are_refused(y):
    with pytest.raises(pg.InputError, match="y "):
        pg.SVM().fit([[0], [1]], y)


def test_points_too_close_to_square_their_distances_are_refused():
    X = np.array([[0.0], [1], [8], [9]])
    assert pg.DBSCAN(eps=2e-140, min_samples=2).fit(X * 1e-140).final.labels.tolist() == [0, 0, 1, 1]
    with pytest.raises(pg.InputError, match="smaller unit"):
        pg.DBSCAN(eps=2e-170, min_samples=2).fit(X * 1e-170)


def loaded_by(code):
    listing = "import sys; print(*sys.modules)"
    return subprocess.check_output([sys.executable, "-c", f"{code}; {listing}"], text=True).split()


def test_the_package_imports_neither_streamlit_nor_scikit_learn():
    assert not {"streamlit", "sklearn"} & {*loaded_by("from playground import *")}


def test_scikit_learn_waits_for_the_check():
    everything = "import playground.ui.topic_page; from playground.experiments import catalog; "
    everything += "[*map(catalog.load, catalog.topic_slugs())]"
    assert "sklearn" not in loaded_by(everything)
