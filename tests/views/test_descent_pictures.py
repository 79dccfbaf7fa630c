import numpy as np
import pytest

from playground.algorithms.descent.least_squares import LeastSquares
from playground.data.source import real
from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Setup
from playground.scene.boundaries import in_own_units
from playground.scene.comparison import frozen
from playground.scene.layers import Lines
from playground.scene.worked import worked
from playground.topics.regression import landscape
from playground.wording import num, vec


def built(slug, source=None, **settings):
    return build_scene(catalog.load(slug), Experiment(Setup(source, settings=settings)))


def lines_at(panel, step):
    return [layer for layer in frozen(panel, step).layers if isinstance(layer, Lines)]


def test_the_line_and_the_residuals_are_the_models_predictions():
    shown = built("gradient-descent", solver="sgd")
    run, problem = shown.current.run, shown.problem
    residuals, *_, line = lines_at(shown.scene.panels[0], 7)
    assert line.y == pytest.approx(run.predict(line.x, 7))
    assert residuals.y == pytest.approx(np.column_stack([problem.y, run.predict(problem.X, 7)]))


def test_each_contour_is_level_and_the_arrow_points_where_the_next_step_goes():
    shown = built("gradient-descent")
    J, steps = LeastSquares(shown.problem.X, shown.problem.y), shown.current.run.steps
    rings, arrow, _ = lines_at(shown.scene.panels[1], 3)
    assert np.ptp(J.cost(np.stack([rings.x, rings.y], axis=-1)), axis=1) == pytest.approx(0, abs=1e-12)
    move = steps[4].theta - steps[3].theta
    assert np.arctan2(np.diff(arrow.y), np.diff(arrow.x)) == pytest.approx(np.arctan2(move[1], move[0]))


def test_a_caption_has_the_steps_own_numbers_even_after_thinning():
    shown = built("gradient-descent", learning_rate=0.001, max_iter=2000)
    step, caption = shown.current.run.final, shown.scene.captions[-1]
    assert caption.sentence.startswith("Step 2,000")
    assert num(step.cost) in caption.sentence
    assert caption.worked.endswith(f"= {vec(step.previous - 0.001 * step.gradient)}")


def test_standardised_coefficients_are_also_given_in_the_datas_units():
    shown = built("gradient-descent", real("penguins"), solver="closed_form")
    problem, theta = shown.problem, shown.current.run.final.theta
    slope, intercept = np.polyfit(problem.raw[:, 0], problem.y, 1)
    assert in_own_units(theta, problem.scaler) == pytest.approx([intercept, slope])
    assert all(num(abs(value), 3) in shown.scene.captions[-1].sentence for value in (slope, theta[1]))


def test_neither_divergence_nor_a_start_in_view_moves_the_axes():
    usual = built("gradient-descent").scene.panels
    wild = built("gradient-descent", learning_rate=3.0, start=(2, 1)).scene.panels
    assert [(p.x, p.y) for p in wild[:2]] == [(p.x, p.y) for p in usual[:2]]


def test_a_start_out_of_view_widens_the_window():
    assert landscape.including((-2, 2, -1, 1), np.array([0, 10])) == pytest.approx((-22, 22, -11, 11))


def test_the_race_draws_the_chosen_racers_and_their_step_sizes():
    shown = built("optimizers", racers=("plain", "adagrad"), follow="adagrad")
    steps = shown.current.run.steps
    plain, adagrad = lines_at(shown.scene.panels[0], 2)
    assert [plain.x[2], plain.y[2], adagrad.x[2], adagrad.y[2]] == pytest.approx(
        steps[2].thetas[[0, 3]].ravel()
    )
    rates = 0.2 / np.hypot(steps[1].gradients[3], steps[2].gradients[3])
    for bars, rate in zip(lines_at(shown.scene.panels[2], 2), rates, strict=True):
        assert bars.y.max(axis=1) == pytest.approx([0.05, rate])
    move = steps[2].thetas[3] - steps[1].thetas[3]
    line = worked("−{} × {}", rates, steps[2].gradients[3], equals=move, digits=2)
    assert shown.scene.captions[2].worked == f"Δθ = {line}"


def test_the_cost_curve_fills_axes_that_the_rate_does_not_move():
    usual, *others = (
        built("gradient-descent", learning_rate=rate).scene.panels[2] for rate in (0.1, 0.01, 0.07, 0.5)
    )
    assert all((panel.x, panel.y) == (usual.x, usual.y) for panel in others)
    (curve,) = usual.curves
    across = np.log(curve.x / usual.x.low) / np.log(usual.x.high / usual.x.low)
    still_falling = curve.y - curve.y[-1] > 0.01 * np.ptp(curve.y)
    assert usual.x.log
    assert across[still_falling].max() > 0.45
    assert across[-1] > 0.8


def test_racers_that_are_level_share_the_lead():
    topic = catalog.load("optimizers")
    captions = build_scene(topic, Experiment(topic.lessons["momentum"].setup)).scene.captions
    # Momentum's first step is a plain one.
    assert "Plain descent and Momentum share the lead" in captions[1].sentence
    assert "Momentum leads" in captions[-1].sentence


def test_the_race_speaks_only_of_the_racers_that_are_shown():
    def said(*racers, sweep=""):
        setup = Setup(settings={"learning_rate": 2.0, "racers": racers})
        scene = build_scene(catalog.load("optimizers"), Experiment(setup, sweep=sweep)).scene
        return " ".join([*(caption.sentence for caption in scene.captions), scene.ending])

    assert said("plain", "adam").endswith("Diverged: Plain descent. Lower the learning rate α = 2.")
    for text in said("rmsprop", "adam"), said("rmsprop", "adam", sweep="max_iter"):
        assert "Adam" in text and not any(word in text for word in ("Plain", "SGD", "Momentum", "iverged"))
