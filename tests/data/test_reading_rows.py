"""Which rows are names, which are data, and which only summarise the data."""

import pytest

from playground.data.reading import read

BODY = "Ann,1.5,10\nBo,2.5,20\nCy,4,35\nDi,6,15\n"
TABLE = "name,x,y\n" + BODY
WIDE = "p1,1.5,2,3.5,4\np2,2.5,3,4.5,6\np3,3.5,1,2.5,7\np4,0.5,5,1.5,9\n"
GROUPED = ["id", "Leaf long", "Leaf wide", "Root long", "Root wide"]
SPECTRA = "0.68,0.62,0.16\n0.94,0.09,0.67\n0.61,0.39,0.12\n0.01,0.86,0.79\n"


def found(text):
    table = read(text.encode()).table
    return list(table), len(table)


@pytest.mark.parametrize(
    ("top", "names"),
    [
        ("id,Leaf,,Root,\n,long,wide,long,wide", GROUPED),
        (",Leaf,,Root,\nid,long,wide,long,wide", GROUPED),
        ("id,Leaf,Leaf,Root,Root\n,long,wide,long,wide", GROUPED),
        (",Leaf,Leaf,Root,Root\nid,long,wide,long,wide", GROUPED),
        ("Trial,,,,\n,,,,\nid,Leaf,,Root,\n,long,wide,long,wide\n,cm,cm,mm,mm", GROUPED),
        (",Leaf,Leaf,Root,Root\n,long,wide,long,wide\nid,,,,", GROUPED),
        (",Leaf,,Root,\nid,long,wide,deep,mass", [*GROUPED[:3], "Root deep", "Root mass"]),
        ("id,age,Leaf,,mass\n,,long,wide,", ["id", "age", "Leaf long", "Leaf wide", "mass"]),
        (",2019,,2020,\nid,men,women,men,women", ["id", "2019 men", "2019 women", "2020 men", "2020 women"]),
        ("id,In,,Out,\n,2019,2020,2019,2020", ["id", "In 2019", "In 2020", "Out 2019", "Out 2020"]),
    ],
)
def test_a_header_of_two_rows_gives_joined_names(top, names):
    assert found(f"{top}\n{WIDE}") == (names, 4)


@pytest.mark.parametrize(
    "title", ["Trial,,,,", ",,Trial of May,,", "Year,2024,,,", "Site:,Oslo,,Date:,today", "Trial,,,,page 1"]
)
@pytest.mark.parametrize("names", [["id", "a1", "b1", "c1", "d1"], ["id", "size", "size", "c1", "d1"]])
def test_a_title_is_not_the_upper_row_of_a_header(title, names):
    expected = [*names[:2], names[2] + " (2)" * (names[1] == names[2]), *names[3:]]
    assert found(f"{title}\n{','.join(names)}\n{WIDE}") == (expected, 4)


@pytest.mark.parametrize(
    "under",
    [
        "text,numeric,integer",
        "<chr>,<dbl>,<int>",
        "string,continuous,continuous\nmeta,,class",
        "What is your name?,How tall are you?,How old are you?",
        "Your first name,Height in metres,Age",
        ",Height in metres,Age in years",
        'Name,Height,Age\n"{""Id"":""1""}","{""Id"":""2""}","{""Id"":""3""}"',
        ",m,years\nstring,float64,int64",
        "Name of pupil,Height at rest,Age today\n,(m),(years)",
    ],
)
def test_rows_that_describe_the_columns_are_skipped(under):
    reading = read(f"who,Q1,Q2\n{under}\n{BODY}".encode())
    assert reading.table.equals(read(f"who,Q1,Q2\n{BODY}".encode()).table)
    assert "units, types or questions" in reading.notes[0]


def test_questions_are_skipped_in_a_table_of_text():
    assert found("Q1,Q2\nDo you cycle?,Do you swim?\nyes,no\nno,no\nyes,yes") == (["Q1", "Q2"], 3)


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("name,x,y\nEd,absent,absent\n" + BODY, ["name", "x", "y"], 5),
        ("name,x,y\nEd Lee,not sat,not sat\n" + BODY, ["name", "x", "y"], 5),
        ("name,x,y\nEd,NA,NA\n" + BODY, ["name", "x", "y"], 5),
        ("name,x,y\nEd,,\n" + BODY, ["name", "x", "y"], 5),
        ("Station,Oslo\nair temp,wind speed\n1,2\n3,4\n5,7", ["air temp", "wind speed"], 3),
        ("Results of May,by pupil,in brief\nname,height,age\n" + BODY, ["name", "height", "age"], 4),
        ("word,kind\ndate,real\nfig,fake\nplum,real\nkiwi,fake", ["word", "kind"], 4),
        ("asked,n\nIs it red?,1\nIs it big?,2", ["asked", "n"], 2),
    ],
)
def test_a_first_row_of_data_is_no_description(text, names, rows):
    assert found(text) == (names, rows)


