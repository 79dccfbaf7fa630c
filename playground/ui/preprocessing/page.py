"""A table, cleaned a stage at a time."""

from dataclasses import replace
from functools import partial

import streamlit as st

from playground.data.cleaning.pipeline import STAGES, Cleaning
from playground.data.columns import numeric_columns
from playground.data.problem import Needs
from playground.data.saving import to_csv
from playground.data.source import uploaded
from playground.oracle.preprocessing import CONVENTIONS, check_cleaning
from playground.topics.cleaning import choices_of
from playground.topics.preprocessing import TOPIC, Cleaned, is_drawable, stage_cleaning
from playground.ui.address import enter
from playground.ui.preprocessing.sidebar import show_stages
from playground.ui.tabs import show_check
from playground.ui.toolbar import show_animation_download, show_download
from playground.ui.visitor import Desk
from playground.ui.widgets import action, literal
from playground.ui.workbench import show_explanation, show_workbench
from playground.views.cleaning import VIEWS

_PREVIEW_CELLS = 100_000


def show(slug: str) -> None:
    desk = enter(slug, TOPIC)
    show_workbench(
        desk,
        lambda progress: stage_cleaning(desk.experiment, progress, _cleaning(desk)),
        needs=Needs(),
        labelled=True if is_drawable(desk.experiment.setup) else None,
        views=VIEWS,
        tabs={
            "How it works": show_explanation,
            "Before and after": _show_tables,
            "Check against scikit-learn": _show_check,
        },
        downloads=_downloads,
    )
    cleaning = _cleaning(desk)
    with st.sidebar, st.container(key="settings"):
        show_stages(desk, cleaning)
        if cleaning:
            use = action(_use_everywhere, desk)
            st.button(
                "Use on every page", icon=":material/done_all:", type="primary", width="stretch", on_click=use
            )
    if st.session_state.pop("cleaning:used", False):
        st.toast("The other pages now use the cleaned table.", icon=":material/check:")


def _cleaning(desk: Desk) -> Cleaning | None:
    what, picture = desk.visitor.staged
    ours = picture and what[0] == desk.slug  # another page's run may have been dropped
    return picture.staged.cleaning if ours and isinstance(picture.staged, Cleaned) else None


def _use_everywhere(desk: Desk) -> None:
    """The result becomes the visitor's data, while this page keeps the table that it was made from."""
    if not (cleaning := _cleaning(desk)):
        return
    before, second, table = desk.source, choices_of(desk.experiment.setup).second, cleaning.result
    name = before.name.removeprefix("Cleaned: ")
    result = uploaded(f"Cleaned: {name}", table, private=before.private or bool(second and second.private))
    if {before.x, before.y} <= set(numeric_columns(table)):
        result = replace(result, x=before.x, y=before.y)
    label = before.label if before.label in table else None
    desk.visitor.adopt(replace(result, label=label, standardize=False))
    desk.followed = desk.visitor.own
    st.session_state["cleaning:used"] = True


def _downloads(desk: Desk) -> None:
    if cleaning := _cleaning(desk):
        st.caption("All the stages, and their result")
        show_animation_download(desk)
        show_download("Cleaned table (CSV)", "table", lambda: to_csv(cleaning.result), "cleaned.csv")


def _show_tables(desk: Desk) -> None:
    if not (cleaning := _cleaning(desk)):
        st.info(literal(desk.visitor.staged[1].error))
        return
    stage = st.selectbox("Stage", STAGES[1:], format_func=str.capitalize, width=240)
    previous = STAGES[STAGES.index(stage) - 1]
    for column, title, name in zip(st.columns(2), ("Before", "After"), (previous, stage), strict=True):
        table = cleaning.tables[name]
        shown = table.head(_PREVIEW_CELLS // table.shape[1])
        column.caption(title if len(shown) == len(table) else f"{title}: the first {len(shown):,} rows")
        column.dataframe(shown.set_axis(shown.index + 1), placeholder="")


def _show_check(desk: Desk) -> None:
    if cleaning := _cleaning(desk):
        show_check(desk.visitor.staged[1], partial(check_cleaning, cleaning), CONVENTIONS)
    else:
        st.info(literal(desk.visitor.staged[1].error))
