"""Tests reading roll tables from spreadsheets and text."""

import pytest

from tabard.formats.roll_tables import LayoutAnswers, read_table
from tests.support.worlds.in_memory import raises_refusal

RESULTS = ["Bœuf, égaré; 2 €", 'Il crie "halte"\npuis fuit', "[[2d6]] loups"]
SHEET = (
    'd100{0}Résultat\n01–05{0}"Bœuf, égaré; 2 €"\n\n{0}\n'
    '06-95{0}"Il crie ""halte""\npuis fuit"\n96-00{0}[[2d6]] loups\n'
)


def rows(text, **answers):
    reading = read_table(text.encode(), LayoutAnswers(**answers))
    assert reading.questions == ()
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
        ("1. Rain\n2. Sun", [("1", "Rain"), ("2", "Sun")]),
        ("d6 Sky\n1-3 Rain, hail\n4–6 Sun", [("1–3", "Rain, hail"), ("4–6", "Sun")]),
        ("1\tRain\n2\tSun", [("1", "Rain"), ("2", "Sun")]),
        ("2d6 wolves\n1d4 bears", [(1, "2d6 wolves"), (1, "1d4 bears")]),
        ("Rain\n2 wolves\nSun\nFog", [(1, "Rain"), (1, "2 wolves"), (1, "Sun"), (1, "Fog")]),
        ("d2 Sky\nRain\nSun", [(1, "Rain"), (1, "Sun")]),
        ("• Rain, then\nhail\n• Sun", [(1, "Rain, then hail"), (1, "Sun")]),
        ("Rain (75 %)\nSun (25 %)", [(75, "Rain"), (25, "Sun")]),
        ("Max,Min,Result\n3,1,Rain\n,4,Sun", [("1–3", "Rain"), ("4", "Sun")]),
        ("Temps;De;À\nRain;1;3\nSun;4;6", [("1–3", "Rain"), ("4–6", "Sun")]),
        ("Price,d2,Item\n15,1,Sword\n9,2,Axe", [("1", "15 — Sword"), ("2", "9 — Axe")]),
        ("d2,Foe,Number\n1,Wolves,1-3\n2,Bears,2-8", [("1", "Wolves — 1-3"), ("2", "Bears — 2-8")]),
        ("Poids;Temps\n1;Rain\n2,0;Sun", [(1, "Rain"), (2, "Sun")]),
        ("#,Result,Chance\n1,Rain,75%\n2,Sun,25%", [(75, "Rain"), (25, "Sun")]),
        ("Result,Weight\nRain,1.2E+01\nSun,1\nTotal,13", [(12, "Rain"), (1, "Sun")]),
        ("```csv\nMy list\nName\nRain\n```", [(1, "Rain")]),
        ("Min,Max,Result\n1,3,Rain\n4,6,Sun", [("1–3", "Rain"), ("4–6", "Sun")]),
        (',="1-9",Rain\n,0,Sun', [("1–9", "Rain"), ("10", "Sun")]),
        ("| d4 | Sky |\n|---|---|\n| 1-3 | Rain |\n| 4+ | Sun |", [("1–3", "Rain"), ("4+", "Sun")]),
        (
            "| d2 | Sky |\n| **1** | Rain \\| hail |\n| **2** | Sun |",
            [("1", "Rain | hail"), ("2", "Sun")],
        ),
        ("[1-3] Rain\n[4] Sun", [("1–3", "Rain"), ("4", "Sun")]),
        ("Sur 1-3 : Rain\nSur un 4 : Sun", [("1–3", "Rain"), ("4", "Sun")]),
        ("De 1 à 3 : Rain\n4 : Sun", [("1–3", "Rain"), ("4", "Sun")]),
        ("On a 1-3, rain.\nOn a 4, sun.", [("1–3", "rain."), ("4", "sun.")]),
        ("d6\n1 - 3 Rain\n4 - 6 Sun", [("1–3", "Rain"), ("4–6", "Sun")]),
        ("01 - 50 Rain\n51 - 00 Sun", [("1–50", "Rain"), ("51–100", "Sun")]),
    ],
)
def test_pasted_lines_and_cells_become_rows(text, expected):
    assert rows(text) == expected


