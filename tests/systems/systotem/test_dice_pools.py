"""Tests SYSTOTEM's rolls of totems and skills, their odds, and the quick roll."""

from fractions import Fraction
from itertools import product

import pytest

from tabard.testing import ANNE, ELOI, GM, SPECTATOR, missing_words, preview_chance
from tests.support.systems.systotem import skill
from tests.support.worlds.in_memory import raises_refusal

TRACKS = ("speciality", "Tracks", {"bonus": 2})


def test_every_declaration_has_its_words(game):
    assert missing_words(game.system) == []


@pytest.mark.parametrize(
    ("level", "totem", "wounds", "threshold", "faces", "total", "success"),
    [
        (1, 2, 2, 4, [7], 5, True),
        (1, 2, 2, 5, [7], 5, False),
        (1, 2, 1, 8, [7], 9, True),
        (2, 3, 0, 20, [4, 9, 5], 21, True),
        (2, 3, 0, 21, [4, 9, 5], 21, False),
        (0, 1, 0, 10, [10], 11, True),
        (3, 3, 3, 10, [9], 12, True),
        (3, 3, 4, 10, [9], 7, False),
        (0, 0, 4, 0, [1], 0, False),
    ],
)
def test_the_quick_roll_sums_its_pool_and_must_exceed_the_threshold(
    game, level, totem, wounds, threshold, faces, total, success
):
    args = {"skill": level, "totem": totem, "wounds": wounds, "threshold": threshold}
    result = game.do(ANNE, "systotem.test", faces, **args)
    assert result == {"faces": faces, "total": total, "success": success}


@pytest.mark.parametrize(
    ("code", "wrong"),
    [
        ("argument_too_large", {"wounds": 5}),
        ("argument_too_small", {"wounds": -1}),
        ("argument_too_small", {"skill": -1}),
        ("argument_too_large", {"skill": 11}),
        ("argument_too_small", {"totem": -1}),
        ("argument_unknown", {"luck": 1}),
    ],
)
def test_the_quick_roll_refuses_bad_arguments_before_any_die(game, code, wrong):
    with raises_refusal(code, field=next(iter(wrong))):
        game.do(ANNE, "systotem.test", [], **{"skill": 1, "totem": 1, "threshold": 9} | wrong)


def test_a_spectator_may_not_roll(game):
    with raises_refusal("read_only"):
        game.do(SPECTATOR, "systotem.test", [], skill=1, totem=1, wounds=0, threshold=9)


def test_a_test_adds_the_totem_a_speciality_and_the_spirit_that_it_spends(game):
    wes = game.person("Wes", ANNE, [skill("Search", 2), TRACKS], eagle=3, spirit_max=4)
    values = {"speciality": game.id(wes, "Tracks"), "spent": 3, "threshold": 19}
    game.take(ANNE, "skill_test", wes, [2, 4, 6], item=game.id(wes, "Search"), values=values)
    assert game.read(ANNE) == [
        "Wes rolls Eagle + Search",
        "Success | Total 20 | Threshold 19",
        "Roll | Dice 12 | Eagle 3 | Speciality 2 | Spirit 3",
    ]
    assert game.sheet(wes)["spirit"] == 1
    game.undo()
    assert game.sheet(wes)["spirit"] == 4


def test_a_skill_may_lean_on_another_totem(game):
    wes = game.person("Wes", ANNE, [skill("Search", 1)], eagle=3, wolf=2)
    game.take(
        ANNE, "skill_test", wes, [4, 4], item=game.id(wes, "Search"), values={"totem": "wolf"}
    )
    assert game.read()[:2] == ["Wes rolls Wolf + Search", "Failure | Total 10 | Threshold 10"]


def test_a_totem_alone_rolls_one_die(game):
    game.take(ANNE, "test", game.person("Wes", ANNE, bear=3), [8], values={"totem": "bear"})
    assert game.read()[:2] == ["Wes rolls Bear", "Success | Total 11 | Threshold 10"]


@pytest.mark.parametrize(("first", "second"), [("bear", "owl"), ("owl", "bear")])
def test_two_totems_roll_the_higher_plus_one_dice_and_add_it(game, first, second):
    wes = game.person("Wes", ANNE, bear=1, owl=2)
    game.take(ANNE, "test", wes, [1, 2, 3], values={"totem": first, "second_totem": second})
    assert game.read()[1:] == ["Failure | Total 8 | Threshold 10", "Roll | Dice 6 | Owl 2"]


def test_with_no_dice_left_one_is_halved_and_the_rest_is_added_as_usual(game):
    wes = game.person("Wes", ANNE, [skill("Search", 1)], eagle=2, damage=11, spirit_max=1)
    assert game.item(wes, "Search")["derived"]["pool"] == "1d10/2+2"
    game.take(ANNE, "skill_test", wes, [7], item=game.id(wes, "Search"), values={"spent": 1})
    assert game.read()[1:] == [
        "Failure | Total 6 | Threshold 10",
        "Roll | Dice 7 | Halved 3 | Eagle 2 | Spirit 1",
        "Pool | Skill 1 | Dice lost 2",
    ]


