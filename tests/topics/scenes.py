"""Shortcuts from a page's name and settings to its fit and its scene."""

import numpy as np

from playground.experiments import catalog
from playground.experiments.building import build_scene
from playground.experiments.experiment import Experiment
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.scene.comparison import frozen
from playground.scene.fields import Grid
from playground.scene.layers import Field
from tests.experiments.common import assert_sound


def fitted(slug, method="", source=None, **settings):
    return Plan.of(catalog.load(slug), Setup(source, method, settings)).fit()


def built(slug, method="", view="", source=None, **settings):
    return build_scene(catalog.load(slug), Experiment(Setup(source, method, settings), view))


def scene_and_fit(*args, **settings):
    found = built(*args, **settings)
    assert not found.error
    assert_sound(found.scene)
    return found.scene, found.current


def layers_at(panel, step, kind):
    return [layer for layer in frozen(panel, step).layers if isinstance(layer, kind)]


def assert_field_is_the_prediction(scene, fit, step=-1):
    """The main panel's regions, at one of the run's steps."""
    fields = layers_at(scene.panels[0], step % len(scene.captions), Field)
    (field,) = (layer for layer in fields if layer.classes is not None and layer.border)
    grid = Grid(field.extent, *field.classes.shape[::-1])
    np.testing.assert_array_equal(field.classes.ravel(), fit.run.predict(grid.points, step))
