"""Tests the skill tests of Étoiles Lointaines, and their criticals."""

from fractions import Fraction
from itertools import product

import pytest

from tabard.testing import ANNE, ELOI, GM, SPECTATOR
from tests.support.worlds.in_memory import raises_refusal

ITEMS = [
    ("skill", "Hacking", {"characteristic": "education"}),
    ("skill", "Piloting", {"characteristic": "agility"}),
    ("power", "Push", {}),
    ("power", "Pull", {}),
    ("gear", "Medikit", {"quantity": 2, "bulk": 0}),
]
SUMS = [die + other for die, other in product(range(1, 7), repeat=2)]


@pytest.fixture
def lia(table):
    return table.character("Lia", ANNE, items=ITEMS, force=3, power=3, calling="kinesist")


def use(table, lia, action, name, faces, **args):
    table.take(ANNE, action, lia, faces, item=table.item(lia, name)["id"], **args)


@pytest.mark.parametrize(
    ("difficulty", "faces", "line"),
    [
        ("normal", [3, 4], "Lia: success | Roll 7 | At most 7"),
        ("normal", [4, 4], "Lia: failure | Roll 8 | At most 7"),
        ("easy", [4, 5], "Lia: success | Roll 9 | At most 9"),
        ("difficult", [3, 3], "Lia: failure | Roll 6 | At most 5"),
    ],
)
def test_two_dice_must_not_pass_four_plus_the_characteristic(table, lia, difficulty, faces, line):
    table.take(ANNE, "test", lia, faces, values={"difficulty": difficulty})
    assert table.read(ANNE)[:2] == ["Lia tests FOR", line]


def test_a_skill_adds_one_and_strangers_see_no_threshold(table, lia):
    use(table, lia, "skill", "Hacking", [3, 4])
    assert table.read(ANNE)[1:] == [
        "Lia: success | Roll 7 | At most 7",
        "Threshold | Base 4 | EDU 2 | Skill 1",
    ]
    assert table.read(SPECTATOR) == ["Lia tests Hacking", "Lia: success | Roll 7 | At most ?"]


def test_the_house_numbers_of_a_test_are_settings(table, lia):
    table.settings(test_dice=3, test_base=7, easy_bonus=3, skill_bonus=2)
    use(table, lia, "skill", "Hacking", [6, 6, 2], values={"difficulty": "easy"})
    assert table.read()[1] == "Lia: success | Roll 14 | At most 14"


@pytest.mark.parametrize("base", [-9, -1, 0, 4, 8, 9, 20])
def test_the_odds_of_a_test_count_its_criticals(table, lia, base):
    table.settings(test_base=base)
    ways = sum(total == 2 or (total <= base + 3 and total != 12) for total in SUMS)
    assert Fraction(*table.preview(ANNE, "test", lia)["chance"]) == Fraction(ways, 36)


@pytest.mark.parametrize(
    ("base", "faces", "verdict"),
    [(-9, [1, 1], "critical success"), (20, [6, 6], "critical failure")],
)
def test_the_lowest_sum_always_succeeds_and_the_highest_fails(table, lia, base, faces, verdict):
    table.settings(test_base=base)
    table.take(ANNE, "test", lia, faces, values={"characteristic": "perception"})
    assert table.read()[1].startswith(f"Lia: {verdict}")
    assert table.prompts() == []


def test_the_gm_overrides_a_die_in_plain_sight(table, lia):
    table.take(GM, "test", lia, [], overrides={"dice": 5})
    assert table.read(SPECTATOR)[-1] == "Set by the GM: | Roll 5"


def test_only_the_dominant_power_is_cast_one_rank_higher(table, lia):
    table.edit(lia, dominant=table.item(lia, "Push")["id"])
    use(table, lia, "cast", "Push", [4, 4])
    use(table, lia, "cast", "Pull", [4, 4])
    assert table.read(index=-2)[1] == "Lia: success | Roll 8 | At most 8"
    assert table.read()[1] == "Lia: failure | Roll 8 | At most 7"


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [
        ([3, 4, 3, 4], "Lia wins"),
        ([3, 3, 2, 2], "Orc wins"),
        ([4, 4, 4, 5], "Lia wins"),
        ([3, 3, 2, 3], "A tie"),
    ],
)
def test_a_lone_success_wins_an_opposed_test_and_then_the_larger_margin(table, lia, faces, verdict):
    table.take(ANNE, "oppose", lia, faces, target=table.character("Orc"))
    assert table.read(SPECTATOR)[-1] == verdict


