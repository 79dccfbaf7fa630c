"""The control that each kind of setting gets. A `prefix` starts with its group's name in sliders.py."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from playground.data.reading.limits import MAX_BYTES
from playground.experiments.controls import Control
from playground.settings import Choice, Files, Flag, MultiChoice, Number, Placed, Text
from playground.ui import events
from playground.ui.component import show_file_picker, show_slider
from playground.ui.sliders import describe
from playground.ui.state.session import current_session
from playground.ui.widgets import action, bound_widget, escape_markdown, lazy_expander, show_choice


def show_controls(
    prefix: str,
    controls: Sequence[Control],
    change: Callable[[str, Any], object],
    more: str = "More settings",
) -> None:
    for control in controls:
        if not control.setting.advanced:
            show_control(prefix, control, change)
    advanced = [control for control in controls if control.setting.advanced]
    if advanced and (folded := lazy_expander(more, f"{prefix}:more")).open:
        with folded:
            for control in advanced:
                show_control(prefix, control, change)


def show_control(prefix: str, control: Control, change: Callable[[str, Any], object]) -> None:
    name, setting, value, default = control
    key = f"{prefix}:{name}"

    def report(new: Any) -> None:
        change(name, setting.checked_for_page(name, new))  # a widget's limits hold only in the browser

    if isinstance(setting, Number):
        group = prefix.partition(":")[0]
        slider = describe(group, control) | {"visit": current_session().visit}
        show_slider(slider, events.receive)
    elif isinstance(setting, Choice):
        by_hand = not isinstance(value, str)
        labels = {**setting.options, **({"": "Placed by hand"} if by_hand else {})}
        show_choice(
            setting.label,
            key,
            labels,
            "" if by_hand else value,
            lambda new: report(new or value),
            help=setting.help,
        )
    elif isinstance(setting, Flag):
        bound_widget(st.toggle, setting.label, key, value, report, help=setting.help)
    elif isinstance(setting, MultiChoice):
        names, style = list(setting.options), {"selection_mode": "multi", "format_func": setting.options.get}
        chosen = [name for name in names if name in value]
        bound_widget(st.pills, setting.label, key, chosen, report, options=names, help=setting.help, **style)  # type: ignore[arg-type]
    elif isinstance(setting, Text):
        box: Any = (
            partial(st.text_area, height=30 + 22 * setting.lines) if setting.lines > 1 else st.text_input
        )
        bound_widget(box, setting.label, key, value, report, max_chars=setting.max_length, help=setting.help)
    elif isinstance(setting, Files):
        show_file_picker(setting.label, name, MAX_BYTES, setting.extensions, setting.max_files)
        if value:
            label = escape_markdown(value[0][0][:24]) if len(value) == 1 else f"{len(value)} files"
            st.button(
                f"Remove {label}", key=f"{key}:reset", icon=":material/close:", on_click=action(report, ())
            )
        else:
            st.caption(setting.help)
    elif isinstance(setting, Placed) and value != default:
        label = f"Reset {setting.label[0].lower()}{setting.label[1:]}"
        st.button(
            label, key=key, help=setting.help, icon=":material/restart_alt:", on_click=action(report, default)
        )
