from dataclasses import replace

import pandas as pd
import pytest

from playground.data.editing import as_texts, edited
from playground.data.saving import to_csv
from playground.data.source import Table, uploaded
from playground.errors import InputError

FRAME = pd.DataFrame({"id": [1, 2], "age": [57, 31], "dose": [0.1 + 0.2, 2.0], "mass": ["1,5", "n.d.!"]})
SOURCE = uploaded("t.csv", FRAME)


def after(cells=None, added=(), deleted=()):
    return edited(
        SOURCE, {"edited_rows": cells or {}, "added_rows": list(added), "deleted_rows": list(deleted)}
    )


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [("age", "57.9", 57.9), ("dose", "2,7", 2.7), ("dose", " −1e3 ", -1000), ("dose", "0,125", 0.125)],
)
def test_a_number_counts_as_it_was_typed(name, typed, value):
    assert after({1: {name: typed}}).frame[name].tolist() == [FRAME[name][0], value]


@pytest.mark.parametrize(
    ("typed", "message"), [("1,234", "1234 or 1.234"), ("abc", "not a"), ("inf", "not a")]
)
def test_what_is_not_one_number_is_named(typed, message):
    with pytest.raises(InputError, match=f"“{typed}” in row 2 of “dose”.*{message}"):
        after({1: {"dose": typed}})


def test_ids_download_as_whole_numbers_after_any_edit():
    source = after({0: {"dose": "4"}}, added=[{"age": "40"}], deleted=[1])
    assert to_csv(source.frame[["id", "age"]]).decode("utf-8-sig").split() == ["id,age", "1,57", ",40"]
    assert source.table.added == 1


def test_a_column_becomes_numeric_when_its_last_word_is_corrected():
    assert after({1: {"mass": "2,25"}}).frame["mass"].tolist() == [1.5, 2.25]


def test_the_editor_shows_numbers_in_full_and_gaps_as_empty():
    texts = as_texts(after({0: {"age": ""}}).frame)
    assert texts["dose"].tolist() == ["0.30000000000000004", "2"]
    assert texts["age"].isna().tolist() == [True, False]


def test_long_ids_stay_exact_when_a_row_is_added():
    source = replace(SOURCE, origin=Table("t", FRAME.assign(id=[2**53 + 1, 7])))
    frame = edited(source, {"edited_rows": {}, "added_rows": [{}], "deleted_rows": []}).frame
    assert to_csv(frame).decode().split()[1].startswith(f"{2**53 + 1},")
