import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playground.data.reading import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, read, read_table
from playground.errors import InputError

NAN = np.nan
PLAIN = {"x": [1.5, 2.25, 4.0], "y": [10, 20, 35], "kind": ["a", "b", "a"]}
BODY = "1.5,10,a\n2.25,20,b\n4,35,a\n"
CSV = "x,y,kind\n" + BODY
SPELLINGS_OF_PLAIN = {
    "commas": CSV,
    "semicolons": "x;y;kind\n1,5;10;a\n2,25;20;b\n4;35;a",
    "quoted decimal commas": 'x,y,kind\n"1,5",10,a\n"2,25",20,b\n4,35,a',
    "tabs": CSV.replace(",", "\t"),
    "doubled tabs": "x\ty\tkind\n1.5\t10\ta\n2.25\t\t20\tb\n4\t35\ta",
    "aligned": "   x   y kind\n 1.5  10    a\n2.25  20    b\n   4  35    a",
    "spaces after commas": 'x, y, kind\n1.5, 10, "a"\n2.25, 20, "b"\n4, 35, "a"',
    "markdown": "| x | y | kind |\n|---|---|---|\n| 1.5 | 10 | a |\n| 2.25 | 20 | b |\n| 4 | 35 | a |",
    "carriage returns": CSV.replace("\n", "\r"),
    "double spaced": CSV.replace("\n", "\n\n"),
    "trailing separators": CSV.replace("\n", ",,\n") + ",,,,\n,,,,\n",
    "excel hint": "sep=,\n" + CSV,
    "title and footer": "Survey of things\nYear,2024\n\n" + CSV + "\nSource: our own count\n",
    "padded title": "Survey,,\nYear,2024,\n,,\n" + CSV + "Note: made up,,\n",
    "comments": "# made today, by hand\n# x,y,kind\n1.5,10,a\n# a pause\n2.25,20,b\n4,35,a",
    "units": "x,y,kind\n(cm),kg,\n" + BODY,
    "joined files": "x,y,kind\n1.5,10,a\nx,y,kind\n2.25,20,b\n4,35,a",
    "total": CSV + "Total,65,\n",
    "prose": "A study\n3 rows here\nof no great worth at all\n\nData: x y kind\n" + BODY.replace(",", " "),
    "arff": "% hi\n@relation r\n@attribute x real\n@attribute 'y' integer\n@attribute kind {a,b}\n@data\n"
    + BODY,
    "sparse arff": "@attribute x real\n@attribute y real\n@attribute kind {a,b}\n@data\n"
    "{0 1.5, 1 10}\n{0 2.25, 1 20, 2 'b'}\n{0 4, 1 35}",
}


def columns(text, **options):
    return read_table(text.encode(), **options).to_dict("list")


def notes(text):
    return " ".join(read(text.encode()).notes)


def one_column(*cells):
    return "i\tv\n" + "".join(f"{i}\t{cell}\n" for i, cell in enumerate(cells))


@pytest.mark.parametrize("kind", SPELLINGS_OF_PLAIN)
def test_one_table_however_it_is_saved(kind):
    assert columns(SPELLINGS_OF_PLAIN[kind]) == PLAIN


@pytest.mark.parametrize(
    "kind", ["title and footer", "comments", "units", "joined files", "total", "double spaced"]
)
def test_no_row_is_skipped_silently(kind):
    assert "Skipped" in notes(SPELLINGS_OF_PLAIN[kind])


