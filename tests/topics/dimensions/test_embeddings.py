import numpy as np

from playground.data.source import generated
from tests.topics.scenes import scene_and_fit


def test_the_map_drawn_is_the_embedding_and_a_sample_is_announced():
    scene, fit = scene_and_fit("embeddings", "tsne", source=generated("moons", n=1000), max_iter=150)
    points = scene.panels[0].layers[0]
    drawn, Y = np.column_stack([points.x.values[-1], points.y.values[-1]]), fit.run.final.embedding
    np.testing.assert_allclose(
        (drawn - drawn.mean(axis=0)) / drawn.std(axis=0).max(), Y / Y.std(axis=0).max(), atol=2e-3
    )
    assert "Using 400 of 1,000 rows." in fit.problem.notes
    assert scene.panels[1].drawable


def test_the_signals_go_from_the_columns_to_the_sources():
    scene, fit = scene_and_fit("embeddings", "ica")
    lanes, head = scene.panels[1].layers[0].y.values, fit.problem.X[:150]
    for drawn, expected in (lanes[0], head), (lanes[-1], fit.run.predict(head)):
        np.testing.assert_allclose(np.corrcoef(drawn, expected.T).diagonal(2), 1)


def test_the_search_ends_on_the_peaks():
    scene, _ = scene_and_fit("embeddings", "ica", "search")
    profile, marks = scene.panels[1].layers
    assert (profile.x[0], profile.x[-1]) == (0, 180)  # the same axis, so only rounding tells them apart
    x, y = profile.x[:-1], profile.y[:-1]
    peaks = x[(y > np.roll(y, 1)) & (y > np.roll(y, -1))]
    np.testing.assert_allclose(np.sort(marks.x.values[-1]), peaks, atol=3)
