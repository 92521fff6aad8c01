"""Tests how a mass battle ends."""

import pytest

from tabard.testing import ANNE, GM, SPECTATOR
from tests.support.worlds.in_memory import raises_refusal


@pytest.fixture
def front(war):
    war.guards, war.ghouls = war.blue("Guards", 10.5, 5.5), war.red("Ghouls", 11.5, 5.5)
    war.begin()
    return war


def points(chart):
    return [series["points"] for series in chart["series"]]


def pace(war, rounds):
    for round in range(rounds):
        war.orders(moves={war.guards: (5.5, 5.5 + round % 2)})


def test_a_side_with_no_unit_standing_loses_and_the_last_card_charts_the_battle(front):
    for faces in [1, 2], [6, 1], [6, 1]:
        front.orders({front.guards: front.ghouls, front.ghouls: front.guards})
        front.next(faces=faces)
    assert front.read(SPECTATOR, -2)[0] == "Round 3: report"
    assert front.read(SPECTATOR) == [
        "Victory: Players",
        "A side has no unit standing.",
        "Players: strength 9",
        "Opponents: strength 0",
    ]
    charts = front.cards(SPECTATOR)[-1]["chart"], front.encounter(SPECTATOR)["chart"]
    assert [points(chart) for chart in charts] == [[[10, 9, 9, 9], [10, 10, 5, 0]]] * 2
    with raises_refusal("not_in_encounter"):
        front.take(ANNE, "order_hold", front.guards, [])


def test_two_armies_that_rout_together_draw(front):
    front.edit(front.guards, strength=1), front.edit(front.ghouls, strength=1)
    front.orders({front.guards: front.ghouls, front.ghouls: front.guards})
    front.next(faces=[3, 3])
    assert front.word(front.encounter(SPECTATOR)["outcome"]) == "The battle is a draw"


def test_after_twelve_rounds_the_greater_strength_wins(front):
    front.edit(front.guards, strength=9)
    pace(front, 12)
    assert (front.moment, front.asked(), front.asked(ANNE)) == (
        (12, "outcome"),
        ["End the battle?"],
        [],
    )
    front.answer(GM)
    assert front.read()[:2] == ["Victory: Opponents", "Time is up after 12 rounds."]


def test_three_quiet_rounds_in_a_row_end_it_and_equal_strength_is_a_draw(front):
    front.orders(), front.orders()
    pace(front, 1)
    front.orders(), front.orders(), front.orders()
    assert front.moment == (6, "outcome")
    front.answer(GM)
    assert front.read()[:2] == ["The battle is a draw", "No move and no loss for 3 rounds."]


def test_the_gm_extends_the_battle_beforehand_or_when_time_is_up(front):
    front.settings(most_rounds=1)
    front.rule("extend", rounds=1)
    pace(front, 2)
    front.answer(GM, last_word="extend")
    assert (front.read(SPECTATOR)[1], front.moment) == (
        "The battle may last until round 5.",
        (3, "tactics"),
    )
    front.orders(), front.orders(), front.orders()
    front.rule("extend", rounds=2)
    assert (front.prompts(), front.moment) == ([], (6, "tactics"))


def test_the_gm_ends_it_at_any_time_and_no_draft_is_left_on_the_map(front):
    front.edit(front.ghouls, strength=4)
    front.next(faces=[1, 6])
    front.take(ANNE, "order_attack", front.guards, target=front.ghouls)
    front.do(GM, "encounter.end", [], id=front.battle)
    assert front.read(SPECTATOR)[:2] == ["Victory: Players", "The GM has ended the battle."]
    assert (front.prompts(), front.marks(), front.notes()) == ([], [], {})


def test_deleting_a_sides_last_token_ends_it_and_the_chart_keeps_its_past(front):
    pace(front, 2)
    front.do(GM, "token.delete", id=front.ghouls)
    assert front.moment == "ended"
    assert points(front.encounter(SPECTATOR)["chart"]) == [[10, 10, 10], [10, 10, 0]]
