"""Tests the casino, weather and random encounter tables of Étoiles Lointaines."""

import pytest

from tabard.testing import ANNE, ELOI, GM, SPECTATOR
from tests.support.worlds.in_memory import raises_refusal

SKIES = ["overcast", "snowstorm", "thunderstorm", "shower", "partly_cloudy", "clear"]


@pytest.mark.parametrize(
    ("faces", "payout", "urge"),
    [
        ([1], 500, None),
        ([2, 8], 20, None),
        ([9, 20], 10, None),
        ([21, 79], 0, None),
        ([80, 91], 10, "An urge to play on"),
        ([92, 99], 20, "Gambling fever: the winnings must be staked again"),
        ([100], 500, "Gambling fever: the whole purse must be staked"),
    ],
)
def test_the_casino_pays_by_band_stake_included(table, faces, payout, urge):
    for face in faces:
        result = table.do(ANNE, "etoiles.casino", [face], stake=10)
        assert result == {"faces": [face], "payout": payout}
        assert table.read(SPECTATOR)[2:] == ([urge] if urge else [])


def test_a_player_bets_from_the_rules_panel(table):
    table.take(ANNE, "casino", faces=[5], values={"stake": 7})
    assert table.read(SPECTATOR) == ["Casino: a stake of 7", "Pays 14 | Roll 5"]


def test_bad_quick_rolls_are_refused(table):
    with raises_refusal("argument_too_small", field="stake"):
        table.do(ANNE, "etoiles.casino", [], stake=0)
    with raises_refusal("argument_choice", field="season"):
        table.do(ANNE, "etoiles.weather", [], season="monsoon")
    with raises_refusal("read_only"):
        table.do(SPECTATOR, "etoiles.weather", [], season="spring")


def weather(table, season, *faces):
    result = table.do(ANNE, "etoiles.weather", list(faces), season=season)
    assert result["faces"] == list(faces)
    return result["weather"]


@pytest.mark.parametrize(
    ("season", "dice", "two"),
    [
        ("spring", 1, "monsoon"),
        ("autumn", 1, "drizzle"),
        ("summer", 2, "hailstorm"),
        ("winter", 2, "snowstorm"),
    ],
)
def test_each_face_has_its_weather_and_each_season_its_two(table, season, dice, two):
    rolled = [weather(table, season, *[face] * dice) for face in range(1, 7)]
    assert rolled == [SKIES[0], two, *SKIES[2:]]


@pytest.mark.parametrize(("milder", "harsher"), [(6, 5), (5, 1), (1, 4), (4, 3), (3, 2)])
def test_summer_keeps_the_milder_die_and_winter_the_harsher(table, milder, harsher):
    for faces in (milder, harsher), (harsher, milder):
        assert weather(table, "summer", *faces) == SKIES[milder - 1]
        assert weather(table, "winter", *faces) == SKIES[harsher - 1]


def test_the_gm_rolls_the_weather_for_all(table):
    table.take(GM, "weather", faces=[5, 6], values={"season": "summer"})
    assert table.read(SPECTATOR, language="fr") == [
        "Météo\xa0: Été",
        "Dégagé | Jet 5 | Second dé 6",
    ]


@pytest.mark.parametrize(
    ("face", "start", "quest", "faces", "placed"),
    [
        (1, "Street thieves", False, [2, 3], ["Thief"] * 5),
        (2, "A drunk technomage", False, [], ["Drunk technomage"]),
        (3, "A relative", True, None, []),
        (4, "Someone from", True, None, []),
        (5, "Dangerous animals", False, [1], ["Beast"] * 2),
        (6, "A runaway pet", False, None, []),
        (7, "An adventurer", True, None, []),
        (8, "Centaurian ghouls", False, [1], ["Ghoul"] * 6),
        (9, "A technomage with", False, [], ["Technomage"]),
    ],
)
def test_an_encounters_opponents_are_put_on_the_map_hidden(
    table, face, start, quest, faces, placed
):
    for owner in ANNE, ANNE, ELOI:
        table.actor("character", "PC", owner)
    before = table.view(ANNE)
    table.take(GM, "meeting", faces=[face])
    assert table.read()[1].startswith(start)
    assert ("Opens a side quest" in table.read()) == quest
    if placed:
        table.answer(GM, faces, placing="yes")
    tokens = table.view(GM)["tokens"].values()
    assert [token["name"].rpartition(" ")[0] for token in tokens] == placed
    assert len({(token["x"], token["y"]) for token in tokens}) == len(placed)
    assert len({token["actor"] for token in tokens}) == len(placed)
    assert (table.prompts(), table.view(ANNE)) == ([], before)


def test_a_second_pack_reuses_the_firsts_sheet_and_goes_on_numbering(table):
    for _ in range(2):
        table.take(GM, "meeting", faces=[5])
        table.answer(GM, [1], placing="yes", language="fr")
    names = sorted(actor["name"] for actor in table.view(GM)["actors"].values())
    assert names == ["Fauve", "Fauve 1", "Fauve 2", "Fauve 3", "Fauve 4"]


def test_opponents_need_a_map(table):
    table.do(GM, "scene.activate", id=None)
    table.take(GM, "meeting", faces=[8])
    with raises_refusal("scene_not_found"):
        table.answer(GM, [], placing="yes")
    table.answer(GM, [], placing="no")


def test_the_tables_can_be_read_in_both_languages(table):
    table.format_all_phrases([reference.plain() for reference in table.system.tables])
    assert all(
        len(row) == len(reference.header)
        for reference in table.system.tables
        for row in reference.rows
    )
    assert table.table("casino")[4] == ["80–91", "× 1", "An urge to play on"]
    assert table.table("weather")[1] == ["2", "Monsoon", "Hailstorm", "Drizzle", "Snowstorm"]
