"""Tests a mass battle's leaders, commandos and troops."""

from fractions import Fraction

import pytest

from tabard.testing import ANNE, ELOI, GM, SPECTATOR
from tests.support.worlds.in_memory import raises_refusal

FOUGHT = "Round 1: engagements"


@pytest.fixture
def front(war):
    """Guards and Ghouls, side by side."""
    war.guards, war.ghouls = war.blue("Guards", 10.5, 5.5), war.red("Ghouls", 11.5, 5.5)

    def clash(more=None):
        war.begin()
        war.orders({war.guards: war.ghouls, war.ghouls: war.guards} | (more or {}))

    war.clash = clash
    return war


def next_odds(war):
    now = war.encounter()
    return Fraction(*war.query(GM, "encounter.preview", id=now["id"], turn=now["turn"])["chance"])


@pytest.mark.parametrize(
    ("faces", "left"), [([5, 2], [10, 7]), ([1, 6], [5, 10]), ([3, 3], [9, 9])]
)
def test_two_units_attacking_each_other_fight_once_and_the_lower_loses_the_difference(
    front, faces, left
):
    front.clash()
    assert front.marks(SPECTATOR) == [("clash", "Guards", False)]
    front.next(faces=faces)
    assert front.strengths(front.guards, front.ghouls) == left


def test_quality_holding_and_being_below_half_count(front):
    front.edit(front.guards, quality=2, strength=4)
    front.edit(front.ghouls, strength=5)
    front.begin()
    front.orders({front.guards: front.ghouls})
    assert next_odds(front) == Fraction(15, 36)
    front.next(faces=[4, 2])
    assert front.card(FOUGHT, SPECTATOR) == [
        "Guards, attacking: 5 | Roll 4 | Quality 2 | Below half -1",
        "Ghouls, defending: 3 · strength −2 | Roll 2 | Holding 1",
    ]


@pytest.mark.parametrize(("friends", "support"), [(1, 1), (2, 2), (3, 2)])
def test_each_other_friend_attacking_the_same_unit_gives_one_up_to_two(front, friends, support):
    others = [front.blue(f"Friends {n}", 12.5, 4.5 + n) for n in range(friends)]
    far = front.blue("Stragglers", 1.5, 30.5)
    front.clash(dict.fromkeys([*others, far], front.ghouls))
    front.next(faces=[1, 1] * (friends + 1))
    assert front.strengths(front.ghouls) == [10 - support * (friends + 1)]


@pytest.mark.parametrize(
    ("faces", "left"), [([6, 1], [10, 6]), ([1, 6], [10, 10]), ([3, 2], [10, 9])]
)
def test_a_unit_inflicts_losses_only_within_its_own_reach(war, faces, left):
    gunners, ghouls = war.blue("Gunners", 8.5, 5.5, reach=3), war.red("Ghouls", 11.5, 5.5)
    war.begin()
    war.orders({gunners: ghouls})
    war.next(faces=faces)
    assert war.strengths(gunners, ghouls) == left


def test_losses_apply_together_so_a_routed_unit_still_strikes(front):
    scouts, golems = front.blue("Scouts", 12.5, 5.5), front.red("Golems", 30.5, 5.5)
    front.edit(front.ghouls, strength=5)
    front.clash({scouts: front.ghouls})
    front.next(faces=[6, 1, 1, 6])
    assert front.strengths(front.ghouls, scouts, golems) == [0, 6, 10]
    assert front.conditions(front.ghouls) == ["routed"]
    labels = [mark[1:] for mark in front.marks(SPECTATOR) if mark[0] == "label"]
    assert labels == [("Ghouls", "−5"), ("Scouts", "−4")]
    assert front.read(SPECTATOR) == [
        "Round 1: report",
        "Players: strength 16, losses 4",
        "Scouts\u00a0(−4)",
        "Opponents: strength 10, losses 5",
        "Routed: Ghouls",
    ]
    front.tactics()
    assert front.marks() == []
    with raises_refusal("subject_out"):
        front.take(GM, "order_hold", front.ghouls, [])


