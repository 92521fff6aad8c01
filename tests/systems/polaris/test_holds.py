"""Tests crushing, frenzy, swallowing, escape and the proteus."""

import pytest

from tabard.testing import ANNE, GM
from tests.support.systems.polaris import armour, skill, weapon
from tests.support.worlds.in_memory import raises_refusal

MELEE = skill("melee", 12)
JAWS = weapon("Jaws", "2d6+3", kind="melee")
KRAKEN = {"strength": 90, "damage_bonus": 40, "light_vehicle_bonus": 4, "crushes": True}


def holding(game, victim, *items, name="Kraken", **values):
    creature = game.creature(name, MELEE, *items, **values)
    game.take(GM, "seize", creature, [5], target=victim)
    return creature


def squeeze(game, creature, victim, *faces):
    """The damage, before armour."""
    game.take(GM, "squeeze", creature, [*faces, 5], target=victim)
    return next(
        f["value"] for f in game.cards()[-1]["lines"][-2]["figures"] if f["key"] == "damage"
    )


def left(game, *tokens):
    return [game.sheet(token)["strength"] - game.sheet(token)["strength_lost"] for token in tokens]


def test_a_seized_victim_cannot_move_and_their_sheet_says_nothing_of_the_creature(game):
    kyle, kraken = game.hero(), game.creature("Kraken", MELEE, **KRAKEN)
    game.take(GM, "seize", kraken, [13], target=kyle)
    with raises_refusal("target_unfit"):
        game.take(GM, "squeeze", kraken, [], target=kyle)
    game.take(GM, "seize", kraken, [12], target=kyle)
    assert game.conditions(kyle) == ["held"]
    with raises_refusal("token_stuck"):
        game.do(ANNE, "token.move", id=kyle, x=9.5, y=9.5)
    assert "Kraken" not in str(game.view(ANNE)["actors"])
    assert game.offered(ANNE, kyle, kraken)[0] == "escape"
    with raises_refusal("already_held"):
        game.take(GM, "seize", kraken, [], target=kyle)


def test_constriction_is_automatic_and_grows_with_the_modifier_of_either_sign(game):
    kyle = game.hero(armour(8))
    kraken = holding(game, kyle, **KRAKEN)
    assert [squeeze(game, kraken, kyle, face) for face in (1, 8, 17)] == [9, 18 + 3, 27 - 2]
    assert game.sheet(kyle)["body_wound"] == "serious"


def test_a_vehicle_is_crushed_at_its_own_scale_up_to_that_scales_cap(game):
    sub = game.creature("Sub", armour(99), x=1.5, nature="machine", scale="V-")
    kraken = holding(game, sub, **KRAKEN)
    assert [squeeze(game, kraken, sub, 1) for _ in range(3)] == [0, 1, 2]
    game.take(GM, "squeeze", kraken, [1, 5], target=sub, overrides={"turn": 50})
    assert squeeze(game, kraken, sub, 1) == 13


def test_an_operated_machine_ignores_the_modifier_and_breaks_down_on_a_20(game):
    kyle = game.hero(armour(99))
    press = holding(game, kyle, name="Press", nature="machine", **KRAKEN)
    assert [squeeze(game, press, kyle, face) for face in (11, 19)] == [9, 18]
    game.take(GM, "squeeze", press, [20, 1], target=kyle)
    assert (game.conditions(press), game.conditions(kyle)) == (["broken"], [])


def test_a_machine_with_no_operator_counts_the_modifier(game):
    kyle = game.hero(armour(99))
    press = holding(game, kyle, nature="machine", operated=False, **KRAKEN)
    assert squeeze(game, press, kyle, 20, 1) == 9 - 3


def test_in_combat_each_victim_is_squeezed_once_a_turn_besides_the_action(game):
    kyle = game.hero(armour(99))
    kraken = holding(game, kyle, JAWS, perception=20, **KRAKEN)
    game.fight("combat", [kyle, kraken])
    game.next()
    squeeze(game, kraken, kyle, 1)
    with raises_refusal("already_acted"):
        game.take(GM, "squeeze", kraken, [], target=kyle)
    game.use(GM, "attack", kraken, "Jaws", [19, 1, 1, 5], target=kyle)
    assert "Damage 5 | Modifier -3" in game.read()[3]


def test_a_victim_escapes_by_an_extended_opposition_and_gets_their_strength_back(game):
    kyle = game.hero(strength=14)
    eel = holding(game, kyle, name="Eel", strength=8, crushes=True)
    game.take(ANNE, "escape", kyle, [13, 5], target=eel)
    assert left(game, kyle, eel) == [12, 3]
    assert "Eel is left" not in str(game.read(ANNE))
    game.take(ANNE, "escape", kyle, [9, 4], target=eel)
    assert (game.read(ANNE)[-1], game.conditions(kyle)) == ("Kyle breaks free", [])
    assert left(game, kyle, eel) == [14, 8]


def test_a_victim_at_0_has_lost_the_struggle(game):
    kyle = game.hero(strength=6)
    kraken = holding(game, kyle, **KRAKEN)
    game.take(ANNE, "escape", kyle, [7, 15], target=kraken)
    assert game.conditions(kyle) == ["held"]
    with raises_refusal("no_strength"):
        game.take(ANNE, "escape", kyle, [], target=kraken)


