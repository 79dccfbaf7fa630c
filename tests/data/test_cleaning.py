from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from playground.data.cleaning import limits
from playground.data.cleaning.choices import CleaningChoices
from playground.data.cleaning.duplicates import conflicting, duplicate_groups, outvoted
from playground.data.cleaning.encoding import natural_order, one_hot, ordinal
from playground.data.cleaning.imputing import RegressionImputer
from playground.data.cleaning.merging import merge
from playground.data.cleaning.messy import messy_source
from playground.data.cleaning.pipeline import clean
from playground.data.cleaning.spellings import apply_fixes, suggest_fixes
from playground.data.source import Table
from playground.errors import InputError
from playground.experiments.cleaning_settings import opening_choices
from playground.oracle.preprocessing import check_cleaning

MESSY = messy_source()


def test_a_merge_keeps_every_row_and_matches_keys_of_any_type():
    table = pd.DataFrame({"id": [2, np.nan, 1, 9], "v": [1, 2, 3, 4]})
    merged, matched = merge(table, pd.DataFrame({"id": ["1", "2", None], "v": [10, 20, 30]}), "id")
    assert matched == 2
    np.testing.assert_array_equal(merged["v (2)"], [20, np.nan, 10, np.nan])


def test_a_key_that_names_two_rows_is_refused():
    with pytest.raises(InputError, match="“id” is 1"):
        merge(pd.DataFrame({"id": [1]}), pd.DataFrame({"id": [1, 1], "v": [1, 2]}), "id")


def test_the_messy_table_gets_exactly_the_right_suggestions():
    assert {old: new for _, old, new in opening_choices(MESSY).fixes} == {
        **dict.fromkeys(["NY", "new york", "New Yrok"], "New York"),
        **dict.fromkeys(["Lndon", "LONDON"], "London"),
        **{"med": "medium", "???": None, -999: None},
    }


@pytest.mark.parametrize(
    "values", [("male", "female"), ("class 1", "class 2"), ("A+", "A-"), ("<50K", ">50K"), ("paid", "unpaid")]
)
def test_different_values_are_not_taken_for_slips(values):
    assert suggest_fixes(pd.DataFrame({"v": [values[0]] * 9 + [values[1]]})) == []


def test_numbers_among_garbage_become_a_numeric_column():
    table = pd.DataFrame({"v": ["1", "2.5", "3", "4", "oops"]})
    np.testing.assert_array_equal(apply_fixes(table, suggest_fixes(table))["v"], [1, 2.5, 3, 4, np.nan])


def test_a_vote_keeps_the_majority_and_drops_a_tie():
    table = pd.DataFrame({"x": [1, 1, 1, np.nan, np.nan, 3], "y": list("aababa")})
    twins = duplicate_groups(table, "y")
    assert conflicting(twins, table["y"]).tolist() == [True] * 5 + [False]
    assert outvoted(twins, table["y"]).tolist() == [False, False, True, True, True, False]


def test_predicted_gaps_are_those_of_least_squares():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 3)), columns=list("abc"))
    table["side"] = np.where(table["a"] > 0, "right", "left")
    holed = table.assign(
        c=table["c"].where(table.index >= 5), side=table["side"].where(table["a"].abs() < 1.2)
    )
    expected = LinearRegression().fit(table[5:][["a", "b"]], table["c"][5:]).predict(table[:5][["a", "b"]])
    np.testing.assert_allclose(RegressionImputer.fit(holed, "c", ["a", "b"]).fill(holed)[:5], expected)
    assert holed["side"].hasnans
    assert RegressionImputer.fit(holed, "side", ["a"]).fill(holed).equals(table["side"])


def test_encodings_keep_gaps_and_follow_the_order():
    size = pd.Series(["high", None, "low", "medium"], name="size")
    np.testing.assert_array_equal(ordinal(size, natural_order(["high", "low", "medium"])), [2, np.nan, 0, 1])
    np.testing.assert_array_equal(ordinal(size, ["medium"]), [1, np.nan, 2, 0])
    np.testing.assert_array_equal(one_hot(size)["size=low"], [0, np.nan, 1, 0])


@pytest.mark.parametrize(("scaling", "reference"), [("z-score", StandardScaler), ("min-max", MinMaxScaler)])
def test_scaling_matches_scikit_learn_fitted_on_the_training_rows(scaling, reference):
    cleaning = clean(MESSY.frame, MESSY.label, CleaningChoices(scaling=scaling))
    before = cleaning.tables["encoding"][["age", "income"]]
    expected = reference().fit(before.drop(cleaning.test_rows)).transform(before)
    np.testing.assert_allclose(cleaning.result[["age", "income"]], expected, atol=1e-12)
    assert cleaning.result["id"].equals(MESSY.frame["id"])


@pytest.mark.parametrize("gaps", ["mean", "predict"])
def test_test_rows_have_no_effect_on_training_rows(gaps):
    first = clean(MESSY.frame, MESSY.label, CleaningChoices(gaps=gaps))
    altered = MESSY.frame.copy()
    altered.loc[first.test_rows, ["age", "income"]] *= 7
    second = clean(altered, MESSY.label, CleaningChoices(gaps=gaps))
    assert len(first.test_rows) > 20
    pd.testing.assert_frame_equal(first.result.drop(first.test_rows), second.result.drop(first.test_rows))


def test_each_column_can_have_its_own_remedy_and_a_flag():
    choices = CleaningChoices(gaps_by_column={"age": "rows", "income": "column"}, flag_gaps=True)
    result = clean(MESSY.frame, MESSY.label, choices).result
    aged = MESSY.frame.dropna(subset="age")
    assert "income" not in result
    assert result["income missing"].tolist() == aged["income"].isna().tolist()


