"""A rerun that Streamlit has asked to stop, as it does when a newer one starts in another thread."""

import pytest
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.testing.v1 import AppTest

from playground.ui import topic_page
from playground.ui.reruns import stop_if_overtaken
from tests.driving import ROOT


@pytest.mark.parametrize("looks", [False, True])
def test_an_overtaken_rerun_stores_no_picture_and_ends_where_it_looks_for_a_change(monkeypatch, looks):
    app = AppTest.from_file(ROOT / "app.py", default_timeout=60).run().switch_page("pages/k-means.py").run()
    session, build, finished = app.session_state["session"], topic_page.build_scene, []
    before = session.scene

    def overtaken(topic, experiment, progress):
        built = build(topic, experiment)
        get_script_run_ctx().script_requests.request_stop()
        if looks:
            stop_if_overtaken()
        finished.append(True)
        return built

    monkeypatch.setattr(topic_page, "build_scene", overtaken)
    app.switch_page("pages/dbscan.py").run()
    assert session.scene is before and bool(finished) != looks
