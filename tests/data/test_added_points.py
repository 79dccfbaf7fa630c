"""Points added by hand are always training points."""

import numpy as np
import pytest

import playground as pg
from playground.data.drawing import BLANK_CANVAS, Stroke, apply_stroke, blank_canvas
from playground.data.editing import edited
from playground.data.points import select_points
from playground.data.problem import REST, DataRequirements, prepare
from playground.data.source import generated
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Setup
from playground.topics.preparation.preprocessing.building import build_cleaning_scene
from playground.ui.sharing.document import source_from_json, source_to_json
from playground.ui.sharing.tables import pack, unpack

CLASSES = DataRequirements("classes")
BLOBS = generated("blobs", classes=3, n=90)
NEW = [[20.0 + i, 20.0] for i in range(10)]


def stroke(source, tool, path):
    made = Stroke(tool, np.array(path, float), np.array([0.3, 0.3]), "B")
    return apply_stroke(source, select_points(source), BLANK_CANVAS, made)


def split(source, requirements=CLASSES, pair=None):
    """The first coordinate of the training points and of the test points."""
    problem = prepare(select_points(source), requirements, test_share=0.3, pair=pair)
    return problem.X[:, 0].tolist(), problem.X_test[:, 0].tolist()


@pytest.mark.parametrize(
    ("requirements", "pair"),
    [(CLASSES, None), (CLASSES, (1, 2)), (CLASSES, (0, REST)), (DataRequirements("number"), None)],
)
def test_added_points_train_and_the_others_keep_their_sides(requirements, pair):
    training, test = split(BLOBS, requirements, pair)
    assert split(stroke(BLOBS, "add", NEW), requirements, pair) == (training + [x for x, _ in NEW], test)


def test_added_points_are_in_a_sample_and_move_no_other_to_the_other_side():
    requirements = DataRequirements("classes", max_points=40)
    before, after = split(BLOBS, requirements), split(stroke(BLOBS, "add", NEW), requirements)
    assert len(after[0] + after[1]) == 40
    assert {*after[0]} - {*before[0]} == {x for x, _ in NEW}
    assert after[1] and {*after[1]} <= {*before[1]}


def test_erasing_and_editing_keep_track_of_the_added_points():
    source = stroke(stroke(BLOBS, "add", NEW), "erase", [NEW[3], select_points(BLOBS).X[0]])
    row = {"x₁": "40", "x₂": "20", "class": "A"}
    source = edited(
        source, {"edited_rows": {}, "deleted_rows": [0, len(source.frame) - 1], "added_rows": [row]}
    )
    assert source.frame["x₁"][source.by_hand].tolist() == [20, 21, 22, 24, 25, 26, 27, 28, 40]
    assert not stroke(source, "clear", []).table.added


def test_cleaning_learns_from_added_rows_and_from_all_of_a_few_rows():
    def test_rows(source):
        return build_cleaning_scene(Experiment(Setup(source))).cleaning.test_rows.tolist()

    assert test_rows(stroke(BLOBS, "add", NEW)) == test_rows(BLOBS) != []
    assert test_rows(generated("blobs", n=20)) == []


def test_the_page_says_why_added_points_are_not_held_out():
    def notes(source, share):
        return prepare(select_points(stroke(source, "add", NEW)), CLASSES, test_share=share).notes

    (counted,), (drawn,) = notes(BLOBS, 0.3), notes(blank_canvas(), 0.3)
    assert (
        counted
        == "73 training points and 27 test points (hollow). Points added by hand are always training points."
    )
    assert "by hand are always training points, so there are no test points" in drawn
    assert notes(BLOBS, 0) == ()


def test_added_points_survive_a_link_and_older_links_keep_their_split():
    source = stroke(BLOBS, "add", NEW)
    stored = unpack(pack(source_to_json(source)))
    assert source_from_json(stored) == source
    del stored["table"]["added"]
    assert [x for x in split(source_from_json(stored))[1] if x >= 20] == [22, 25, 27]


@pytest.mark.parametrize("added", [-1, 101, 1.5, "3", True, None])
def test_a_damaged_count_of_added_points_is_refused(added):
    stored = unpack(pack(source_to_json(stroke(BLOBS, "add", NEW))))
    stored["table"]["added"] = added
    with pytest.raises(pg.InputError, match="added by hand"):
        source_from_json(stored)
