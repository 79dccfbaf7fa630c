import numpy as np
import pytest

from playground.algorithms.features import LIFTS
from playground.data.source import generated
from playground.experiments.plan import Plan
from playground.experiments.topic import Setup
from playground.scene.comparison import frozen
from playground.scene.fields import Grid
from playground.scene.layers import Field
from playground.topics.support_vectors.kernels import TOPIC
from playground.topics.support_vectors.kernels.kernel_trick import trick_scene
from playground.topics.support_vectors.kernels.lift import lift_scene
from playground.topics.support_vectors.kernels.mercer import mercer_scene, mercer_test
from playground.topics.support_vectors.kernels.structures import structures_scene


def fitted(method, **settings):
    return Plan.of(TOPIC, Setup(None, method, settings)).fit()


@pytest.mark.parametrize("name", LIFTS)
def test_the_plane_its_trace_and_the_field_are_the_model(name):
    fit = fitted("lift", feature_map=name)
    scene, run = lift_scene(fit), fit.run
    space, below = (frozen(panel, len(scene.captions) - 1) for panel in scene.panels[:2])
    plane, trace, field = space.layers[2], space.layers[-1], below.layers[0]
    corners = np.column_stack([plane.x, plane.y, plane.z])
    assert run.final.solution.scores(corners[:3])[0] == pytest.approx(0, abs=1e-9)
    assert run.algorithm.scores(run.final, np.column_stack([trace.x, trace.y])) == pytest.approx(0, abs=0.01)
    assert (field.classes.ravel() == run.predict(Grid(field.extent).points)).all()


def test_the_trick_worked_by_hand():
    scene = trick_scene(fitted("lift", feature_map="cone", point_u=(1, 2), point_v=(3, 1)))
    assert scene.captions[0].worked == "9 + 4 + 12 = 25"


@pytest.mark.parametrize(
    ("settings", "dimensions"), [({"kernel": "linear"}, 2), ({"kernel": "poly", "degree": 2}, 6)]
)
def test_the_eigenvalues_count_the_feature_space_s_dimensions(settings, dimensions):
    eigenvalues = mercer_test(fitted("mercer", **settings)).eigenvalues[-1]
    assert (np.count_nonzero(eigenvalues), eigenvalues.min()) == (dimensions, 0)


@pytest.mark.parametrize(("kind", "label"), [("strings", "noun"), ("trees", "asks"), ("graphs", "alcohol")])
def test_the_query_gets_the_model_s_class(kind, label):
    fit = fitted("structures", kind=kind)
    assert fit.problem.classes[fit.run.predict(fit.options.read().counts[-1:])[0]] == label
    assert f"“{label}”" in structures_scene(fit).captions[-1].sentence


def test_mercer_s_test_draws_no_boundary_when_the_svm_has_none():
    scene = mercer_scene(fitted("mercer", kernel="linear", C=np.inf))
    assert not any(isinstance(layer, Field) for layer in scene.panels[1].layers)
    assert scene.ending.startswith(
        "This kernel meets Mercer’s condition on any points. No hard margin exists"
    )


@pytest.mark.parametrize(("n", "said"), [(1500, ""), (2000, "1,000 of 2,000 points")])
def test_the_feature_space_says_when_it_draws_only_some_points(n, said):
    fit = Plan.of(TOPIC, Setup(generated("circles", n=n), "lift")).fit()
    space, trick = lift_scene(fit).panels[0], trick_scene(fit).panels[1]
    assert space.note == said == trick.title.partition(", ")[2]
    assert len(space.layers[0].x) == (1000 if said else n)
