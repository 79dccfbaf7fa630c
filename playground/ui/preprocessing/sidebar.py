"""The controls for each stage of cleaning."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from playground.data.cleaning.choices import ENCODINGS, GAP_REMEDIES, Choices
from playground.data.cleaning.encoding import MOST_CATEGORIES, categories
from playground.data.cleaning.merging import merge, shared_columns
from playground.data.cleaning.pipeline import STAGES, Cleaning
from playground.data.cleaning.spellings import Fix
from playground.data.reading import MAX_BYTES
from playground.data.source import Table
from playground.settings import declared
from playground.topics.cleaning import choices_of, cleaning_setup, opening_choices
from playground.topics.controls import Control
from playground.ui.uploads import Upload, read_upload
from playground.ui.visitor import Desk
from playground.ui.widgets import action, bound, fold, literal, pick, show_control
from playground.views.cleaning_captions import describe_fix
from playground.wording import count

_MOST_LISTED = 30  # columns with a control of their own
_SECOND_NOTES = "cleaning:second_notes"


def show_stages(desk: Desk, cleaning: Cleaning | None) -> None:
    """`cleaning` is None while the choices give no table; the controls that can mend that remain."""
    st.caption("CLEANING")
    if not cleaning:
        _control(desk, "gaps", "gaps")
        if _choices(desk) != Choices():
            undo = partial(_change, desk, "raw", **vars(Choices()))
            st.button("Undo all choices", icon=":material/restart_alt:", on_click=action(undo))
        return
    waiting = len(cleaning.suggestions) - len(cleaning.confirmed)
    _folded("1 · Merge a second table", "merge", partial(_merge, desk))
    _folded("2 · Spellings and garbage", "spellings", partial(_spellings, desk, cleaning))
    if waiting:
        st.caption(f"{count(waiting, 'suggestion')} to confirm")
    _folded("3 · Duplicates", "duplicates", partial(_duplicates, desk))
    _control(desk, "gaps", "gaps", "4 · ")
    _folded("Flags, and column by column", "gaps", partial(_gaps, desk, cleaning))
    _folded("5 · Encoding", "encoding", partial(_encoding, desk, cleaning))
    _control(desk, "scaling", "scaling", "6 · ")
    _folded("Training and test rows", "split", partial(_control, desk, "scaling", "test_share"))


def _choices(desk: Desk) -> Choices:
    return choices_of(desk.experiment.setup)


def _change(desk: Desk, stage: str, **changes: Any) -> None:
    """Alter the choices, and show the stage at which that tells."""
    setup = cleaning_setup(desk.experiment.setup.source, replace(_choices(desk), **changes))
    desk.experiment = replace(desk.experiment, setup=setup)
    desk.open_at(STAGES.index(stage))


def _folded(label: str, key: str, show: Callable[[], None]) -> None:
    if (folded := fold(label, f"cleaning:fold:{key}")).open:
        with folded:
            show()


def _control(desk: Desk, stage: str, name: str, number: str = "") -> None:
    setting = declared(Choices)[name]
    control = Control(
        name, replace(setting, label=number + setting.label), getattr(_choices(desk), name), None
    )
    show_control("cleaning", control, lambda name, value: _change(desk, stage, **{name: value}))


def _set_for_column(desk: Desk, stage: str, choice: str, column: str, value: Any) -> None:
    value = tuple(value) if isinstance(value, list) else value
    _change(desk, stage, **{choice: {**getattr(_choices(desk), choice), column: value}})


def _merge(desk: Desk) -> None:
    def use(second: Table | None) -> None:
        key = ""
        if second:
            key = next(iter(shared_columns(desk.source.frame, second.frame)), "")
            merge(desk.source.frame, second.frame, key)  # refused before it replaces anything
        _change(desk, "merge", second=second, key=key)

    def take_file() -> None:
        if file := st.session_state["cleaning:second"]:
            reading = read_upload(Upload(file.name, file.getvalue()))
            table = Table(file.name, reading.table, private=True)
            use(table)
            st.session_state[_SECOND_NOTES] = {table.digest: reading.notes}

    if second := _choices(desk).second:
        st.caption(literal(f"{second.name}: {count(len(second.frame), 'row')}"))
        for note in st.session_state.get(_SECOND_NOTES, {}).get(second.digest, ()):
            st.caption(literal(note))
        keys = shared_columns(desk.source.frame, second.frame)
        bound(
            st.selectbox,
            "Match rows by",
            "cleaning:key",
            _choices(desk).key,
            lambda key: _change(desk, "merge", key=key),
            options=keys,
        )
        st.button("Do not merge", on_click=action(use, None), width="stretch")
    elif generated := opening_choices(desk.source).second:
        st.button("Merge the generated visits", on_click=action(use, generated), width="stretch")
    st.file_uploader(
        "A table with a column in common",
        key="cleaning:second",
        max_upload_size=MAX_BYTES // 10**6,
        on_change=action(take_file),
    )


def _spellings(desk: Desk, cleaning: Cleaning) -> None:
    def confirm(fixes: list[Fix], confirmed: bool) -> None:
        now, changes = _choices(desk).fixes, {fix.change for fix in fixes}
        _change(desk, "spellings", fixes=now | changes if confirmed else now - changes)

    suggestions = cleaning.suggestions
    if not suggestions:
        st.caption("No value looks wrong.")
        return
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Confirm all", on_click=action(confirm, suggestions, True))
        st.button("None", on_click=action(confirm, suggestions, False))
    for position, fix in enumerate(suggestions):
        bound(
            st.checkbox,
            literal(f"{fix.column}: {describe_fix(fix)}"),
            f"cleaning:fix:{position}",
            fix in cleaning.confirmed,
            partial(confirm, [fix]),
            help=f"{fix.reason.capitalize()}, in {count(fix.cells, 'cell')}.",
        )


def _duplicates(desk: Desk) -> None:
    _control(desk, "duplicates", "drop_duplicates")
    if desk.source.label:
        _control(desk, "duplicates", "conflicts")


def _gaps(desk: Desk, cleaning: Cleaning) -> None:
    _control(desk, "gaps", "flag_gaps")
    remedies = cleaning.remedies
    for name in _listed(list(remedies)):
        change = partial(_set_for_column, desk, "gaps", "gaps_by_column", name)
        pick(literal(name), f"cleaning:gaps:{name}:", GAP_REMEDIES, remedies[name], change)


def _encoding(desk: Desk, cleaning: Cleaning) -> None:
    if not cleaning.encodings:
        st.caption(f"Text columns with up to {MOST_CATEGORIES} values are listed here, except the label.")
        return
    for name in _listed(list(cleaning.encodings)):
        change = partial(_set_for_column, desk, "encoding", "encodings", name)
        pick(literal(name), f"cleaning:encoding:{name}:", ENCODINGS, cleaning.encodings[name], change)
        if cleaning.encodings[name] == "ordinal":
            values = categories(cleaning.tables["gaps"][name])
            bound(
                st.multiselect,
                literal(f"Order of {name}, lowest first"),
                f"cleaning:order:{name}",
                [value for value in cleaning.orders[name] if value in values],
                partial(_set_for_column, desk, "encoding", "orders", name),
                options=values,
                help="Clear the box, then pick the values in order. Any left out come last.",
            )


def _listed(names: list[str]) -> list[str]:
    if len(names) > _MOST_LISTED:
        st.caption(f"The first {_MOST_LISTED} of {len(names):,} columns")
    return names[:_MOST_LISTED]