def test_a_hold_ends_when_the_creature_lets_go_or_dies(game):
    kyle = game.hero()
    kraken = holding(game, kyle, **KRAKEN)
    squeeze(game, kraken, kyle, 1)
    game.take(GM, "release", kraken, [], target=kyle)
    game.take(GM, "seize", kraken, [5], target=kyle)
    assert game.figures("squeeze", kraken, target=kyle)["turn"] == 1
    game.take(GM, "hurt", kraken, [5], values={"damage": "30"})
    assert game.conditions(kyle) == []


@pytest.mark.parametrize(("step", "bonuses"), [(1, [0, 1, 2, 3]), (6, [0, 6, 12, 15])])
def test_frenzy_grows_each_turn_up_to_the_maximum_of_the_base_damage(game, step, bonuses):
    game.settings(frenzy_step=step)
    kyle, shark = game.hero(armour(99)), game.creature("Shark", MELEE, JAWS, frenzied=True)
    for bonus in bonuses:
        game.use(GM, "attack", shark, "Jaws", [1, 1, 1, 5], target=kyle)
        assert game.read()[2].endswith(f"Frenzy {bonus}")
        assert "renzy" not in str(game.read(ANNE))
    game.fight("combat", [kyle, shark])
    game.next()
    game.do(GM, "encounter.end", id=game.encounter()["id"])
    assert game.sheet(shark)["frenzy_turns"] == 0


def test_a_failure_to_swallow_deals_nothing_and_frees_nobody(game):
    kyle = game.hero()
    shark = holding(game, kyle, JAWS, swallows=True)
    game.take(GM, "swallow", shark, [13], target=kyle)
    assert (game.conditions(kyle), game.sheet(kyle)["wound_penalty"]) == (["held"], 0)
    game.take(GM, "swallow", shark, [8, 2, 2, 5], target=kyle)
    assert (game.conditions(kyle), game.sheet(kyle)["body_wound"]) == (["swallowed"], "medium")


def test_the_weaker_takes_the_gap_against_a_proteus_and_is_engulfed_at_0(game):
    kyle = game.hero(strength=12)
    proteus = holding(game, kyle, nature="proteus", strength=16)
    shown = game.figures("escape", kyle, target=proteus)
    assert (shown["victim_level"], shown["creature_level"]) == (8, 16)
    assert game.figures("escape", kyle, ANNE, target=proteus)["victim_level"] is None
    game.take(ANNE, "escape", kyle, [7, 15], target=proteus)
    assert left(game, kyle, proteus) == [6, 13]
    game.take(GM, "engulf", proteus, [1, 13], target=kyle)
    assert game.conditions(kyle) == ["engulfed"]


def test_a_proteus_at_0_lets_go_and_rest_restores_1_plus_the_endurance_modifier(game):
    kyle = game.hero(skill("endurance", 12), strength=14, strength_lost=6)
    proteus = holding(game, kyle, nature="proteus", strength=3)
    assert game.figures("escape", kyle, target=proteus)["creature_level"] == -2
    game.take(ANNE, "escape", kyle, [7, 1], target=proteus)
    assert (game.conditions(kyle), left(game, kyle, proteus)) == ([], [8, 0])
    with raises_refusal("no_strength"):
        game.take(GM, "seize", proteus, [], target=kyle)
    for face, strength in ((19, 9), (7, 13), (11, 14)):
        game.take(ANNE, "rest", kyle, [face])
        assert left(game, kyle) == [strength]
    assert "rest" not in game.offered(ANNE, kyle)


def test_each_proteus_win_wears_an_exoskeleton_and_a_failed_test_ends_its_bonus(game):
    kyle = game.hero(armour(0, exoskeleton=True, strength_bonus=10, integrity=12), strength=14)
    proteus = holding(game, kyle, nature="proteus", strength=24)
    game.take(ANNE, "escape", kyle, [2, 1], target=proteus)
    game.take(ANNE, "escape", kyle, [3, 10, 9], target=proteus)
    assert game.item(kyle, "Suit")["values"]["integrity"] == 12 - (4 - 1)
    game.take(ANNE, "escape", kyle, [19, 5, 8], target=proteus)
    suit = game.item(kyle, "Suit")["values"]
    assert (suit["integrity"], suit["broken"]) == (7, True)
    assert "Kyle is left with Strength 8" in game.read(ANNE)


def test_a_dying_prey_can_still_be_crushed_and_swallowed_but_only_once(game):
    kyle = game.hero()
    kraken = holding(game, kyle, swallows=True, **KRAKEN)
    game.edit(kyle, head_wound="mortal")
    assert squeeze(game, kraken, kyle, 1) == 9
    game.take(GM, "swallow", kraken, [5], target=kyle)
    assert game.conditions(kyle) == ["dying", "swallowed"]
    assert {"squeeze", "swallow", "release"} & {*game.offered(GM, kraken, kyle)} == {"release"}


@pytest.mark.parametrize(("figure", "value"), [("turn", 0), ("force", -1)])
def test_the_gm_cannot_set_a_pressure_below_nothing(game, figure, value):
    kyle = game.hero()
    kraken = holding(game, kyle, **KRAKEN)
    with raises_refusal("argument_too_small", field=f"overrides.{figure}"):
        game.take(GM, "squeeze", kraken, [], target=kyle, overrides={figure: value})
