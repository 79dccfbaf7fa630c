"""From a recipe or a table to what a page fits."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import playground as pg
from playground.data.drawing import BLANK_CANVAS, MAX_DRAWN, Stroke, apply_stroke, blank_canvas, pen_classes
from playground.data.editing import edited
from playground.data.generators import SHAPES, GeneratorSettings, generate
from playground.data.points import select_points
from playground.data.problem import REST, DataRequirements, bounds_around, prepare
from playground.data.real import REAL_DATASETS
from playground.data.source import Table, example, generated, real, uploaded
from playground.data.splits import holdout_mask
from playground.experiments.plan import points_of, problem_of

CLASSES = DataRequirements("classes")


@pytest.mark.parametrize("shape", SHAPES)
def test_a_seed_fixes_each_shape(shape):
    first = generate(GeneratorSettings(shape, n=57, outliers=3))
    assert len(first) == 57 and first.notna().all().all()
    assert first.equals(generate(GeneratorSettings(shape, n=57, outliers=3)))
    assert not first.equals(generate(GeneratorSettings(shape, n=57, outliers=3, seed=1)))


def test_each_knob_changes_only_what_it_names():
    plain = generate(GeneratorSettings("moons"))
    noisy, thrown, wide = (
        generate(GeneratorSettings("moons", **knob))
        for knob in ({"label_noise": 0.1}, {"outliers": 4}, {"stretch": 10})
    )
    assert (noisy["class"] != plain["class"]).sum() == 20 and noisy["x₁"].equals(plain["x₁"])
    assert (thrown["x₁"] != plain["x₁"]).sum() == 4
    np.testing.assert_allclose(wide["x₁"], 10 * plain["x₁"], atol=0.01)
    assert generate(GeneratorSettings("moons", n=110, balance=0.1))["class"].value_counts().to_dict() == {
        "A": 100,
        "B": 10,
    }


def test_separable_data_stays_separable_at_full_noise():
    points = select_points(generated("separable", noise=1.0))
    assert (
        pg.SVM(kernel="linear", C=1000).fit(points.X, points.codes).predict(points.X) == points.codes
    ).all()


@pytest.mark.parametrize("name", REAL_DATASETS)
def test_real_sets_load_with_labels(name):
    points = select_points(real(name), need_labels=True)
    assert len(points.X) > 100 and len(points.classes) > 1


def test_incomplete_rows_are_counted_and_a_missing_label_matters_only_where_labels_do():
    source = uploaded(
        "t", pd.DataFrame({"a": [1.5, None, 3, 4], "b": [2.5, 1, 7, 3], "class": ["u", "v", None, "v"]})
    )
    assert select_points(source, need_labels=True).notes == ("2 incomplete rows left out.",)
    assert len(select_points(source).X) == 3


def test_forty_classes_are_refused_with_the_reason():
    frame = pd.DataFrame(
        {"a": np.arange(80) * 0.5, "b": np.arange(80) % 7 * 1.5, "k": [f"c{i % 40}" for i in range(80)]}
    )
    with pytest.raises(pg.InputError, match="40 different values"):
        select_points(replace(uploaded("t", frame), label="k"), need_labels=True)


@pytest.mark.parametrize("components", [False, True])
def test_test_rows_cannot_influence_the_training_data(components):
    source = replace(real("iris"), components=components)
    points = points_of(source, CLASSES)
    spoilt = replace(points, X=points.X + 100 * holdout_mask(points.codes, 0.3)[:, None])
    clean, other = (problem_of(source, each, CLASSES, 0.3) for each in (points, spoilt))
    assert len(clean.X_test) == pytest.approx(45, abs=3)
    np.testing.assert_array_equal(clean.X, other.X)


def test_a_sample_is_stratified_and_announced():
    points = select_points(generated("moons", n=5000, balance=0.02))
    problem = prepare(points, replace(CLASSES, max_points=500))
    assert np.bincount(problem.y).tolist() == [490, 10]
    assert problem.notes == ("Using 500 of 5,000 rows.",)


def test_two_of_three_classes_keep_their_colours():
    points = select_points(generated("blobs", classes=3, n=30))
    pair, rest = prepare(points, CLASSES, pair=(0, 2)), prepare(points, CLASSES, pair=(2, REST))
    assert (pair.classes, pair.palette.tolist(), len(pair.X)) == (("A", "C"), [0, 2], 20)
    assert rest.classes[rest.y[points.codes == 2][0]] == "C" and rest.y.sum() == 10


def stroke(source, tool, path, label="A"):
    return apply_stroke(
        source,
        select_points(source),
        BLANK_CANVAS,
        Stroke(tool, np.array(path, float), np.array([0.3, 0.3]), label),
    )


def test_strokes_add_move_and_erase():
    drawing = stroke(stroke(blank_canvas(), "add", [[0, 0], [1.23456, 1]]), "add", [[2, 2]], "C")
    drawing = stroke(stroke(drawing, "move", [[2.1, 2], [-2, -2]]), "erase", [[0.1, 0.1], [3, 0]])
    assert drawing.frame.to_numpy().tolist() == [[1.235, 1, "A"], [-2, -2, "C"]]
    assert pen_classes(select_points(drawing)) == [("A", 0), ("B", 1), ("C", 2), ("D", 3)]
    assert stroke(drawing, "erase", [[4, 3]]) is drawing
    with pytest.raises(pg.InputError, match="at most"):
        stroke(drawing, "add", np.zeros((MAX_DRAWN, 2)))


def test_drawing_on_an_upload_keeps_it_private():
    assert stroke(uploaded("t", pd.DataFrame({"a": [1.5, 2], "b": [3.5, 1]})), "add", [[0, 0]]).private


def test_the_table_editor_changes_adds_and_deletes_rows():
    edits = {
        "edited_rows": {0: {"x₂": "9"}},
        "deleted_rows": [1],
        "added_rows": [{"x₁": "5", "x₂": "6", "class": "B"}, {}],
    }
    result = edited(example("t", [[1, 2], [3, 4]], [0, 1]), edits)
    assert select_points(result, need_labels=True).X.tolist() == [[1, 9], [5, 6]]
    assert edited(generated("moons", n=4), edits).canvas


def test_a_year_and_the_label_are_not_among_the_further_features():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(9, 3)), columns=[*"abc"])
    source = uploaded("t", frame.assign(Year=[2007, 2008, 2009] * 3))
    assert select_points(replace(source, label=None), wide=True).names == ("a", "b", "c")
    assert select_points(replace(source, label="c", more=("c", "Year")), wide=True).names == (
        "a",
        "b",
        "Year",
    )


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("wide", [False, True])
@pytest.mark.parametrize("n", [1, 30])
def test_generated_points_are_the_same_as_those_of_their_table(shape, wide, n):
    source = generated(shape, n=n, classes=4, label_noise=0.2)
    tabled = replace(source, origin=Table("Copy", source.frame))
    direct, selected = (select_points(each, wide=wide) for each in (source, tabled))
    np.testing.assert_equal(vars(direct), vars(selected))


def test_a_table_that_is_made_on_demand_equals_the_same_rows_given_at_once():
    made = example("Pair", [[0, 1], [2, 3]], [0, 1]).table
    assert made == Table("Pair", made.frame.copy())
    assert made != Table("Pair", made.frame.iloc[::-1])
    assert made != Table("Pair", made.frame, private=True)


def test_a_constant_column_has_room_beside_one_that_hardly_varies():
    left, right, bottom, top = bounds_around(np.array([[1, 0], [1, 1e-170]]))
    assert left < 1 < right and bottom < 0 < top


def test_a_page_that_takes_every_feature_names_the_columns_that_it_leaves_out():
    frame = pd.DataFrame(
        {"a": [1.5, 2, 4, 3], "b": [2.5, 1, 7, 3], "c": [0.5, 1, 0, 2], "class": [1, 2, 1, 2]}
    )
    source, named = uploaded("t", frame), uploaded("t", frame.assign(id=[7, 8, 3, 5], who=list("pqrs")))
    assert select_points(source, wide=True).notes == ("Not used as features: the label “class”.",)
    assert select_points(source, wide=True, need_labels=True).notes == ()
    assert select_points(named, wide=True, need_labels=True).notes == (
        "Not used as features: “id” and “who”.",
    )
    assert select_points(named).notes == ()
