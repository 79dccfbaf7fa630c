"""The opening view of the SVM page."""

from math import inf

import numpy as np
import pytest

from playground.algorithms.svm.margin import least_slack, slack_at, widest_margin
from playground.data.source import example, generated
from playground.scene.panels import Gesture
from playground.topics.support_vectors.svm import TOPIC
from playground.topics.support_vectors.svm.own_line import OwnLine
from tests.topics.scenes import built, fitted, scene_and_fit

EXAMPLE = example("The explanation's example", [[1, 1], [3, 3], [4, 5]], [0, 1, 1])


@pytest.mark.parametrize("allowed", [0, 0.5, 1, 2.7, 6])
def test_the_widest_margin_is_what_a_search_over_widths_finds(allowed):
    distances = np.random.default_rng(0).normal(1.5, 1, (30, 12))
    widths = np.geomspace(1e-3, 30, 20_000)
    totals = np.array([slack_at(row[None], widths).sum(axis=1) for row in distances])
    searched = np.where(totals <= allowed, widths, 0).max(axis=1)
    assert 0 < np.count_nonzero(searched) < 30 or allowed == 6
    assert widest_margin(distances, allowed) == pytest.approx(searched, rel=1e-3)
    assert least_slack(distances) == pytest.approx(totals.min(axis=1), abs=0.01)


@pytest.mark.parametrize(("source", "C"), [(None, 2.0), (None, 0.05), (generated("separable"), inf)])
def test_the_margin_only_widens_and_no_line_beats_the_svm(source, C):
    rng = np.random.default_rng(0)
    start = OwnLine(fitted("svm", source=source, C=C))
    assert 0 < start.widths[0] < start.widths[-1]
    for ends in start.ends + rng.normal(0, 0.5, (15, 2, 2)):
        own = OwnLine(fitted("svm", source=source, C=C, line=ends.tolist()))
        assert (np.diff(own.widths) > -2e-3).all()  # to within the solver's tolerance
    assert widest_margin(start.distances[-1:], start.allowed_slack) == pytest.approx(start.widths[-1], 2e-3)


def test_the_example_of_the_explanation():
    scene, _ = scene_and_fit("svm", source=EXAMPLE, line=((2, 1), (2, 4)))
    assert scene.captions[0].worked == "2 × 1 = 2"
    assert scene.captions[-1].sentence.startswith("The best margin is 2.83 wide, and yours is 2 wide.")
    assert scene.captions[-1].worked == "w = 0.25 × (3, 3) − 0.25 × (1, 1) = (0.5, 0.5)"
    assert scene.panels[1].rows == [
        ["1", "0.25", "−1", "(1, 1)", "(−0.25, −0.25)"],
        ["2", "0.25", "+1", "(3, 3)", "(0.75, 0.75)"],
        ["Sum", "", "", "", "w = (0.5, 0.5)"],
    ]


def test_a_line_that_misclassifies_has_no_hard_margin():
    scene, _ = scene_and_fit("svm", source=EXAMPLE, line=((3.5, 1), (3.5, 4)))
    assert scene.captions[0].sentence == "Your line has no margin, because it misclassifies 1 point."


def test_a_handle_moves_its_own_end_only():
    fit = fitted("svm")
    changes = TOPIC.methods["svm"].on_gesture(fit, Gesture("line", 1.0, 2.0, item=1))
    assert changes == {"line": (tuple(OwnLine(fit).ends[0]), (1.0, 2.0))}


def test_handles_in_one_place_give_a_picture_and_other_shapes_a_message():
    scene_and_fit("svm", line=((1, 1), (1, 1)))
    assert "two points" in built("svm", line=(1, 2, 3)).error


@pytest.mark.parametrize(("source", "kernel"), [(None, "rbf"), (generated("blobs", classes=3), "linear")])
def test_there_is_no_line_to_drag_unless_the_svm_is_one_line(source, kernel):
    scene, _ = scene_and_fit("svm", source=source, kernel=kernel)
    assert not scene.panels[0].handles and "To drag a line" in scene.captions[0].sentence


def test_without_a_hard_margin_no_best_line_is_claimed():
    scene, _ = scene_and_fit("svm", source=generated("xor"), C=inf)
    assert len(scene.panels) == len(scene.captions) == 1 and "No hard margin exists" in scene.ending
