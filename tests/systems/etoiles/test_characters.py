"""Tests the character sheet of Étoiles Lointaines: load, experience and built NPCs."""

import pytest

from tabard.testing import ANNE, GM
from tests.support.worlds.in_memory import raises_refusal

BULK = {
    "travel_bag": 0,
    "reinforced_bag": 0.5, "case": 0.5, "small_device": 0.5,
    "lightsaber": 1, "pistol": 1,
    "folding_staff": 2, "club": 2, "sword": 2,
    "robe_tm": 3, "robe_la": 3,
    "extended_staff": 4, "large_item": 4, "light_armour": 4,
    "heavy_armour": 5,
    "sealed_suit": 6, "bulky_item": 6,
}  # fmt: skip
REFLEXES = ("skill", "Reflexes", {"use": "initiative"})


def laden(table, load, **values):
    """Capacity 20, initiative 7."""
    items = [REFLEXES, ("gear", "Crate", {"bulk": load})]
    ranks = {"force": 3, "resistance": 2, "agility": 3, "perception": 3}
    return table.character("Lia", ANNE, items=items, **ranks | values)


@pytest.mark.parametrize(("level", "pv"), [(3, 15), (5, 15), (6, 16), (8, 18)])
def test_hit_points_come_from_for_res_and_the_levels_above_five(table, level, pv):
    sheet = table.sheet(table.character("Lia", force=3, resistance=2, level=level))
    assert (sheet["pv"], sheet["max_pv"], sheet["capacity"]) == (pv, pv, 20)


def test_the_literal_capacity_is_a_setting(table):
    table.settings(capacity_rule="literal")
    assert table.sheet(laden(table, 0))["capacity"] == 11


@pytest.mark.parametrize(
    ("load", "initiative", "effect"),
    [
        (0, 7, "No penalty"),
        (2, 7, "Light: no penalty"),
        (3, 7, "Normal: no penalty"),
        (3.5, 7, "Normal: no penalty"),
        (4, 6, "Medium: one initiative die fewer"),
        (5, 3, "Heavy: initiative ÷ 2"),
        (10, 1, "Excessive: initiative ÷ 4"),
        (19.5, 1, "Excessive: initiative ÷ 4"),
        (20, 0, "Cannot move or act"),
    ],
)
def test_only_the_worst_effect_of_load_applies(table, load, initiative, effect):
    sheet = table.sheet(laden(table, load))
    assert (sheet["initiative"], table.word(sheet["burden"])) == (initiative, effect)


def test_load_leaves_an_initiative_of_at_least_one(table):
    assert table.sheet(laden(table, 10, agility=1, perception=1))["initiative"] == 1


def test_a_full_load_forbids_acting_until_it_is_dropped(table):
    lia = laden(table, 20)
    assert table.conditions(lia) == ["overloaded"]
    table.do(GM, "token.update", id=lia, owner=ANNE.id)
    with raises_refusal("token_stuck", name="Lia"):
        table.do(ANNE, "token.move", id=lia, x=5, y=5)
    with raises_refusal("overloaded", name="Lia"):
        table.take(ANNE, "test", lia, [])
    table.edit_item(lia, "Crate", state="dropped")
    table.take(ANNE, "test", lia, [3, 3])
    assert table.conditions(lia) == []


def test_load_counts_weapons_armour_and_each_piece_of_gear(table):
    items = [
        ("weapon", "Sword", {"bulk": 2}),
        ("armour", "Vest", {"bulk": 4, "state": "stowed"}),
        ("gear", "Scanner", {"bulk": 0.5, "quantity": 3}),
    ]
    sheet = table.sheet(table.character("Lia", items=items))
    assert (sheet["load"], sheet["protection"]) == (7.5, 0)


def test_every_thing_in_the_book_is_a_preset_of_its_bulk(table):
    kinds = table.system.sheet_kind("character").item_kinds
    presets = [(kind.key, *preset) for kind in kinds for preset in kind.presets.items()]
    lia = table.character("Lia", items=presets)
    assert {name: table.item(lia, name)["values"]["bulk"] for name in BULK} == BULK


