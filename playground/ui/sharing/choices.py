"""The choices of cleaning as plain values. Reading checks everything."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from playground.data.cleaning.choices import CATEGORY_ENCODINGS, MISSING_VALUE_STRATEGIES, CleaningChoices
from playground.data.cleaning.messy import visits_table
from playground.data.cleaning.spellings import Change
from playground.data.source import Table
from playground.errors import InputError
from playground.settings import declared
from playground.ui.sharing.tables import expect, expect_text, table_from_json, table_to_json

VISITS = "visits"  # stands for the generated second table
# These name a table's columns and values, so they are as private as the table.
PRIVATE_CHOICES = ("second", "key", "fixes", "gaps_by_column", "encodings", "orders")


def choices_to_json(choices: CleaningChoices, names: Collection[str]) -> dict[str, Any]:
    stored = {name: value for name, value in vars(choices).items() if name in names}
    if second := stored.get("second"):
        stored["second"] = table_to_json(second) if second.private else VISITS
    if "fixes" in stored:
        stored["fixes"] = sorted(choices.fixes, key=str)
    return stored


def choices_from_json(stored: dict[str, Any], usual: CleaningChoices) -> CleaningChoices:
    """`usual` supplies what is left out."""
    settings = declared(CleaningChoices)
    values = {
        name: settings[name].checked_for_page(name, value) if name in settings else _READERS[name](value)
        for name, value in stored.items()
    }
    return replace(usual, **values)


def _second(stored: Any) -> Any:
    if stored is None or isinstance(stored, Table):
        return stored
    return visits_table() if stored == VISITS else replace(table_from_json(stored), private=True)


def _change(stored: Any) -> Change:
    match stored:
        case [str(column), str() | int() | float() as old, str() | None as new]:
            old = expect_text(old, "correction") if isinstance(old, str) else old
            return expect_text(column, "correction"), old, new and expect_text(new, "correction")
    raise InputError("one of its corrections is damaged.")


def _by_column(stored: Any, what: str) -> dict[str, Any]:
    return {expect_text(name, what): value for name, value in expect(stored, dict, what).items()}


def _picked(stored: Any, what: str, options: Collection[str]) -> dict[str, str]:
    picked = _by_column(stored, what)
    if not all(isinstance(value, str) and value in options for value in picked.values()):
        raise InputError(f"a column’s {what} must be one of {', '.join(map(repr, options))}.")
    return picked


def _orders(stored: Any) -> dict[str, tuple[str, ...]]:
    return {
        name: tuple(dict.fromkeys(expect_text(value, "order") for value in expect(values, list, "order")))
        for name, values in _by_column(stored, "order").items()
    }


_READERS: dict[str, Any] = {
    "second": _second,
    "key": lambda stored: expect_text(stored, "key"),
    "fixes": lambda stored: frozenset(map(_change, expect(stored, list, "list of corrections"))),
    "gaps_by_column": lambda stored: _picked(stored, "treatment of missing values", MISSING_VALUE_STRATEGIES),
    "encodings": lambda stored: _picked(stored, "encoding", CATEGORY_ENCODINGS),
    "orders": _orders,
}