def test_the_opening_choices_leave_a_full_table_of_numbers_and_the_input_unchanged():
    before = MESSY.frame.copy()
    result = clean(MESSY.frame, MESSY.label, opening_choices(MESSY)).result
    assert np.isfinite(result.drop(columns="renewed").to_numpy(float)).all()
    assert result["id"].is_unique
    assert MESSY.frame.equals(before)


@pytest.mark.parametrize(
    "changes", [{}, {"gaps": "predict", "scaling": "min-max"}, {"gaps": "keep"}], ids=str
)
def test_the_check_agrees_unless_a_stage_is_wrong(changes):
    choices = replace(opening_choices(MESSY), **changes)
    assert check_cleaning(clean(MESSY.frame, MESSY.label, choices)).verdict == "agrees"
    for stage, name in (("gaps", "income"), ("encoding", "city=Paris"), ("scaling", "age")):
        cleaning = clean(MESSY.frame, MESSY.label, choices)
        cleaning.tables[stage] = cleaning.tables[stage].assign(**{name: cleaning.tables[stage][name] + 1})
        unused = stage == "gaps" and choices.gaps == "keep"
        assert check_cleaning(cleaning).verdict == ("agrees" if unused else "disagrees")


def test_no_stage_grows_the_table_past_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 16)
    table = pd.DataFrame({"a": [1, 2, 3, None], "b": list("pqpq"), "c": list("wxyz")})
    assert clean(table, None, CleaningChoices()).encodings == {"b": "one-hot", "c": "keep"}
    for larger, choices, message in (
        (
            table,
            CleaningChoices(encodings={"c": "one-hot"}),
            "One-hot encoding would make 4 rows and 7 columns",
        ),
        (table, CleaningChoices(second=Table("t", table), key="c"), "merged table"),
        (table.assign(d=table["a"]), CleaningChoices(flag_gaps=True), "Indicator columns"),
        (table.assign(d=1, e=2), CleaningChoices(), "at most 1,000 columns and 16 cells"),
    ):
        with pytest.raises(InputError, match=message):
            clean(larger, None, choices)


def test_choices_that_leave_nothing_are_refused():
    with pytest.raises(InputError, match="remove the whole table"):
        clean(pd.DataFrame({"a": [1, None], "b": [None, 1]}), None, CleaningChoices(gaps="rows"))


@pytest.mark.parametrize(
    ("change", "reused"),
    [
        ({"scaling": "min-max", "gaps": "rows", "test_share": 0.5}, True),
        ({"second": None}, False),
        ({"fixes": frozenset()}, False),
        ({"drop_duplicates": False}, False),
        ({"conflicts": "drop"}, False),
    ],
)
def test_cleaning_after_an_earlier_one_gives_the_same_and_repeats_no_early_stage(change, reused):
    source, choices = messy_source(), opening_choices(None)
    earlier, changed = clean(source.frame, source.label, choices), replace(choices, **change)
    resumed, afresh = (clean(source.frame, source.label, changed, start) for start in (earlier, None))
    for stage, table in afresh.tables.items():
        pd.testing.assert_frame_equal(resumed.tables[stage], table)
    for name in ("matched", "suggestions", "copies", "conflicts"):
        assert getattr(resumed, name) == getattr(afresh, name)
    assert (resumed.tables["duplicates"] is earlier.tables["duplicates"]) == reused
    assert len(clean(source.frame[:50], source.label, choices, earlier).tables["raw"]) == 50


HEIGHTS = np.linspace(155, 190, 15).round().tolist()


def suggested(values, **choices):
    cleaning = clean(pd.DataFrame({"v": values}), None, CleaningChoices(**choices))
    return [fix.old for fix in cleaning.suggestions], cleaning.tables["spellings"]["v"]


@pytest.mark.parametrize("slips", [[1850], [1.75], [17.5, 1850], [1850, 1720], [-999, 1850]], ids=str)
def test_a_number_far_from_the_rest_is_flagged_and_changes_only_when_confirmed(slips):
    flagged, column = suggested(HEIGHTS + slips)
    assert sorted(flagged) == sorted(slips) and column.tolist() == HEIGHTS + slips
    column = suggested(HEIGHTS + slips, fixes=frozenset(("v", slip, None) for slip in slips))[1]
    np.testing.assert_array_equal(column, HEIGHTS + [np.nan] * len(slips))


@pytest.mark.parametrize(
    "values",
    [
        [*HEIGHTS, 215],
        [0] * 30 + [5000],
        [0, 1] * 15 + [9],
        [0.1, 0.5, 1, 2, 5, 9, 17, 40, 80, 150, 300, 1300],
        HEIGHTS + [10 * height for height in HEIGHTS],
        [1, 2, 900],
    ],
)
def test_tails_codes_and_groups_are_not_flagged(values):
    assert suggested(values)[0] == []


@pytest.mark.parametrize(
    "cells", [["1,5", "2,25", "3"], ["1,5 €", "2,25 €", "3 €"], ["EUR 1,5", "EUR 2,25", "3"]]
)
def test_a_word_among_decimal_commas_can_become_a_gap(cells):
    flagged, column = suggested([*cells, "oops"], fixes=frozenset({("v", "oops", None)}))
    assert flagged == ["oops"]
    np.testing.assert_array_equal(column, [1.5, 2.25, 3, np.nan])


def test_a_cell_confirmed_as_missing_stays_so_although_it_reads_as_a_number():
    column = suggested(["1.5", "2", "3", "4", "2,5"], fixes=frozenset({("v", "2,5", None)}))[1]
    np.testing.assert_array_equal(column, [1.5, 2, 3, 4, np.nan])