def test_a_literal_reading_has_no_notes():
    assert notes(CSV) == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    weather = {"météo": ["très chaud", "à côté de la mer", "fraîche après la grêle"], "degrés": [32.5, 17, 6]}
    text = pd.DataFrame(weather).to_csv(sep=";", decimal=",", index=False)
    assert read_table(text.encode(encoding)).to_dict("list") == weather


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        (BODY, ["column 1", "column 2", "column 3"], 3),
        ("oops,2.5,1\n1,3.5,0\n2,4.5,1\n3,1.5,0", ["column 1", "column 2", "column 3"], 4),
        ("1,2,3\n4,5,6\n9,2,2", ["column 1", "column 2", "column 3"], 3),
        ("p,x\ne,y\np,y\ne,x", ["column 1", "column 2"], 4),
        ("colour,size\nred,big\nred,small", ["colour", "size"], 2),
        ("a b\nAnn 1 2\nBob 3 4", ["row", "a", "b"], 2),
        (",a,b\n0,1.5,2\n1,3,4", ["row", "a", "b"], 2),
        ("0,1\n0.5,0.25\n0.75,0.5", ["0", "1"], 2),
        ("land,2019,2020\nPeru,4,5\nChad,6,7", ["land", "2019", "2020"], 2),
        ("a,a,,b\n1,2,3,4\n5,6,7,8", ["a", "a (2)", "column 3", "b"], 2),
        ("Income (k$) in $,<b>x</b>\n1,2", ["Income (k$) in $", "<b>x</b>"], 1),
        ("home town  people\nNew York   8\nRome       3\nSan Juan   1", ["home town", "people"], 3),
        ("name,a,b\nAnn,,\nCy,1,2\nDi,3,4\nEd,5,6\nBob,,", ["name", "a", "b"], 5),
        ("name,a\nAnn,unknown\nCy,1\nDi,3\nEd,5", ["name", "a"], 4),
        ("weight\n1,5\n2,5", ["weight"], 2),
        ('a,b\n1,"two\nlines"\n2,x', ["a", "b"], 2),
        ('a,b\n1,"open\n2,x\n3,y', ["a", "b"], 3),
        ('a,b\n1,x\n2,y\n3,"open\n4,z', ["a", "b"], 4),
        ("+1 1:0.5 3:2\n-1 2:1 3:4", ["label", "feature 1", "feature 2", "feature 3"], 2),
    ],
)
def test_names_and_rows(text, names, rows):
    table = read_table(text.encode())
    assert (list(table), len(table)) == (names, rows)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234,567", "12"], [1234567, 12]),
        (["1.234,5", "-2,25"], [1234.5, -2.25]),
        (["1 234,5", "7"], [1234.5, 7]),
        (["1'234.5", "−7"], [1234.5, -7]),
        (["12,34,567", "1"], [1234567, 1]),
        (["$1,200.50", "($3.00)", "-$4"], [1200.5, -3, -4]),
        (["3,50 €", "12 €"], [3.5, 12]),
        (["12.5%", "7%"], [12.5, 7]),
        (["5 kg", "6.5 kg"], [5, 6.5]),
        (["1e3", "+2"], [1000, 2]),
        (["1", "NA", "?", "n/a", "-", "inf", "#DIV/0!"], [1, *[NAN] * 6]),
    ],
)
def test_numbers_as_people_write_them(cells, values):
    np.testing.assert_array_equal(columns(one_column(*cells))["v"], values)


@pytest.mark.parametrize(
    ("cells", "note"),
    [
        (["1", "2", "about 3", "4"], "“about 3” on line 4"),
        (["1", "2", "0x1F", "4"], "“0x1F” on line 4"),
        (["$1", "€2", "$3"], "mixes “$” and “€”"),
        (["01/02/2024", "03/04/2024"], "day or the month"),
    ],
)
def test_doubtful_columns_stay_text_and_say_why(cells, note):
    assert columns(one_column(*cells))["v"] == cells
    assert note in notes(one_column(*cells))


def test_one_word_deep_in_a_long_column_is_found():
    assert "“x” on line 503" in notes(one_column(*range(501), "x", *range(500)))


def test_an_ambiguous_mark_is_reported_and_can_be_set():
    text = one_column("1,234", "5,678")
    assert columns(text)["v"] == [1234, 5678] and "“1,234” could have" in notes(text)
    assert columns(text, decimal=",")["v"] == [1.234, 5.678]


@pytest.mark.parametrize(
    "cells",
    [
        ("25/12/2023", "2/1/2024"),
        ("12/25/23", "1/2/24"),
        ("25.12.2023", "02.01.2024"),
        ("Dec 25, 2023", "January 2nd, 2024"),
        ("25-Dec-23", "2 January 2024"),
        ("2023/12/25 00:00", "2024-01-02T00:00:00"),
    ],
)
def test_dates_become_iso(cells):
    assert columns(one_column(*cells))["v"] == ["2023-12-25", "2024-01-02"]


def test_labels_that_differ_by_case_or_spaces_are_one():
    text = one_column("Cat", "cat ", "Cat", "None", " CAT")
    assert columns(text)["v"] == ["Cat", "Cat", "Cat", "None", "Cat"]
    assert "merged: “Cat”" in notes(text)


def test_the_user_overrules_detection():
    assert len(columns(CSV, header=False)["column 1"]) == 4
    assert list(columns(BODY, header=True)) == ["1.5", "10", "a"]
    assert columns("a:b\n1:2", separator=":") == {"a": [1], "b": [2]}


def test_paths_and_files_that_were_already_read(tmp_path):
    (path := tmp_path / "t.csv").write_text(CSV)
    with path.open("rb") as file:
        assert read_table(file).equals(read_table(file)) and read_table(file).equals(read_table(path))
    with pytest.raises(InputError, match="could not be opened"):
        read_table(tmp_path / "absent.csv")


