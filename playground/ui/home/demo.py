"""The home page's demonstration: a real run of k-means in the real player, with plainer captions."""

from dataclasses import replace

import numpy as np
import streamlit as st

from playground.experiments import catalog
from playground.experiments.building import Progress, SceneResult, build_scene
from playground.experiments.experiment import Experiment
from playground.scene.panels import Caption, Panel
from playground.ui.controls import show_control
from playground.ui.previews import answer_through_reruns
from playground.ui.scene_view import show_scene
from playground.ui.sliders import SETTINGS, setting_controls
from playground.ui.state.items import new_id
from playground.ui.state.library import Library
from playground.ui.state.page_state import PageState
from playground.ui.state.session import Session

TOPIC, SLIDER = "k-means", "n_clusters"
STEPS_PER_SECOND = 1.0
_CAPTIONS = {
    "seed": "k-means looks for groups of points, called clusters. Each centre starts at a ring.",
    "assign": "Each point joins the cluster whose centre is nearest.",
    "update": "Each centre moves to the middle of its cluster.",
}
_CONVERGED = "No point changes its cluster, so the algorithm stops."
_INVITATION = "Drag a ring to start a centre somewhere else."


def show_demo(session: Session) -> None:
    """Its state is kept under the home page's empty slug, and has its own library, so no page notices it."""
    page = session.pages.get("")
    if not page or page.unloaded or not session.scene or session.builder is not build_demo:
        page = session.pages[""] = PageState(TOPIC, Library(), visit=new_id())
    with st.container(key="demo"):
        _show_run(session, page)
    answer_through_reruns()


@st.fragment
def _show_run(session: Session, page: PageState) -> None:
    inputs = ("demo", page.experiment)  # the k-means page has another scene for the same experiment
    if not session.scene or session.scene.key.inputs != inputs:
        page.open_at(None)  # each change plays from the start
    show_scene(page, inputs, build_demo, sidebar=lambda: None, labelled=None)
    control = next(control for control in setting_controls(page) if control.name == SLIDER)
    show_control(SETTINGS, control, lambda name, value: page.change_settings(**{name: value}))


def build_demo(experiment: Experiment, progress: Progress) -> SceneResult:
    result = build_scene(catalog.load(TOPIC), experiment, progress)
    if not result.current:
        return result
    scene, steps = result.scene, result.current.run.steps
    captions = [Caption(_CAPTIONS[step.phase]) for step in steps]
    if steps[-1].phase == "assign" and not steps[-1].changed:
        captions[-1] = Caption(_CONVERGED)
    plot = scene.panels[0]
    assert isinstance(plot, Panel)
    # The last step would add rings round the outliers, which a newcomer would try to drag.
    layers = [layer for layer in plot.layers if not np.array_equal(layer.since, len(steps) - 1)]
    panel = replace(plot, title="k-means finds groups", layers=layers)
    scene = replace(
        scene, panels=[panel], captions=captions, ending=_INVITATION, pace=STEPS_PER_SECOND, listings=()
    )
    return replace(result, scene=scene)
