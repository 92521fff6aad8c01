"""Tests attacks, reactions, the rising difficulty, and the wounds that follow."""

from fractions import Fraction

import pytest

from tabard.testing import ANNE, GM, SPECTATOR, preview_chance, preview_figures
from tests.support.systems.systotem import skill, weapon
from tests.support.worlds.in_memory import raises_refusal


@pytest.fixture
def wes(game):
    items = [weapon(), skill("Brawl", 1, "bear"), skill("Dodge", 1, "wolf", for_dodging=True)]
    token = game.person("Wes", ANNE, items, bear=2, tortoise=3, initiative="9")
    game.edit_item(token, "Club", skill=game.id(token, "Brawl"))
    return token


@pytest.fixture
def thug(game):
    return game.person("Thug", items=[weapon()], initiative="5", attack_threshold=8, bear=3)


def begin(game, *tokens):
    game.fight("combat", tokens)
    game.next(faces=[])


@pytest.mark.parametrize(
    ("damage", "filled", "lost"),
    [
        (0, [0, 0, 0, 0, 0], 0),
        (5, [5, 0, 0, 0, 0], 0),
        (6, [5, 1, 0, 0, 0], 1),
        (10, [5, 5, 0, 0, 0], 1),
        (15, [5, 5, 5, 0, 0], 2),
        (16, [5, 5, 5, 1, 0], 3),
        (25, [5, 5, 5, 5, 5], 4),
    ],
)
def test_boxes_fill_from_the_top_and_a_full_one_is_still_current(game, wes, damage, filled, lost):
    game.edit(wes, damage=damage)
    boxes = game.sheet(wes)["boxes"]["boxes"]
    assert [box["filled"] for box in boxes] == filled
    assert [n for n, box in enumerate(boxes) if box["current"]] == [lost]
    assert preview_figures(game.preview(ANNE, "test", wes))["wounds"] == lost


def test_the_size_of_a_box_is_a_setting(game, wes):
    game.settings(box_points=3)
    game.wound(wes, 15)
    assert game.read()[2] == "Wes: 15/15 damage · −4 dice"


def test_past_the_fifth_box_a_character_is_dead(game, wes):
    game.wound(wes, 25)
    assert game.conditions(wes) == ["bleeding"]
    game.wound(wes, 1)
    assert (game.conditions(wes), game.read(SPECTATOR)[-1]) == (["dead"], "Wes dies")
    with raises_refusal("subject_out"):
        game.take(ANNE, "test", wes, [])
    with raises_refusal("dead"):
        game.take(GM, "hurt", wes, [])


def test_tortoise_3_and_a_4_show_7_and_the_gm_sets_the_damage(game, wes):
    game.take(GM, "hurt", wes, [4], values={"damage": "3"})
    assert game.read(ANNE)[1:3] == [
        "Blow | Damage 3",
        "Resistance | Tortoise die 4 | Tortoise 3 | Total 7",
    ]
    assert (game.damage(wes), game.asked(ANNE), game.asked()) == (0, [], ["wound"])
    assert game.prompts()[0]["fields"][0]["default"] == 3
    with raises_refusal("argument_too_small"):
        game.answer(GM, [], taken=-1)
    game.answer(GM, [], taken=2)
    assert game.read(ANNE)[1:] == [
        "Takes 2 damage",
        "Wes: 2/25 damage · No penalty",
        "Bleeding: 1 point a minute",
    ]
    game.undo()
    assert (game.damage(wes), game.conditions(wes), game.asked()) == (0, [], ["wound"])


@pytest.mark.parametrize(("dealt", "taken"), [(3, 0), (7, 0), (8, 1), (20, 13)])
def test_by_a_setting_the_tortoise_roll_is_subtracted(game, wes, dealt, taken):
    game.settings(soak="subtracted")
    game.take(GM, "hurt", wes, [4], values={"damage": str(dealt)})
    assert (game.damage(wes), game.asked()) == (taken, [])
    assert game.conditions(wes) == ["bleeding"] * bool(taken)


def test_the_gm_may_rule_that_a_blow_knocks_out_and_does_not_bleed(game, wes):
    game.wound(wes, 4, bleeds=False, knocks_out=True)
    assert game.conditions(wes) == ["knocked_out"]
    with raises_refusal("subject_out"):
        game.take(ANNE, "test", wes, [])
    with raises_refusal("gm_only"):
        game.edit(wes, ANNE, knocked_out=False)
    game.do(GM, "token.update", id=wes, conditions=[])
    game.take(ANNE, "test", wes, [5])


def test_an_attack_must_exceed_the_threshold_on_the_targets_sheet(game, wes, thug):
    game.attack(ANNE, wes, thug, [3, 3])
    assert game.read()[1:] == [
        "Club",
        "Failure | Total 8 | Threshold 8",
        "Bear + Brawl | Dice 6 | Bear 2",
    ]
    assert game.asked() == []
    game.attack(ANNE, wes, thug, [3, 4, 6])
    game.answer(GM, [2], reaction="endure")
    game.answer(GM, [])
    assert game.damage(thug) == 6


