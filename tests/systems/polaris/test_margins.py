"""Tests Polaris's margins through its quick rolls, and the tables behind them."""

import pytest

from tabard.testing import ANNE, GM, SPECTATOR, missing_words
from tests.support.worlds.in_memory import raises_refusal

BANDS = {
    (1, 2): 0, (3, 4): 1, (5, 6): 2, (7, 9): 3, (10, 12): 4, (13, 14): 5, (15, 19): 6,
    (20, 24): 7, (25, 34): 8, (35, 99): 9,
}  # fmt: skip
KRAKEN = {"force": 90, "turn": 1, "scale": "H", "bonus": 40, "modifier": 0}


def test_every_word_that_the_client_looks_up_exists(game):
    assert missing_words(game.system) == []


@pytest.mark.parametrize(
    ("margin", "modifier"), [(m, n) for ends, n in BANDS.items() for m in ends]
)
def test_a_margin_gives_its_modifier_which_is_negative_on_a_failure(game, margin, modifier):
    won = game.do(ANNE, "polaris.test", [1], level=1, mastery=margin - 1)
    lost = game.do(ANNE, "polaris.test", [2], level=2 - margin)
    assert won == {"faces": [1], "success": True, "margin": margin, "modifier": modifier}
    assert lost == {"faces": [2], "success": False, "margin": margin, "modifier": -modifier}


@pytest.mark.parametrize(
    ("level", "faces", "success", "margin"),
    [
        (12, [8], True, 8),
        (12, [12], True, 15),
        (12, [13], False, 1),
        (12, [20, 7], False, 15),
        (19, [20, 20], False, 21),
        (20, [20], True, 23),
        (25, [20], True, 23),
        (25, [19], True, 19),
        (0, [1], False, 1),
    ],
)
def test_a_success_margin_is_the_die_and_criticals_add_to_the_margin(
    game, level, faces, success, margin
):
    result = game.do(ANNE, "polaris.test", faces, level=level, mastery=3)
    assert (result["faces"], result["success"], result["margin"]) == (faces, success, margin)


def test_a_failure_margin_of_15_allows_a_catastrophe(game):
    game.do(ANNE, "polaris.test", [20, 6], level=12)
    assert game.read(SPECTATOR)[-1] == "Critical failure | Added to a 20 6"
    game.do(ANNE, "polaris.test", [20, 7], level=12)
    assert game.read(SPECTATOR)[-1] == "The GM may call a catastrophe"


@pytest.mark.parametrize(
    ("changes", "damage"),
    [
        ({}, 9),
        ({"turn": 2}, 18),
        ({"turn": 3}, 27),
        ({"turn": 14}, 126),
        ({"turn": 15}, 130),
        ({"turn": 15, "bonus": -5}, 90),
        ({"modifier": -3}, 6),
        ({"force": 20, "modifier": -9}, 0),
        ({"force": 15, "turn": 2}, 3),
        ({"scale": "V-", "bonus": 4}, 0),
        ({"scale": "V-", "bonus": 4, "turn": 2}, 1),
        ({"scale": "V-", "bonus": 4, "turn": 3}, 2),
        ({"scale": "V-", "bonus": 4, "turn": 99}, 13),
        ({"scale": "V-", "bonus": 4, "modifier": 1}, 1),
        ({"scale": "V+", "bonus": 2, "turn": 2, "modifier": 1}, 0),
        ({"scale": "V+", "bonus": 2, "turn": 2, "modifier": 2}, 1),
        ({"scale": "V+", "bonus": 2, "turn": 99}, 6),
    ],
)
def test_crushing_grows_by_the_turn_and_is_rounded_once_then_capped(game, changes, damage):
    assert game.do(ANNE, "polaris.crush", [], **KRAKEN | changes) == {"damage": damage}


@pytest.mark.parametrize(
    ("command", "args", "code", "field"),
    [
        ("polaris.test", {}, "argument_missing", "level"),
        ("polaris.test", {"level": 9, "mastery": -1}, "argument_too_small", "mastery"),
        ("polaris.crush", KRAKEN | {"turn": 0}, "argument_too_small", "turn"),
        ("polaris.crush", KRAKEN | {"force": -1}, "argument_too_small", "force"),
        ("polaris.crush", KRAKEN | {"scale": "V"}, "argument_choice", "scale"),
    ],
)
def test_a_bad_quick_roll_is_refused_with_its_cause(game, command, args, code, field):
    with raises_refusal(code, field=field):
        game.do(GM, command, [], **args)


def test_the_tables_can_be_read_in_both_languages(game):
    tables = {table.key: table.plain() for table in game.system.tables}
    game.format_all_phrases(tables)
    assert game.word(tables["diseases"]["rows"][2], "fr") == "Blessure grave, 6, 15"
    assert game.word(tables["wounds"]["rows"][4]) == "Mortal wound, 25, No tests"
