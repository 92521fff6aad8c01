"""Tests attacks, wounds and turns in Polaris."""

import pytest

from tabard.testing import ANNE, GM, SPECTATOR
from tests.support.systems.polaris import armour, brute_force_chance, margin, skill, weapon
from tests.support.worlds.in_memory import raises_refusal

GUNNER = skill("shooting", 12, 2), weapon("Gun", "2d10", range=10)


def hurt(game, who, damage, location=5):
    game.take(GM, "hurt", who, [location], values={"damage": str(damage)})
    return game.sheet(who)


def test_damage_is_the_weapon_plus_the_modifier_minus_the_armour(game):
    kyle, guard = game.hero(*GUNNER, damage_bonus=5), game.guard(armour(4), armour(9, worn=False))
    game.use(ANNE, "attack", kyle, "Gun", [8, 6, 5, 10], target=guard)
    assert game.read() == [
        "Kyle attacks Guard: Gun",
        "success, margin 8 | d20 8 | Level 12 | Modifier 3",
        "Right arm: 10 damage | Location 10 | Damage 11 | Modifier 3 | Armour -4",
        "Medium wound",
    ]
    assert game.sheet(guard)["right_arm_wound"] == "medium"


def test_a_single_shot_has_no_penalty(game):
    kyle, guard = game.hero(*GUNNER), game.guard()
    odds = game.chance("attack", kyle, item=game.item(kyle, "Gun")["id"], target=guard)
    assert odds == brute_force_chance(lambda face: margin(face, 12))


def test_melee_adds_the_damage_bonus_and_the_untrained_test_half_their_coordination(game):
    kyle = game.hero(weapon("Knife", "1d10", kind="melee"), damage_bonus=2, coordination=13)
    guard = game.guard()
    game.use(ANNE, "attack", kyle, "Knife", [7], target=guard)
    game.use(ANNE, "attack", kyle, "Knife", [3, 2, 1], target=guard)
    assert game.sheet(guard)["head_wound"] == "light"


def test_an_npcs_armour_and_wound_reach_no_player_unless_the_gm_shows_wounds(game):
    kyle, guard = game.hero(*GUNNER), game.guard(armour(4))
    game.use(ANNE, "attack", kyle, "Gun", [8, 6, 5, 10], target=guard)
    hidden = "Right arm: ? damage | Location 10 | Damage 11 | Modifier 3 | Armour ?"
    assert game.read(ANNE)[2:] == [hidden]
    game.settings(wounds_shown=True)
    game.use(ANNE, "attack", kyle, "Gun", [8, 6, 5, 10], target=guard)
    assert game.read(ANNE)[2:] == [hidden, "Medium wound"]


def test_a_hidden_attacker_is_not_named(game):
    kyle, guard = game.hero(), game.guard(*GUNNER)
    game.do(GM, "token.update", id=guard, hidden=True)
    game.use(GM, "attack", guard, "Gun", [8, 6, 5, 10], target=kyle)
    assert game.read(ANNE)[0].startswith("someone unseen attacks Kyle")
    assert "Guard" not in str([game.view(ANNE), game.view(SPECTATOR)])


@pytest.mark.parametrize(
    ("least", "below", "degree", "penalty"),
    [
        (5, "unhurt", "light", -1),
        (10, "light", "medium", -3),
        (15, "medium", "serious", -5),
        (20, "serious", "critical", -10),
        (25, "critical", "mortal", -10),
        (30, "mortal", "fatal", -10),
    ],
)
def test_each_five_points_of_damage_are_a_degree_of_wound(game, least, below, degree, penalty):
    kyle = game.hero()
    assert hurt(game, kyle, least - 1)["body_wound"] == below
    sheet = hurt(game, kyle, least)
    assert (sheet["body_wound"], sheet["wound_penalty"]) == (degree, penalty)