def test_a_dodge_must_exceed_the_attacks_total(game, wes, thug):
    game.attack(GM, thug, wes, [9, 6])
    # 2d10 + 1 over 12: 45 falls in 100.
    assert preview_chance(game.preview_prompt(GM)) == Fraction(45, 100)
    game.answer(ANNE, [6, 6])
    assert (game.read()[1], game.asked()) == ("Success | Total 13 | Threshold 12", [])
    game.attack(GM, thug, wes, [9, 6])
    game.answer(ANNE, [6, 5, 1])
    assert game.asked() == ["wound"]


def test_without_reactions_a_hit_lands_at_once(game, wes, thug):
    game.settings(reactions=False, soak="subtracted")
    game.attack(ANNE, wes, thug, [5, 5, 6, 1])
    assert game.damage(thug) == 4


def test_each_action_or_reaction_adds_2_to_the_next_until_the_round_ends(game, wes, thug):
    begin(game, thug, wes)
    game.attack(ANNE, wes, thug, [1, 1])
    game.take(ANNE, "other", wes, [])
    game.attack(ANNE, wes, thug, [5, 5])
    assert game.read()[2::2] == [
        "Failure | Total 12 | Threshold 12",
        "Difficulty | Threshold 8 | Earlier actions 4",
    ]
    game.next(ANNE)
    game.attack(GM, thug, wes, [8, 1])
    assert preview_figures(game.preview_prompt(ANNE))["strain"] == 6
    game.answer(ANNE, [9, 8])
    assert game.word(game.combatant(wes, ANNE)["note"]) == "Next threshold +8"
    # 1d10 + 1 over 2 + 8: a 10 alone.
    assert preview_chance(game.preview(ANNE, "test", wes, values={"threshold": 2})) == Fraction(
        1, 10
    )
    game.next()
    assert preview_figures(game.preview(ANNE, "test", wes))["strain"] == 0


def test_taking_a_hit_is_no_reaction_and_its_wound_counts_from_the_next_action(game, wes, thug):
    begin(game, thug, wes)
    game.next(ANNE)
    game.attack(GM, thug, wes, [8, 6])
    game.answer(ANNE, [1], reaction="endure")
    game.answer(GM, [])
    shown = preview_figures(game.preview(ANNE, "test", wes))
    assert (shown["strain"], shown["wounds"]) == (0, 1)


def test_outside_a_combat_nothing_adds_up(game, wes):
    for _ in range(2):
        game.take(ANNE, "test", wes, [10])
        assert game.read()[1] == "Success | Total 11 | Threshold 10"


def test_initiative_is_the_sheets_or_else_the_worlds_and_an_attack_waits_its_turn(game, wes, thug):
    game.edit(thug, initiative="")
    game.fight("combat", [wes, thug])
    game.next(faces=[10])
    assert game.read(ANNE) == ["Initiative", "Thug | Initiative ?", "Wes | Initiative 9"]
    with raises_refusal("out_of_turn"):
        game.attack(ANNE, wes, thug, [])


def test_the_combat_ends_when_one_team_is_left_standing(game, wes, thug):
    begin(game, thug, wes)
    game.wound(thug, 1, knocks_out=True)
    assert game.word(game.encounter(SPECTATOR)["outcome"]) == "Victory: Players"


def test_a_blow_that_waited_for_someone_now_dead_or_gone_does_nothing(game, wes, thug):
    game.attack(ANNE, wes, thug, [9, 9, 6])
    game.take(GM, "hurt", thug, [1, 1])
    game.edit(thug, damage=26)
    game.answer(GM, [])
    game.do(GM, "actor.delete", id=game.view(GM)["tokens"][thug]["actor"])
    game.answer(GM, [])
    assert (game.asked(), len(game.cards())) == ([], 2)


def test_an_npcs_threshold_odds_tortoise_and_wounds_reach_no_player(game, wes, thug):
    shown = game.preview(ANNE, "attack", wes, item=game.id(wes, "Club"), target=thug)
    assert (shown["chance"], shown["veiled"], preview_figures(shown)["threshold"]) == (
        None,
        True,
        None,
    )
    game.settings(soak="subtracted")
    game.attack(ANNE, wes, thug, [9, 9, 6])
    game.answer(GM, [2, 1])
    assert game.read(ANNE) == [
        "Thug tries to dodge",
        "Failure | Total ? | Threshold 20",
        "Blow | Damage 6",
        "Takes ? damage",
        "Bleeding: 1 point a minute",
    ]
    assert game.cards(ANNE)[-1]["marks"] == []


def test_an_unseen_attacker_is_not_named_and_its_total_gives_no_odds(game, wes, thug):
    game.do(GM, "token.update", id=thug, hidden=True)
    begin(game, thug, wes)
    game.next(ANNE)
    game.attack(GM, thug, wes, [9, 6])
    assert game.word(game.prompts(ANNE)[0]["text"]) == "someone unseen hits Wes (unknown weapon)."
    assert preview_chance(game.preview_prompt(ANNE)) is None
    assert "Thug" not in repr([game.view(ANNE), game.view(SPECTATOR)])
