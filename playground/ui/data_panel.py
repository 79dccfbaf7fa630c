"""The sidebar's data section."""

import textwrap
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from playground.data.columns import label_columns, numeric_columns
from playground.data.generators import GeneratorSettings
from playground.data.points import feature_names
from playground.data.problem import DataRequirements
from playground.experiments.cleaning_settings import CleaningTopic
from playground.ui.controls import show_control
from playground.ui.data_picker import show_picker
from playground.ui.data_table import show_table
from playground.ui.files import PICKER_MENU
from playground.ui.sliders import DATA, generator_controls
from playground.ui.state.page_state import PageState
from playground.ui.state.session import current_session
from playground.ui.uploads import upload_behind
from playground.ui.widgets import (
    action,
    bound_widget,
    escape_markdown,
    lazy_expander,
    lazy_popover,
)
from playground.wording import count


def show_data_panel(page: PageState, requirements: DataRequirements, *, expanded: bool = False) -> None:
    """With `expanded`, no control is folded away, since the sidebar has nothing else."""
    source, own = page.source, page.library.own
    st.caption("DATA")
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        picker = lazy_popover(escape_markdown(source.name[:22]), "dataset", PICKER_MENU, width="stretch")
        if picker.open:
            with picker:
                show_picker(page)
        if not expanded and (table := lazy_popover("Table", "table", "data_table")).open:
            with table, st.container(width=620):
                show_table(page)
    if source != page.default_source and not page.experiment.lesson:
        st.button(
            "Use this page’s default data",
            type="tertiary",
            icon=":material/restart_alt:",
            on_click=action(page.show, None),
        )
    elif own and own.query != page.library.listing(source).query and not page.experiment.lesson:
        st.button(
            escape_markdown(f"Use my data: {own.name[:20]}"),
            type="tertiary",
            icon=":material/history:",
            on_click=action(lambda: page.show(page.library.load(own))),
        )
    if upload := upload_behind(page):
        if current_session().failed_upload:
            st.caption(
                escape_markdown(f"{upload.name} gave no usable table. Open Table to change how it is read.")
            )
        elif notes := upload.read().notes:
            first = textwrap.shorten(notes[0], 60, placeholder=" …")
            st.caption(escape_markdown(f"{first} See {count(len(notes), 'note')} under Table."))
    if isinstance(source.origin, GeneratorSettings):
        _show_generator(page, expanded)
    elif source.canvas:
        _show_standardize(page)
    else:
        _show_columns(page, requirements, expanded)


def _more(expanded: bool) -> Any:
    """Where the rarer controls go, or None while they are folded away."""
    if expanded:
        return st.container()
    folded = lazy_expander("More data settings", "data:more")
    return folded if folded.open else None


def _change(page: PageState, name: str, value: Any) -> None:
    changes: dict[str, Any] = {name: tuple(value) if name == "more" else value}
    page.adjust(replace(page.source, **changes))


def _page_uses_points(page: PageState) -> bool:
    """Cleaning works on the table itself, so how points are made of it has no effect there."""
    return not isinstance(page.topic, CleaningTopic)


def _show_standardize(page: PageState) -> None:
    if not _page_uses_points(page):
        return
    help = "Rescale each feature to mean 0 and standard deviation 1, so that all have the same spread."
    bound_widget(
        st.toggle,
        "Standardise",
        "data:standardize",
        page.source.standardize,
        partial(_change, page, "standardize"),
        help=help,
    )


def _show_generator(page: PageState, expanded: bool) -> None:
    def change(name: str, value: Any) -> None:
        current = page.source.origin
        if isinstance(current, GeneratorSettings):
            _change(page, "origin", replace(current, **{name: value}))

    controls = generator_controls(page)
    for column, control in zip(st.columns(2), controls, strict=False):
        with column:
            show_control(DATA, control, change)
    if folded := _more(expanded):
        with folded:
            for control in controls[2:]:
                show_control(DATA, control, change)
            _show_standardize(page)


def _show_columns(page: PageState, requirements: DataRequirements, expanded: bool) -> None:
    source = page.source
    numeric = numeric_columns(source.frame)

    def column(name: str, label: str, options: list[Any]) -> None:
        value = getattr(source, name)
        bound_widget(
            st.selectbox,
            label,
            f"data:{name}",
            "" if value is None else value,
            lambda new: _change(page, name, new or None),
            options=list(dict.fromkeys([*options, value or ""])),
            format_func=lambda option: option or "None",
        )

    reducible = not requirements.wide and _page_uses_points(page)
    reduced = source.components and reducible
    if not reduced and not requirements.categorical:
        column("x", "Feature (x axis)" if requirements.target == "number" else "x axis", numeric)
        column("y", "Target (y axis)" if requirements.target == "number" else "y axis", numeric)
    if requirements.target == "classes":
        column("label", "Label", ["", *label_columns(source.frame), *source.frame])
    if folded := _more(expanded):
        with folded:
            if requirements.target != "classes":
                column("label", "Label", ["", *label_columns(source.frame), *source.frame])
            if len(numeric) > 2 and reducible:
                help = "Combine all the features into the two directions in which the data varies most (PCA)."
                bound_widget(
                    st.toggle,
                    "Principal components",
                    "data:components",
                    source.components,
                    partial(_change, page, "components"),
                    help=help,
                )
            if len(numeric) > 2 and (requirements.wide or reduced):
                others = [name for name in numeric if name not in (source.x, source.y)]
                bound_widget(
                    st.multiselect,
                    "Other features",
                    "data:further",
                    feature_names(source, True)[2:],
                    partial(_change, page, "more"),
                    options=others,
                )
            _show_standardize(page)
