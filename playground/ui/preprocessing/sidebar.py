"""The controls for each stage of cleaning."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from playground.data.cleaning.choices import ENCODINGS, GAP_REMEDIES, Choices
from playground.data.cleaning.encoding import MOST_CATEGORIES, categories
from playground.data.cleaning.merging import merge, shared_columns
from playground.data.cleaning.pipeline import Cleaning
from playground.data.cleaning.spellings import Fix
from playground.data.reading import MAX_BYTES, read
from playground.data.source import Table
from playground.settings import declared
from playground.topics.cleaning_lessons import opening_choices
from playground.topics.controls import Control
from playground.ui.preprocessing.bench import Bench
from playground.ui.widgets import action, bound, fold, literal, pick, show_control
from playground.views.cleaning_captions import describe_fix
from playground.wording import count

_MOST_LISTED = 30  # columns with a control of their own
_SECOND_NOTES = "cleaning:second_notes"


def show_stages(bench: Bench, cleaning: Cleaning | None) -> None:
    """`cleaning` is None while the choices give no table; the controls that can mend that remain."""
    waiting = len(set(cleaning.suggestions) - bench.choices.fixes) if cleaning else 0
    st.caption("CLEANING")
    _folded("1 · Merge a second table", "merge", partial(_merge, bench))
    _folded("2 · Spellings and garbage", "spellings", partial(_spellings, bench, cleaning))
    if waiting:
        st.caption(f"{count(waiting, 'suggestion')} to confirm")
    _folded("3 · Duplicates", "duplicates", partial(_duplicates, bench))
    _control(bench, "gaps", "gaps", "4 · ")
    _folded("Flags, and column by column", "gaps", partial(_gaps, bench, cleaning))
    _folded("5 · Encoding", "encoding", partial(_encoding, bench, cleaning))
    _control(bench, "scaling", "scaling", "6 · ")
    _folded("Training and test rows", "split", partial(_control, bench, "scaling", "test_share"))


def _folded(label: str, key: str, show: Callable[[], None]) -> None:
    if (folded := fold(label, f"cleaning:fold:{key}")).open:
        with folded:
            show()


def _control(bench: Bench, stage: str, name: str, number: str = "") -> None:
    setting = declared(Choices)[name]
    control = Control(
        name, replace(setting, label=number + setting.label), getattr(bench.choices, name), None
    )
    show_control("cleaning", control, lambda name, value: bench.change(stage, **{name: value}))


def _set_for_column(bench: Bench, stage: str, choice: str, column: str, value: Any) -> None:
    value = tuple(value) if isinstance(value, list) else value
    bench.change(stage, **{choice: {**getattr(bench.choices, choice), column: value}})


def _merge(bench: Bench) -> None:
    def use(second: Table | None) -> None:
        key = ""
        if second:
            key = next(iter(shared_columns(bench.desk.source.frame, second.frame)), "")
            merge(bench.desk.source.frame, second.frame, key)  # refused before it replaces anything
        bench.change("merge", second=second, key=key)

    def take_file() -> None:
        if file := st.session_state["cleaning:second"]:
            reading = read(file.getvalue(), name=file.name)
            use(Table(file.name, reading.table, private=True))
            st.session_state[_SECOND_NOTES] = reading.notes

    if second := bench.choices.second:
        st.caption(literal(f"{second.name}: {count(len(second.frame), 'row')}"))
        for note in st.session_state.get(_SECOND_NOTES, ()) if second.private else ():
            st.caption(literal(note))
        keys = shared_columns(bench.desk.source.frame, second.frame)
        bound(
            st.selectbox,
            "Match rows by",
            "cleaning:key",
            bench.choices.key,
            lambda key: bench.change("merge", key=key),
            options=keys,
        )
        st.button("Do not merge", on_click=action(use, None), width="stretch")
    elif generated := opening_choices(bench.desk.source).second:
        st.button("Merge the generated visits", on_click=action(use, generated), width="stretch")
    st.file_uploader(
        "A table with a column in common",
        key="cleaning:second",
        max_upload_size=MAX_BYTES // 10**6,
        on_change=action(take_file),
    )


def _spellings(bench: Bench, cleaning: Cleaning | None) -> None:
    def confirm(fixes: list[Fix], confirmed: bool) -> None:
        now = bench.choices.fixes
        bench.change("spellings", fixes=now.union(fixes) if confirmed else now.difference(fixes))

    suggestions = cleaning.suggestions if cleaning else list(bench.choices.fixes)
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
            fix in bench.choices.fixes,
            partial(confirm, [fix]),
            help=f"{fix.reason.capitalize()}, in {count(fix.cells, 'cell')}.",
        )


def _duplicates(bench: Bench) -> None:
    _control(bench, "duplicates", "drop_duplicates")
    if bench.desk.source.label:
        _control(bench, "duplicates", "conflicts")


def _gaps(bench: Bench, cleaning: Cleaning | None) -> None:
    _control(bench, "gaps", "flag_gaps")
    remedies = cleaning.remedies if cleaning else bench.choices.gaps_by_column
    for name in _listed(list(remedies)):
        change = partial(_set_for_column, bench, "gaps", "gaps_by_column", name)
        pick(literal(name), f"cleaning:gaps:{name}:", GAP_REMEDIES, remedies[name], change)


def _encoding(bench: Bench, cleaning: Cleaning | None) -> None:
    if not cleaning or not cleaning.encodings:
        st.caption(f"Text columns with up to {MOST_CATEGORIES} values are listed here, except the label.")
        return
    for name in _listed(list(cleaning.encodings)):
        change = partial(_set_for_column, bench, "encoding", "encodings", name)
        pick(literal(name), f"cleaning:encoding:{name}:", ENCODINGS, cleaning.encodings[name], change)
        if cleaning.encodings[name] == "ordinal":
            values = categories(cleaning.tables["gaps"][name])
            bound(
                st.multiselect,
                literal(f"Order of {name}, lowest first"),
                f"cleaning:order:{name}",
                [value for value in cleaning.orders[name] if value in values],
                partial(_set_for_column, bench, "encoding", "orders", name),
                options=values,
                help="Clear the box, then pick the values in order. Any left out come last.",
            )


def _listed(names: list[str]) -> list[str]:
    if len(names) > _MOST_LISTED:
        st.caption(f"The first {_MOST_LISTED} of {len(names):,} columns")
    return names[:_MOST_LISTED]
