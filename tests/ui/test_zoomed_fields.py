"""What the server does for a zoomed plot, and for a choice of panels."""

import base64
import json
import math
import zlib
from dataclasses import replace
from functools import partial
from urllib.parse import parse_qsl

import numpy as np
import pytest

from playground import InputError
from playground.experiments import catalog
from playground.experiments.building import build_scene, redraw
from playground.experiments.experiment import Experiment
from playground.scene.detail import zoomed_fields
from playground.scene.fields import Grid
from playground.ui.encoded_scene import EncodedScene, SceneKey
from playground.ui.sharing import links

SVM = catalog.load("svm")
AREA = (-0.5, 0.2, -0.3, 0.2)


def encoded(experiment):
    build = partial(build_scene, SVM, experiment)
    return EncodedScene(SceneKey("svm", experiment), build(), 0, build)


def extents(scene):
    scene.zoom_to([(scene.problem.bounds, AREA)])
    data = zlib.decompress(base64.b64decode(scene.detail(lambda share: None, lambda: None)))
    panels = json.loads(data[4 : 4 + int.from_bytes(data[:4], "little")])["fields"]
    return [{tuple(field["extent"]) for field in fields} for fields in panels]


def test_a_zoomed_field_is_what_the_model_predicts_in_that_area():
    experiment = Experiment(view="margin")
    result = build_scene(SVM, experiment)
    bounds, run = result.problem.bounds, result.current.run
    field = zoomed_fields(partial(redraw, SVM, experiment, result.fits), {bounds: AREA})[0][-1]
    predicted = run.algorithm.scores(run.final, Grid(AREA, *field.classes.shape[::-1]).points) > 0
    assert 0 < predicted.mean() < 1
    assert np.array_equal(field.classes.ravel(), predicted)
    assert Grid(bounds).bounds == bounds


def test_a_comparison_is_sharpened_without_fitting_again():
    scene = encoded(Experiment.of_lesson(SVM, "outlier"))
    scene._build = lambda progress: pytest.fail("It was fitted again.")
    assert extents(scene) == [{AREA}, {AREA}, set()]


def test_a_sweep_is_sharpened():
    outlier = Experiment.of_lesson(SVM, "outlier")
    assert extents(encoded(replace(outlier, pinned=None, sweep="C"))) == [{AREA}, set()]


@pytest.mark.parametrize("area", [(1, 1, 0, 1), (0, 1, 1, 0), (0, math.inf, 0, 1), (0, math.nan, 0, 1)])
def test_an_impossible_area_is_refused(area):
    scene = encoded(Experiment())
    with pytest.raises(InputError, match="zoomed area"):
        scene.zoom_to([(scene.problem.bounds, area)])


def test_a_link_keeps_the_panels_and_they_cause_no_refit():
    chosen = Experiment(panels="1,3")
    assert SceneKey("svm", chosen) == SceneKey("svm", Experiment())
    query = dict(parse_qsl(links.link_query(SVM, chosen)))
    assert links.open_query(SVM, query).experiment.panels == "1,3"
    assert links.open_query(SVM, {"lesson": "support"}).experiment.panels == "1,2,3"
    assert links.open_query(SVM, {"lesson": "support", "panels": "2"}).experiment.panels == "2"
    with pytest.raises(InputError, match="panels are not a list of numbers"):
        links.open_query(SVM, {"panels": "first"})
