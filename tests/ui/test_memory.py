import gc
import weakref

from streamlit.testing.v1 import AppTest

from tests.driving import ROOT


def test_a_visitor_holds_no_run_of_a_page_that_they_have_left():
    app = AppTest.from_file(ROOT / "app.py", default_timeout=60).run()
    runs = []
    for slug in ("preprocessing", "k-means", "dbscan", "svm"):
        assert not app.switch_page(f"pages/{slug}.py").run().exception
        runs.append(weakref.ref(app.session_state["visitor"].staged[1].staged))
        if slug == "preprocessing":
            runs.append(weakref.ref(runs[-1]().cleaning))
    gc.collect()
    assert [run() is None for run in runs] == [True, True, True, True, False]
