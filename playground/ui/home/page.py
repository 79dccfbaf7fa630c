"""What this is, a demonstration, the way into the course, and the gallery."""

import streamlit as st

from playground.experiments import catalog
from playground.experiments.course import COURSE
from playground.ui.course.card import FORWARD, show_course_link
from playground.ui.course.state import FINISHED
from playground.ui.home.demo import show_demo
from playground.ui.home.gallery import show_gallery
from playground.ui.navigation import page_of
from playground.ui.state.arrival import enter

_INTRODUCTION = """
#### See how machine learning works, one step at a time.

A program *learns* when its performance at a task improves with experience, such as seeing examples. Here you
can watch that happen. Draw your own data, change the settings, and follow the calculation in each step.
"""
_COURSE = (
    f"This opens a short course of {len(COURSE)} pages, with two or three things to try on each. "
    "You do not need to know any machine learning."
)


def show_home() -> None:
    session = enter("")
    opening = st.container(key="opening", horizontal=True, vertical_alignment="center")
    with opening, st.container(key="welcome"):
        st.title("ML Playground", anchor=False)
        st.markdown(_INTRODUCTION, anchors=False)
        _show_way_in()
    with opening:
        show_demo(session)
    show_gallery()


def _show_way_in() -> None:
    if FINISHED.items() <= st.query_params.to_dict().items():
        following = catalog.learning_order()[len(COURSE)]
        st.markdown("**You have finished the course.** Go on to the next topic, or choose any page below.")
        st.container(key="start").page_link(page_of(following.slug), label=following.title, **FORWARD)
    else:
        with st.container(key="start"):
            show_course_link(next(iter(COURSE)), "Start here", **FORWARD)
        st.markdown(_COURSE)