def test_only_the_worst_wound_counts_and_a_mortal_one_forbids_tests(game):
    kyle = game.hero()
    hurt(game, kyle, 15), hurt(game, kyle, 5)
    assert hurt(game, kyle, 10, location=1)["wound_penalty"] == -5
    hurt(game, kyle, 25)
    assert game.conditions(kyle) == ["dying"]
    with raises_refusal("subject_out"):
        game.take(ANNE, "test", kyle, [])
    hurt(game, kyle, 30)
    assert game.conditions(kyle) == ["dead"]


@pytest.mark.parametrize(
    ("faces", "human", "siren"),
    [
        ((1, 2), "head", "head"),
        ((3, 8), "body", "body"),
        ((9, 11), "right_arm", "right_arm"),
        ((12, 14), "left_arm", "left_arm"),
        ((15, 17), "right_leg", "tail"),
        ((18, 20), "left_leg", "tail"),
    ],
)
def test_a_d20_gives_the_location_and_a_siren_has_a_tail(game, faces, human, siren):
    for face in faces:
        assert hurt(game, game.hero(), 5, face)[f"{human}_wound"] == "light"
        assert (
            hurt(game, game.creature("Siren", nature="siren"), 5, face)[f"{siren}_wound"] == "light"
        )


def test_a_weapon_does_a_tenth_to_a_light_vehicle(game):
    kyle, sub = (
        game.hero(skill("shooting", 12), weapon("Torpedo", "108")),
        game.creature("Sub", scale="V-"),
    )
    game.use(ANNE, "attack", kyle, "Torpedo", [5, 4], target=sub)
    assert game.read()[3].startswith("Body: 11 damage")


def test_a_target_beyond_the_weapon_is_refused_before_any_die(game):
    kyle, guard = game.hero(*GUNNER, weapon("Knife", "1d10", kind="melee")), game.guard(x=30.5)
    with raises_refusal("out_of_range", limit=10):
        game.use(ANNE, "attack", kyle, "Gun", [], target=guard)
    with raises_refusal("out_of_reach"):
        game.use(ANNE, "attack", kyle, "Knife", [], target=guard)


def test_a_combat_goes_by_reaction_with_one_action_a_turn_until_a_side_is_down(game):
    kyle, guard = game.hero(*GUNNER, perception=14), game.guard(*GUNNER)
    game.fight("combat", [guard, kyle])
    game.next(faces=[])
    with raises_refusal("out_of_turn"):
        game.use(GM, "attack", guard, "Gun", [], target=kyle)
    game.use(ANNE, "attack", kyle, "Gun", [13], target=guard)
    with raises_refusal("already_acted"):
        game.use(ANNE, "attack", kyle, "Gun", [], target=guard)
    game.next(ANNE), game.next()
    game.use(ANNE, "attack", kyle, "Gun", [12, 10, 10, 4], target=guard)
    assert game.read(ANNE) == ["The combat ends in round 2", "Victory: Players"]


def test_undoing_an_attack_takes_back_the_wound_and_the_action(game):
    kyle, guard = game.hero(*GUNNER, perception=14), game.guard()
    game.fight("combat", [guard, kyle])
    game.next()
    game.use(ANNE, "attack", kyle, "Gun", [8, 6, 5, 4], target=guard)
    game.do(GM, "history.undo", seq=game.state.seq)
    assert game.sheet(guard)["body_wound"] == "unhurt"
    game.use(ANNE, "attack", kyle, "Gun", [8, 1, 1, 4], target=guard)
    assert game.sheet(guard)["body_wound"] == "light"


def test_no_menu_or_card_tells_a_player_what_sort_of_creature_they_shoot(game):
    kyle, seen = game.hero(*GUNNER, skill("emotions", 12)), []
    odd = {"nature": "proteus", "scale": "V+", "mental_shield": 3, "head_wound": "serious"}
    thing = game.creature("Thing")
    for values in ({}, odd | {"shape_minutes": 60, "strength_lost": 4, "will": 30}):
        game.edit(thing, **values)
        game.use(ANNE, "attack", kyle, "Gun", [8, 6, 5, 10], target=thing)
        seen.append((game.offers(ANNE, kyle, target=thing), game.read(ANNE)))
    assert seen[0] == seen[1]
    assert game.read()[2] == "The target is of a larger scale | Divided by 20"
