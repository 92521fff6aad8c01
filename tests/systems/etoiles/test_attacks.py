"""Tests attacks and damage in Étoiles Lointaines."""

from fractions import Fraction

import pytest

from tabard.testing import ANNE, GM, SPECTATOR
from tests.support.worlds.in_memory import raises_refusal

ARMS = [
    ("weapon", "Sword", {"damage": "1d6"}),
    ("weapon", "Pistol", {"damage": "1d6", "range": "ranged"}),
    ("weapon", "Stunner", {"damage": "1d6", "stuns": True}),
    ("skill", "Fencing", {}),
]
HIT, MISS, CRITICAL, FUMBLE = [2, 2], [5, 6], [1, 1], [6, 6]


@pytest.fixture
def fight(table):
    """Anne's Lia (FOR 3, AGI 2) before the GM's Orc (12 PV, RES 2, armour 1)."""
    table.lia = table.character("Lia", ANNE, items=ARMS, force=3)
    table.orc = table.character("Orc", x=2.5, items=[("armour", "Hide", {"protection": 1})])

    def aim(weapon, values):
        return {"item": table.item(table.lia, weapon)["id"], "target": table.orc, "values": values}

    def attack(faces, weapon="Sword", **values):
        table.take(ANNE, "attack", table.lia, faces, **aim(weapon, values))
        return table.sheet(table.orc)["pv"]

    def odds(weapon="Sword", **values):
        return Fraction(*table.preview(ANNE, "attack", table.lia, **aim(weapon, values))["chance"])

    table.attack, table.odds = attack, odds
    return table


def test_a_hit_costs_its_damage_less_armour_and_tells_no_secret(fight):
    assert fight.attack([*HIT, 5]) == 8
    assert fight.read()[-1] == "Orc loses 4 PV | Damage 5 | Armour 1"
    assert fight.read(ANNE)[-1] == "Orc loses ? PV | Damage 5 | Armour ?"
    assert fight.cards(SPECTATOR)[-1]["marks"][0]["kind"] == "shot"


def test_a_miss_rolls_no_damage_and_armour_never_heals(fight):
    assert fight.attack(MISS) == 12
    fight.edit_item(fight.orc, "Hide", protection=9)
    assert fight.attack([*HIT, 1]) == 12


def test_melee_tests_for_and_range_agi_with_the_weapons_skill(fight):
    assert (fight.odds(), fight.odds("Pistol")) == (Fraction(21, 36), Fraction(15, 36))
    fight.edit_item(fight.lia, "Sword", skill=fight.item(fight.lia, "Fencing")["id"])
    assert fight.odds() == Fraction(26, 36)


def test_at_zero_a_character_is_dying_and_no_longer_a_target(fight):
    fight.edit(fight.orc, pv=2)
    assert (fight.attack([*HIT, 6]), fight.conditions(fight.orc)) == (0, ["dying"])
    with raises_refusal("target_out"):
        fight.attack([])


@pytest.mark.parametrize(
    ("weapon", "non_lethal", "ways"),
    [("Sword", True, 10), ("Stunner", True, 21), ("Stunner", False, 21)],
)
def test_subduing_costs_two_unless_the_weapon_stuns(fight, weapon, non_lethal, ways):
    assert fight.odds(weapon, non_lethal=non_lethal) == Fraction(ways, 36)
    fight.edit(fight.orc, pv=2)
    fight.attack([*HIT, 6], weapon, non_lethal=non_lethal)
    assert fight.conditions(fight.orc) == ["unconscious"]


@pytest.mark.parametrize(
    ("face", "zone", "bonus"),
    [
        (1, "Vital point", 2),
        *((face, "Critical point", 1) for face in (2, 3)),
        *((face, "Body", 0) for face in (4, 5, 6)),
        *((face, "Limb", 0) for face in (7, 8, 9, 10)),
    ],
)
def test_a_critical_hit_is_located_on_a_d10(fight, face, zone, bonus):
    assert fight.attack([*CRITICAL, 3, face]) == 10 - bonus
    assert f"Hit: {zone} | Location die {face}" in fight.read()


@pytest.mark.parametrize(
    ("face", "zone"),
    list(enumerate(["Head", "Right arm", "Left arm", "Torso", "Right leg", "Left leg"], 1)),
)
def test_the_simplified_location_gives_no_bonus(fight, face, zone):
    fight.settings(locations="simplified")
    assert fight.attack([*CRITICAL, 3, face]) == 10
    assert f"Hit: {zone} | Location die {face}" in fight.read()


