import numpy as np
import pytest

from playground.algorithms.descent.least_squares import LeastSquares
from playground.data.source import generated, real
from playground.scene.boundaries import in_data_units
from playground.scene.layers import Lines
from playground.scene.panels import Gesture
from playground.topics.regression import landscape
from playground.topics.regression.gradient_descent import move_start
from playground.wording import num, vec
from tests.topics.scenes import built, layers_at


def test_the_line_and_the_residuals_are_the_models_predictions():
    shown = built("gradient-descent", view="contours", solver="sgd")
    run, problem = shown.current.run, shown.problem
    residuals, *_, line = layers_at(shown.scene.panels[1], 7, Lines)
    assert line.y == pytest.approx(run.predict(line.x, 7))
    assert residuals.y == pytest.approx(np.column_stack([problem.y, run.predict(problem.X, 7)]))


SOURCES = [None, real("penguins"), generated("line", n=40, stretch=5.0)]


@pytest.mark.parametrize("source", SOURCES)
def test_each_square_is_square_on_screen_and_has_its_points_error_as_its_side(source):
    shown = built("gradient-descent", source=source, learning_rate=0.001)
    panel = shown.scene.panels[0]
    squares = layers_at(panel, 2, Lines)[0]
    x, y = squares.x[:, 0], squares.y[:, 0] * panel.y.scale
    errors = np.abs(shown.current.run.predict(x, 2) - y) / panel.y.scale
    pixel = (panel.x.high - panel.x.low) / 1000
    assert panel.equal and np.isin(x, shown.problem.X).all()
    assert np.ptp(squares.x, axis=1) == pytest.approx(errors, abs=pixel)
    assert np.ptp(squares.y, axis=1) == pytest.approx(errors, abs=pixel)


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("moved", [0, 1])
def test_a_handle_moves_its_own_end_of_the_starting_line(source, moved):
    shown = built("gradient-descent", source=source)
    panel = shown.scene.panels[0]
    heights = np.clip([handle.y for handle in panel.handles], panel.y.low, panel.y.high)
    heights[moved] = 0.3 * panel.y.low + 0.7 * panel.y.high
    changes = move_start(shown.current, Gesture("line", panel.handles[moved].x, heights[moved], moved))
    after = built("gradient-descent", source=source, **changes)
    assert [handle.y for handle in after.scene.panels[0].handles] == pytest.approx(heights, abs=0.002)
    assert after.current.run.steps[0].theta == pytest.approx(changes["start"])


@pytest.mark.parametrize(("solver", "used"), [("batch", 30), ("mini_batch", 10), ("sgd", 1)])
def test_the_table_adds_up_to_the_gradient_that_moved_the_line(solver, used):
    shown = built("gradient-descent", view="gradient", solver=solver)
    run, rows = shown.current.run, shown.scene.panels[0].rows.values[3]
    *terms, total, gradient = ([float(cell.replace("−", "-")) for cell in row[-2:]] for row in rows)
    first = int(rows[0][0]) - 1
    x, y = shown.problem.X[first, 0], shown.problem.y[first]
    assert terms[0] == pytest.approx((run.predict([x], 2)[0] - y) * np.array([1, x]), rel=1e-3)
    assert np.sum(terms, axis=0) == pytest.approx(total, abs=0.02)
    assert np.divide(total, used) == pytest.approx(gradient, rel=2e-3)
    assert gradient == pytest.approx((run.steps[2].theta - run.steps[3].theta) / 0.1, rel=1e-3)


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
    assert in_data_units(theta, problem.scaler) == pytest.approx([intercept, slope])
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