@pytest.mark.parametrize(("damage", "lost"), [(0, 0), (6, 1), (11, 2), (16, 3), (21, 4)])
@pytest.mark.parametrize("level", range(4))
def test_the_odds_shown_are_those_of_every_fall_of_the_dice(game, level, damage, lost):
    items = [skill("Search", level), TRACKS]
    wes = game.person("Wes", ANNE, items, eagle=2, damage=damage, spirit_max=1)
    left = level + 1 - lost
    falls = list(product(range(1, 11), repeat=max(left, 1)))
    totals = [(sum(fall) if left > 0 else fall[0] // 2) + 2 + 2 + 1 for fall in falls]
    for threshold in (4, 7, 12, 23):
        values = {"speciality": game.id(wes, "Tracks"), "spent": 1, "threshold": threshold}
        shown = game.preview(ANNE, "skill_test", wes, item=game.id(wes, "Search"), values=values)
        assert preview_chance(shown) == Fraction(
            sum(total > threshold for total in totals), len(falls)
        )


@pytest.mark.parametrize(
    ("code", "args"),
    [
        ("spirit_short", {"values": {"spent": 3}}),
        ("argument_too_small", {"values": {"spent": -1}}),
        ("same_totem", {"values": {"totem": "owl", "second_totem": "owl"}}),
        ("item_not_found", {"values": {"speciality": "nothing"}}),
        ("argument_too_small", {"overrides": {"skill": -1}}),
        ("argument_too_large", {"overrides": {"skill": 5000}}),
        ("argument_too_large", {"overrides": {"dice": 11}}),
        ("spirit_short", {"values": {"spent": 1}, "overrides": {"spirit": 3}}),
    ],
)
def test_a_bad_test_is_refused_before_any_die(game, code, args):
    wes = game.person("Wes", ANNE, spirit_max=2)
    with raises_refusal(code):
        game.take(GM, "test", wes, [], **args)


def test_a_human_stops_at_3_and_a_creature_does_not(game):
    with raises_refusal("argument_too_large", field="bear", limit=3):
        game.person("Wes", bear=4)
    with raises_refusal("argument_too_large", field="level", limit=3):
        game.person("Wes", items=[skill("Maul", 4)])
    bear = game.person("Grizzly", items=[skill("Maul", 4, "bear")], kind="creature", bear=6)
    game.take(GM, "skill_test", bear, [1] * 5, item=game.id(bear, "Maul"))
    assert game.read()[1] == "Success | Total 11 | Threshold 10"


def test_a_new_sheet_starts_with_the_worlds_keywords_and_threshold(game):
    game.settings(owl_keywords="Lore, patience", usual_attack_threshold=14)
    sheet = game.sheet(game.person("Wes", ANNE))
    assert (sheet["owl_keywords"], sheet["attack_threshold"]) == ("Lore, patience", 14)


def test_the_gm_sets_any_number_and_the_card_says_so(game):
    wes = game.person("Wes", ANNE)
    game.take(GM, "test", wes, [], overrides={"skill": 2, "dice": 25})
    assert game.read(ANNE)[1] == "Success | Total 26 | Threshold 10"
    assert game.read(ANNE)[-1] == "Set by the GM: | Skill 2 | Dice 25"


def test_the_gm_calls_for_a_test_and_the_player_adds_spirit(game):
    wes = game.person("Wes", ANNE, [skill("Search", 1)], wolf=2, spirit_max=2)
    values = {"totem": "wolf", "skill": game.id(wes, "Search"), "threshold": 15}
    with raises_refusal("gm_only"):
        game.take(ANNE, "call", wes, [], values=values)
    game.take(GM, "call", wes, [], values=values)
    assert game.word(game.prompts(ANNE)[0]["text"]) == "Wolf + Search, to exceed 15."
    game.answer(ANNE, [6, 6], spent=2)
    assert game.read(ANNE)[1] == "Success | Total 16 | Threshold 15"


def test_a_secret_threshold_and_its_odds_stay_with_the_gm(game):
    wes = game.person("Wes", ANNE)
    game.take(GM, "call", wes, [], values={"threshold": 7, "secret": True})
    assert game.word(game.prompts(ANNE)[0]["text"]) == "Eagle, to exceed ?."
    assert (preview_chance(game.preview_prompt(ANNE)), preview_chance(game.preview_prompt(GM))) == (
        None,
        Fraction(2, 5),
    )
    game.answer(ANNE, [7])
    assert game.read(ANNE)[1] == "Success | Total 8 | Threshold ?"


def test_an_npcs_pool_and_total_reach_no_player(game):
    thug = game.person("Thug", items=[skill("Search", 2)], damage=6)
    game.take(GM, "skill_test", thug, [9, 9], item=game.id(thug, "Search"))
    for seat in (ANNE, ELOI, SPECTATOR):
        assert game.read(seat) == ["Thug rolls Eagle + Search", "Success | Total ? | Threshold 10"]
