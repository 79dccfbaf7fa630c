import numpy as np
import pytest

from playground.algorithms.descent.least_squares import LeastSquares
from playground.data.source import real
from playground.scene.boundaries import in_own_units
from playground.scene.layers import Lines
from playground.topics.regression import landscape
from playground.wording import num, vec
from tests.topics.scenes import built, layers_at


def test_the_line_and_the_residuals_are_the_models_predictions():
    shown = built("gradient-descent", solver="sgd")
    run, problem = shown.current.run, shown.problem
    residuals, *_, line = layers_at(shown.scene.panels[0], 7, Lines)
    assert line.y == pytest.approx(run.predict(line.x, 7))
    assert residuals.y == pytest.approx(np.column_stack([problem.y, run.predict(problem.X, 7)]))


def test_each_contour_is_level_and_the_arrow_points_where_the_next_step_goes():
    shown = built("gradient-descent")
    J, steps = LeastSquares(shown.problem.X, shown.problem.y), shown.current.run.steps
    rings, arrow, _ = layers_at(shown.scene.panels[1], 3, Lines)
    assert np.ptp(J.cost(np.stack([rings.x, rings.y], axis=-1)), axis=1) == pytest.approx(0, abs=1e-12)
    move = steps[4].theta - steps[3].theta
    assert np.arctan2(np.diff(arrow.y), np.diff(arrow.x)) == pytest.approx(np.arctan2(move[1], move[0]))


def test_a_caption_has_the_steps_own_numbers_even_after_thinning():
    shown = built("gradient-descent", learning_rate=0.001, max_iter=2000)
    step, caption = shown.current.run.final, shown.scene.captions[-1]
    assert caption.sentence.startswith("Step 2,000")
    assert num(step.cost) in caption.sentence
    assert caption.worked.endswith(f"= {vec(step.before - 0.001 * step.gradient)}")


def test_standardised_coefficients_are_also_given_in_the_datas_units():
    shown = built("gradient-descent", source=real("penguins"), solver="closed_form")
    problem, theta = shown.problem, shown.current.run.final.theta
    slope, intercept = np.polyfit(problem.raw[:, 0], problem.y, 1)
    assert in_own_units(theta, problem.scaler) == pytest.approx([intercept, slope])
    assert all(num(abs(value), 3) in shown.scene.captions[-1].sentence for value in (slope, theta[1]))


def test_neither_divergence_nor_a_start_in_view_moves_the_axes():
    usual = built("gradient-descent").scene.panels
    wild = built("gradient-descent", learning_rate=3.0, start=(2, 1)).scene.panels
    assert [(p.x, p.y) for p in wild[:2]] == [(p.x, p.y) for p in usual[:2]]


def test_a_start_out_of_view_widens_the_window():
    assert landscape.widened_to((-2, 2, -1, 1), np.array([0, 10])) == pytest.approx((-22, 22, -11, 11))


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