def test_a_secret_units_card_looks_the_same_whatever_its_numbers(war):
    guards = war.blue("Guards", 10.5, 5.5)
    ghouls = war.red("Ghouls", 11.5, 5.5, sharing="owner")
    war.begin(show_strength=False)
    war.orders({guards: ghouls})
    war.next(faces=[6, 1])
    assert war.card(FOUGHT, ANNE)[1] == (
        "Ghouls, defending: ? · strength −? | Roll 1 | Quality ? | Holding 1 | Below half ?"
    )
    assert ("label", "Ghouls", "−?") in war.marks(ANNE)


def test_the_gm_overrides_a_units_die_or_modifiers(front):
    front.clash()
    pair = f"{front.guards} {front.ghouls}"
    front.next(faces=[2], overrides={f"roll {pair}": 4, f"bonus {pair}": 3})
    assert front.strengths(front.ghouls) == [5]
    assert front.card(FOUGHT, GM)[-1].startswith("Set by the GM:")
    assert front.card(FOUGHT, SPECTATOR)[-1] == "The GM set some of the numbers."


def test_the_gms_modifiers_last_for_the_round_or_the_battle(front):
    front.clash()
    front.rule("modify_side", side="party", modifier=2, reason="High ground")
    front.take(GM, "modify_units", front.ghouls, values={"modifier": -1, "lasting": False})
    assert front.sides(SPECTATOR)[0][-1] == "High ground +2"
    for left in 7, 5:
        front.next(faces=[3, 3])
        assert front.strengths(front.ghouls) == [left]
        front.orders({front.guards: front.ghouls, front.ghouls: front.guards})
    front.rule("clear_modifiers")
    assert next_odds(front) == Fraction(15, 36)
    with raises_refusal("not_a_side"):
        front.rule("modify_side", side=front.do(GM, "team.create", name="Pirates")["id"])
    with raises_refusal("gm_only"):
        front.take(ANNE, "modify_units", front.guards)


def test_the_battles_house_numbers_are_settings(front):
    front.settings(troop_die=10, hold_bonus=3, tie_loss=2)
    front.begin()
    front.orders({front.guards: front.ghouls})
    front.next(faces=[10, 7])
    assert front.strengths(front.guards, front.ghouls) == [8, 8]


@pytest.fixture
def led(front):
    """Lia (AGI 4) leads the Guards, and Karg (FOR 3) the Ghouls."""
    front.lia = front.actor("character", "Lia", ELOI, agility=4)
    front.karg = front.actor("character", "Karg", force=3)
    front.edit(front.guards, leader=front.lia)
    front.edit(front.ghouls, leader=front.karg)
    return front


@pytest.mark.parametrize(
    ("faces", "verdict", "left"),
    [
        ([4, 4, 4, 4], "Lia wins: Guards +2", [10, 8]),
        ([4, 4, 2, 2], "Karg wins: Ghouls +2", [8, 10]),
        ([4, 4, 3, 4], "Neither prevails", [9, 9]),
    ],
)
def test_leaders_duel_with_the_better_of_for_and_agi_for_plus_two(led, faces, verdict, left):
    led.clash()
    led.next(faces=faces)
    assert led.read(SPECTATOR)[-1] == verdict
    led.next(faces=[3, 3])
    assert led.strengths(led.guards, led.ghouls) == left


def test_a_duels_odds_are_shown_to_those_who_read_both_sheets(led):
    led.clash()
    assert next_odds(led) == Fraction(721, 1296)
    assert led.notes()["Guards"] == "Lia duels Karg: 56%"
    assert led.notes(ELOI)["Guards"] == "Lia duels Karg: ?%"


def test_an_unopposed_leader_gives_one_without_a_click(led):
    led.edit(led.karg, pv=0)
    led.clash()
    led.next(faces=[3, 3])
    assert led.card(FOUGHT)[0] == "Guards, attacking: 4 | Roll 3 | Leader 1"


