"""The controls for each stage of cleaning."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from playground.data.cleaning.choices import CATEGORY_ENCODINGS, MISSING_VALUE_STRATEGIES, CleaningChoices
from playground.data.cleaning.encoding import MAX_CATEGORIES, categories
from playground.data.cleaning.merging import shared_columns
from playground.data.cleaning.pipeline import STAGES, CleaningResult
from playground.data.cleaning.spellings import Fix
from playground.data.reading import MAX_BYTES
from playground.experiments.cleaning_settings import choices_of, cleaning_setup, opening_choices
from playground.experiments.controls import Control
from playground.settings import declared
from playground.topics.preparation.preprocessing.captions import describe_fix
from playground.ui.component import show_file_picker
from playground.ui.controls import show_control
from playground.ui.files import SECOND_TABLE, use_second_table
from playground.ui.sliders import CLEANING
from playground.ui.state.page_state import PageState
from playground.ui.state.tables import UploadedTable
from playground.ui.widgets import (
    action,
    bound_widget,
    escape_markdown,
    lazy_expander,
    show_choice,
)
from playground.wording import count

_MAX_LISTED = 30  # columns with a control of their own


def show_stages(page: PageState, cleaning: CleaningResult | None) -> None:
    """`cleaning` is None while the choices give no table; the controls that can mend that remain."""
    st.caption("CLEANING")
    if not cleaning:
        _control(page, "gaps", "gaps")
        if _choices(page) != CleaningChoices():
            undo = partial(_change, page, "raw", **vars(CleaningChoices()))
            st.button("Undo all choices", icon=":material/restart_alt:", on_click=action(undo))
        return
    waiting = len(cleaning.suggestions) - len(cleaning.confirmed)
    _folded("1 · Merge a second table", "merge", partial(_merge, page))
    _folded("2 · Errors and spellings", "spellings", partial(_spellings, page, cleaning))
    if waiting:
        st.caption(f"{count(waiting, 'suggestion')} to confirm")
    _folded("3 · Duplicates", "duplicates", partial(_duplicates, page))
    _control(page, "gaps", "gaps", "4 · ")
    _folded("Options for each column", "gaps", partial(_gaps, page, cleaning))
    _folded("5 · Encoding", "encoding", partial(_encoding, page, cleaning))
    _control(page, "scaling", "scaling", "6 · ")
    _folded("Training and test rows", "split", partial(_control, page, "scaling", "test_share"))


def _choices(page: PageState) -> CleaningChoices:
    return choices_of(page.experiment.setup)


def _change(page: PageState, stage: str, **changes: Any) -> None:
    """Alter the choices, and show the stage at which that tells."""
    setup = cleaning_setup(page.experiment.setup.source, replace(_choices(page), **changes))
    page.experiment = replace(page.experiment, setup=setup)
    page.open_at(STAGES.index(stage))


def _folded(label: str, key: str, show: Callable[[], None]) -> None:
    if (folded := lazy_expander(label, f"cleaning:fold:{key}")).open:
        with folded:
            show()


def _control(page: PageState, stage: str, name: str, number: str = "") -> None:
    setting = declared(CleaningChoices)[name]
    control = Control(
        name, replace(setting, label=number + setting.label), getattr(_choices(page), name), None
    )
    show_control(CLEANING, control, lambda name, value: _change(page, stage, **{name: value}))


def _set_for_column(page: PageState, stage: str, choice: str, column: str, value: Any) -> None:
    value = tuple(value) if isinstance(value, list) else value
    _change(page, stage, **{choice: {**getattr(_choices(page), choice), column: value}})


def _merge(page: PageState) -> None:
    use = partial(use_second_table, page)
    if second := _choices(page).second:
        st.caption(escape_markdown(f"{second.name}: {count(len(second.frame), 'row')}"))
        for note in second.upload.read().notes if isinstance(second, UploadedTable) else ():
            st.caption(escape_markdown(note))
        keys = shared_columns(page.source.frame, second.frame)
        bound_widget(
            st.selectbox,
            "Match rows by",
            "cleaning:key",
            _choices(page).key,
            lambda key: _change(page, "merge", key=key),
            options=keys,
        )
        st.button("Do not merge", on_click=action(use, None), width="stretch")
    elif generated := opening_choices(page.source).second:
        st.button("Merge the generated visits", on_click=action(use, generated), width="stretch")
    show_file_picker("A table with a column in common", SECOND_TABLE, MAX_BYTES, keep=True)


def _spellings(page: PageState, cleaning: CleaningResult) -> None:
    def confirm(fixes: list[Fix], confirmed: bool) -> None:
        now, changes = _choices(page).fixes, {fix.change for fix in fixes}
        _change(page, "spellings", fixes=now | changes if confirmed else now - changes)

    suggestions = cleaning.suggestions
    if not suggestions:
        st.caption("No value looks wrong.")
        return
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Confirm all", on_click=action(confirm, suggestions, True))
        st.button("None", on_click=action(confirm, suggestions, False))
    for position, fix in enumerate(suggestions):
        bound_widget(
            st.checkbox,
            escape_markdown(f"{fix.column}: {describe_fix(fix)}"),
            f"cleaning:fix:{position}",
            fix in cleaning.confirmed,
            partial(confirm, [fix]),
            help=f"{fix.reason.capitalize()}, in {count(fix.cells, 'cell')}.",
        )


def _duplicates(page: PageState) -> None:
    _control(page, "duplicates", "drop_duplicates")
    if page.source.label:
        _control(page, "duplicates", "conflicts")


def _gaps(page: PageState, cleaning: CleaningResult) -> None:
    _control(page, "gaps", "flag_gaps")
    strategies = cleaning.strategies
    for name in _listed(list(strategies)):
        change = partial(_set_for_column, page, "gaps", "gaps_by_column", name)
        show_choice(
            escape_markdown(name),
            f"cleaning:gaps:{name}:",
            MISSING_VALUE_STRATEGIES,
            strategies[name],
            change,
        )


def _encoding(page: PageState, cleaning: CleaningResult) -> None:
    if not cleaning.encodings:
        st.caption(f"Text columns with up to {MAX_CATEGORIES} values are listed here, except the label.")
        return
    for name in _listed(list(cleaning.encodings)):
        change = partial(_set_for_column, page, "encoding", "encodings", name)
        show_choice(
            escape_markdown(name),
            f"cleaning:encoding:{name}:",
            CATEGORY_ENCODINGS,
            cleaning.encodings[name],
            change,
        )
        if cleaning.encodings[name] == "ordinal":
            values = categories(cleaning.tables["gaps"][name])
            bound_widget(
                st.multiselect,
                escape_markdown(f"Order of {name}, lowest first"),
                f"cleaning:order:{name}",
                [value for value in cleaning.orders[name] if value in values],
                partial(_set_for_column, page, "encoding", "orders", name),
                options=values,
                help="Clear the box, then choose the values in order. Values that you do not choose come "
                "last.",
            )


def _listed(names: list[str]) -> list[str]:
    if len(names) > _MAX_LISTED:
        st.caption(f"The first {_MAX_LISTED} of {len(names):,} columns")
    return names[:_MAX_LISTED]
