"""What every estimator of the Python package accepts and refuses."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.linear_model import Lasso, Ridge

import playground as pg
from playground.algorithms.run import Algorithm
from playground.experiments import catalog

CLASSES = [c for name in pg.__all__ if isinstance(c := getattr(pg, name), type) and issubclass(c, Algorithm)]
CLASSIFIERS = [c for c in CLASSES if c.target == "classes"]
PREDICTORS = [
    pg.SVM(),
    pg.KNN(),
    pg.RandomForest(n_estimators=3),
    pg.OneVsRest(),
    pg.Ridge(),
    pg.KMeans(),
    pg.PCA(),
    pg.LabelPropagation(),
]

X = np.random.default_rng(0).normal(size=(40, 2)) * [1, 3] + [0, 5]
Y = (X[:, 0] > 0).astype(int)
TABLE = pd.DataFrame(X, columns=["age", "size"])
UNUSABLE = {
    "sparse": sparse.csr_array,
    "complex": lambda values: values + 1j,
    "masked": lambda values: np.ma.masked_array(values, values == values.max()),
}


@pytest.mark.parametrize("algorithm", PREDICTORS, ids=lambda algorithm: type(algorithm).__name__)
def test_columns_are_matched_by_name(algorithm):
    y = np.where(np.arange(40) < 30, Y, -1)
    run = algorithm.fit(TABLE, y)
    expected = run.predict(X)
    assert run.feature_names == ("age", "size")
    assert not np.array_equal(run.predict(X[:, ::-1]), expected)
    np.testing.assert_array_equal(run.predict(TABLE.assign(note="text")[["size", "note", "age"]]), expected)
    with pytest.raises(pg.InputError, match=r"lacks .* 'size'"):
        run.predict(TABLE.rename(columns={"size": "weight"}))


def test_columns_without_names_go_by_position():
    expected = pg.KNN().fit(X, Y).predict(X).tolist()
    unnamed = pd.DataFrame(X)
    for fitted, asked in (X, TABLE), (unnamed, TABLE), (TABLE, unnamed), (unnamed, unnamed[[1, 0]]):
        assert pg.KNN().fit(fitted, Y).predict(asked).tolist() == expected


def test_a_repeated_name_cannot_be_matched():
    with pytest.raises(pg.InputError, match="named 'age'"):
        pg.KNN().fit(TABLE, Y).predict(TABLE[["age", "size", "age"]])


@pytest.mark.parametrize("make", [pg.Scaler.z_score, pg.Scaler.min_max])
def test_a_scaler_matches_columns_by_name(make):
    scaler = make(TABLE)
    np.testing.assert_array_equal(scaler.apply(TABLE[["size", "age"]]), scaler.apply(X))
    np.testing.assert_array_equal(scaler.undo(TABLE[["size", "age"]]), scaler.undo(X))


@pytest.mark.parametrize("kind", UNUSABLE)
@pytest.mark.parametrize("estimator", CLASSES)
def test_every_estimator_names_input_that_it_cannot_use(estimator, kind):
    with pytest.raises(pg.InputError, match=f"X .*{kind}"):
        estimator().fit(UNUSABLE[kind](X), Y)
    if estimator.target:
        with pytest.raises(pg.InputError, match=f"y .*{kind}"):
            estimator().fit(X, UNUSABLE[kind](Y[:, None]))


@pytest.mark.parametrize("kind", UNUSABLE)
def test_so_do_predictions_and_scalers(kind):
    for use in pg.KMeans().fit(X).predict, pg.Scaler.z_score, pg.Scaler.z_score(X).apply:
        with pytest.raises(pg.InputError, match=kind):
            use(UNUSABLE[kind](X))


@pytest.mark.parametrize("values", [[[1j], [2]], pd.DataFrame({"a": [1, 2], "b": [1j, 2]})])
def test_complex_numbers_are_found_in_lists_and_tables(values):
    with pytest.raises(pg.InputError, match="complex"):
        pg.PCA().fit(values)


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_every_classifier_refuses_a_continuous_y(classifier):
    for y in X[:, 1], X[:, 1].astype(object), X[:, 1].astype(np.float32):
        with pytest.raises(pg.InputError, match="y is continuous"):
            classifier().fit(X, y)


@pytest.mark.parametrize(("n_rows", "n_values"), [(400, 200), (50_000, 2000)])
def test_measurements_in_whole_numbers_are_refused_too(n_rows, n_values):
    with pytest.raises(pg.InputError, match=f"{n_values:,} classes"):
        pg.RandomForest().fit(np.arange(n_rows), np.arange(n_rows) % n_values)


@pytest.mark.parametrize("y", [np.repeat([0.5, 1.5], 10), np.repeat([1.0, 2.0], 1), np.arange(600) // 10])
def test_numbers_that_name_classes_are_accepted(y):
    rows = np.arange(len(y))
    assert pg.DecisionTree().fit(rows, y).predict(rows).tolist() == y.tolist()


def test_eigenfaces_take_one_picture_of_each_of_many_people():
    faces = np.random.default_rng(0).normal(size=(60, 80))
    assert pg.Eigenfaces().fit(faces, range(60)).predict(faces).tolist() == list(range(60))


def test_ridge_and_lasso_are_linear_by_default():
    wide = np.random.default_rng(0).normal(size=(50, 10))
    y, scaled = wide @ np.arange(10) + wide[:, 0] ** 2, pg.Scaler.z_score(wide).apply(wide)
    for ours, theirs in (pg.Ridge(), Ridge(0.001 * 50)), (pg.Lasso(), Lasso(0.001, tol=1e-12)):
        np.testing.assert_allclose(ours.fit(wide, y).predict(wide), theirs.fit(scaled, y).predict(scaled))


def test_their_page_opens_with_degree_12():
    assert {method.algorithm.degree for method in catalog.load("regularization").methods.values()} == {12}