@pytest.mark.parametrize(
    ("text", "code", "values"),
    [
        ("\n;;\n", "table_empty", {}),
        ("d100;Résultat", "table_empty", {}),
        ("d100,Butin,Prix", "table_empty", {}),
        ("Result,Weight\nRain,\nSun,1\nFog,2", "csv_number_missing", {"line": 2}),
        ("d3,Sky\nn/a,Rain\n2,Sun\n3,Fog", "csv_number", {"line": 2}),
        ("PK\x03\x04", "csv_not_text", {}),
        ("03-janv;Rain\n4;Sun\n5;Fog", "csv_date", {"line": 1, "near": "03-janv"}),
        ("1;Rain\n\n2/3/2024;Sun", "csv_date", {"line": 3}),
        ("d6;Sky\n1-x;Rain\n4;Sun\n5;Fog", "csv_number", {"line": 2, "near": "1-x"}),
        ("Sky;Weight\nRain;1\nSun;2\nFog;0,5", "csv_number", {"line": 4, "near": "0,5"}),
        ("d3,Sky\n1,Rain\n,Sun\n3,Fog", "csv_number_missing", {"line": 3, "near": "Sun"}),
        ('1,Rain\n2,"Sun\n3,Fog', "csv_quote", {"line": 2}),
        ("a\n" * 1001, "table_too_long", {"limit": 1000}),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_read_is_refused_with_its_line(text, code, values):
    with raises_refusal(code, **values):
        read_table(text.encode())


OBJECTS = [
    ("1", "Une clé, tiède au toucher."),
    ("2", "Un dé."),
    ("3", "Une fiole."),
    ("4", "Un gant."),
]
KEY, REST = "Une clé, tiède au toucher.", "2 Un dé.\n3 Une fiole.\n4 Un gant."
PAGES = {
    "wrapped": f"d4 Objet\n1 Une clé, tiède au\ntoucher.\n{REST}",
    "under a title": f"Dans ses poches\n\nD4 OBJET\n1 Une clé,\ntiède au\ntoucher.\n{REST}\n",
    "a soft hyphen": f"d4 Objet\n1 Une clé, tiè\u00ad\nde au toucher.\n{REST}",
    "a header on each page": f"d4 Objet\n1 {KEY}\nd4 Objet\n{REST}",
    "a named heading": f"Jet Objet\n1 Une clé, tiède au\ntoucher.\n{REST}",
    "a list": "1. Une clé, tiède au\ntoucher.\n2. Un dé.\n3. Une fiole.\n4. Un gant.",
    "dot leaders": f"1d4\n1 ..... {KEY}\n2 . . . Un dé.\n3 – Une fiole.\n(4) Un gant.",
    "no spaces": f"d4 Objet\n1{KEY}\n2Un dé.\n3Une fiole.\n4Un gant.",
    "a cell to a line": f"d4\nObjet\n1\n{KEY}\n2\nUn dé.\n3\nUne fiole.\n4\nUn gant.",
    "column by column": f"d4\n1\n2\n3\n4\nObjet\n{KEY}\nUn dé.\nUne fiole.\nUn gant.",
    "run on": f"d4 Objet 1 {KEY} 2 Un dé. 3 Une fiole. 4 Un gant.",
    "two columns": f"d4 Objet d4 Objet\n1 {KEY} 3 Une fiole.\n2 Un dé. 4 Un gant.",
    "two pairs": f"d4\tObjet\td4\tObjet\n1\t{KEY}\t3\tUne fiole.\n2\tUn dé.\t4\tUn gant.",
    "wrapped cells": "d4\tObjet\n1\tUne clé, tiède au\ntoucher.\n" + REST.replace(" U", "\tU"),
    "merged cells": "d4;Objet\n1;Une clé, tiède au\n;toucher.\n" + REST.replace(" U", ";U"),
    "across": f"d4\t1\t2\t3\t4\nObjet\t{KEY}\tUn dé.\tUne fiole.\tUn gant.",
}


@pytest.mark.parametrize("page", PAGES)
def test_a_table_reads_the_same_however_it_came_off_its_page(page):
    assert rows(PAGES[page]) == OBJECTS


def test_a_heading_gives_the_formula_and_is_named_as_left_out():
    reading = read_table(PAGES["wrapped"].encode())
    assert (reading.formula, reading.weighted, reading.headings) == ("d4", False, ("d4 Objet",))


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("Roll 1d12 + 1d8 here.\nRoll Result\n2-5 Dragon\n6-20 Orcs", "1d12 + 1d8"),
        ("Rencontres (1d4+1d8)\nJet\tRésultat\n2-5\tDragon\n6-12\tOrques", "1d4+1d8"),
        ("Every 1d4 hours\nRoll Result\n2-5 Dragon\n6-12 Orcs", ""),
        ("d100 Result\n00-49 Nothing\n50-99 Wolves", "d100-1"),
    ],
)
def test_the_formula_is_the_die_whose_totals_the_rows_give(text, formula):
    reading = read_table(text.encode())
    assert (len(reading.rows), reading.formula) == (2, formula)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("d2\n1 -1 to hit\n2 –1 en Force", ["-1 to hit", "–1 en Force"]),
        ("d2\n1 -2 to hit\n2 + 2 en Force", ["-2 to hit", "+ 2 en Force"]),
        ("d2\n1 - 1 potion\n2 - A die", ["1 potion", "A die"]),
        ("d2\n1 - 10 coins\n2 - 20 coins", ["10 coins", "20 coins"]),
        ("1 - 10 coins\n2 - 20 coins", ["10 coins", "20 coins"]),
        ("d2\n1 Une bourse de\n12 pièces.\n2 Un dé.", ["Une bourse de 12 pièces.", "Un dé."]),
        ("d2\n1 Une lettre du\nBaron.\n2 Un dé.", ["Une lettre du Baron.", "Un dé."]),
        ("d2\n1 Un porte-\nmonnaie.\n2 Un dé.", ["Un porte-monnaie.", "Un dé."]),
        ("d2\n1 Find 3 coins\n2 Find 4 gems", ["Find 3 coins", "Find 4 gems"]),
        ("d2\n1 2 wolves\n2 1d4 bears", ["2 wolves", "1d4 bears"]),
        ("d66 Sky\n11-16 Rain\nor hail\n21-66 Sun", ["Rain or hail", "Sun"]),
        ("d2 Loot\n1 Gold, 20\n2 Silver, 30", ["Gold, 20", "Silver, 30"]),
        ("d6 Loot\n1, 2 Gold\n3 or 4 Silver\n5, 6 Tin", ["Gold", "Silver", "Tin"]),
        ("1d4-2 Mood\n−1–0 Bad\n1+ Good", ["Bad", "Good"]),
        ("d10 Sky\n1-9 Rain\n0 Sun", ["Rain", "Sun"]),
        ("2d6 Mood\n6 or less Hostile\n7 to 9 Wary\n10+ Kind", ["Hostile", "Wary", "Kind"]),
    ],
)
def test_numbers_and_breaks_within_a_result_stay_in_it(text, expected):
    assert [result for _, result in rows(text)] == expected


