"""The card above the player: what to do on this page of the course, and the ways on, back and out."""

from typing import Any

import streamlit as st

from playground.experiments.course import COURSE
from playground.ui.course.state import FINISHED, CoursePage, opening_query
from playground.ui.navigation import page_of
from playground.ui.state.page_state import PageState
from playground.ui.state.session import Arrival, current_session
from playground.ui.widgets import action

FORWARD: dict[str, Any] = {"icon": ":material/arrow_forward:", "icon_position": "right"}
_BACK = ":material/arrow_back:"


def below_course_card(page: PageState) -> Any:
    """Shows the card if the visitor is on the course. Gives the place for the player."""
    if not isinstance(page, CoursePage):
        return st
    place, step = st.container(key="on-course"), COURSE[page.slug]
    with place, st.container(key="course", horizontal=True, vertical_alignment="center"):
        with st.container(key="course-tasks"):
            st.markdown("\n".join(f"1. {task}" for task in step.tasks))
        with st.container(key="course-way"):
            _show_way(page.slug)
    return place


def show_course_link(slug: str, label: str, **options: Any) -> None:
    st.page_link(page_of(slug), label=label, query_params=opening_query(slug), **options)


def _show_way(slug: str) -> None:
    slugs = list(COURSE)
    position = slugs.index(slug)
    st.markdown(f"**Page {position + 1} of {len(slugs)}:** {COURSE[slug].title}")
    with st.container(key="course-links", horizontal=True, vertical_alignment="center"):
        st.button("Leave the course", type="tertiary", on_click=action(_leave, slug))
        if position:
            show_course_link(slugs[position - 1], "Back", icon=_BACK)
        else:
            st.page_link(page_of(""), label="Back", icon=_BACK)
        with st.container(key="course-next", width="content"):
            if position + 1 < len(slugs):
                show_course_link(slugs[position + 1], "Next", **FORWARD)
            else:
                st.page_link(page_of(""), label="Finish", query_params=FINISHED, **FORWARD)


def _leave(slug: str) -> None:
    current_session().destination = Arrival(slug, {}, "history")
