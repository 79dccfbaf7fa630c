"""The check of preprocessing must reject each stage that is spoilt on purpose."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from playground.data.cleaning.choices import CleaningChoices
from playground.data.cleaning.pipeline import clean
from playground.oracle.preprocessing import check_cleaning

_rng = np.random.default_rng(0)
TABLE = pd.DataFrame(_rng.normal(size=(30, 7)), columns=list("abcdefg")).assign(colour=["red", "blue"] * 15)
TABLE.loc[[3, 8], ["a", "g"]] = np.nan
CHOICES = CleaningChoices(gaps="mean", scaling="z-score", test_share=0.2)


def cleaned(table=TABLE, **changes):
    return clean(table, None, replace(CHOICES, **changes))


@pytest.mark.parametrize(
    ("stage", "column", "row"),
    [
        ("gaps", "a", 3),
        ("gaps", "a", 0),
        ("encoding", "colour=red", 5),
        ("scaling", "a", 0),
        ("scaling", "g", 0),
    ],
)
@pytest.mark.parametrize("wrong", [0.5, np.nan])
def test_one_wrong_cell_is_found_and_its_column_is_named(stage, column, row, wrong):
    cleaning = cleaned()
    assert check_cleaning(cleaning).verdict == "agrees"
    table = cleaning.tables[stage] = cleaning.tables[stage].astype({column: float})
    table.loc[row, column] = wrong
    check = check_cleaning(cleaning)
    assert check.verdict == "disagrees"
    assert next(m.name for m in check.measures if not m.close).startswith(f"{column.split('=')[0]}, ")


@pytest.mark.parametrize("done", [{"scaling": "none"}, {"scaling": "min-max"}])
def test_another_scaling_than_the_chosen_one_is_rejected(done):
    assert check_cleaning(replace(cleaned(**done), choices=CHOICES)).verdict == "disagrees"


def test_gaps_left_open_are_rejected():
    unfilled = replace(cleaned(gaps="keep"), choices=CHOICES, strategies=cleaned().strategies)
    assert check_cleaning(unfilled).verdict == "disagrees"


def test_statistics_that_saw_the_test_rows_are_rejected():
    leaky = replace(cleaned(test_share=0), choices=CHOICES, test_rows=cleaned().test_rows)
    assert check_cleaning(leaky).verdict == "disagrees"


def test_a_mean_of_zero_and_a_constant_column_agree():
    table = pd.DataFrame({"a": [0.1, 0.2, np.nan, -0.3, 0.7, -0.7], "b": [0.1] * 6})
    assert check_cleaning(cleaned(table, test_share=0)).verdict == "agrees"