def test_a_leader_duels_once_a_round_and_all_duels_take_one_press(led):
    def leader(name):
        return led.actor("character", name)

    scouts = led.blue("Scouts", 12.5, 5.5, leader=leader("Bo"))
    rear = led.blue("Rear", 10.5, 15.5, leader=leader("Cy"))
    golems = led.red("Golems", 11.5, 15.5, leader=leader("Grom"))
    led.clash({scouts: led.ghouls, rear: golems})
    led.next(faces=[5, 5, 2, 2, 2, 2, 5, 5])
    led.next(faces=[1] * 6)
    assert [line.partition(" | Roll 1")[2] for line in led.card(FOUGHT)] == [
        *(" | Support 1", " | Leader 2"),
        *(" | Leader 1 | Support 1", " | Leader 2"),
        *(" | Leader 2", " | Holding 1"),
    ]


def test_the_gm_names_the_winner_of_a_fight_played_out(led):
    led.clash()
    with raises_refusal("gm_only"):
        led.take(ANNE, "name_winner", led.guards, [])
    led.take(GM, "name_winner", led.ghouls, [])
    assert (led.read(SPECTATOR)[-1], led.moment) == ("Karg wins: Ghouls +2", (1, "troops"))
    with raises_refusal("subject_unfit"):
        led.take(GM, "name_winner", led.guards, [])


def test_a_leader_who_falls_before_the_roll_loses_the_duel(led):
    led.clash()
    led.edit(led.karg, pv=0)
    assert (led.read()[-1], led.moment) == ("Lia wins: Guards +2", (1, "troops"))


@pytest.fixture
def raid(front):
    """Éloi's Nyx (AGI 4) leads nothing."""
    front.nyx = front.character("Nyx", ELOI, agility=4)
    return front


@pytest.mark.parametrize(
    ("attempt", "faces", "left"),
    [("try", [3, 3], [10, 9]), ("try", [3, 4], [9, 10]), ("pass", [], [9, 9])],
)
def test_a_commandos_success_gives_one_and_a_failure_costs_one(raid, attempt, faces, left):
    raid.clash()
    assert (raid.asked(), raid.asked(ELOI)) == (["Describe a commando action"], [])
    raid.answer(GM, task="Cut the relay", difficulty="difficult")
    (prompt,) = raid.prompts(ELOI)
    assert raid.word(prompt["text"]).startswith("Cut the relay (AGI, Difficult)")
    shown = raid.query(ELOI, "prompt.preview", id=prompt["id"], values={"attempt": "try"})
    assert Fraction(*shown["chance"]) == Fraction(15, 36)
    raid.answer(ELOI, faces, attempt=attempt)
    raid.next(faces=[3, 3])
    assert raid.strengths(raid.guards, raid.ghouls) == left


def test_commandos_give_two_at_most_and_for_one_round(raid):
    raid.character("Oz", ELOI), raid.character("Pim", ELOI)
    raid.clash()
    for _ in range(3):
        raid.answer(GM)
    for _ in range(3):
        raid.answer(ELOI, [2, 2], attempt="try")
    assert raid.sides(SPECTATOR)[0][-1] == "Commandos +2"
    raid.next(faces=[3, 3])
    raid.orders({raid.guards: raid.ghouls})
    assert (raid.sides()[0][-1], raid.asked()) == ("Has the initiative", ["Commando action"] * 3)


def test_a_lasting_reward_is_won_once(raid):
    raid.clash()
    raid.answer(GM, task="Blow the bridge", lasting_bonus=3)
    raid.answer(ELOI, [2, 2], attempt="try")
    raid.next(faces=[3, 3])
    assert raid.strengths(raid.ghouls) == [7]
    raid.orders({raid.guards: raid.ghouls})
    assert (raid.sides()[0][-1], raid.asked()) == (
        "Blow the bridge +3",
        ["Describe a commando action"],
    )


def test_the_gm_can_offer_nothing_and_later_something(raid):
    raid.clash()
    raid.answer(GM, offered=False)
    raid.next(faces=[3, 3])
    raid.rule("mission", commando=raid.actor_of(raid.nyx), lasting_bonus=1)
    raid.orders()
    assert raid.asked(ELOI) == ["Commando action"]
    with raises_refusal("commando_not_pc"):
        raid.rule("mission", commando=raid.zed)


def test_commanders_and_leaders_try_no_commando_action(raid):
    raid.place(raid.ada, 3.5, 30.5)
    raid.edit(raid.guards, leader=raid.actor_of(raid.nyx))
    raid.clash()
    assert raid.moment == (1, "troops")
