"""The home page: what this is, and a gallery of the topics in their suggested order."""

import base64
from functools import cache
from itertools import count, groupby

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
# A section begins at this `order` in the course, and holds every page up to the next section.
_SECTIONS = {
    0: ("Start with data", "Generate it, draw it or upload it. It follows you to every page."),
    200: (
        "Supervised learning",
        "Each example comes with its answer: a number in regression, a class in classification.",
    ),
    700: (
        "Unsupervised learning",
        "There are no answers. The task is to find structure: groups, or a few directions that matter.",
    ),
    900: (
        "Semi-supervised and reinforcement learning",
        "In the first, only a few examples have answers. In the second, an agent acts and is rewarded later.",
    ),
}


def show_home() -> None:
    enter("")
    introduction, beside = st.columns([3, 2], gap="large")
    introduction.title("ML Playground", anchor=False)
    introduction.markdown(_INTRODUCTION, anchors=False)
    numbers = count(1)
    for start, entries in groupby(catalog.entries().values(), key=_section_start):
        title, description = _SECTIONS[start]
        with st.container() if start else beside:
            st.markdown(f"### {title}\n{description}", anchors=False)
            with st.container(key=f"gallery-{start}", horizontal=True):
                for entry, number in zip(entries, numbers, strict=False):
                    label = f"![]({_thumbnail(entry.slug)}) **{number}\\. {entry.title}** {entry.summary}"
                    st.page_link(page_of(entry.slug), label=label)


def _section_start(entry: catalog.Entry) -> int:
    return max(start for start in _SECTIONS if start <= entry.order)


@cache
def _thumbnail(slug: str) -> str:
    path = catalog.entries()[slug].thumbnail
    return "data:image/webp;base64," + base64.b64encode(path.read_bytes() if path.exists() else b"").decode()
