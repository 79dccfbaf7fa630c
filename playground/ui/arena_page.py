"""The arena page."""

from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

import streamlit as st

from playground.data.saving import to_csv
from playground.experiments import catalog
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Setup
from playground.topics.evaluation.arena import ALL, KINDS, ArenaSceneResult, build_arena_scene
from playground.ui.custom_page import show_custom_page, show_explanation
from playground.ui.parts import view_of
from playground.ui.sharing.links import address_query
from playground.ui.state.arrival import enter
from playground.ui.state.page_state import PageState
from playground.ui.state.session import current_scene
from playground.ui.toolbar import show_download
from playground.ui.widgets import bound_widget


def show(slug: str) -> None:
    page = enter(slug).page(slug)
    view = view_of(page, {name: kind.label for name, kind in KINDS.items()})
    kind = KINDS[view]
    show_custom_page(
        page,
        lambda experiment, progress: build_arena_scene(
            experiment.setup.source or page.default_source, kind, partial(_address, page), progress
        ),
        requirements=kind.requirements,
        labelled=bool(kind.requirements.target),
        views={
            name: other.label for name, other in KINDS.items() if other.every_variant == kind.every_variant
        },
        tabs={"How it works": show_explanation, "Numbers": _show_scores},
        downloads=_downloads,
    )
    with st.sidebar:
        _show_variants_switch(page, view)


def _show_variants_switch(page: PageState, view: str) -> None:
    def switch(on: bool) -> None:
        page.experiment = replace(page.experiment, view=ALL * on + view.removeprefix(ALL), panels="")

    bound_widget(
        st.toggle,
        "Show all variants",
        f"{page.slug}:variants",
        KINDS[view].every_variant,
        switch,
        help="When this is off, one model stands for each family, such as one kernel for all SVMs.",
    )


def _address(page: PageState, slug: str, setup: Setup) -> str:
    return f"{slug}?{urlencode(address_query(catalog.load(slug), Experiment(setup), page.library.data))}"


def _show_scores(page: PageState) -> None:
    if isinstance(contest := current_scene().result, ArenaSceneResult):
        st.dataframe(contest.scores.round(3), hide_index=True, placeholder="")


def _downloads(page: PageState) -> None:
    if isinstance(contest := current_scene().result, ArenaSceneResult):
        show_download("Scores (CSV)", "table", lambda: to_csv(contest.scores), "arena.csv")
