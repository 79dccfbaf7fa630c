"""A table, cleaned a stage at a time."""

from dataclasses import replace
from functools import partial

import streamlit as st

from playground.data.cleaning.pipeline import STAGES, CleaningResult
from playground.data.columns import numeric_columns
from playground.data.problem import DataRequirements
from playground.data.saving import to_csv
from playground.data.source import uploaded
from playground.oracle.preprocessing import CONVENTIONS, check_cleaning
from playground.topics.preparation.preprocessing.building import (
    CleaningSceneResult,
    build_cleaning_scene,
    is_drawable,
)
from playground.topics.preparation.preprocessing.views import VIEWS
from playground.ui.custom_page import show_custom_page, show_explanation
from playground.ui.preprocessing.sidebar import show_stages
from playground.ui.state.arrival import enter
from playground.ui.state.page_state import PageState
from playground.ui.state.session import Session, current_scene
from playground.ui.tabs import show_check
from playground.ui.toolbar import show_animation_download, show_download
from playground.ui.widgets import action, escape_markdown

_PREVIEW_CELLS = 100_000


def show(slug: str) -> None:
    session = enter(slug)
    page = session.page(slug)
    show_custom_page(
        page,
        lambda experiment, progress: build_cleaning_scene(experiment, progress, _earlier_cleaning(session)),
        requirements=DataRequirements(),
        labelled=True if is_drawable(page.experiment.setup) else None,
        views=VIEWS,
        tabs={
            "How it works": show_explanation,
            "Before and after": _show_tables,
            "Check against scikit-learn": _show_check,
        },
        downloads=_downloads,
    )
    cleaning = _cleaning()
    with st.sidebar, st.container(key="settings"):
        show_stages(page, cleaning)
        if cleaning:
            use = action(_use_everywhere, page)
            st.button(
                "Use on every page", icon=":material/done_all:", type="primary", width="stretch", on_click=use
            )
    if st.session_state.pop("cleaning:used", False):
        st.toast("The other pages now use the cleaned table.", icon=":material/check:")


def _cleaning() -> CleaningResult | None:
    result = current_scene().result
    return result.cleaning if isinstance(result, CleaningSceneResult) else None


def _earlier_cleaning(session: Session) -> CleaningResult | None:
    """The last picture's, if it is still held. Its first stages may serve again."""
    scene = session.scene
    return (
        result.cleaning if scene and isinstance(result := scene.cached_result, CleaningSceneResult) else None
    )


def _use_everywhere(page: PageState) -> None:
    """The result becomes the visitor's data, while this page keeps the table that it was made from."""
    before, table = page.source, page.library.data.cleaned(page.experiment.setup)
    result = replace(uploaded(table.name, table.frame), origin=table)
    if {before.x, before.y} <= set(numeric_columns(table.frame)):
        result = replace(result, x=before.x, y=before.y)
    label = before.label if before.label in table.frame else None
    st.session_state["cleaning:used"] = True
    page.library.adopt(replace(result, label=label, standardize=False))


def _downloads(page: PageState) -> None:
    if cleaning := _cleaning():
        st.caption("All the stages, and their result")
        show_animation_download(page)
        show_download("Cleaned table (CSV)", "table", lambda: to_csv(cleaning.result), "cleaned.csv")


def _show_tables(page: PageState) -> None:
    if not (cleaning := _cleaning()):
        st.info(escape_markdown(current_scene().error))
        return
    stage = st.selectbox("Stage", STAGES[1:], format_func=str.capitalize, width=240)
    previous = STAGES[STAGES.index(stage) - 1]
    for column, title, name in zip(st.columns(2), ("Before", "After"), (previous, stage), strict=True):
        table = cleaning.tables[name]
        shown = table.head(_PREVIEW_CELLS // table.shape[1])
        column.caption(title if len(shown) == len(table) else f"{title}: the first {len(shown):,} rows")
        column.dataframe(shown.set_axis(shown.index + 1), placeholder="")


def _show_check(page: PageState) -> None:
    if cleaning := _cleaning():
        show_check(current_scene(), partial(check_cleaning, cleaning), CONVENTIONS)
    else:
        st.info(escape_markdown(current_scene().error))