@pytest.mark.parametrize(
    "text",
    [
        "400,410,420\n" + SPECTRA,
        "660,450,530\n" + SPECTRA,
        "1,2,3\n5.1,3.5,1.4\n4.9,3.0,1.4\n4.7,3.2,1.3\n6.4,2.9,4.3",
        "400,450,600\n12,40,33\n15,38,31\n9,44,30\n11,41,36",
        "500,600\n0.5,1\n0.25,0.75\n0,0.5\n0.1,0.2",
        "id,400,410\na,0.5,0.1\nb,0.25,0.75\nc,0.3,0.5\nd,0.1,0.2",
    ],
)
def test_whole_numbers_unlike_their_columns_are_names(text):
    assert found(text) == (text.split("\n")[0].split(","), 4)


@pytest.mark.parametrize(
    "text",
    [
        "0,0,0\n" + SPECTRA,
        "1,0,1\n" + SPECTRA,
        "5,3,1\n4.9,3.1,1.4\n4.7,3.2,1.3\n6.4,2.9,4.3\n5.5,2.4,3.7",
        "10,20,30\n12,25,31\n9,18,33\n11,22,28\n14,21,35",
        "400,410,420\n398.5,411.2,419.9\n401,409.5,421\n399,410.5,418.5\n402.5,408,420.5",
        "900,2\n10.5,3\n12.5,1\n11.5,4\n13.5,2",
    ],
)
def test_whole_numbers_like_their_columns_are_data(text):
    names, rows = found(text)
    assert (names[0], rows) == ("column 1", 5)


@pytest.mark.parametrize(
    "under",
    [
        "Total,14,80",
        "TOTAL:,,80",
        "Total,3.5,80",
        "Total,,",
        ",14,80",
        "Mean,3.5,20\nSD,1.96,10.8",
        "\nAverage (n = 4),3.5,20\nStd. dev.,1.70,9.35\nCV,0.56,0.54",
        ",,\nSummary statistics,,\nmedian,3.25,17.5\nmin,1.5,10\nmax,6,35\nn,4,4",
        "count,4,4\nmean,3.5,20\nstd,1.957890,10.801234\n25%,2.25,13.75\nmax,6,35",
        "Mean ± SD,3.5 ± 1.96,20 ± 10.8",
        "Variance,3.83,116.7\nSEM,0.98,5.4\n\nSource: our own count",
        'Mittelwert,"3,5",20',
    ],
)
def test_rows_that_summarise_the_table_are_skipped(under):
    reading = read((TABLE + under).encode())
    assert reading.table.equals(read(TABLE.encode()).table)
    assert "Skipped" in " ".join(reading.notes)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("name,x,y\nTotal,14,80\n" + BODY, 4),
        ("id,x\n1,2.5\n2,3.5\n3,9\nMean,5", 3),
        ("x,y,name\n1,2,a\n3,4,b\n5,9,c\n9,15,Total", 3),
        ("name,x\na,1\nb,2\nSubtotal,3\nc,5\nd,7\nSubtotal,12\nTotal,15", 4),
        ("Ort;Preis\na;152.000 €\nb;950 €\nc;1.200 €\nSumme;154.150 €", 3),
        ("name,share\na,33%\nb,33%\nc,33%\nTotal,100%", 3),
    ],
)
def test_summaries_in_other_places_and_notations(text, rows):
    table = read(text.encode()).table
    assert len(table) == rows and table.select_dtypes("number").shape[1] >= table.shape[1] - 1


@pytest.mark.parametrize("last", ["Total,3,22", "Max,6,12", "Min,2,30", "SD,5,25", "Mean,9,41", "\nSum,2,3"])
def test_a_row_that_is_only_named_like_a_summary_is_data(last):
    reading = read((TABLE + last).encode())
    assert len(reading.table) == 5 and "as data" in " ".join(reading.notes)


@pytest.mark.parametrize(
    "text",
    [
        "grade,x\npoor,1\naverage,7\ngood,5\npoor,3\naverage,3",
        "state,x,y\nND,1,5\nOH,2,6\nSC,9,1\nRI,4,4\nSD,3,9",
        "name,x,y\na,1,0\nb,2,0\nc,3,0\nd,4,0\nTotal,5,0",
        "name,x\na,1\nb,2\nc,3\nd,4\n,5",
        "name,x,y\na,1,2\nb,2,3\nc,3,4\nd,4,5\nMax,,",
        "x,y\n1,1\n2,2\n3,3\n4,4\n10,10",
    ],
)
def test_rows_that_resemble_summaries_are_data(text):
    assert found(text)[1] == 5
