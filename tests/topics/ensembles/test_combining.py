from itertools import pairwise

import numpy as np
import pytest

from playground.data.source import generated
from playground.scene.fields import Grid
from playground.scene.layers import Field
from tests.topics.scenes import assert_field_is_the_prediction, layers_at, scene_and_fit


def number(text):
    return float(text.split()[-1].replace("−", "-"))


@pytest.mark.parametrize("method", ["majority", "weighted", "gating", "stacking"])
def test_the_last_field_is_the_prediction(method):
    assert_field_is_the_prediction(*scene_and_fit("combining", method))


@pytest.mark.parametrize("source", [None, generated("blobs", classes=3, noise=0.8, n=90)])
@pytest.mark.parametrize("method", ["majority", "weighted", "gating", "stacking"])
def test_the_table_has_each_members_vote_and_the_runs_own_result(method, source):
    query = np.array([[0.4, 0.1]])
    scene, fit = scene_and_fit("combining", method, source=source, query=query[0].tolist(), n_splits=2)
    rows, final, classes = scene.panels[2].rows.values[-1], fit.run.final, fit.problem.classes
    assert [row[1] for row in rows[:3]] == [classes[m.fitted.predict(query)[0]] for m in final.members]
    assert rows[-1][:2] == ["Ensemble", classes[fit.run.predict(query)[0]]]
    if method != "majority":
        F = fit.run.algorithm.scores(final, query).max()
        assert sum(number(row[-1]) for row in rows[:-1]) == pytest.approx(F, abs=0.1)
        assert number(rows[-1][-1]) == number(scene.captions[-1].worked) == pytest.approx(F, rel=0.05)


def test_each_map_shows_its_own_member():
    scene, fit = scene_and_fit("combining")
    maps = layers_at(scene.panels[1], 3, Field)
    for field, member in zip(maps, fit.run.final.members, strict=True):
        grid = Grid(fit.problem.bounds, *field.classes.shape[::-1])
        np.testing.assert_array_equal(field.classes.ravel(), member.fitted.predict(grid.points))
    assert all(a.extent[1] < b.extent[0] for a, b in pairwise(maps))


def test_the_page_opens_on_a_point_where_a_member_is_outvoted():
    scene, _ = scene_and_fit("combining")
    *members, ensemble = (row[1] for row in scene.panels[2].rows.values[-1])
    assert members.count(ensemble) == 2 and scene.captions[-1].worked.endswith("2 against 1")
