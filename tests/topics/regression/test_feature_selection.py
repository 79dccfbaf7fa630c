import numpy as np
import pandas as pd
import pytest
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from playground.data.drawing import BLANK_CANVAS, Stroke, apply_stroke, blank_canvas
from playground.data.points import select_points
from playground.data.source import example, generated, real, uploaded
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.scene.colors import ACCENT
from playground.scene.comparison import frozen
from playground.topics.regression.feature_selection import TOPIC
from playground.topics.regression.feature_selection.pitfalls import selected_within_folds
from playground.topics.regression.feature_selection.views import scorer_of, selection_scene, subset_scores
from playground.wording import percent


def trial_of(*setup):
    return Plan.of(TOPIC, Setup(*setup)).fit()


def test_both_sides_of_the_leak_match_scikit_learn():
    fit = Plan.of(TOPIC, TOPIC.lessons["leak"].setup).fit()
    problem, kept, folds = fit.problem, fit.run.final.selected, PredefinedSplit(scorer_of(fit)[1].folds)
    inside = make_pipeline(SelectKBest(k=8), KNeighborsClassifier())
    honest = cross_val_score(inside, problem.X, problem.y, cv=folds)
    flattered = cross_val_score(KNeighborsClassifier(), problem.X[:, kept], problem.y, cv=folds)
    assert selected_within_folds(fit)[0][-1] == pytest.approx(honest.mean())
    assert subset_scores(fit).validated[-1] == pytest.approx(flattered.mean())
    assert subset_scores(fit).test[-1] == pytest.approx(
        inside.fit(problem.X, problem.y).score(problem.X_test, problem.y_test)
    )


@pytest.mark.parametrize("direction", ["forward", "backward"])
def test_captions_and_the_curve_give_the_wrappers_own_accuracy(direction):
    fit = trial_of(real("iris"), "wrapper", {"direction": direction})
    scene, steps = selection_scene(fit), fit.run.steps
    np.testing.assert_allclose(scene.panels[1].curves[0].y[:-1], [100 * step.value for step in steps[:-1]])
    for step, caption in zip(steps, scene.captions, strict=True):
        assert caption.sentence.endswith(f"{percent(step.value)}.")


def test_added_columns_are_twins_and_noise():
    problem = trial_of(generated("moons", n=2000), "filter", {"twins": 3, "noise_columns": 1}).problem
    assert problem.names == ("x₁", "x₂", "x₁′", "x₂′", "x₁′′", "noise 1")
    r = np.corrcoef(problem.X.T, problem.y)
    np.testing.assert_allclose(r[[0, 1, 0], [2, 3, 4]], 1 / np.sqrt(1 + 0.2**2), atol=0.005)
    assert np.abs(np.delete(r[5], 5)).max() < 0.1


def test_another_point_or_column_leaves_the_noise_where_it_was():
    X, y = np.random.default_rng(0).normal(size=(21, 2)), np.arange(21) % 2
    before = trial_of(example("Drawn", X[:20], y[:20]), "filter", {"noise_columns": 6}).problem.X[:, 2:]
    after = trial_of(example("Drawn", X, y), "filter", {"noise_columns": 7}).problem.X[:20, 2:-1]
    np.testing.assert_allclose(after / after[0], before / before[0])


def drawn_on(source, points):
    stroke = Stroke("add", np.array(points, float), np.ones(2))
    return apply_stroke(source, select_points(source), BLANK_CANVAS, stroke)


def test_no_column_is_added_to_the_users_own_data_unless_they_ask():
    upload = uploaded("mine.csv", TOPIC.source.frame)
    for own in (upload, drawn_on(upload, [[0, 0]]), drawn_on(blank_canvas(), [[0, 0], [1, 1]])):
        values = Plan.of(TOPIC, Setup(own)).values()
        assert (values["twins"], values["noise_columns"]) == (0, 0)
    assert trial_of(upload, "filter").problem.names == ("x₁", "x₂")
    assert trial_of(upload, "filter", {"twins": 1}).problem.names == ("x₁", "x₂", "x₁′")


def test_the_page_says_what_it_adds_to_built_in_data_even_after_a_stroke():
    for source in (None, drawn_on(TOPIC.source, [[0, 0]])):
        notes = build_scene(TOPIC, Experiment(Setup(source, "filter"))).problem.notes
        assert notes[-1] == "Added to the data: 2 noisy copies (′) and 6 noise features."


def test_only_data_with_two_columns_of_its_own_can_be_drawn_on():
    assert selection_scene(trial_of()).panels[2].drawable
    assert not selection_scene(trial_of(real("penguins"))).panels[2].drawable


def test_the_last_step_shows_what_each_column_adds():
    fit = trial_of()
    _, first, second, third, *_ = fit.run.steps
    texts = selection_scene(fit).panels[0].layers[4].text.values[-1]
    assert texts[second.feature] == f"+{100 * (second.value - first.value):.1f}"
    assert texts[third.feature] == f"−{100 * (second.value - third.value):.1f}"


def thirty_columns():
    rng, y = np.random.default_rng(0), np.arange(60) % 2
    frame = pd.DataFrame(rng.normal(size=(60, 30)) + np.outer(y, rng.uniform(size=30))).add_prefix("column ")
    return uploaded("wide.csv", frame.assign(label=np.where(y, "yes", "no")))


@pytest.mark.parametrize(
    ("method", "settings"), [("wrapper", {"direction": "backward"}), ("filter", {"k": 8})]
)
def test_on_many_columns_each_step_draws_its_feature_and_the_last_lists_those_kept(method, settings):
    built = build_scene(
        TOPIC, Experiment(Setup(thirty_columns(), method, {"n_features_to_select": 8, **settings}))
    )
    problem, steps, panel = built.current.problem, built.current.run.steps, built.scene.panels[0]
    assert len(steps) > 14 and len(problem.names) == 30
    for t, step in list(enumerate(steps))[1:-1]:
        drawn = frozen(panel, t)
        row = list(drawn.relabel["y"].ticks.values()).index(problem.names[step.feature])
        assert np.flatnonzero(drawn.layers[3].color == ACCENT).tolist() == [row]
        if row == 13:
            assert np.corrcoef(drawn.layers[2].x, problem.X[:, step.feature])[0, 1] == pytest.approx(1)
    kept = ", ".join(np.array(problem.names)[steps[-1].selected])
    assert ", ".join(filter(None, np.ravel(built.scene.panels[2].rows.values[-1]))) == kept
    assert TOPIC.methods[method].numbers(built.current)["selected features"][-1] == kept
