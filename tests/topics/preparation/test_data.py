from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd
import pytest

from playground.data.drawing import blank_canvas
from playground.data.source import example, generated, uploaded
from playground.experiments.experiment import Experiment
from playground.topics.preparation.data import TOPIC
from playground.topics.preparation.data.views import build_view
from playground.topics.preparation.overview import build_data_scene
from playground.ui.sharing import links
from tests.experiments.common import assert_sound

TABLE = pd.DataFrame({"a": [1.5, 2, 4, 3, np.nan], "b": [2.5, 1, 7, 3, 1]})


def sentence(source):
    return build_data_scene(source).scene.captions[0].sentence


@pytest.mark.parametrize(
    ("labels", "census"),
    [
        (["u", "v", None, "v", "w"], "4 points: 1 in class u, 2 in class v, 1 with no label."),
        ([2, 10, np.nan, 10, 2], "4 points: 1 in class 2, 2 in class 10, 1 with no label."),
        (["u", "v", "u", "v", None], "4 points: 2 in class u, 2 in class v."),
    ],
)
def test_an_empty_label_leaves_the_other_labels_in_view(labels, census):
    assert sentence(uploaded("t", TABLE.assign(label=labels))).startswith(census)


def test_only_data_with_no_label_column_is_without_labels():
    source = uploaded(
        "t", pd.DataFrame({"a": np.arange(12) / 2, "b": np.arange(12) % 5 / 2, "k": [*"abcdefghijkl"]})
    )
    assert sentence(source).startswith("12 points, without labels.")
    assert "“k” is not shown" in sentence(replace(source, label="k"))


@pytest.mark.parametrize("name", TOPIC.lessons)
def test_each_lesson_shows_what_it_claims_and_survives_a_link(name):
    lesson, experiment = TOPIC.lessons[name], Experiment.of_lesson(TOPIC, name)
    finding = lesson.explain([])
    assert finding.holds and len(finding.text) <= 330, finding.text
    scene = build_view(lesson.setup.source, lesson.view).scene
    assert scene.captions[-1].worked.split()[-1] in finding.text
    opened = links.open_query(TOPIC, dict(parse_qsl(links.link_query(TOPIC, experiment), True))).experiment
    assert opened.follows_lesson(TOPIC) and opened.view == lesson.view


@pytest.mark.parametrize(("view", "wrong"), [("nearest", [4, 10]), ("largest", [4])])
def test_a_simple_rule_rings_and_counts_its_mistakes(view, wrong):
    source = example("Five", [[0, 0], [1, 0], [2.5, 0], [10, 0], [4, 0]], [0, 0, 0, 0, 1])
    scene = build_view(source, view).scene
    rings = next(layer for layer in scene.panels[0].layers if getattr(layer, "hollow", False))
    assert sorted(rings.x) == wrong
    assert scene.captions[-1].worked.endswith(f"{5 - len(wrong)} / 5 = {100 - 20 * len(wrong)}%")


@pytest.mark.parametrize("view", ["nearest", "largest"])
def test_a_simple_rule_takes_awkward_data_or_says_why_not(view):
    same_place = example("Twins", [[1, 1], [1, 1]], [0, 1])
    for source in blank_canvas(), same_place, generated("blobs", n=5000, classes=10):
        built = build_view(source, view)
        assert not built.error and assert_sound(built.scene)
    for source in generated("line"), example("One", [[1, 1]], [0]):
        assert "class" in build_view(source, view).error
