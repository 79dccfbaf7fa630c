from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import playground as pg
from playground.algorithms.multiclass.codes import error_correcting_code, least_distance
from playground.topics.classification.multiclass import ORACLE

SCHEMES = [pg.OneVsRest, pg.OneVsOne, pg.OutputCodes]


def groups(n_classes, spread=0.5):
    y = np.arange(20 * n_classes) % n_classes
    angles = 2 * np.pi * y / n_classes
    noise = np.random.default_rng(0).normal(0, spread, (len(y), 2))
    return np.column_stack([np.cos(angles), np.sin(angles)]) + noise, y


@pytest.mark.parametrize(("scheme", "trained"), list(zip(SCHEMES, [5, 10, 15], strict=True)))
def test_the_number_of_classifiers(scheme, trained):
    X, y = groups(5, 0.05)
    names = np.array(list("vwxyz"))[y]
    run = scheme(pg.SVM(kernel="rbf", C=100)).fit(X, names)
    assert [len(step.runs) for step in run.steps] == list(range(1, trained + 1))
    assert np.array_equal(run.predict(X), names)
    assert run.predict(X, step=0).shape == y.shape


def test_votes_by_hand():
    # 1 beats 0, 0 beats 2 and 2 beats 1; the summed scores are 2, −1 and −1.
    scheme, outputs = pg.OneVsOne(), np.array([[1.0], [-3], [2]])
    assert scheme.votes(scheme.code(3), outputs).tolist() == [[1, 1, 1]]
    assert scheme.combine(scheme.code(3), outputs)[0] == pytest.approx([1 + 2 / 9, 5 / 6, 5 / 6])
    assert pg.OneVsRest().votes(pg.OneVsRest().code(3), outputs).tolist() == [[1, 0, 1]]


@pytest.mark.parametrize(("n_classes", "distance"), [(3, 2), (4, 4), (5, 8)])
def test_full_codes_correct_as_many_errors_as_their_distance_allows(n_classes, distance):
    scheme = pg.OutputCodes()
    code = scheme.code(n_classes)
    assert least_distance(code) == distance
    for flipped in combinations(range(code.shape[1]), (distance - 1) // 2):
        outputs = code.T.astype(float)
        outputs[list(flipped)] *= -100  # wrong, and very sure of it
        assert scheme.combine(code, outputs).argmax(axis=1).tolist() == list(range(n_classes))


@given(st.integers(4, 12), st.integers(5, 20), st.integers(0, 99))
def test_codes_have_distinct_words_and_distinct_two_sided_problems(n_classes, n_bits, seed):
    code = error_correcting_code(n_classes, n_bits, np.random.default_rng(seed))
    assert len(np.unique(code, axis=0)) == n_classes
    assert np.unique(code, axis=1).shape == code.shape and (np.ptp(code, axis=0) == 2).all()


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("n_classes", [2, 4])
@pytest.mark.parametrize("model", [pg.LogisticRegression(penalty="l2", tol=1e-9), pg.Perceptron(max_iter=3)])
def test_agrees_with_scikit_learn(scheme, n_classes, model):
    X, y = groups(n_classes)
    run = scheme(model).fit(X, y)
    assert ORACLE.check(run, X, y).verdict == "agrees"
    assert run.algorithm.scores(run.final, X).ndim == (1 if n_classes == 2 else 2)
    if reference := ORACLE.counterpart(run, X, y):
        assert np.array_equal(run.predict(X), reference.build().fit(X, y).predict(X))


def test_an_unfinished_classifier_is_reported():
    run = pg.OneVsRest(pg.Perceptron()).fit([0, 1, 2], [0, 1, 2])
    assert run.status == "capped" and "1 of 3 problems" in run.reason


def test_impossible_requests_name_their_cause():
    with pytest.raises(pg.InputError, match="3 or more"):
        pg.OutputCodes(n_bits=2).fit(*groups(5))
    with pytest.raises(pg.InputError, match="one class"):
        pg.OneVsOne().fit([1, 2], [0, 0])
    with pytest.raises(pg.InputError, match="must be a classifier"):
        pg.OneVsRest(pg.KMeans())


def test_classifiers_that_record_too_many_steps_are_refused(monkeypatch):
    monkeypatch.setattr("playground.algorithms.multiclass.schemes.MAX_RECORDED", 5)
    X, y = np.random.default_rng(0).normal(size=(60, 2)), np.arange(60) % 3
    with pytest.raises(pg.InputError, match="first 1 of 3 classifiers"):
        pg.OneVsRest(pg.SVM()).fit(X, y)
    assert len(pg.OneVsRest().fit(X, y).final.runs) == 3
