"""What letters, labels and numbers are taken to mean, and how the user overrules that."""

import pytest

from playground.data.reading import ENCODINGS, read
from playground.errors import InputError

GAP = "(gap)"


def labels(cells, name="v", **options):
    text = f"i,{name}\n" + "".join(f"{i}.5,{cell}\n" for i, cell in enumerate(cells))
    reading = read(text.encode(), **options)
    return reading.table[name].fillna(GAP).tolist(), reading


def mostly_digits(header, kinds, rows=300):
    body = (f"{i * 7 % 97},{i % 10};{i * 131 % 977};{kinds[i % len(kinds)]}\r\n" for i in range(rows))
    return f"{header}\r\n{''.join(body)}"


@pytest.mark.parametrize(
    ("encoding", "header", "kinds"),
    [
        ("cp1252", "Wärme (°C);Maß;Sorte", "ab"),
        ("cp1252", "durée;côté;espèce", "ab"),
        ("cp1252", "año;tamaño;clase", "ab"),
        ("cp1252", "preço;área;região", "ab"),
        ("cp1252", "length (µm);width (µm);kind", "ab"),
        ("cp1252", "x;y;town", ["Zürich", "Bern"]),
        ("cp1250", "długość;szerokość;gatunek", "ab"),
        ("cp1251", "Длина;Ширина;Вид", "ab"),
        ("cp1253", "ύψος;βάρος;φύλο", "ab"),
        ("cp1254", "ağırlık;yaş;sınıf", "ab"),
        ("cp932", "身長;体重;性別", "男女"),
        ("gb18030", "身高;体重;性别", "男女"),
        ("cp949", "키;몸무게;성별", "남여"),
        *((wide, "Maß;身長;k", "ab") for wide in ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
    ],
)
def test_a_few_letters_among_many_digits_are_decoded(encoding, header, kinds):
    reading = read(mostly_digits(header, kinds).encode(encoding))
    assert list(reading.table) == header.split(";") and set(reading.table.iloc[:, 2]) == set(kinds)
    assert reading.encoding in ENCODINGS


def test_one_accent_in_the_last_row_is_found():
    text = mostly_digits("x;y;k", "ab", 30_000) + "1;2;café"
    assert read(text.encode("cp1252")).table["k"].iloc[-1] == "café"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_offered_encoding_can_be_chosen(encoding):
    name = "éßłūşλдא長키ก".encode(encoding, "ignore").decode(encoding)
    reading = read(f"{name},y\n1,2\n3,5".encode(encoding), encoding=encoding)
    assert (list(reading.table), reading.encoding) == ([name, "y"], encoding)


def test_a_wrong_encoding_is_noted():
    assert "not valid utf-8" in read("é,y\n1,2\n3,5".encode("cp1252"), encoding="UTF8").notes[0]


@pytest.mark.parametrize(
    "options", [{"encoding": "klingon"}, {"encoding": "base64"}, {"encoding": 8}, {"keep_na": "yes"}], ids=str
)
def test_a_bad_option_is_refused_by_name(options):
    with pytest.raises(InputError, match=next(iter(options))):
        read(b"x,y\n1,2", **options)


def test_a_plain_file_raises_no_question():
    reading = labels(["a", "b", "a"])[1]
    assert (reading.encoding, reading.merge_case, reading.keep_na, reading.fill_down) == (None,) * 4


@pytest.mark.parametrize(
    "cells",
    [
        "AA Aa aa",
        "RR RR RR RR RR RR Rr unknown",
        "AaBb AABB aabb AAbb",
        "A/A A/a a/a",
        "A a B b A a B b",
        "mW MW kW mW MW",
        "CO Co Ni Fe",
        "AAA Aaa BBB Baa",
        "xYz1 xyZ1 abcd",
        "Setosa setosa Setosa",
    ],
)
def test_codes_that_case_tells_apart_stay_apart(cells):
    found, reading = labels(cells.split())
    assert (found, reading.merge_case) == (cells.split(), False) and "kept apart" in reading.notes[0]
    assert len(set(labels(cells.split(), merge_case=True)[0])) == len(set(cells.lower().split()))


@pytest.mark.parametrize(
    ("cells", "merged"),
    [
        ("Setosa setosa Virginica SETOSA", "Setosa Setosa Virginica Setosa"),
        ("yes Yes no No NO", "yes yes no no no"),
        ("M m F f", "M M F F"),
        ("Y y N n", "Y Y N N"),
        ("oak Oak elm", "oak oak elm"),
        ("NY NY NY NY ny CA", "NY NY NY NY NY CA"),
        ("iPhone iphone Pixel", "iPhone iPhone Pixel"),
    ],
)
def test_words_and_slips_are_merged(cells, merged):
    found, reading = labels(cells.split())
    assert (found, reading.merge_case) == (merged.split(), True)
    assert labels(cells.split(), merge_case=False)[0] == cells.split()


def test_spaces_are_merged_even_where_case_is_not():
    assert labels(["Aa", "Aa ", "aa"])[0] == ["Aa", "Aa", "aa"]


@pytest.mark.parametrize("cells", ["EU NA AS", "NA EMEA APAC", "NA EU NA", "ZA NA BW MZ"])
def test_na_among_codes_is_a_value(cells):
    found, reading = labels(cells.split())
    assert (found, reading.keep_na) == (cells.split(), True)
    assert labels(cells.split(), keep_na=False)[0] == cells.replace("NA", GAP).split()


@pytest.mark.parametrize(
    "cells", ["oak NA elm", "M F NA", "TRUE FALSE NA", "YES NO NA", "A B AB O NA", "AA AG GG NA", "OK NG NA"]
)
def test_na_among_other_labels_is_a_gap(cells):
    found, reading = labels(cells.split())
    assert (found, reading.keep_na) == (cells.replace("NA", GAP).split(), False)
    assert labels(cells.split(), keep_na=True)[0] == cells.split()


def test_na_is_a_gap_among_codes_if_it_is_one_among_numbers():
    text = b"x,state\n1,NY\nNA,TX\n3,NA\n4,NY"
    assert read(text).table.isna().sum().tolist() == [1, 1]
    assert read(text, keep_na=True).table.isna().sum().tolist() == [1, 0]


@pytest.mark.parametrize(
    ("name", "cells", "filled"),
    [("tree", "oak,,,ash,,", "oak,oak,oak,ash,ash,ash"), ("species", "oak,,,ash,", "oak,oak,oak,ash,ash")],
)
def test_labels_that_stand_once_are_copied_down(name, cells, filled):
    found, reading = labels(cells.split(","), name)
    assert (found, reading.fill_down) == (filled.split(","), True)
    assert labels(cells.split(","), name, fill_down=False)[0] == [cell or GAP for cell in cells.split(",")]


def test_a_first_column_of_labels_is_copied_down():
    table = read(b"site,x,y\nOslo,1,2\n,3,4\n,5,7\nRome,2,2\n,1,8").table
    assert table["site"].tolist() == ["Oslo"] * 3 + ["Rome"] * 2


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("comment", "late,,,ill,,"),
        ("injury", "knee,,,,wrist,"),
        ("species", "oak,,ash,,oak,"),
        ("species", ",oak,,ash,,"),
        ("species", "oak,ash,elm,"),
        ("species", "oak,,,"),
    ],
)
def test_other_empty_cells_stay_gaps(name, cells):
    assert labels(cells.split(","), name)[0] == [cell or GAP for cell in cells.split(",")]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("a;v\n50;152.000 €\n62;181.500 €", [152000, 181500]),
        ("a\tv\n50\t152.000 €\n62\t181.250 €", [152000, 181250]),
        ("a,v\n50,€ 1.250\n62,€ 980", [1250, 980]),
        ("a\tv\n50.5\t152.000 €\n62.5\t181.000 €", [152000, 181000]),
        ("a\tv\n50\t$152.000\n62\t$181.000", [152000, 181000]),
        ("a\tPreis (EUR)\n50\t152.400\n62\t181.250", [152400, 181250]),
        ("a\tv\n50\t950\n62\t1.200", [950, 1200]),
        ("a;v\n50;152.000\n62;181.000", [152000, 181000]),
        ("a;v\n50;$1,250\n62;$2,375", [1250, 2375]),
        ("a;v\n50;152,000 €\n62;181,000 €", [152000, 181000]),
        ("Preis\n152.000 €\n181.000 €", [152000, 181000]),
        ("152.000 €\n181.000 €", [152000, 181000]),
        ("a;v\n50;1,659 €\n62;1,729 €", [1.659, 1.729]),
        ("a\tv\n50\t$3.499\n62\t$3.529", [3.499, 3.529]),
        ("a;v\n50;1.234\n62;2.875", [1.234, 2.875]),
        ("a\tv\n50\t1.250 kg\n62\t2.500 kg", [1.25, 2.5]),
    ],
)
def test_a_doubtful_mark_is_judged_and_noted(text, values):
    reading = read(text.encode())
    assert reading.table.iloc[:, -1].tolist() == values
    assert "could have a decimal mark or a thousands mark" in " ".join(reading.notes)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("a,v\n42.5,1.659 €\n38.1,1.729 €", [1.659, 1.729]),
        ("a;v\n50;0.125 €\n62;1.250 €", [0.125, 1.25]),
        ("a;v\n0.125;152.000\n0.500;181.000", [152, 181]),
        ("a,v\n50,152.000\n62,181.000", [152, 181]),
    ],
)
def test_three_decimals_stay_decimals_where_the_file_shows_it(text, values):
    assert read(text.encode()).table["v"].tolist() == values