REFUSALS = {
    "empty": b" \n",
    "no rows of data": b"a,b\n",
    "Line 3 has 3 cells": b"a,b\n1,2\n3,4,5\n6,7\n8,9",
    "a PDF": b"%PDF-1.7",
    "JSON": b'[{"a": 1}]',
    "Line 4, “1”": b"@attribute a real\n@attribute b real\n@data\n1",
    "20 MB": b"1" * (MAX_BYTES + 1),
    "limit is 200,000": b"1,2\n" * (MAX_ROWS + 1),
    "limit is 1,000": (b"1," * MAX_COLUMNS + b"1\n") * 2,
    "900,000,001 columns": b"1 1:1 900000000:1\n0 1:2 2:1",
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_refusals_name_the_file_and_the_cause(cause):
    with pytest.raises(InputError, match=f"^f.csv: .*{cause}"):
        read_table(REFUSALS[cause], name="f.csv")


@settings(max_examples=100)
@given(
    seed=st.integers(0, 10**6),
    rows=st.integers(4, 30),
    marks=st.sampled_from([",.", ",,", ";.", ";,", "\t.", "\t,", "|.", " .", " ,"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    header=st.booleans(),
    title=st.sampled_from(["", "Results\n", "Results of the trial\n\n"]),
    footer=st.sampled_from(["", "\n\n", "\nSource: made up for a test\n"]),
)
def test_random_dialects_read_back(seed, rows, marks, ending, quoting, encoding, header, title, footer):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "größe (cm)": rng.integers(-9999, 9999, rows) / 100 + 0.0025,
            "n": rng.integers(0, 10**6, rows),
            "kind": pd.Series(rng.choice(["red", "deep blue", "a, b", 'say "hi"', "é;è"], rows), dtype="str"),
        }
    ).iloc[:, rng.permutation(3)]
    file = io.StringIO()
    options = {"sep": marks[0], "decimal": marks[1], "quoting": quoting, "lineterminator": "\n"}
    table.to_csv(file, index=False, header=header, **options)
    found = read_table((title + file.getvalue() + footer).replace("\n", ending).encode(encoding))
    pd.testing.assert_frame_equal(found if header else found.set_axis(table.columns, axis=1), table)


PIECES = [*',;\t|"\n\n\n\r #.-%$:{}()', "1", "2.5", "1,000", "a", "NA", "é", "\0", "1/2/2020", "Total", "1:2"]


@settings(max_examples=300)
@given(
    st.binary(max_size=60)
    | st.lists(st.sampled_from(PIECES), max_size=40).map(lambda p: "".join(p).encode()),
    st.sampled_from([b"", b"a,b\n1,2\n", b"@attribute a real\n@data\n", b"1 1:2 2:3\n"]),
    st.sampled_from([None, None, ",", " ", "  ", "\t"]),
    st.sampled_from([None, True, False]),
    st.sampled_from([None, ","]),
)
def test_any_bytes_give_a_sound_table_or_a_refusal(data, opening, separator, header, decimal):
    try:
        table = read_table(opening + data, separator=separator, header=header, decimal=decimal)
    except InputError:
        return
    assert not table.empty and table.columns.is_unique and all(table.columns)
    assert all(dtype == "str" or dtype.kind in "if" for dtype in table.dtypes)


@pytest.mark.parametrize("row", ["{0},{0}.5,w{0}", '{0},{0}.5,"w{0}"', "{0} {0}.5 w{0}", '{0} {0}.5 "w{0}"'])
def test_a_file_read_in_parts_is_the_same(monkeypatch, row):
    text = "\n".join(["Title", "", "a b c" if " " in row else "a,b,c", *map(row.format, range(40))]).encode()
    whole = read(text)
    monkeypatch.setattr("playground.data.reading.delimited._BLOCK_BYTES", 3)
    monkeypatch.setattr("playground.data.reading.rows._BATCH_CELLS", 7)
    parts = read(text)
    assert parts.table.shape == (40, 3) and parts.table.equals(whole.table) and parts.notes == whole.notes


def test_dates_past_the_budget_stay_as_written_with_a_note(monkeypatch):
    monkeypatch.setattr("playground.data.reading.values._MIN_DATES", 300_000)
    reading = read(b"a,b\n25/12/2024,25/12/2024\n26/12/2024,26/12/2024")
    assert reading.table.iloc[0].tolist() == ["2024-12-25", "25/12/2024"]
    assert "too many dates" in reading.notes[-1]


def test_full_width_digits_are_numbers_and_full_width_words_stay():
    table = read_table("a,b\n１２．５,Ａ１\n-３,Ｂ２\n".encode())
    assert table.to_dict("list") == {"a": [12.5, -3], "b": ["Ａ１", "Ｂ２"]}


def test_dashes_below_the_header_are_units():
    reading = read(b"a,b,c\n,-,-\n1,2,3\n4,5,6")
    assert len(reading.table) == 2 and "of units" in reading.notes[0]