@pytest.mark.parametrize(
    ("calling", "power", "rank"),
    [
        ("kinesist", 3, "Excellent (4)"),
        ("mentalist", 4, "Superhuman (5)"),
        ("vitalist", 5, "Superhuman (5)"),
        ("other", 3, "Good (3)"),
    ],
)
def test_a_psis_dominant_power_is_one_rank_higher(table, calling, power, rank):
    lia = table.character("Lia", items=[("power", "Push", {})], calling=calling, power=power)
    table.edit(lia, dominant=table.item(lia, "Push")["id"])
    assert table.word(table.sheet(lia)["dominant_rank"]) == rank


@pytest.mark.parametrize(
    ("owner", "ct", "uses", "bonus"),
    [
        *((ANNE, ct, [], ct) for ct in range(1, 6)),
        (ANNE, 4, ["tactics", "tactics"], 5),
        (ANNE, 6, [], 5),
        (ANNE, 6, ["strategy"], 6),
        (None, 6, ["tactics"], 7),
    ],
)
def test_ct_six_is_closed_to_a_pc_without_the_skill(table, owner, ct, uses, bonus):
    items = [("skill", use, {"use": use}) for use in uses]
    assert table.sheet(table.character("Lia", owner, items=items, ct=ct))["tactics_bonus"] == bonus


def test_a_player_makes_characters_but_not_units(table):
    table.do(ANNE, "actor.create", kind="character", name="Lia")
    with raises_refusal("gm_only"):
        table.do(ANNE, "actor.create", kind="unit", name="Guards")


def test_a_pc_pays_one_exp_to_keep_excellent_and_an_npc_nothing(table):
    lia = table.character("Lia", ANNE, force=4, exp=1)
    table.take(ANNE, "keep_excellent", lia, [])
    assert table.sheet(lia)["exp"] == 0
    with raises_refusal("not_enough_exp", cost=1):
        table.take(ANNE, "keep_excellent", lia, [])
    with raises_refusal("subject_unfit"):
        table.take(GM, "keep_excellent", table.character("Orc", force=4), [])


@pytest.mark.parametrize(
    ("level", "wanted", "agility", "pv"), [(5, True, 1, 15), (6, True, 2, 16), (8, False, 1, 18)]
)
def test_the_builder_may_raise_a_weak_characteristic_from_level_six(
    table, level, wanted, agility, pv
):
    values = {"name": "Vex", "level": level, "force": 3, "agility": 1, "power": 1}
    table.take(GM, "build_npc", faces=[], values=values | {"raise_weakest": wanted})
    sheet = table.sheet(*table.view(GM)["actors"])
    assert (sheet["agility"], sheet["power"], sheet["pv"]) == (agility, 1, pv)


@pytest.mark.parametrize("precaution", ["psychic", "traps", "statues", "alarm", "detectors"])
def test_a_built_npcs_precaution_is_known_to_the_gm_alone(table, precaution):
    table.take(GM, "build_npc", values={"name": "Vex", "precaution": precaution})
    assert table.sheet(*table.view(GM)["actors"])["precaution"] == precaution
    assert table.read()[-1].startswith("Precaution: ")
    assert (table.cards(ANNE), table.view(ANNE)["actors"]) == ([], {})


def test_the_builder_needs_a_name(table):
    with raises_refusal("argument_missing", field="name"):
        table.take(GM, "build_npc", values={"name": "  "})


def test_a_new_unit_takes_the_worlds_house_numbers_unless_given_its_own(table):
    table.settings(unit_strength=20, unit_move=6)
    sheet = table.sheet(table.actor("unit", "Guard", move=2))
    assert [sheet[key] for key in ("strength", "full_strength", "move", "reach")] == [20, 20, 2, 1]