def test_the_judged_mark_is_reported_and_can_be_overruled():
    text = "a;v\n50;152.000 €\n62;181.500 €".encode()
    assert read(text).decimal == "," and read(text, decimal=".").table["v"].tolist() == [152, 181.5]


def test_doubtful_numbers_beside_a_word_keep_their_meaning():
    table = read(b"a;v\n0,5;1,234\n1,5;oops\n2,5;5,678\n3,5;2,001").table
    assert table["v"].tolist() == ["1.234", "oops", "5.678", "2.001"]


def arff(declaration, rows):
    return read(f"@attribute x real % cm\n@attribute k {declaration}\n@data % rows\n{rows}".encode())


@pytest.mark.parametrize(
    "rows",
    [
        "1,a,{5}\n2,b, { 0.5 }",
        "{0 1}, {3}\n{0 2, 1 b} {2}",
        "1,a % it's one, {2}\n{0 2, 1 b} % two",
        "1,'a'%one\n2,b,{2}% two",
    ],
)
def test_arff_weights_and_comments_are_not_values(rows):
    assert arff("{a,b} % kinds", rows).table.to_dict("list") == {"x": [1, 2], "k": ["a", "b"]}


def test_arff_weights_are_noted():
    assert "weight on line 5" in arff("{a,b}", "1,a\n2,b,{5}").notes[0]


@pytest.mark.parametrize(
    "values",
    [
        ["Oak", "oak", "Elm"],
        ["NA", "null", "None"],
        ["01", "02", "10"],
        ["1", "1.0", "2"],
        ["5%", "10%", "15%"],
        ["50% off", "{2}", "a, b"],
        ["1/2/2020", "25/2/2020", "3/2/2020"],
    ],
)
@pytest.mark.parametrize("nominal", [True, False])
def test_arff_values_stay_as_declared(values, nominal):
    written = [f"'{value}'" for value in values]
    rows = "\n".join(f"1,{value}" for value in [*written, "?"])
    reading = arff(f"{{{','.join(written)}}}" if nominal else "string", rows)
    assert reading.table["k"].fillna(GAP).tolist() == [*values, GAP]


def test_arff_numbered_classes_are_numbers_and_strays_are_noted():
    assert arff("{0,1}", "1,0\n2,1").table["k"].tolist() == [0, 1]
    assert "“c”, which is not declared" in arff("{a,b}", "1,a\n2,c").notes[0]
