"""What the user has decided about each stage of cleaning."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from playground.data.cleaning.spellings import Change
from playground.data.source import Table
from playground.settings import Settings, choice, flag, number

MISSING_VALUE_STRATEGIES = {
    "mean": "Fill with mean or mode",
    "predict": "Predict from other columns",
    "rows": "Drop the rows",
    "column": "Drop the column",
    "keep": "Leave them missing",
}
CATEGORY_ENCODINGS = {"one-hot": "One-hot", "ordinal": "Ordinal", "keep": "Text"}
SCALINGS = {"none": "None", "z-score": "Z-score", "min-max": "Min-max"}


@dataclass(frozen=True)
class CleaningChoices(Settings):
    second: Table | None = None
    key: str = ""  # the column that the two tables share
    fixes: frozenset[Change] = frozenset()  # the suggestions that were confirmed
    drop_duplicates: bool = flag(
        False, "Drop exact copies", "Keep only the first of rows that are equal in every column."
    )
    conflicts: str = choice(
        "keep",
        "Conflicting labels",
        "What to do with rows that are equal except for the label. Vote keeps the most common label, and "
        "drops the rows if there is a tie.",
        {"keep": "Keep", "vote": "Vote", "drop": "Drop all"},
    )
    # "Gaps" are missing values. Links and saved experiments use these three names.
    gaps: str = choice(
        "mean",
        "Missing values",
        "What to do with missing values in any column except the label.",
        MISSING_VALUE_STRATEGIES,
    )
    gaps_by_column: Mapping[str, str] = field(default_factory=dict)
    flag_gaps: bool = flag(
        False,
        "Add an indicator column",
        "Adds a column that is 1 where a value was missing. The fact that a value is missing can help "
        "to predict the label.",
    )
    encodings: Mapping[str, str] = field(default_factory=dict)  # by default, ordinal if the order is known
    orders: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    scaling: str = choice(
        "z-score",
        "Scaling",
        "Z-score (standardisation) gives mean 0 and standard deviation 1. Min-max gives values from 0 to 1.",
        SCALINGS,
    )
    test_share: float = number(
        0.2,
        "Test share",
        "The fraction of rows kept for testing. They are filled and scaled too, but are not used to "
        "compute any mean or range.",
        slider_values=(0.0, 0.1, 0.2, 0.3, 0.4, 0.5),
        low=0,
        high=0.5,
    )

    def restricted_to(self, columns: Collection[str]) -> Self:
        """Without the choices that name any other column."""
        by_column: dict[str, Any] = {
            name: {column: value for column, value in getattr(self, name).items() if column in columns}
            for name in ("gaps_by_column", "encodings", "orders")
        }
        return replace(self, fixes=frozenset(fix for fix in self.fixes if fix[0] in columns), **by_column)
