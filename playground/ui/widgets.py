"""Widgets that show the visitor's state, and the control that each kind of setting gets."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from playground.errors import InputError
from playground.settings import Choice, Files, Flag, Number, Placed, Several, Text
from playground.topics.controls import Control
from playground.ui.visitor import visitor

SEGMENT_CHARACTERS = 30  # more than this does not fit across the sidebar


def literal(text: object) -> str:
    """Users' text for a place that renders Markdown, so that `$`, `<b>` and `:x:` show as typed."""
    # An invisible joiner stops the rewrites that run after parsing: links, emoji codes and arrows.
    text = re.sub(r"(:(?=\S)|@|www|(?<= )[-<>~](?=[-=>]+ ))", "\\1\u2060", " ".join(str(text).split()))
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)


def action(act: Callable[..., object], *arguments: Any) -> Callable[[], None]:
    """A widget callback. What it refuses becomes a notice, and leaves the visitor's work as it was."""

    def run() -> None:
        who = visitor()
        who.acted, who.notice = True, ""
        try:
            with who.changing:
                act(*arguments)
        except InputError as error:
            who.notice = str(error)
            st.rerun()  # the notice may lie outside the widget's fragment

    return run


def bound(
    widget: Callable[..., Any],
    label: str,
    key: str,
    value: Any,
    change: Callable[[Any], object],
    **options: Any,
) -> None:
    """A widget that shows `value` and reports changes; the value itself is kept elsewhere."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    widget(label, key=key, on_change=action(lambda: change(st.session_state[key])), **options)


def pick(
    label: str, key: str, labels: dict[Any, str], value: Any, change: Callable[[Any], object], **options: Any
) -> None:
    """One of several: segments where they fit, else a list."""
    if len(labels) <= 4 and sum(len(text) + 3 for text in labels.values()) <= SEGMENT_CHARACTERS + 3:
        widget = partial(
            st.segmented_control, required=True, width="stretch", format_func=lambda v: literal(labels[v])
        )
        bound(widget, label, key, value, change, options=list(labels), **options)
    else:
        bound(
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
        if not control.setting.rare:
            show_control(prefix, control, change)
    rare = [control for control in controls if control.setting.rare]
    if rare and (folded := fold(more, f"{prefix}:more")).open:
        with folded:
            for control in rare:
                show_control(prefix, control, change)


def fold(label: str, key: str) -> Any:
    """An expander whose contents need computing only while `.open`."""
    return st.expander(label, key=key, type="compact", on_change=mark_acted)


def menu(label: str, icon: str, key: str, **options: Any) -> Any:
    """A popover whose contents need computing only while `.open`."""
    return st.popover(label, icon=f":material/{icon}:", key=key, on_change=mark_acted, **options)


def mark_acted() -> None:
    visitor().acted = True


def closing(key: str, act: Callable[..., object], *arguments: Any) -> Callable[[], None]:
    """An `action` that also closes the menu that it is in, and reruns the whole page."""

    def close_and_act() -> None:
        st.session_state[key] = False
        act(*arguments)
        st.rerun()

    return action(close_and_act)


def show_control(prefix: str, control: Control, change: Callable[[str, Any], object]) -> None:
    name, setting, value, default = control
    key = f"{prefix}:{name}"

    def report(new: Any) -> None:
        change(name, setting.offered(name, new))  # a widget's limits hold only in the browser

    if isinstance(setting, Number):
        stops = _with_stop(setting.offer, value)
        bound(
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
        pick(
            setting.label,
            key,
            labels,
            "" if by_hand else value,
            lambda new: report(new or value),
            help=setting.help,
        )
    elif isinstance(setting, Flag):
        bound(st.toggle, setting.label, key, value, report, help=setting.help)
    elif isinstance(setting, Several):
        widget = partial(st.pills, selection_mode="multi", format_func=setting.options.__getitem__)
        bound(
            widget, setting.label, key, list(value), report, options=list(setting.options), help=setting.help
        )
    elif isinstance(setting, Text):
        box: Any = (
            partial(st.text_area, height=30 + 22 * setting.lines) if setting.lines > 1 else st.text_input
        )
        bound(box, setting.label, key, value, report, max_chars=setting.longest, help=setting.help)
    elif isinstance(setting, Files):
        _show_files(key, setting, value, report)
    elif isinstance(setting, Placed) and value != default:
        label = f"Reset {setting.label[0].lower()}{setting.label[1:]}"
        st.button(
            label, key=key, help=setting.help, icon=":material/restart_alt:", on_click=action(report, default)
        )


def _show_files(key: str, setting: Files, value: Any, report: Callable[[Any], object]) -> None:
    """A new key after each choice empties the box, so it never lists files that are not the ones in use."""
    turn = st.session_state.get(f"{key}:turn", 0)

    def take() -> None:
        st.session_state[f"{key}:turn"] = turn + 1
        held = st.session_state[f"{key}:{turn}"]
        if chosen := held if setting.most > 1 else [held] * bool(held):
            setting.checked(setting.label, [(file.name, "") for file in chosen])  # count before reading
            report(tuple((file.name, setting.read(file.name, file.getvalue())) for file in chosen))

    uploader: Any = partial(st.file_uploader, accept_multiple_files=setting.most > 1, help=setting.help)
    uploader(setting.label, type=setting.extensions, key=f"{key}:{turn}", on_change=action(take))
    if value:
        name = literal(value[0][0][:24]) if len(value) == 1 else f"{len(value)} files"
        st.button(f"Remove {name}", key=f"{key}:reset", icon=":material/close:", on_click=action(report, ()))


def _with_stop(offer: Iterable[Any], value: Any) -> list[Any]:
    """A lesson or a link may set a number between two stops."""
    stops = list(offer)
    if value not in stops:
        stops.insert(
            next((i for i, s in enumerate(stops) if isinstance(s, int | float) and s > value), len(stops)),
            value,
        )
    return stops
