import pytest

from tabard.formats.rolltables import read_table
from tests.support.play import refused

RESULTS = ["Bœuf, égaré; 2 €", 'Il crie "halte"\npuis fuit', "[[2d6]] loups"]
SHEET = (
    'd100{0}Résultat\n01–05{0}"Bœuf, égaré; 2 €"\n\n{0}\n'
    '06-95{0}"Il crie ""halte""\npuis fuit"\n96-00{0}[[2d6]] loups\n'
)


def rows(text):
    reading = read_table(text.encode())
    return [(row.weight if reading.weighted else row.range, row.text) for row in reading.rows]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(("top", "end"), [("", "\n"), ("sep={0}\n", "\r\n"), ("Route\n\n", "\r")])
def test_a_sheet_reads_the_same_however_it_was_saved(delimiter, encoding, top, end):
    reading = read_table((top + SHEET).format(delimiter).replace("\n", end).encode(encoding))
    assert [row.text for row in reading.rows] == RESULTS
    assert [row.range for row in reading.rows] == ["1–5", "6–95", "96–100"]
    assert (reading.formula, reading.headings[-1]) == ("d100", "d100 · Résultat")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rain, then hail\nSun, at last", [(1, "Rain, then hail"), (1, "Sun, at last")]),
        ('"Halt!" he cries\n- Sun', [(1, '"Halt!" he cries'), (1, "Sun")]),
        ('Result\n"Rain, hail"\nSun', [(1, "Rain, hail"), (1, "Sun")]),
        ("Rain;;\nSun;;", [(1, "Rain"), (1, "Sun")]),
        ("2 wolves\n3 bears", [(1, "2 wolves"), (1, "3 bears")]),
        ("1. Rain\n2. Sun", [("1", "Rain"), ("2", "Sun")]),
        ("d6 Sky\n1-3 Rain, hail\n4–6 Sun", [("1–3", "Rain, hail"), ("4–6", "Sun")]),
        ("1\tRain\n2\tSun\n4\tFog", [("1", "Rain"), ("2", "Sun"), ("4", "Fog")]),
        ("3,Rain\n1,Sun", [(3, "Rain"), (1, "Sun")]),
        ("Rain;1\nSun;2", [(1, "Rain"), (2, "Sun")]),
        ("Poids;Temps\n1;Rain\n2,0;Sun", [(1, "Rain"), (2, "Sun")]),
        ("#,Result,Chance\n1,Rain,75%\n2,Sun,25%", [(75, "Rain"), (25, "Sun")]),
        ("Result,Weight\nRain,1.2E+01\nSun,1\nTotal,13", [(12, "Rain"), (1, "Sun")]),
        ("```csv\nMy list\nName\nRain\n```", [(1, "Rain")]),
        ("Min,Max,Result\n1,3,Rain\n4,6,Sun", [("1–3", "Rain"), ("4–6", "Sun")]),
        ("1,Sword,15\n2,Axe,9", [("1", "Sword — 15"), ("2", "Axe — 9")]),
        (',="1-9",Rain\n,0,Sun', [("1–9", "Rain"), ("10", "Sun")]),
        ("| d4 | Sky |\n|---|---|\n| 1-3 | Rain |\n| 4+ | Sun |", [("1–3", "Rain"), ("4+", "Sun")]),
    ],
)
def test_pasted_lines_and_cells_become_rows(text, expected):
    assert rows(text) == expected


@pytest.mark.parametrize(
    ("text", "code", "values"),
    [
        ("\n;;\n", "table_empty", {}),
        ("d100;Résultat", "table_empty", {}),
        ("Result,Weight\nRain,\nSun,1\nFog,2", "csv_number_missing", {"line": 2}),
        ("n/a,Rain\n2,Sun\n3,Fog", "csv_number", {"line": 1}),
        ("PK\x03\x04", "csv_not_text", {}),
        ("03-janv;Rain\n4;Sun\n5;Fog", "csv_date", {"line": 1, "near": "03-janv"}),
        ("1;Rain\n\n2/3/2024;Sun", "csv_date", {"line": 3}),
        ("1-x;Rain\n4;Sun\n5;Fog", "csv_number", {"line": 1, "near": "1-x"}),
        ("Rain;1\nSun;2\nFog;0,5", "csv_number", {"line": 3, "near": "0,5"}),
        ("1,Rain\n,Sun\n3,Fog", "csv_number_missing", {"line": 2, "near": "Sun"}),
        ('1,Rain\n2,"Sun\n3,Fog', "csv_quote", {"line": 2}),
        ("a\n" * 1001, "table_too_long", {"limit": 1000}),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_read_is_refused_with_its_line(text, code, values):
    with refused(code, **values):
        read_table(text.encode())