def test_the_odds_of_an_opposed_test_are_exact_and_need_both_sheets(table, lia):
    def standing(total, threshold):
        return total == 2 or total <= threshold, threshold - total

    orc, values = table.character("Orc", agility=4), {"against": "agility", "rival_skilled": True}
    wins = sum(standing(mine, 7) > standing(theirs, 9) for mine, theirs in product(SUMS, SUMS))
    shown = table.preview(GM, "oppose", lia, target=orc, values=values)
    assert Fraction(*shown["chance"]) == Fraction(wins, 1296)
    veiled = table.preview(ANNE, "oppose", lia, target=orc, values=values)
    assert (veiled["chance"], veiled["veiled"]) == (None, True)


def test_nobody_tests_anothers_character(table, lia):
    with raises_refusal("not_owner"):
        table.take(ELOI, "test", lia, [])


@pytest.mark.parametrize(
    ("characteristic", "effect"),
    [("agility", "An extra or exceptional action"), ("power", "The spell’s effects double")],
)
def test_a_critical_success_says_its_effect(table, lia, characteristic, effect):
    table.take(ANNE, "test", lia, [1, 1], values={"characteristic": characteristic})
    assert table.read(SPECTATOR)[-1] == effect


def test_a_critical_success_earns_the_skill_one_exp(table, lia):
    use(table, lia, "skill", "Hacking", [1, 1])
    assert table.item(lia, "Hacking")["values"]["exp"] == 1


@pytest.mark.parametrize(
    ("characteristic", "mishaps"),
    [
        ("force", ["off_balance", "wrong_target"]),
        ("agility", ["serious_wound", "off_balance", "alarm", "vehicle"]),
        ("power", ["gear_destroyed", "wrong_target"]),
    ],
)
def test_the_gm_picks_what_a_critical_failure_does(table, lia, characteristic, mishaps):
    table.take(ANNE, "test", lia, [6, 6], values={"characteristic": characteristic})
    assert (table.prompts(ANNE), table.choices()) == ([], mishaps)
    table.answer(GM, [], mishap=mishaps[-1])
    assert (table.read(SPECTATOR)[0], table.prompts()) == ("Lia: critical failure", [])


def test_a_fumbled_skill_does_harm_and_is_barred_until_the_session_ends(table, lia):
    use(table, lia, "skill", "Hacking", [6, 6])
    assert table.choices() == ["blunder", "serious_wound", "gear_destroyed"]
    assert table.item(lia, "Hacking")["values"]["barred"]
    table.take(GM, "end_session")
    assert not table.item(lia, "Hacking")["values"]["barred"]


def test_a_serious_wound_is_located(table, lia):
    use(table, lia, "skill", "Piloting", [6, 6])
    table.answer(GM, [4, 1], mishap="serious_wound")
    assert table.sheet(lia)["pv"] == 15 - 4 - 2


def test_the_gm_says_which_gear_is_destroyed(table, lia):
    for quantity, state in [(1, "ready"), (1, "broken")]:
        use(table, lia, "cast", "Push", [6, 6])
        table.answer(GM, mishap="gear_destroyed")
        table.answer(GM, broken=table.item(lia, "Medikit")["id"])
        values = table.item(lia, "Medikit")["values"]
        assert (values["quantity"], values["state"]) == (quantity, state)


def test_the_mishap_of_a_secret_test_stays_secret(table, lia):
    table.take(ANNE, "test", lia, [6, 6], mode="gm")
    table.answer(GM, mishap="wrong_target")
    assert (len(table.cards()), table.cards(ELOI)) == (2, [])


def test_a_mishap_can_be_answered_after_its_character_is_deleted(table, lia):
    table.take(ANNE, "test", lia, [6, 6])
    table.do(GM, "actor.delete", id=table.actor_of(lia))
    table.answer(GM, [], mishap="off_balance")
    assert table.prompts() == []
