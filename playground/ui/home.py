"""The home page: what this is, and a gallery of the topics in their suggested order."""

import base64
from functools import cache
from itertools import groupby

import streamlit as st

from playground.experiments import catalog
from playground.ui.navigation import page_of
from playground.ui.state.arrival import enter

_INTRODUCTION = """
#### Watch machine-learning algorithms learn, step by step, with the arithmetic on your own data.

A program *learns* if its **performance** at a **task** improves with **experience**. On these pages the
experience is the points, the task is on the main plot, and a curve beside it measures the performance.

Pick any topic, or follow the numbers. Play it forwards and backwards, change a setting, draw on the plot,
or open one of its lessons.
"""
_KINDS = {
    "Start with data": (("Data",), "Generate it, draw it or upload it. It follows you to every page."),
    "Supervised learning": (
        ("Regression", "Classification", "Probability", "Ensembles", "Evaluation"),
        "Each example comes with its answer: a number in regression, a class in classification.",
    ),
    "Unsupervised learning": (
        ("Clustering", "Dimensions"),
        "There are no answers. The task is to find structure: groups, or a few directions that matter.",
    ),
    "Semi-supervised and reinforcement learning": (
        ("More",),
        "In the first, only a few examples have answers. In the second, an agent acts and is rewarded later.",
    ),
}
_KIND_OF_GROUP = {group: kind for kind, (groups, _) in _KINDS.items() for group in groups}


def show_home() -> None:
    enter("")
    introduction, beside = st.columns([3, 2], gap="large")
    introduction.title("ML Playground", anchor=False)
    introduction.markdown(_INTRODUCTION, anchors=False)
    numbered = enumerate(catalog.entries().values(), 1)
    for kind, members in groupby(numbered, key=lambda member: _KIND_OF_GROUP[member[1].group]):
        with beside if kind == "Start with data" else st.container():
            st.markdown(f"### {kind}\n{_KINDS[kind][1]}", anchors=False)
            with st.container(key=f"gallery-{kind.split()[0].lower()}", horizontal=True):
                for number, entry in members:
                    label = f"![]({_thumbnail(entry.slug)}) **{number}\\. {entry.title}** {entry.summary}"
                    st.page_link(page_of(entry.slug), label=label)


@cache
def _thumbnail(slug: str) -> str:
    path = catalog.entries()[slug].thumbnail
    return "data:image/webp;base64," + base64.b64encode(path.read_bytes() if path.exists() else b"").decode()