@pytest.mark.parametrize(
    ("text", "asked", "answers", "expected"),
    [
        ("3,Rain\n1,Sun", [1], ["weight", "text"], [(3, "Rain"), (1, "Sun")]),
        ("2,Rain\n1,Sun", [1], ["range", "text"], [("2", "Rain"), ("1", "Sun")]),
        ("Rain;1\nSun;2", [2], ["text", "weight"], [(1, "Rain"), (2, "Sun")]),
        ("1\tRain\n4\tFog", [1], ["range", "text"], [("1", "Rain"), ("4", "Fog")]),
        ("2 wolves\n3 bears", [1], ["text", "text"], [(1, "2 wolves"), (1, "3 bears")]),
        ("1 wolf\n2 bears", [1], ["range", "text"], [("1", "wolf"), ("2", "bears")]),
        ("Rain 3\nSun 1", [2], ["text", "weight"], [(3, "Rain"), (1, "Sun")]),
        ("Item,Price\nSword,15\nAxe,9", [2], ["text", "skip"], [(1, "Sword"), (1, "Axe")]),
        ("Qty,Item\n1,Sword\n2,Axes", [1], ["text", "text"], [(1, "1 — Sword"), (1, "2 — Axes")]),
        ("Wolves;1-3\nBears;2-8", [2], ["text", "skip"], [(1, "Wolves"), (1, "Bears")]),
        ("%;Sky\n30;Rain\n100;Sun", [1], ["max", "text"], [("1–30", "Rain"), ("31–100", "Sun")]),
        (
            "Item,Cost,Weight\nSword,15 gp,3\nAxe,9 gp,4",
            [3],
            ["text", "skip", "skip"],
            [(1, "Sword"), (1, "Axe")],
        ),
        (
            "d2;1-3;4-6\n1;Key;Die\n2;Vial;Rope",
            [2, 3],
            ["range", "skip", "text"],
            [("1", "Die"), ("2", "Rope")],
        ),
        ("3,1,Rain\n6,4,Sun", [1, 2], ["max", "min", "text"], [("1–3", "Rain"), ("4–6", "Sun")]),
        (
            "1,Sword,15\n2,Axe,9",
            [1, 3],
            ["range", "text", "text"],
            [("1", "Sword — 15"), ("2", "Axe — 9")],
        ),
        (
            "Foe,Min,Max\nWolves,1,6\nBears,1,2",
            [2, 3],
            ["text", "skip", "skip"],
            [(1, "Wolves"), (1, "Bears")],
        ),
        (
            "d6 Wood,d6 Hill,Foe\n1-4,—,Wolf\n5-6,1-6,Bear",
            [1, 2],
            ["skip", "range", "text"],
            [("1–6", "Bear")],
        ),
        (
            "Rain,3,Fog,2\nSun,1,,",
            [2, 4],
            ["text", "weight", "text", "weight"],
            [(3, "Rain"), (1, "Sun"), (2, "Fog")],
        ),
    ],
)
def test_numbers_that_nothing_explains_are_asked_about(text, asked, answers, expected):
    reading = read_table(text.encode())
    assert [(q.code, q.at) for q in reading.questions] == [("column", at) for at in asked]
    assert reading.rows == ()
    assert rows(text, columns=answers) == expected


