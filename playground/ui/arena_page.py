"""The arena page."""

from functools import partial
from urllib.parse import urlencode

import streamlit as st

from playground.data.saving import to_csv
from playground.experiments import catalog
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Setup
from playground.topics.evaluation.arena import KINDS, ArenaSceneResult, build_arena_scene
from playground.ui.custom_page import show_custom_page, show_explanation
from playground.ui.parts import view_of
from playground.ui.sharing.links import address_query
from playground.ui.state.arrival import enter
from playground.ui.state.page_state import PageState
from playground.ui.state.session import current_scene
from playground.ui.toolbar import show_download

_VIEWS = {name: kind.label for name, kind in KINDS.items()}


def show(slug: str) -> None:
    page = enter(slug).page(slug)
    kind = KINDS[view_of(page, _VIEWS)]
    show_custom_page(
        page,
        lambda experiment, progress: build_arena_scene(
            experiment.setup.source or page.default_source, kind, partial(_address, page), progress
        ),
        requirements=kind.requirements,
        labelled=bool(kind.requirements.target),
        views=_VIEWS,
        tabs={"How it works": show_explanation, "Numbers": _show_scores},
        downloads=_downloads,
    )


def _address(page: PageState, slug: str, setup: Setup) -> str:
    return f"{slug}?{urlencode(address_query(catalog.load(slug), Experiment(setup), page.library.data))}"


def _show_scores(page: PageState) -> None:
    if isinstance(contest := current_scene().result, ArenaSceneResult):
        st.dataframe(contest.scores.round(3), hide_index=True, placeholder="")


def _downloads(page: PageState) -> None:
    if isinstance(contest := current_scene().result, ArenaSceneResult):
        show_download("Scores (CSV)", "table", lambda: to_csv(contest.scores), "arena.csv")
