import gc
import itertools
import weakref
from types import SimpleNamespace

import numpy as np
from streamlit.testing.v1 import AppTest

from playground.server import process, run_cache, timeout
from playground.server.sizes import bytes_held
from tests.driving import ROOT


def test_a_visitor_holds_no_run_of_a_page_that_they_have_left():
    app = AppTest.from_file(ROOT / "app.py", default_timeout=60).run()
    runs = []
    for slug in ("preprocessing", "k-means", "dbscan", "svm"):
        assert not app.switch_page(f"pages/{slug}.py").run().exception
        runs.append(weakref.ref(app.session_state["session"].scene.result))
        if slug == "preprocessing":
            runs.append(weakref.ref(runs[-1]().cleaning))
    gc.collect()
    assert [run() is None for run in runs] == [True, True, True, True, False]


def test_a_crowded_server_drops_the_largest_run_and_builds_the_same_one_when_it_is_needed(monkeypatch):
    def visit(n):
        app = AppTest.from_file(ROOT / "app.py", default_timeout=60).run()
        app.query_params.update({"data": "blobs", "data.n": str(n)})
        picture = app.switch_page("pages/k-means.py").run().session_state["session"].scene
        assert len(picture.result.problem.X) == n
        return app, picture, weakref.ref(picture.result)

    monkeypatch.setattr(run_cache, "_entries", weakref.WeakKeyDictionary())
    _small_app, _, small = visit(100)
    app, picture, large = visit(5000)
    centers = picture.result.current.run.final.centers.copy()
    monkeypatch.setattr(run_cache, "MAX_BYTES", bytes_held(small(), large()))
    _latest_app, _, latest = visit(200)
    gc.collect()
    assert small() and latest() and not large()

    hours = itertools.count(step=3600).__next__  # the second fit must not be stopped, however slow it is
    monkeypatch.setattr(timeout, "time", SimpleNamespace(monotonic=hours, thread_time=hours))
    assert not app.run().exception and app.session_state["session"].scene is picture
    assert picture not in run_cache._entries  # showing it again took no fit
    np.testing.assert_array_equal(picture.result.current.run.final.centers, centers)


def test_a_large_cleaning_is_dropped_in_time_and_its_page_still_works(monkeypatch):
    app = AppTest.from_file(ROOT / "app.py", default_timeout=60).run()
    picture = app.switch_page("pages/preprocessing.py").run().session_state["session"].scene
    cleaning, result = weakref.ref(picture.result.cleaning), picture.result.cleaning.result.copy()
    monkeypatch.setattr(run_cache, "MAX_BYTES", 1000)
    process.sweep()
    assert cleaning()
    monkeypatch.setattr(process, "UNUSED_SECONDS", 0)
    process.sweep()
    assert not cleaning()
    assert not app.run().exception and picture.cached_result.cleaning.result.equals(result)


def test_a_slice_counts_as_the_array_that_it_keeps_alive_and_that_counts_once():
    whole = np.zeros(100_000)
    assert whole.nbytes < bytes_held([whole[:1]], {"again": whole[1:]}) < 1.01 * whole.nbytes
