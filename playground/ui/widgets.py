"""Widgets that show the visitor's state."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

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
