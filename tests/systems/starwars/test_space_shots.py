"""Tests shots, evasion and damage in space combat.

Anne's Hawk faces Éloi's Wasp, 8 cells east; both crews score 12.
"""

from fractions import Fraction

import pytest

from tabard.testing import ANNE, ELOI, GM, SPECTATOR, preview_chance, preview_figures
from tests.support.systems.starwars import gun, skill
from tests.support.worlds.in_memory import raises_refusal

SHOOT, IDLE = {"intent": "shoot"}, {"intent": "manoeuvre"}
OPEN = {"sharing": "all"}


@pytest.fixture
def game(game):
    game.do(GM, "team.join", seat=ELOI.id, team="foes")
    game.hawk = game.ship("Hawk", 10, 10, 90, ANNE, traits=OPEN)
    game.wasp = game.ship("Wasp", 18, 10, 270, ELOI, traits=OPEN)
    return game


def fly(game, faces, declarations=(SHOOT, SHOOT), others=(), **placement):
    """Up to the first shot. `placement` is that of the one ship that has shields."""
    game.fight("space", [game.hawk, game.wasp, *others])
    game.next()
    if game.record.phase == "shields":
        game.answer(GM, [], **placement)
    game.declare(*declarations)
    game.next(GM, faces)


def hull(game, ship):
    keys = ("shields_front", "shields_wings", "shields_rear", "structure")
    return [game.sheet(ship)[key] for key in keys]


def test_ships_act_by_falling_margin(game):
    fly(game, [9, 4])
    assert game.asked() == [("fire", "Wasp")]
    game.answer(ELOI, [13])
    assert game.asked() == [("fire", "Hawk")]
    with raises_refusal("prompts_open"):
        game.next()


def test_a_failed_piloting_test_loses_the_shot(game):
    fly(game, [13, 20])
    assert (game.asked(), game.note(game.hawk)) == ([], "Margin -1 · Action lost")


def test_a_shots_odds_are_the_share_of_faces_that_hit(game):
    game.settings(gunnery_difficulty=2)
    fly(game, [2, 20])
    shown, before, hits = preview_chance(game.preview_prompt(ANNE)), game.state, 0
    id = game.prompts(ANNE)[0]["id"]
    for face in range(1, 21):
        game.do(GM, "prompt.answer", id=id, overrides={"die": face})
        hits += len(game.state.records("prompts"))
        game.state = before
    assert shown == Fraction(hits, 20) == Fraction(10, 20)


@pytest.mark.parametrize(
    ("arc", "x", "y", "reason"),
    [
        ("front", 20, 10, None),
        ("front", 20.1, 10, "out of range"),
        ("front", 15, 15, None),
        ("front", 15, 15.1, "outside the arc"),
        ("wings", 10, 3, None),
        ("wings", 15, 10, "outside the arc"),
        ("rear", 5, 12, None),
        ("rear", 10, 15, "outside the arc"),
        ("turret", 5, 5, None),
    ],
)
def test_a_shot_needs_its_target_within_range_and_arc_once_all_have_flown(game, arc, x, y, reason):
    game.edit_item(game.hawk, "Laser", arc=arc)
    game.do(GM, "token.move", id=game.wasp, x=x, y=y)
    fly(game, [2, 20], (SHOOT, IDLE))
    assert game.asked() == ([] if reason else [("fire", "Hawk")])
    assert not reason or game.read(SPECTATOR)[1] == f"Hawk: the target is {reason}."


def test_14_damage_on_5_shields_with_armour_3_disables_a_ship_of_6_structure(game):
    game.edit(game.wasp, shields_max=5, structure=6)
    fly(game, [2, 3])
    game.answer(ANNE, [9, 14])
    game.answer(ELOI, [3], reaction="endure")
    assert game.read(SPECTATOR, -2) == [
        "Wasp takes the hit",
        "Hit in front | Damage 14 | Shields 5 | Armour 3",
        "Shields −5, structure −6 | Structure 0",
        "Wasp is disabled, and drifts",
    ]
    assert game.view(SPECTATOR)["tokens"][game.wasp]["conditions"] == ["disabled"]
    ended = game.encounter(SPECTATOR)
    assert game.word(ended["outcome"]) == "Victory: Players"
    assert [series["points"] for series in ended["chart"]["series"]] == [[20, 20], [6, 0]]
    assert [(side["value"], side["max"]) for side in ended["sides"]] == [(20, 20), (0, 20)]


@pytest.mark.parametrize(
    ("facing", "left"),
    [
        (270, [0, 2, 1, 14]),
        (315, [0, 2, 1, 14]),
        (316, [3, 0, 1, 13]),
        (180, [3, 0, 1, 13]),
        (44, [3, 0, 1, 13]),
        (45, [3, 2, 0, 12]),
        (90, [3, 2, 0, 12]),
    ],
)
def test_only_the_shields_on_the_side_that_faces_the_shooter_absorb(game, facing, left):
    game.edit(game.wasp, shields_max=6)
    game.do(GM, "token.update", id=game.wasp, facing=facing)
    fly(game, [2, 20], (SHOOT, IDLE), wings=2, rear=1)
    game.answer(ANNE, [9, 10])
    game.answer(ELOI, [1], reaction="endure")
    assert hull(game, game.wasp) == left


