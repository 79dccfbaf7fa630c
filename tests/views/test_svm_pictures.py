from math import inf

import numpy as np
import pytest

from playground.data.source import example, generated, real
from playground.topics.plan import Plan
from playground.topics.svm import TOPIC
from playground.topics.topic import Setup
from playground.views.combining import frozen
from playground.views.fields import Grid
from playground.views.layers import Field, Lines
from playground.views.svm import margin_scene
from playground.wording import num, vec


def staged(source=None, **settings):
    trial = Plan.of(TOPIC, Setup(source, settings=settings)).fit()
    return trial, margin_scene(trial)


def layers_at(scene, step, kind):
    return [layer for layer in frozen(scene.panels[0], step).layers if isinstance(layer, kind)]


@pytest.mark.parametrize(("source", "step"), [(None, -1), (None, 5), (real("penguins"), -1)])
def test_the_field_is_the_prediction(source, step):
    trial, scene = staged(source)
    (field,) = layers_at(scene, step % len(scene.captions), Field)
    rows, columns = field.classes.shape
    predicted = trial.run.predict(Grid(field.extent, columns, rows).points, step)
    assert (field.classes.ravel() == predicted).all()


def test_slack_lines_end_on_their_margins():
    trial, scene = staged(kernel="linear")
    lines = layers_at(scene, len(scene.captions) - 1, Lines)[0]
    ends = np.column_stack([lines.x[:, 1], lines.y[:, 1]])
    ends = ends[np.isfinite(ends[:, 0])]
    assert len(ends) >= np.count_nonzero(trial.run.final.alpha == trial.run.algorithm.C) > 0
    assert np.abs(trial.run.algorithm.scores(trial.run.final, ends)) == pytest.approx(1)


def test_captions_give_the_numbers_worked_by_hand():
    _, scene = staged(example("Pair", [[0, 0], [2, 2]], [0, 1]), kernel="linear", test_share=0.0)
    _, update, result = scene.captions
    assert "Dual 0 → 0.25; 2 support vectors" in update.sentence
    assert update.worked == "δ = 2 / 8 = 0.25;  α_{2} = 0.25,  α_{1} = 0.25"
    assert result.worked == "w = (0.5, 0.5), b = −1, 2/‖w‖ = 2.83"


def test_standardised_weights_are_also_given_in_the_data_s_units():
    trial, scene = staged(real("penguins"), kernel="linear", pair="0-2")
    corners = trial.problem.scaler.apply([[0, 0], [1, 0], [0, 1]])
    b, *shifted = trial.run.algorithm.scores(trial.run.final, corners)
    assert f"w = {vec(np.array(shifted) - b)}, b = {num(b, 3)}" in scene.captions[-1].sentence


def test_no_boundary_is_drawn_as_the_result_when_there_is_none():
    trial, scene = staged(generated("xor"), kernel="linear", C=inf)
    assert trial.run.status == "infeasible"
    assert not layers_at(scene, len(scene.captions) - 1, Field)


def test_the_kkt_panel_places_each_point_by_its_margin_and_multiplier():
    trial, scene = staged()
    panel, solution, C = scene.panels[2], trial.run.final.solution, trial.run.algorithm.C
    x, y = (values.values[-1] for values in (panel.layers[-1].x, panel.layers[-1].y))
    assert panel.x.offset + panel.x.scale * x == pytest.approx(solution.margins[0], abs=0.013)
    assert C * (y / max(panel.y.ticks)) == pytest.approx(solution.alpha[0], abs=C / 400)


@pytest.mark.parametrize(("settings", "share"), [({}, 0.85), ({"max_iter": 30}, 0.85), ({"gamma": 5.0}, 0.6)])
def test_the_run_fills_its_step_axis(settings, share):
    _, scene = staged(**settings)
    assert share < scene.ticks[-1] / scene.panels[1].x.high < 1


def test_an_unfinished_run_does_not_claim_that_points_are_on_the_margin():
    trial, scene = staged(max_iter=10)
    assert scene.captions[-1].sentence == f"{len(trial.run.final.support)} support vectors so far."