@pytest.mark.parametrize(
    ("text", "answers", "expected"),
    [
        ("d2\n1 Rain.\n47\n2 Sun.", {3: "skip"}, ["Rain.", "Sun."]),
        ("d2\n1 Rain\nCHAPTER IV\n2 Sun", {3: "skip"}, ["Rain", "Sun"]),
        ("d2\n1 Rain\nChapter 3: Weather\n2 Sun", {3: "skip"}, ["Rain", "Sun"]),
        ("d2\n1 Rain.\nchapter three\n2 Sun.", {3: "skip"}, ["Rain.", "Sun."]),
        (
            "d4 Sky d4 Sky\n1 Rain, then 3 Fog.\nhail.\n2 Sun. 4 Wind.",
            {4: "join"},
            ["Rain, then hail.", "Sun.", "Fog.", "Wind."],
        ),
        (
            "d4 Sky d4 Sky\n1 Rain. 3 Fog, then\nhail.\n2 Sun. 4 Wind.",
            {5: "join"},
            ["Rain.", "Sun.", "Fog, then hail.", "Wind."],
        ),
        ("d2\n1 Rain.\nIt is cold.\n2 Sun.", {3: "join"}, ["Rain. It is cold.", "Sun."]),
        ("d2\n1 Rain\n2 Sun\n* See page four", {4: "skip"}, ["Rain", "Sun"]),
        ("d2\n1 Rain for\n2 days.\n2 Sun.", {3: "join", 4: "row"}, ["Rain for 2 days.", "Sun."]),
        ("Rain, then\nhail\nSun", {2: "join"}, ["Rain, then hail", "Sun"]),
        ("d6 goblins\nA bear", {1: "row"}, ["d6 goblins", "A bear"]),
        ("Kin;Trade\nElf;Smith", {1: "skip"}, ["Elf — Smith"]),
        ("Sky;Weight\nRain;2\nSun;1\nFrom the almanac", {4: "skip"}, ["Rain", "Sun"]),
        ("1;Rain\n2;S\ufffdn", {2: "row"}, ["Rain", "S\ufffdn"]),
    ],
)
def test_a_line_that_could_be_read_two_ways_is_asked_about(text, answers, expected):
    assert [question.at for question in read_table(text.encode()).questions] == list(answers)
    assert [result for _, result in rows(text, lines=answers)] == expected


def test_numbers_in_a_row_that_may_begin_others_are_asked_about():
    text = "1. Rain 3. Fog\n2. Sun 4. Hail"
    assert [question.code for question in read_table(text.encode()).questions] == ["separator"]
    assert [result for _, result in rows(text, separator="numbers")] == [
        "Rain",
        "Sun",
        "Fog",
        "Hail",
    ]
    assert rows(text, separator="start") == [("1", "Rain 3. Fog"), ("2", "Sun 4. Hail")]


def test_a_whole_table_on_one_line_is_not_taken_for_one_row():
    reading = read_table(b"d4 Item 1 A key 2 A bag of 3 marbles 3 A vial 4 A glove")
    assert (reading.rows, reading.questions[0].code) == ((), "separator")


@pytest.mark.parametrize(
    ("columns", "code"),
    [
        (["range", "text"], "csv_column_count"),
        (["range", "weight", "text"], "csv_columns"),
        (["min", "skip", "text"], "csv_columns"),
        (["range", "skip", "skip"], "csv_columns"),
        (["max", "min", "text"], "csv_number"),
        (["text", "text", "weight"], "csv_number"),
    ],
)
def test_roles_that_make_no_table_are_refused(columns, code):
    with raises_refusal(code):
        read_table(b"1,3,Rain\n4,6,Sun", LayoutAnswers(columns=columns))