def test_the_attacker_picks_the_exact_spot(fight):
    fight.attack([*CRITICAL, 3, 1])
    fight.reload()
    assert fight.choices(ANNE) == ["eye", "heart"]
    fight.answer(ANNE, spot="heart")
    assert fight.read(SPECTATOR) == ["Lia hits Orc: Heart"]


def test_a_snipers_shot_is_located_and_cannot_be_resisted(fight):
    assert fight.attack([*HIT, 3, 1], "Pistol", aimed=True) == 8


@pytest.mark.parametrize(
    ("faces", "pv"),
    [
        (MISS, 12),
        ([*HIT, *MISS], 12),
        ([*HIT, *HIT, 3, 1, *MISS], 8),
        ([*HIT, *HIT, 3, 1, *HIT], 10),
        ([*HIT, *HIT, 3, 7], 10),
    ],
)
def test_an_aimed_blow_takes_agi_then_for_and_res_cancels_its_bonus(fight, faces, pv):
    assert fight.odds(aimed=True) == Fraction(15, 36) * Fraction(21, 36)
    assert fight.attack(faces, aimed=True) == pv


def test_the_aimed_blow_skill_spares_the_agi_test(fight):
    fight.edit_item(fight.lia, "Fencing", use="aimed_blow")
    assert fight.odds(aimed=True) == Fraction(26, 36)
    assert fight.attack([*HIT, 3, 2, *MISS], aimed=True) == 9


def test_only_a_critical_hit_puts_a_minor_npc_out(fight):
    fight.edit(fight.orc, minor=True)
    fight.attack([*HIT, 1])
    assert fight.conditions(fight.orc) == []
    fight.attack([*CRITICAL, 1, 7])
    assert fight.conditions(fight.orc) == ["out"]


def test_a_caster_hit_critically_loses_one_spell(fight):
    bolt = fight.do(GM, "item.add", actor=fight.actor_of(fight.orc), kind="power", name="Bolt")[
        "id"
    ]
    fight.attack([*CRITICAL, 1, 7])
    assert fight.preview(GM, "cast", fight.orc, item=bolt)["chance"] == [0, 1]
    fight.take(GM, "cast", fight.orc, [], item=bolt)
    assert fight.read()[-1] == "The spell is lost to a critical hit."
    fight.take(GM, "cast", fight.orc, HIT, item=bolt)


@pytest.mark.parametrize(
    ("mishap", "state"), [("weapon_damaged", "broken"), ("weapon_dropped", "dropped")]
)
def test_a_fumble_can_cost_the_weapon(fight, mishap, state):
    fight.attack(FUMBLE)
    assert fight.choices() == ["weapon_damaged", "weapon_dropped", "off_balance", "wrong_target"]
    fight.answer(GM, mishap=mishap)
    assert fight.item(fight.lia, "Sword")["values"]["state"] == state
    with raises_refusal("weapon_not_ready", name="Sword"):
        fight.attack([])


def test_a_fumble_can_hit_the_wrong_target(fight):
    friend = fight.character("Bo", x=3.5)
    fight.attack(FUMBLE)
    fight.answer(GM, [], mishap="wrong_target")
    with raises_refusal("target_unfit"):
        fight.answer(GM, [], victim=fight.token(fight.map, "Barrel"))
    fight.answer(GM, [5], victim=friend)
    assert fight.sheet(friend)["pv"] == 7


def test_being_off_balance_lasts_through_the_next_round(fight):
    fight.edit(fight.lia, agility=5)
    fight.fight("combat", [fight.lia, fight.orc])
    fight.next()
    fight.attack(FUMBLE)
    fight.answer(GM, mishap="off_balance")
    fight.next(whole_phase=True)
    assert fight.conditions(fight.lia) == ["off_balance"]
    fight.next(whole_phase=True)
    assert fight.conditions(fight.lia) == []


def test_an_attack_waits_for_its_turn(fight):
    fight.edit(fight.orc, agility=5)
    fight.fight("combat", [fight.lia, fight.orc])
    fight.next(faces=[])
    with raises_refusal("out_of_turn"):
        fight.attack([])


def test_a_blade_needs_the_tokens_to_touch_and_a_pistol_does_not(fight):
    fight.do(GM, "token.move", id=fight.orc, x=3.5, y=30.5)
    with raises_refusal("out_of_reach", name="Orc"):
        fight.attack([])
    assert fight.attack(MISS, "Pistol") == 12
    fight.settings(melee_reach=2)
    assert fight.attack(MISS) == 12
