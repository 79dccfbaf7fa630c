"""The arena page."""

from dataclasses import replace
from urllib.parse import urlencode

import streamlit as st

from playground.data.problem import Needs, require_suitable
from playground.data.source import Source, generated
from playground.errors import InputError
from playground.topics import catalog
from playground.topics.arena import KINDS, arena_problem, arena_scene, compete
from playground.topics.experiment import Experiment
from playground.topics.staging import Progress, Staged, unfitted
from playground.topics.topic import Topic
from playground.ui.address import enter, write_address
from playground.ui.data_panel import show_data_panel, show_ways_on
from playground.ui.navigation import in_app, page_of
from playground.ui.parts import show_neighbours, show_title
from playground.ui.sharing.links import address_query
from playground.ui.stage import picture_of, show_notice, show_picture
from playground.ui.toolbar import show_data_toolbar
from playground.ui.widgets import bound

SLUG = "arena"
_TOPIC = Topic(generated("moons", noise=0.2), {}, {})


def show_arena_page(script: str) -> None:
    if not in_app(script):
        return
    desk = enter(SLUG, _TOPIC)
    kind = desk.experiment.view if desk.experiment.view in KINDS else "classifiers"
    needs = Needs(KINDS[kind])  # type: ignore[arg-type]

    def switch(view: str) -> None:
        desk.experiment = replace(desk.experiment, view=view)

    with st.sidebar:
        show_data_panel(desk, needs)
    header = st.container(key="header", horizontal=True, vertical_alignment="center")
    notices = show_notice()
    picture = picture_of(
        (SLUG, desk.source, kind), lambda progress: _staged(desk.source, kind, needs, progress)
    )
    with header:
        show_title(SLUG)
        options = {"options": list(KINDS), "format_func": str.capitalize, "label_visibility": "collapsed"}
        bound(st.segmented_control, "Kind", "arena:kind", kind, switch, required=True, **options)
        show_data_toolbar(desk)
    if picture.staged.error:
        with notices:
            show_ways_on(desk)
    show_picture(desk, picture, labelled=bool(needs.target))
    st.container(key="explanation").markdown(catalog.entries()[SLUG].explanation)
    show_neighbours(SLUG)
    write_address(desk)
    if address := st.session_state.pop("following_link", None):
        st.switch_page(page_of(address[0]), query_params=address[1])


def _staged(source: Source, kind: str, needs: Needs, progress: Progress) -> Staged:
    problem = None
    try:
        problem = arena_problem(source, kind)
        require_suitable(problem, needs)
        results = compete(source, kind, progress)
    except InputError as error:
        return unfitted(problem, str(error))
    linked = []
    for result in results:
        query = address_query(catalog.load(result.entrant.slug), Experiment(result.setup))
        linked.append(
            result._replace(panel=replace(result.panel, href=f"{result.entrant.slug}?{urlencode(query)}"))
        )
    return Staged(arena_scene(problem, kind, linked), problem)