def test_shields_that_hold_spare_the_armour_die_and_do_not_recharge(game):
    game.edit(game.wasp, shields_max=6)
    fly(game, [2, 20])
    game.answer(ANNE, [9, 4])
    game.answer(ELOI, [], reaction="endure")
    game.next()
    assert (hull(game, game.wasp), game.form(ELOI)["rear"]["high"]) == ([2, 0, 0, 20], 2)


@pytest.mark.parametrize(("own", "faces"), [("", [2, 3]), ("1d10", [5])])
def test_a_ship_rolls_its_own_armour_or_else_the_worlds(game, own, faces):
    game.settings(armour_die="2d4")
    game.edit(game.wasp, armour=own)
    fly(game, [2, 20])
    game.answer(ANNE, [9, 8])
    game.answer(ELOI, faces, reaction="endure")
    assert game.sheet(game.wasp)["structure"] == 17


@pytest.mark.parametrize(("kind", "difficulty"), [("laser", 3), ("missile", 3), ("homing", 6)])
def test_evading_is_at_the_attackers_margin_doubled_for_a_homing_missile(game, kind, difficulty):
    game.edit_item(game.hawk, "Laser", kind=kind)
    fly(game, [2, 3])
    game.answer(ANNE, [9, 10])
    preview = game.preview_prompt(ELOI, reaction="evade")
    assert preview_figures(preview)["difficulty"] == difficulty
    assert preview_chance(preview) == Fraction(12 - difficulty, 20)


@pytest.mark.parametrize(("faces", "structure", "bolt"), [([9], 20, "miss"), ([10, 4], 14, "shot")])
def test_evading_won_or_lost_cancels_the_pilots_action(game, faces, structure, bolt):
    fly(game, [2, 3])
    game.answer(ANNE, [9, 10])
    game.answer(ELOI, faces, reaction="evade")
    assert (game.sheet(game.wasp)["structure"], game.asked()) == (structure, [])
    (mark,) = game.encounter(SPECTATOR)["marks"]
    assert (mark["kind"], mark["at"]["token"], mark["to"]["token"]) == (bolt, game.hawk, game.wasp)
    game.next()
    assert (game.asked(ELOI), game.encounter()["marks"]) == ([("declare", "Wasp")], [])


def test_taking_the_hit_keeps_the_action(game):
    fly(game, [2, 3])
    game.answer(ANNE, [9, 10])
    assert game.defaults(ELOI) == {"reaction": "endure"}
    game.answer(ELOI, [4])
    assert game.asked() == [("fire", "Wasp")]


def test_a_pilot_who_has_acted_pays_with_next_rounds_action_however_often_they_evade(game):
    kite = game.ship("Kite", 10, 11, 90, ANNE)
    fly(game, [3, 2, 4], (SHOOT, SHOOT, SHOOT), [kite])
    game.answer(ELOI, [20])
    for cost in ("cancels your next round’s action", "costs you nothing more"):
        game.answer(ANNE, [12, 10])
        assert game.word(game.prompts(ELOI)[0]["text"]).endswith(f"Evading {cost}.")
        game.answer(ELOI, [2], reaction="evade")
    game.next()
    assert game.asked(ELOI) == [("steer", "Wasp")]
    game.declare(IDLE, {"distance": 2}, IDLE)
    game.next(GM, [5, 5, 5])
    assert (game.asked(), game.pose(game.wasp)) == ([], (16, 10, 270))
    game.next()
    assert game.asked(ELOI) == [("declare", "Wasp")]


@pytest.mark.parametrize(("face", "next_round"), [(5, "steer"), (13, "declare")])
def test_a_manoeuvre_flown_counts_as_having_acted_and_a_failed_one_does_not(game, face, next_round):
    fly(game, [2, face], (SHOOT, IDLE))
    game.answer(ANNE, [12, 10])
    game.answer(ELOI, [2], reaction="evade")
    game.next()
    assert game.asked(ELOI) == [(next_round, "Wasp")]


def test_equal_margins_fire_together_even_if_both_ships_are_destroyed(game):
    game.edit(game.hawk, structure=1), game.edit(game.wasp, structure=1)
    fly(game, [5, 5])
    game.answer(ANNE, [9, 10])
    assert game.asked() == [("fire", "Wasp")]
    game.answer(ELOI, [9, 10])
    game.answer(ELOI, [1], reaction="endure")
    assert game.read(SPECTATOR)[-1] == "Wasp explodes"
    game.answer(ANNE, [1], reaction="endure")
    assert game.word(game.encounter()["outcome"]) == "Nobody is left to fight."


