import pandas as pd
import pytest

from playground.data.reading import read_table
from playground.data.saving import to_csv


def test_formulas_are_made_inert_and_numbers_left_alone():
    table = pd.DataFrame({"=name": ["=1+1", " @x", "-2+3", "a=b", None], "n": [-1.5, 2, 3, 4, 5]})
    lines = to_csv(table).decode("utf-8-sig").splitlines()
    assert lines == ["'=name,n", "'=1+1,-1.5", "' @x,2.0", "'-2+3,3.0", "a=b,4.0", ",5.0"]
    assert table.iloc[0, 0] == "=1+1"


def test_a_download_reads_back_exactly():
    table = pd.DataFrame({"größe": [0.1 + 0.2, -1e-9, 7.0], "kind": ["é, b", 'say "x"', "c"]})
    pd.testing.assert_frame_equal(read_table(to_csv(table)), table, check_exact=True)


@pytest.mark.parametrize(
    "labels",
    [["+", "-", "+"], ["-", "-", "+"], ["+ve", "-ve", "+ve"], ["=1+1", "'=2", "@x"], ["'a", "-", "b'"]],
)
def test_labels_like_formulas_read_back(labels):
    table = pd.DataFrame({"+x": [1.5, 2.5, 4.0], "kind": labels})
    pd.testing.assert_frame_equal(read_table(to_csv(table)), table)


def test_only_a_sign_by_itself_is_written_bare():
    table = pd.DataFrame({"k": ["+", "-", "+1+A1", "-\t1", "="]})
    assert to_csv(table).decode("utf-8-sig").split("\r\n")[1:-1] == ["+", "-", "'+1+A1", "'-\t1", "'="]


def test_whole_numbers_with_gaps_have_no_decimals():
    table = pd.DataFrame({"n": [1, None, -2], "x": [1, None, 2.5], "huge": [1, 1e300, float("inf")]})
    assert to_csv(table).decode("utf-8-sig").split()[1:] == ["1,1.0,1.0", ",,1e+300", "-2,2.5,inf"]
