from dataclasses import replace

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import playground as pg
from playground.algorithms.validation.scoring import Record
from playground.data.problem import Problem
from playground.data.source import example, generated
from playground.experiments.controls import arena_presets
from playground.topics.evaluation.arena import KINDS, TOPIC, build_arena_scene
from playground.topics.evaluation.arena.ranking import BEST, TIED, WORSE, PreparedFolds, rank
from playground.topics.evaluation.arena.views import clustering_sentence, verdict_sentence
from tests.topics.scenes import assert_sound


def built(view, source=TOPIC.source):
    result = build_arena_scene(source, KINDS[view], lambda slug, _: slug, lambda _: None)
    assert not result.error and assert_sound(result.scene)
    return result


def record(*correct):
    """So many of 20 points in each fold."""
    return Record(None, right=tuple(np.arange(20) < n for n in correct))


def test_each_family_has_one_tile_in_the_order_of_cross_validation():
    result = built("classifiers")
    panels, means = result.scene.panels, result.scores["Cross-validation accuracy"]
    assert len({panel.href for panel in panels}) == len(panels) == 8
    assert [panel.title for panel in panels] == result.scores["Method"].tolist()
    assert means.round(9).is_monotonic_decreasing and "no winner" in result.scene.captions[0].sentence
    assert result.scores.set_index("Method")["Result"]["Logistic regression"] == WORSE


def test_all_variants_can_be_asked_for():
    assert len(built("clusterers").scene.panels) == 4
    assert len(built("all-clusterers").scene.panels) == len(arena_presets(None))


def test_a_two_class_method_is_not_ranked_among_three_classes():
    last = built("all-classifiers", generated("blobs", n=45, classes=3)).scene.panels[-1]
    assert last.title == "Perceptron" and "not ranked" in last.note


@pytest.mark.parametrize("view", ["classifiers", "ranking", "clusterers"])
def test_two_points_give_no_winner(view):
    result = built(view, example("Two", np.array([[0.0, 0], [1, 2]]), np.array([0, 1])))
    assert "significantly better" not in result.scene.captions[0].sentence


def test_the_example_of_the_explanation_is_a_tie():
    standings = rank({"second": record(18, 19, 18, 19, 18), "first": record(19, 18, 19, 20, 19)})
    assert [(label, s.verdict) for label, s in standings.items()] == [("first", TIED), ("second", TIED)]
    assert standings["second"].p == pytest.approx(0.374, abs=5e-4)
    assert "first" not in verdict_sentence(standings)


@pytest.mark.parametrize("weak", [(10, 11, 9, 10, 12), (10, 10, 10, 10, 10)])
def test_a_clear_lead_wins_even_if_it_is_the_same_in_every_fold(weak):
    standings = rank({"weak": record(*weak), "strong": record(20, 20, 20, 20, 20)})
    assert [s.verdict for s in standings.values()] == [BEST, WORSE]
    assert verdict_sentence(standings).startswith("strong")


def test_equal_clusterings_name_no_winner():
    assert "2 methods are tied" in clustering_sentence("Silhouette", {"a": 0.501, "b": 0.499, "c": 0.2})


@pytest.mark.parametrize(("standardize", "components"), [(False, False), (True, False), (True, True)])
def test_each_fold_is_prepared_from_its_training_rows_alone(standardize, components):
    rng = np.random.default_rng(0)
    X, y = rng.standard_cauchy((80, 4)) * [1, 10, 100, 1000], rng.integers(2, size=80)
    source = replace(TOPIC.source, standardize=standardize, components=components)
    folds = PreparedFolds.of(source, Problem(X, y))
    steps = [StandardScaler()] * standardize + [PCA(2)] * components + [KNeighborsClassifier(1)]
    theirs = cross_val_score(make_pipeline(*steps), X, y, cv=[(f.train, f.test) for f in folds.folds])
    assert folds.cross_validate(pg.KNN(n_neighbors=1)).accuracies == pytest.approx(theirs)


@pytest.mark.slow
def test_all_variants_on_many_classes_are_cross_validated_on_fewer_points():
    y = np.arange(180) % 6
    X = np.random.default_rng(0).normal(size=(180, 2)) + 5 * y[:, None]
    assert "uses 150 points" in built("all-classifiers", example("Six", X, y)).problem.notes[-1]


def test_one_more_point_in_each_of_unequal_folds_is_a_tie():
    sizes = (31, 31, 30, 30, 30)
    first, second = (Record(None, right=tuple(np.arange(n) >= wrong for n in sizes)) for wrong in (0, 1))
    standing = rank({"first": first, "second": second})["second"]
    assert (standing.verdict, standing.p) == (TIED, pytest.approx(2 / 2**5))
