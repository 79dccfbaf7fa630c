"""What hover says of the points is the data's own values, and the model's at that step."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from playground.algorithms.descent.losses import sigmoid
from playground.data.source import Source, Table, generated
from playground.scene.encoding import encode
from playground.scene.facts import MAX_VALUES, kept_steps, measured, readable_field
from playground.scene.layers import Points
from tests.experiments.common import VIEWS
from tests.scene.hover import facts_of, read
from tests.topics.scenes import built

THREE_DIGITS = {"rel": 0.0051, "abs": 1e-8}


@pytest.mark.parametrize("size", [1e-40, 1.0, 1e60])
def test_packed_numbers_keep_three_digits(size):
    random = np.random.default_rng(0)
    values = size * np.append(
        random.normal(size=500) * 10.0 ** random.integers(-12, 12, 500), [0, 1, 9.996, -1e3]
    )
    expected = [float(f"{value:.3g}") for value in values]
    assert read(measured("", values)) == pytest.approx(expected, rel=1e-12, abs=0)
    assert np.isnan(read(measured("", [np.nan, np.inf, size]))).tolist() == [True, True, False]


def test_with_many_points_fewer_steps_are_sent_and_their_age_is_known():
    values = np.arange(1, 151)[:, None] * np.ones(5000)
    fact, kept = measured("", values), kept_steps(150, 5000)
    assert fact.values.values.size <= MAX_VALUES and (kept[0], kept[-1]) == (0, 149)
    for step in range(150):
        assert read(fact, step)[0] == pytest.approx(values[step - fact.lag.values[step], 0])


def test_a_point_keeps_its_row_and_name_through_gaps_pairs_splits_and_scaling():
    random, rows = np.random.default_rng(1), np.arange(90)
    table = pd.DataFrame(
        {
            "town": [f"<b>Å{i}" for i in rows],
            "a": 2000.0 + rows,
            "b": random.normal(size=90),
            "kind": rows % 3,
        }
    )
    table.loc[[0, 7], "b"] = np.nan
    source = Source(Table("Towns", table), "a", "b", "kind", standardize=True)
    scene = built("logistic-regression", source=source, pair="0-2", test_share=0.3).scene
    facts, records = facts_of(scene), scene.panels[0].records
    own = table.iloc[facts["Row"] - 1]
    assert len(own) == 59 and set(facts["Used for"]) == {"training", "testing"}
    assert np.column_stack([facts["a"], facts["b"]]) == pytest.approx(own[["a", "b"]].to_numpy())
    assert facts["Class"].tolist() == own["kind"].astype(str).tolist()
    assert [name.decode() for name in records.names.view("S40")] == own["town"].tolist()


@pytest.mark.parametrize(("slug", "case"), VIEWS)
def test_every_data_point_is_drawn_where_its_record_says(slug, case):
    found = built(slug, *case)
    for panel in found.scene.panels:
        records = getattr(panel, "records", None)
        if not records or not panel.drawable or panel.relabel:
            continue
        layers = [layer for layer in panel.layers if isinstance(layer, Points) and layer.rows is not None]
        assert layers
        for layer in layers:
            np.testing.assert_array_equal(layer.x, records.facts[0].values[layer.rows])


def test_residuals_at_an_early_step():
    found = built("gradient-descent", test_share=0.2)
    problem, run = found.problem, found.current.run
    X, y = np.vstack([problem.X, problem.X_test]), np.append(problem.y, problem.y_test)
    assert facts_of(found.scene, 3)["Residual y − ŷ"] == pytest.approx(y - run.predict(X, 3), **THREE_DIGITS)


def test_multipliers_slack_and_the_named_pair():
    found = built("svm", view="margin", source=generated("moons"), kernel="rbf", test_share=0.2)
    problem, run, facts = found.problem, found.current.run, facts_of(found.scene, 20)
    margins = (2 * problem.y - 1) * run.algorithm.scores(run.steps[20], problem.X)
    assert facts["α"] == pytest.approx(run.steps[20].alpha, **THREE_DIGITS)
    assert facts["Slack ξ"] == pytest.approx(np.maximum(1 - margins, 0), **THREE_DIGITS)
    i, j = facts["Row"][found.scene.panels[0].records.named.values[20]]
    assert f"points {i} and {j} by" in found.scene.captions[20].sentence


@pytest.mark.parametrize("slug", ["logistic-regression", "neural-network"])
def test_probabilities(slug):
    found = built(slug)
    X, run = np.vstack([found.problem.X, found.problem.X_test]), found.current.run
    expected = sigmoid(run.algorithm.scores(run.steps[4], X))
    assert facts_of(found.scene, 4)["Probability of B"] == pytest.approx(expected, **THREE_DIGITS)


@pytest.mark.parametrize("slug", ["decision-tree", "bagging", "adaboost", "combining", "neural-network"])
def test_the_predicted_class_at_an_early_step(slug):
    found = built(slug)
    problem = found.problem
    expected = found.current.run.predict(np.vstack([problem.X, problem.X_test]), 2)
    assert facts_of(found.scene, 2)["Predicted"].tolist() == [problem.classes[code] for code in expected]


def test_weights_clusters_and_responsibilities():
    boosted, means, mixture, density = map(built, ["adaboost", "k-means", "gaussian-mixture", "dbscan"])
    weights = boosted.current.run.steps[5].weights
    assert facts_of(boosted.scene, 5)["Weight w"] == pytest.approx(weights, **THREE_DIGITS)
    step, facts = means.current.run.steps[3], facts_of(means.scene, 3)
    assert facts["Cluster"].astype(int).tolist() == (step.labels + 1).tolist()
    gaps = np.linalg.norm(means.problem.X - step.centers[step.labels], axis=1)
    assert facts["Distance to its centroid"] == pytest.approx(gaps, **THREE_DIGITS)
    gamma, facts = mixture.current.run.steps[3].explain(mixture.problem.X)[0], facts_of(mixture.scene, 3)
    assert facts["Most likely component"].astype(int).tolist() == (gamma.argmax(axis=0) + 1).tolist()
    assert facts["Its responsibility γ"] == pytest.approx(np.sort(gamma, axis=0)[-2], rel=0.0051, abs=6e-5)
    core = density.current.run.final.log.core
    assert (facts_of(density.scene)["Type"] == "core").tolist() == core.tolist()


def test_a_function_that_a_grid_cannot_follow_is_not_read():
    def bowl(steepness):
        return lambda p: 1 + p[..., 0] ** 2 + steepness * (p[..., 1] - 0.013) ** 2

    assert readable_field("J", bowl(1), (-1, 1, -1, 1))
    assert not readable_field("J", bowl(1e6), (-1, 1, -1, 1))


@pytest.mark.parametrize("slug", ["gradient-descent", "k-means", "logistic-regression"])
def test_the_facts_of_many_points_stay_small(slug):
    scene = built(slug, source=generated("line" if slug == "gradient-descent" else "blobs", n=5000)).scene
    bare = replace(scene, panels=[replace(panel, records=None) for panel in scene.panels])
    assert len(encode(scene)) - len(encode(bare)) < 100_000