def test_a_ship_disabled_by_one_of_two_simultaneous_hits_cannot_evade_the_other(game):
    game.edit(game.wasp, structure=9)
    fly(game, [5, 20, 5], (SHOOT, IDLE, SHOOT), [game.ship("Kite", 10, 11, 90, ANNE)])
    game.answer(ANNE, [9, 10]), game.answer(ANNE, [9, 2])
    game.answer(ELOI, [1], reaction="endure")
    with raises_refusal("argument_invalid", field="reaction"):
        game.answer(ELOI, [], reaction="evade")
    game.answer(ELOI, [1])
    assert game.view(SPECTATOR)["tokens"][game.wasp]["conditions"] == ["destroyed"]


def test_a_ship_destroyed_by_a_better_margin_neither_fires_nor_is_fired_at(game):
    game.edit(game.wasp, structure=1)
    others = [game.ship("Kite", 10, 11, 90, ANNE), game.ship("Far", 50, 30, 0)]
    fly(game, [2, 3, 4, 20], (SHOOT, SHOOT, SHOOT, IDLE), others)
    game.answer(ANNE, [9, 10])
    game.answer(ELOI, [1], reaction="endure")
    assert (game.asked(), game.read()[1]) == ([], "Kite: the target is no longer there.")


@pytest.mark.parametrize("pilot_fails", [True, False])
def test_a_gunner_fires_under_combat_even_if_the_pilot_fails_or_evades(game, pilot_fails):
    bo = game.character("Bo", ANNE, [skill("Turrets", 4, use="gunnery")])
    game.hawk = game.ship("Tub", 12, 10, 90, ANNE, [gun(), gun("Turret", gunner=bo)])
    fly(game, [15 if pilot_fails else 9, 2], (SHOOT, {}, SHOOT))
    game.answer(ELOI, [12, 10])
    game.answer(ANNE, [2], reaction="evade")
    assert game.asked() == [("fire", "Bo")]
    assert preview_chance(game.preview_prompt(ANNE)) == Fraction(14, 20)


def test_a_shot_spends_ammunition_and_holding_fire_does_not(game):
    for ship in (game.hawk, game.wasp):
        game.edit_item(ship, "Laser", limited=True, ammunition=1)
    fly(game, [2, 3])
    game.answer(ANNE, [20])
    game.answer(ELOI, [], trigger="hold")
    game.next()
    assert [len(game.form(seat)["gun"]["options"]) for seat in (ANNE, ELOI)] == [0, 1]


def test_by_default_a_badly_damaged_ship_with_no_shields_there_evades(game):
    game.edit(game.wasp, structure=10)
    fly(game, [2, 3])
    game.answer(ANNE, [9, 10])
    assert game.defaults(ELOI) == {"reaction": "evade"}


def test_a_secret_ships_margin_hides_the_odds_of_evading(game):
    game.hawk = game.ship("Shade", 12, 10, 90, ANNE)
    fly(game, [2, 3])
    game.answer(ANNE, [9, 10])
    assert "Shade hits Wasp in front, margin ?" in game.word(game.prompts(ELOI)[0]["text"])
    assert game.preview_prompt(ELOI, reaction="evade")["veiled"]


def test_a_hit_still_lands_after_its_shooter_is_deleted(game):
    fly(game, [2, 20])
    game.answer(ANNE, [9, 10])
    game.do(GM, "token.delete", id=game.hawk)
    game.answer(ELOI, [4], reaction="endure")
    assert (game.sheet(game.wasp)["structure"], game.record.ended) == (14, True)


def test_the_gm_repairs_a_wreck(game):
    game.edit(game.wasp, shields_max=4, shields_front=0, shields_rear=1, structure=-3)
    game.take(GM, "repair", game.wasp, [])
    assert hull(game, game.wasp) == [4, 0, 0, 20]
    assert game.view(GM)["tokens"][game.wasp]["conditions"] == []


def test_the_chart_keeps_a_ship_that_is_cleared_away_and_omits_a_hidden_side(game):
    pirates = game.do(GM, "team.create", name="Pirates")["id"]
    ghost = game.ship("Ghost", 30, 30, 0, traits=OPEN | {"team": pirates})
    game.do(GM, "token.update", id=ghost, hidden=True)
    fly(game, [20, 20, 20], (IDLE, IDLE, IDLE), [ghost])
    game.do(GM, "token.delete", id=game.wasp)
    series = game.encounter(SPECTATOR)["chart"]["series"]
    assert [curve["points"] for curve in series] == [[20, 20], [20, 0]]


def test_the_side_that_an_unseen_ship_hits_is_told_only_to_who_must_evade(game):
    fly(game, [2, 3])
    game.answer(ANNE, [9, 10])
    game.do(GM, "token.update", id=game.hawk, hidden=True)
    asked = game.word(game.prompts(ELOI)[0]["text"])
    assert "someone unseen hits Wasp in front, margin 3 (unknown weapon)" in asked
    game.answer(ELOI, [4], reaction="endure")
    assert ["hit.front" in repr(game.cards(seat)) for seat in (GM, SPECTATOR)] == [True, False]
