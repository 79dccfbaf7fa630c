"""What the course's tasks say will happen does happen, on the data that each page opens with."""

from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.course import COURSE
from playground.topics.regression.regularization.complexity import train_and_test
from playground.ui.sharing.links import open_query


def fit_with(slug, **changes):
    topic = catalog.load(slug)
    query = {**COURSE[slug].opening, **{name: str(value) for name, value in changes.items()}}
    return build_scene(topic, open_query(topic, query).experiment).current


def test_a_larger_learning_rate_first_saves_steps_and_then_diverges():
    usual, larger, too_large = (
        fit_with("gradient-descent", **rate).run
        for rate in ({}, {"learning_rate": 0.2}, {"learning_rate": 1})
    )
    assert larger.indices[-1] < usual.indices[-1]
    assert too_large.final.cost > too_large.steps[0].cost


def test_one_neighbour_gives_a_perfect_training_accuracy():
    assert fit_with("knn", n_neighbors=1).accuracies["training"] == 1


def test_degree_twelve_overfits_and_ridge_helps():
    def errors(**changes):
        return [curve[-1] for curve in train_and_test(fit_with("regularization", **changes))]

    (train_1, test_1), (train_5, test_5), (train_12, test_12) = errors(), errors(degree=5), errors(degree=12)
    assert train_1 > train_5 > train_12
    assert test_1 > test_5 < test_12
    assert errors(degree=12, method="ridge")[1] < test_12


def test_the_elbow_is_at_four_clusters():
    three, four, five = (fit_with("k-means", n_clusters=k).run.final.inertia for k in (3, 4, 5))
    assert three - four > 5 * (four - five)
