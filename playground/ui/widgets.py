"""Widgets that show the visitor's state, and the control that each kind of setting gets."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from playground.data.reading.limits import MAX_BYTES
from playground.experiments.controls import Control
from playground.settings import Choice, Files, Flag, MultiChoice, Number, Placed, Text
from playground.ui.component import show_file_picker
from playground.ui.state.items import MissingItemsError
from playground.ui.state.session import current_session

SEGMENT_CHARACTERS = 30  # more than this does not fit across the sidebar


def escape_markdown(text: object) -> str:
    """Users' text for a place that renders Markdown, so that `$`, `<b>` and `:x:` show as typed."""
    # An invisible joiner stops the rewrites that run after parsing: links, emoji codes and arrows.
    text = re.sub(r"(:(?=\S)|@|www|(?<= )[-<>~](?=[-=>]+ ))", "\\1\u2060", " ".join(str(text).split()))
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)


def action(act: Callable[..., object], *arguments: Any, whole_page: bool = False) -> Callable[[], None]:
    """A widget callback. What it refuses becomes a notice, and leaves the visitor's work as it was.

    With `whole_page`, the change shows outside the widget's fragment.
    """

    def run() -> None:
        current_session().changes.append(partial(act, *arguments))
        apply_changes(whole_page)

    return run


def apply_changes(whole_page: bool = False) -> None:
    session = current_session()
    try:
        session.apply_changes()
    except MissingItemsError:  # only a full rerun can ask the tab
        whole_page = True
    if whole_page or session.notice or session.destination:
        st.rerun()


@dataclass
class _Binding:
    held: Any  # the value that the widget has in the browser
    generation: int = 0


def bound_widget(
    widget: Callable[..., Any],
    label: str,
    key: str,
    value: Any,
    change: Callable[[Any], object],
    *,
    whole_page: bool = False,
    **options: Any,
) -> None:
    """A widget that shows `value` and reports changes; the value itself is kept elsewhere.

    A value is never written into a widget, which would undo presses that are still on their way. Where the
    value has changed by other means, a new widget that starts with it takes the old one's place.
    """
    session = current_session()
    binding = session.widgets.setdefault(key, _Binding(value))
    if replaced := binding.held != value:
        binding = session.widgets[key] = _Binding(value, binding.generation + 1)
    unique = f"{key}:{session.visit}:{binding.generation}"

    def shown() -> Any:
        new = st.session_state[unique]
        return [option for option in options["options"] if option in new] if widget is st.pills else new

    def report(whole_page: bool) -> None:
        # Streamlit also calls back when it has merely forgotten the last value of a widget that is going.
        if (new := shown()) != binding.held:
            binding.held = new
            session.changes.append(partial(change, new))
            apply_changes(whole_page)

    start: dict[str, Any]
    if widget is st.selectbox:
        start = {"index": options["options"].index(value) if value in options["options"] else None}
    else:
        start = {"default" if widget in (st.segmented_control, st.pills, st.multiselect) else "value": value}
    widget(label, key=unique, on_change=partial(report, whole_page), **start, **options)
    if not replaced:
        report(whole_page=True)  # if it was moved while the session was being restored, no callback came


def show_choice(
    label: str, key: str, labels: dict[Any, str], value: Any, change: Callable[[Any], object], **options: Any
) -> None:
    """One of several: segments where they fit, else a list."""
    if len(labels) <= 4 and sum(len(text) + 3 for text in labels.values()) <= SEGMENT_CHARACTERS + 3:
        options |= {"required": True, "width": "stretch", "format_func": lambda v: escape_markdown(labels[v])}
        bound_widget(st.segmented_control, label, key, value, change, options=list(labels), **options)
    else:
        bound_widget(
            st.selectbox,
            label,
            f"{key}:list",
            value,
            change,
            options=list(labels),
            format_func=labels.get,
            **options,
        )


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


def lazy_expander(label: str, key: str) -> Any:
    """An expander whose contents need computing only while `.open`."""
    return st.expander(label, key=key, type="compact", on_change="rerun")


def lazy_popover(label: str, icon: str, key: str, **options: Any) -> Any:
    """A popover whose contents need computing only while `.open`."""
    return st.popover(label, icon=f":material/{icon}:", key=key, on_change="rerun", **options)


def menu_action(key: str, act: Callable[..., object], *arguments: Any) -> Callable[[], None]:
    """An `action` that also closes the menu that it is in, and reruns the whole page."""

    def close_and_act() -> None:
        st.session_state[key] = False
        act(*arguments)

    return action(close_and_act, whole_page=True)


def show_control(prefix: str, control: Control, change: Callable[[str, Any], object]) -> None:
    name, setting, value, default = control
    key = f"{prefix}:{name}"

    def report(new: Any) -> None:
        change(name, setting.checked_for_page(name, new))  # a widget's limits hold only in the browser

    if isinstance(setting, Number):
        stops = _with_stop(setting.slider_values, value)
        bound_widget(
            st.select_slider,
            setting.label,
            key,
            value,
            report,
            options=stops,
            format_func=setting.describe,
            help=setting.help,
        )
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


def _with_stop(slider_values: Iterable[Any], value: Any) -> list[Any]:
    """A lesson or a link may set a number between two stops."""
    stops = list(slider_values)
    if value not in stops:
        stops.insert(
            next((i for i, s in enumerate(stops) if isinstance(s, int | float) and s > value), len(stops)),
            value,
        )
    return stops
