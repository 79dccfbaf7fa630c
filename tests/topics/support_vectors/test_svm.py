from math import inf

import numpy as np
import pytest

from playground.data.source import example, generated, real
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.scene.comparison import frozen
from playground.scene.fields import Grid
from playground.scene.layers import Field, Lines
from playground.topics.support_vectors.svm import TOPIC
from playground.topics.support_vectors.svm.views import margin_scene
from playground.wording import num, vec

MOONS = generated("moons", n=150, noise=0.45, seed=1)


def built(source=None, **settings):
    fit = Plan.of(TOPIC, Setup(source or MOONS, settings={"kernel": "rbf", **settings})).fit()
    return fit, margin_scene(fit)


def layers_at(scene, step, kind):
    return [layer for layer in frozen(scene.panels[0], step).layers if isinstance(layer, kind)]


@pytest.mark.parametrize(("source", "step"), [(None, -1), (None, 5), (real("penguins"), -1)])
def test_the_field_is_the_prediction(source, step):
    fit, scene = built(source)
    (field,) = layers_at(scene, step % len(scene.captions), Field)
    rows, columns = field.classes.shape
    predicted = fit.run.predict(Grid(field.extent, columns, rows).points, step)
    assert (field.classes.ravel() == predicted).all()


def test_slack_lines_end_on_their_margins():
    fit, scene = built(kernel="linear")
    lines = layers_at(scene, len(scene.captions) - 1, Lines)[0]
    ends = np.column_stack([lines.x[:, 1], lines.y[:, 1]])
    ends = ends[np.isfinite(ends[:, 0])]
    assert len(ends) >= np.count_nonzero(fit.run.final.alpha == fit.run.algorithm.C) > 0
    assert np.abs(fit.run.algorithm.scores(fit.run.final, ends)) == pytest.approx(1)


def test_captions_give_the_numbers_worked_by_hand():
    _, scene = built(example("Pair", [[0, 0], [2, 2]], [0, 1]), kernel="linear", test_share=0.0)
    _, update, result = scene.captions
    assert "rises from 0 to 0.25, with 2 support vectors" in update.sentence
    assert update.worked == "δ = 2 / 8 = 0.25;  α_{2} = 0.25,  α_{1} = 0.25"
    assert result.worked == "w = (0.5, 0.5), b = −1, 2/‖w‖ = 2.83"


def test_standardised_weights_are_also_given_in_the_data_s_units():
    fit, scene = built(real("penguins"), kernel="linear", pair="0-2")
    corners = fit.problem.scaler.apply([[0, 0], [1, 0], [0, 1]])
    b, *shifted = fit.run.algorithm.scores(fit.run.final, corners)
    assert f"w = {vec(np.array(shifted) - b)}, b = {num(b, 3)}" in scene.captions[-1].sentence


def test_no_boundary_is_drawn_as_the_result_when_there_is_none():
    fit, scene = built(generated("xor"), kernel="linear", C=inf)
    assert fit.run.status == "infeasible"
    assert not layers_at(scene, len(scene.captions) - 1, Field)


def test_the_kkt_panel_places_each_point_by_its_margin_and_multiplier():
    fit, scene = built()
    panel, solution, C = scene.panels[2], fit.run.final.solution, fit.run.algorithm.C
    x, y = (values.values[-1] for values in (panel.layers[-1].x, panel.layers[-1].y))
    assert panel.x.offset + panel.x.scale * x == pytest.approx(solution.margins[0], abs=0.013)
    assert C * (y / max(panel.y.ticks)) == pytest.approx(solution.alpha[0], abs=C / 400)


@pytest.mark.parametrize(("settings", "share"), [({}, 0.85), ({"max_iter": 30}, 0.85), ({"gamma": 5.0}, 0.6)])
def test_the_run_fills_its_step_axis(settings, share):
    _, scene = built(**settings)
    assert share < scene.ticks[-1] / scene.panels[1].x.high < 1


def test_an_unfinished_run_does_not_claim_that_points_are_on_the_margin():
    fit, scene = built(max_iter=10)
    assert scene.captions[-1].sentence == f"The SVM has {len(fit.run.final.support)} support vectors so far."
