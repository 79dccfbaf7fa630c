import datetime
import io
import zipfile

import openpyxl
import pytest

from playground.data.reading import read, workbook
from playground.errors import InputError
from tests.data import workbooks


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.fixture
def book():
    book = openpyxl.Workbook()
    book.active.title = "About"
    book.active.append(["note"])
    book.active.append(["Made up"])
    sheet = book.create_sheet("Data")
    sheet.append([None, "Trial results"])
    sheet.append([])
    sheet.append([None, "day", "dose", "cost", "ok"])
    for day, dose, cost in ((1, 1.234, "3,5"), (2, 2.125, "4,25"), (3, 5, "1,5")):
        sheet.append([None, datetime.datetime(2024, 5, day), dose, cost, day > 1])
    return book


def test_the_first_sheet_with_a_table_is_read(book):
    reading = read(saved(book))
    assert (reading.sheets, reading.sheet, reading.separator) == (("About", "Data"), "Data", None)
    assert reading.table.to_dict("list") == {
        "day": ["2024-05-01", "2024-05-02", "2024-05-03"],
        "dose": [1.234, 2.125, 5],
        "cost": [3.5, 4.25, 1.5],
        "ok": ["FALSE", "TRUE", "TRUE"],
    }


@pytest.mark.parametrize("write", [workbooks.xls, workbooks.xlsb, workbooks.ods])
def test_each_other_kind_of_workbook_is_read(write):
    reading = read(write([["Größe", "kind"], [1.234, "a<b"], [-2, "é"], [1e-9, "é"]]))
    assert reading.sheets == ("Data",)
    assert reading.table.to_dict("list") == {"Größe": [1.234, -2, 1e-9], "kind": ["a<b", "é", "é"]}


def test_a_sheet_can_be_chosen(book):
    assert read(saved(book), sheet="About").table.to_dict("list") == {"note": ["Made up"]}
    with pytest.raises(InputError, match="It has “About” and “Data”"):
        read(saved(book), sheet="Other")


def test_a_cell_in_the_far_corner_is_refused(book):
    book["Data"]["XFD1048576"] = 1
    with pytest.raises(InputError, match="limit"):
        read(saved(book))


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("MAX_UNPACKED_BYTES", 1000, "unpacks to more than"),
        ("MAX_SHEET_CELLS", 20, "limit of 20 cells"),
        ("MAX_SHEET_TEXT_BYTES", 50, "MB of text"),
        ("_TIMEOUT_SECONDS", 0, "took more than"),
    ],
)
def test_a_workbook_past_a_limit_is_refused(book, monkeypatch, limit, value, message):
    monkeypatch.setattr(workbook, limit, value)
    with pytest.raises(InputError, match=message):
        read(saved(book))


def test_damaged_files_and_other_archives_are_refused(book):
    for data in (saved(book)[:900], b"\xd0\xcf\x11\xe0" + bytes(600)):
        with pytest.raises(InputError, match="damaged"):
            read(data)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("table.csv", "a,b\n1,2")
    with pytest.raises(InputError, match="ZIP archive"):
        read(file)


def sheet_of(rows, *merged):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    return saved(book)


def test_cells_merged_downwards_fill_their_rows_and_no_others():
    rows = [[], [None, "kind", "dose", "x"], [None, "oak", 5, 1.5], [None, None, None, 2.5]]
    rows += [[None, None, 6, 3.5], [None, "ash", 7, 4.5], [None, "oak", 8, 5.5], [None, None, 9, 6.5]]
    reading = read(sheet_of(rows, "B3:B4", "C3:C4", "B7:B20"))
    assert reading.table["kind"].fillna("gap").tolist() == ["oak", "oak", "gap", "ash", "oak", "oak"]
    assert reading.table["dose"].tolist() == [5, 5, 6, 7, 8, 9]
    assert "to 3 cells below" in reading.notes[0]


@pytest.mark.parametrize(
    ("top", "merged", "names"),
    [
        ([["id", "Leaf"], [None, "long", "wide"]], ["A1:A2", "B1:C1"], ["id", "Leaf long", "Leaf wide"]),
        ([["Trial of May"], ["id", "long", "wide"]], ["A1:C1"], ["id", "long", "wide"]),
        ([["Trial of May"], [], ["id", "long", "wide"]], ["A1:C2"], ["id", "long", "wide"]),
        ([["id", "long", "wide"], []], ["A1:A2", "B1:B2", "C1:C2"], ["id", "long", "wide"]),
        ([["id", "long", "wide"], [None, "cm", "cm"]], ["A1:A2"], ["id", "long", "wide"]),
    ],
)
def test_merged_cells_above_the_data(top, merged, names):
    table = read(sheet_of([*top, ["a", 1.5, 2], ["b", 2.5, 3], ["c", 4, 5], ["d", 1, 1]], *merged)).table
    assert (list(table), len(table)) == (names, 4)
