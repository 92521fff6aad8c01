"""Tests healing, lost characteristics and death in Étoiles Lointaines."""

from fractions import Fraction

import pytest

from tabard.testing import ANNE, GM, SPECTATOR
from tests.support.worlds.in_memory import raises_refusal

ALLY = {"team": "party"}


@pytest.fixture
def ward(table):
    """Anne's Lia, at 10 PV of 15, with RES 3."""
    table.lia = table.character("Lia", ANNE, resistance=3, pv=10)

    def heal(points, faces):
        table.take(ANNE, "heal", table.lia, faces, target=table.lia, values={"healed": points})
        return table.sheet(table.lia)["pv"], table.sheet(table.lia)["resistance"]

    def odds(points, target=table.lia):
        return table.preview(ANNE, "heal", table.lia, target=target, values={"healed": points})

    table.heal, table.odds = heal, odds
    return table


def test_healing_up_to_the_maximum_rolls_nothing(ward):
    assert (ward.odds(5)["chance"], ward.heal(5, [])) == ([1, 1], (15, 3))


@pytest.mark.parametrize(("face", "after"), [(15, (12, 2)), (16, (15, 3))])
def test_rule_a_risks_five_percent_for_each_point_too_many(ward, face, after):
    assert Fraction(*ward.odds(8)["chance"]) == Fraction(85, 100)
    assert ward.heal(8, [face]) == after


@pytest.mark.parametrize(("faces", "after"), [([3, 3], (12, 2)), ([2, 3], (15, 3))])
def test_rule_b_asks_a_difficult_res_test_for_any_excess(ward, faces, after):
    ward.settings(overhealing="b")
    assert Fraction(*ward.odds(6)["chance"]) == Fraction(10, 36)
    assert ward.heal(6, faces) == after


def test_the_form_does_not_tell_how_hurt_a_stranger_is(ward):
    hurt, whole = ward.character("Orc", pv=1, traits=ALLY), ward.character("Elf", traits=ALLY)
    assert ward.odds(5, hurt) == ward.odds(5, whole)


def test_a_player_cannot_harm_a_foe_by_healing_them(ward):
    with raises_refusal("heal_foe", name="Orc"):
        ward.take(ANNE, "heal", ward.lia, [], target=ward.character("Orc"), values={"healed": 999})


def test_healing_wakes_the_fallen_but_not_the_dead(ward):
    orc = ward.character("Orc", pv=0, subdued=True, traits=ALLY)
    ward.take(ANNE, "heal", ward.lia, [], target=orc)
    assert (ward.sheet(orc)["pv"], ward.conditions(orc)) == (3, [])
    ward.edit(orc, status="dead")
    with raises_refusal("target_out"):
        ward.take(ANNE, "heal", ward.lia, [], target=orc)


@pytest.mark.parametrize(
    ("characteristic", "effect"),
    [
        ("force", "The muscles fail."),
        ("resistance", "The body decays."),
        ("agility", "The body is disjointed."),
        ("perception", "Blind, deaf and mute."),
        ("education", "The brain stops."),
        ("appearance", "Disfigured."),
        ("power", "The brain stops."),
    ],
)
def test_a_characteristic_below_weak_puts_the_character_out(ward, characteristic, effect):
    ward.take(GM, "drain", ward.lia, [], values={"characteristic": characteristic, "ranks": 4})
    assert ward.read(SPECTATOR)[-1] == f"Lia collapses. {effect}"
    assert (ward.sheet(ward.lia)[characteristic], ward.conditions(ward.lia)) == (0, ["out"])


@pytest.mark.parametrize(("fate", "condition"), [("dies", "dead"), ("survives", "out")])
def test_the_gm_confirms_death(ward, fate, condition):
    ward.take(GM, "drain", ward.lia, values={"characteristic": "power"})
    assert ward.prompts() == []
    ward.take(GM, "drain", ward.lia, values={"characteristic": "power"})
    assert ward.prompts(ANNE) == []
    ward.answer(GM, fate=fate)
    assert ward.conditions(ward.lia) == [condition]
